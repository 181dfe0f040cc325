//! Listed moves without costs, search against search.
//!
//! The peers get a ready array, so our time for a request that only reads the board is taken off.

use serde_json::{Value, json};

use crate::field::{Field, Recipe};
use crate::peers::{Move, flat_bfs_with};
use crate::process::Service;
use crate::{board, median, pair, time, time_request};

const ROUNDS: usize = 51;
const KNIGHT: [[i32; 2]; 8] =
    [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
pub const KING: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];

pub fn report(service: &Service, field: &Field) {
    let plain = |by| Move { by, via: [] };
    let horse = KNIGHT.map(|by| Move { by, via: [by.map(|length| length / 2)] });
    let forward: [_; 4] = std::array::from_fn(|index| plain(KNIGHT[index]));
    let both = [&KNIGHT[..], &KING[..4]].concat();
    let both: [_; 12] = std::array::from_fn(|index| plain(both[index]));
    let king = KING
        .map(|by @ [x, y]| Move { by, via: if x * y == 0 { [by; 2] } else { [[x, 0], [0, y]] } });
    let thin: [_; 4] =
        std::array::from_fn(|index| Move { by: KING[index].map(|it| 2 * it), via: [KING[index]] });
    println!(
        "\n| corner to corner | ours, ms | flat BFS, ms | ratio | `pathfinding::bfs`, ms | ratio |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    row(service, field, "xiangqi horse", horse);
    row(service, field, "forward-only knight", forward);
    row(service, field, "knight and wazir", both);
    row(service, field, "king that cuts no corners", king);
    // Both ends are on even squares, and no wall shuts one in.
    for percent_blocked in [15, 22] {
        let recipe = Recipe { side: field.recipe.side + 1, percent_blocked, ..field.recipe };
        let name = format!("thin walls, {percent_blocked}% blocked");
        row(service, &Field::new(recipe, 0), &name, thin);
    }
}

fn row<const N: usize, const VIA: usize>(
    service: &Service,
    field: &Field,
    name: &str,
    moves: [Move<[i32; 2], VIA>; N],
) {
    let entry = |it: &Move<_, VIA>| json!({"by": it.by, "via": it.via.iter().filter(|&&via| via != it.by).collect::<Vec<_>>()});
    let written: Value = moves.iter().map(entry).collect();
    let [source, destination] = [field.source, field.destination].map(|index| pair(field, index));
    let reading = json!({"board": board(field), "moves": written, "pairs": []});
    let request = json!({"board": board(field), "moves": written, "source": source, "destination": destination});
    let (_, answer) = time_request(service, "shortest", &request);
    // The difference is small beside the noise of either time, so it is the median of many.
    let differences = (0..ROUNDS).map(|_| {
        time_request(service, "shortest", &request).0 - time_request(service, "batch", &reading).0
    });
    let ours = median(differences.collect(), |&it| it);

    let offset = |[x, y]: [i32; 2]| (x + y * field.stride.cast_signed()).cast_unsigned();
    let moves = moves.map(|it| Move { by: offset(it.by), via: it.via.map(offset) });
    let successors = |&at: &u32| {
        let is_free = move |offset| field.free[at.wrapping_add(offset) as usize];
        let legal =
            moves.iter().filter(move |it| is_free(it.by) && it.via.into_iter().all(is_free));
        legal.map(move |it| at.wrapping_add(it.by))
    };
    let (library, path) = time(|| {
        pathfinding::prelude::bfs(&field.source, successors, |&at| at == field.destination)
    });
    let queue = &mut vec![1; field.free.len() + 1];
    let (flat, flat_path) = time(|| flat_bfs_with(field, moves, queue));
    for path in [path, flat_path] {
        assert_eq!(answer["path"].as_array().unwrap().len(), path.expect(name).len());
    }
    println!(
        "| {name} | {ours:.2} | {flat:.2} | {:.1}x | {library:.2} | {:.1}x |",
        flat / ours,
        library / ours
    );
}
