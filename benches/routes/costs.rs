//! Terrain costs, beside two flat searches and the `pathfinding` crate.
//!
//! The peers get a ready array, so our time for reading the board is measured and taken off.

use pathfinding::prelude::{astar, dijkstra_all};
use serde_json::{Value, json};

use crate::flat::{
    Flat, Horse, Knight, LongLeaper, Octile, Piece, RookSteps, heuristic, successors,
};
use crate::process::Service;
use crate::terrain::{SIDE, Terrain, index};
use crate::{easy, time, time_request};

const PAIRS: usize = 20;

pub fn report(service: &Service) {
    println!(
        "\n| terrain | piece | {PAIRS} pairs, ms | against flat | against `pathfinding` | map, ms | against flat | against `pathfinding` |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    let patches = &Terrain::patches();
    let leads = [
        compare::<Knight>(service, patches),
        compare::<RookSteps>(service, patches),
        compare::<Octile>(service, patches),
        compare::<Horse>(service, patches),
        compare::<LongLeaper>(service, patches),
        compare::<Knight>(service, &Terrain::random(1, 9)),
        compare::<Knight>(service, &Terrain::random(1, 10_000)),
        compare::<Horse>(service, &Terrain::random(1, 9)),
        compare::<RookSteps>(service, &Terrain::maze()),
    ];
    let logs = leads.as_flattened().iter().map(|lead| lead.ln());
    let (sum, count) = logs.fold((0.0, 0.0), |(sum, count), log| (sum + log, count + 1.0));
    println!("\nGeometric mean of all ratios: {:.2}x", f64::exp(sum / count));
    whole_requests(service, patches);
}

pub fn moves<P: Piece>() -> Value {
    P::MOVES
        .iter()
        .map(|it| json!({"by": it.by, "via": it.via.as_slice(), "cost": it.cost}))
        .collect()
}

/// Returns our leads over the faster flat search, for pairs and for a map.
fn compare<P: Piece>(service: &Service, terrain: &Terrain) -> [f64; 2] {
    let rng = &mut fastrand::Rng::with_seed(2);
    let squares = [(); PAIRS].map(|()| [(); 2].map(|()| terrain.random_free_square(rng)));
    let ends = squares.map(|pair| pair.map(index));
    let board = terrain.board();
    let ask = |route, mut request: Value| {
        request["board"] = board.clone();
        request["moves"] = moves::<P>();
        time_request(service, route, &request)
    };
    let (reading, _) = ask("batch", json!({"pairs": []}));
    let cells = |whole: f64, flat: f64, library: f64| {
        let ours = whole - reading;
        (flat / ours, format!("{ours:.1} | {:.1}x | {:.0}x", flat / ours, library / ours))
    };

    let pairs = squares.map(|[from, to]| json!({"source": from, "destination": to}));
    let (ours, answer) = ask("batch", json!({"pairs": pairs}));
    let label = |it: &Value| Some(it["cost"].as_u64()? << 32 | it["distance"].as_u64()?);
    let labels: [_; PAIRS] = std::array::from_fn(|index| label(&answer["results"][index]));
    let mut flat = Flat::new::<P>(terrain);
    let dijkstra = time(|| {
        ends.map(|[from, to]| {
            flat.search::<P>(from, Some(to), |_| 0);
            flat.label(to)
        })
    });
    let guided = time(|| {
        ends.map(|[from, to]| {
            flat.search::<P>(from, Some(to), |at| heuristic::<P>(terrain, at, to));
            flat.label(to)
        })
    });
    let library = time(|| {
        ends.map(|[from, to]| {
            let bound = |&at: &u32| u64::from(heuristic::<P>(terrain, at, to)) << 32;
            astar(&from, |&at| successors::<P>(terrain, at), bound, |&at| at == to).map(|it| it.1)
        })
    });
    assert_eq!([dijkstra.1, guided.1, library.1], [labels; 3]);
    let for_pairs = cells(ours, dijkstra.0.min(guided.0), library.0);

    // The source of the longest path, which is not shut in.
    let longest = (0..PAIRS).max_by_key(|&pair| labels[pair]).unwrap();
    let source = ends[longest][0];
    let (ours, _) = ask("map", json!({"source": squares[longest][0], "include_distances": false}));
    let (dijkstra, ()) = time(|| flat.search::<P>(source, None, |_| 0));
    let (library, all) = time(|| dijkstra_all(&source, |&at| successors::<P>(terrain, at)));
    let (_, map) = ask("map", json!({"source": squares[longest][0]}));
    for [x, y] in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| [x, y])) {
        let cell = |layer: &str| map[layer][y as usize][x as usize].as_u64();
        let ours = cell("costs").zip(cell("distances")).map(|(cost, moves)| cost << 32 | moves);
        let at = index([x, y]);
        let of_library = if at == source { Some(0) } else { all.get(&at).map(|it| it.1) };
        assert_eq!([flat.label(at), of_library], [ours; 2]);
    }
    let for_map = cells(ours, dijkstra, library);
    println!("| {} | {} | {} | {} |", terrain.name, P::NAME, for_pairs.1, for_map.1);
    [for_pairs.0, for_map.0]
}

fn whole_requests(service: &Service, terrain: &Terrain) {
    println!("\n| whole request | ms |\n|---|--:|");
    let row = |name: &str, route: &str, request: Value| {
        let (time, answer) = time_request(service, route, &request);
        println!("| {name} | {time:.1} |");
        answer
    };
    let (board, rng) = (terrain.board(), &mut fastrand::Rng::with_seed(3));
    let units: Vec<_> = (0..50).map(|_| terrain.random_free_square(rng)).collect();
    row("reading the board alone", "batch", json!({"board": board, "pairs": []}));
    row(
        "50 ranges of a cost of 16",
        "reach",
        json!({"board": board, "sources": units, "max_cost": 16}),
    );
    row("a map from one square", "map", json!({"board": board, "source": units[0]}));
    for list in ["sources", "destinations"] {
        let request = json!({"board": board, list: units, "include_indexes": true});
        row(&format!("a map with 50 `{list}` and `indexes`"), "map", request);
    }

    let horse = json!({"board": {"width": 4000, "height": 4000}, "moves": easy::horse(), "source": [0, 0], "destination": [3999, 3999]});
    assert_eq!(
        row("the xiangqi horse across an open 4000 x 4000", "shortest", horse)["distance"],
        2666
    );
}
