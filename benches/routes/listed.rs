//! Listed moves without costs. The peers are timed alone on a ready array, and our time includes
//! HTTP and reading the grid.

use serde_json::{Value, json};

use crate::field::Field;
use crate::process::Service;
use crate::{board, pair, time, time_request};

const KNIGHT: [[i32; 2]; 8] =
    [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
const WAZIR: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

#[derive(Clone, Copy)]
struct Move {
    by: [i32; 2],
    via: Option<[i32; 2]>,
}

/// A move as differences of index. Without a `via` square, `via` is 0.
#[derive(Clone, Copy)]
struct Step {
    by: i32,
    via: i32,
}

pub fn report(service: &Service, field: &Field) {
    let plain = |by| Move { by, via: None };
    let horse = KNIGHT.map(|by| Move { by, via: Some(by.map(|length| length / 2)) });
    let forward: [_; 4] = std::array::from_fn(|index| plain(KNIGHT[index]));
    let both = [&KNIGHT[..], &WAZIR].concat();
    let both: [_; 12] = std::array::from_fn(|index| plain(both[index]));
    println!(
        "| corner to corner | ours, ms | flat BFS, ms | ratio | `pathfinding::bfs`, ms | ratio |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    row(service, field, "xiangqi horse", horse);
    row(service, field, "forward-only knight", forward);
    row(service, field, "knight and wazir", both);
}

fn row<const N: usize>(service: &Service, field: &Field, name: &str, moves: [Move; N]) {
    let written: Value =
        moves.iter().map(|it| json!({"by": it.by, "via": it.via.as_slice()})).collect();
    let [source, destination] = [field.source, field.destination].map(|index| pair(field, index));
    let request = json!({"board": board(field), "moves": written, "source": source, "destination": destination});
    let (ours, answer) = time_request(service, "shortest", &request);

    let offset = |[x, y]: [i32; 2]| x + y * field.stride.cast_signed();
    let steps = moves.map(|it| Step { by: offset(it.by), via: it.via.map_or(0, offset) });
    let successors = |&at: &u32| {
        let is_free = move |step| field.free[at.wrapping_add_signed(step) as usize];
        let legal =
            steps.iter().filter(move |it| is_free(it.by) && (it.via == 0 || is_free(it.via)));
        legal.map(move |it| at.wrapping_add_signed(it.by))
    };
    let (library, path) = time(|| {
        pathfinding::prelude::bfs(&field.source, successors, |&at| at == field.destination)
    });
    let queue = &mut vec![1; field.free.len() + 1];
    let (flat, flat_path) = time(|| flat_bfs(field, steps, queue));
    for path in [path, flat_path] {
        assert_eq!(answer["path"].as_array().unwrap().len(), path.map_or(0, |path| path.len()));
    }
    println!(
        "| {name} | {ours:.2} | {flat:.2} | {:.1}x | {library:.2} | {:.1}x |",
        flat / ours,
        library / ours
    );
}

/// One byte a square holds both the obstacle and the move that led there, and no move takes a branch.
fn flat_bfs<const N: usize>(
    field: &Field,
    steps: [Step; N],
    queue: &mut [u32],
) -> Option<Vec<u32>> {
    const OPEN: u8 = 128;
    let has_via = steps.iter().any(|step| step.via != 0);
    let mut came_by: Vec<u8> = field.free.iter().map(|&free| u8::from(free) * OPEN).collect();
    came_by[field.source as usize] = 0;
    queue[0] = field.source;
    let mut head = 0;
    let mut tail = 1;
    while came_by[field.destination as usize] == OPEN {
        let at = *queue[..tail].get(head)?;
        head += 1;
        for (number, step) in (0..).zip(steps) {
            let next = at.wrapping_add_signed(step.by);
            let is_clear = !has_via || field.free[at.wrapping_add_signed(step.via) as usize];
            let mark = &mut came_by[next as usize];
            let is_new = (*mark / OPEN) & u8::from(is_clear);
            *mark ^= (OPEN | number) * is_new;
            queue[tail] = next;
            tail += usize::from(is_new);
        }
    }
    let back = |&at: &u32| {
        let step = steps[usize::from(came_by[at as usize])];
        (at != field.source).then(|| at.wrapping_add_signed(-step.by))
    };
    let mut path: Vec<u32> = std::iter::successors(Some(field.destination), back).collect();
    path.reverse();
    Some(path)
}
