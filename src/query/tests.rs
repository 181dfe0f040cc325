//! Queries run with no socket and no runtime.

#[path = "../../tests/common/easy.rs"]
mod easy;

use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};

use super::*;
use crate::solve::{Allowance, Budget, Halt};

const LIMITS: Limits = Limits {
    search_bytes: 64 << 20,
    release_memory: || {},
    count_bytes: 1 << 30,
    path_moves: 100_000,
    batch_pairs: 100_000,
    map_squares: 1_000_000,
    table_cells: 1_000_000,
    tour_squares: 250_000,
    branch_steps: 400_000_000,
};

/// The answer, and the steps that it took.
fn run(query: &str, request: &Value, steps: u64) -> Result<(Value, u64), Error> {
    let allowance = Allowance { steps, ..LIMITS.allowance() };
    let never = AtomicBool::new(false);
    let context = Context::new(Budget::new(allowance, &never), &LIMITS, Format::Json);
    let route = ROUTES.iter().find(|it| it.name == query).unwrap();
    let answer = context.run(route, request.to_string().as_bytes())?;
    Ok((serde_json::from_slice(&answer).unwrap(), steps - context.budget.steps_left()))
}

fn ask(query: &str, request: &Value, steps: u64) -> Result<Value, Error> {
    run(query, request, steps).map(|(answer, _)| answer)
}

fn steps_of(query: &str, request: &Value) -> u64 {
    run(query, request, u64::MAX).unwrap().1
}

#[test]
fn pairs_with_a_common_end_share_one_search() {
    let rng = &mut fastrand::Rng::with_seed(0);
    let mut grid: Vec<String> = (0..200)
        .map(|_| (0..200).map(|_| if rng.u8(..100) < 50 { '#' } else { '.' }).collect())
        .collect();
    grid[100] = ".".repeat(200);
    let board = json!({"grid": grid});
    let hub = [100, 100];
    let squares: Vec<_> = (0..300).map(|_| [rng.u8(..200), rng.u8(..200)]).collect();
    let from_hub: Value =
        squares.iter().map(|it| json!({"source": hub, "destination": it})).collect();
    let to_hub: Value =
        squares.iter().map(|it| json!({"source": it, "destination": hub})).collect();
    // The steps are enough for reading the pairs and a few searches, but not for one each.
    for (query, request) in [
        ("batch", json!({"board": board, "pairs": from_hub})),
        ("batch", json!({"board": board, "pairs": to_hub})),
        ("table", json!({"board": board, "sources": [hub], "destinations": squares})),
        ("table", json!({"board": board, "sources": squares, "destinations": [hub]})),
    ] {
        assert_eq!(ask(query, &request, 20_000).err().map(|error| error.kind()), None);
    }
}

#[test]
fn counts_and_first_moves_with_a_common_end_take_about_one_pass() {
    let (grid, squares) = forest(1000);
    let hub = [3, 2];
    let from_hub: Value =
        squares.iter().map(|it| json!({"source": hub, "destination": it})).collect();
    let to_hub: Value =
        squares.iter().map(|it| json!({"source": it, "destination": hub})).collect();
    let terrain = json!({"grid": grid, "costs": {"T": 3, "S": 9}, "blocked": [hub]});
    let crowd = json!({"width": 300, "height": 300, "blocked": squares});
    for (board, pairs) in [(&terrain, &from_hub), (&crowd, &to_hub)] {
        for piece in ["wazir", "xiangqi_horse"] {
            let request = json!({"board": board, "piece": piece, "pairs": pairs, "count_paths": true, "include_first_moves": true});
            assert!(steps_of("batch", &request) < 10 * 300 * 300, "{piece}");
        }
    }
}

#[test]
fn first_moves_are_shared_where_no_pass_fits() {
    let rng = &mut fastrand::Rng::with_seed(0);
    let mut square = || [rng.i64(0..3000), rng.i64(0..3000)];
    let blocked: Vec<_> = (0..100_000).map(|_| square()).collect();
    let pairs: Value =
        (0..200).map(|_| json!({"source": [1500, 1500], "destination": square()})).collect();
    let board = json!({"width": 3000, "height": 3000, "blocked": blocked});
    let request =
        json!({"board": board, "piece": "king", "pairs": pairs, "include_first_moves": true});
    assert!(steps_of("batch", &request) < 3 * 3000 * 3000);
}

#[test]
fn the_longest_list_of_sources_still_shares_one_search() {
    let rng = &mut fastrand::Rng::with_seed(0);
    let row = |_| (0..400).map(|x| if x > 8 && rng.bool() { '#' } else { '.' }).collect();
    let grid: Vec<String> = (0..400).map(row).collect();
    let sources: Vec<_> = (0..100_000).map(|_| [rng.u16(..400), rng.u16(..400)]).collect();
    let request = json!({"board": {"grid": grid}, "sources": sources, "destinations": [[4, 200]]});
    assert_eq!(ask("table", &request, 4_000_000).err().map(|error| error.kind()), None);
}

#[test]
fn nearest_prunes_parallel_lists_whose_distances_all_have_the_wrong_parity() {
    let line = |x: i64, y: i64| (0..5000).map(|at| [x, y + 2 * at]).collect::<Vec<_>>();
    let request = json!({"board": {"infinite": true}, "sources": line(0, 0), "destinations": line(1_000_000_000, 1), "include_path": false});
    assert_eq!(ask("nearest", &request, 500_000).unwrap()["distance"], 500_000_001);
}

#[test]
fn a_query_gives_an_answer_or_an_error_of_one_type() {
    let request = json!({"source": "a1", "destination": "h8"});
    assert_eq!(ask("shortest", &request, u64::MAX).unwrap()["distance"], 6);
    let kind = |query, steps| ask(query, &request, steps).unwrap_err().kind();
    assert_eq!(kind("shortest", 1), Kind::Halted(Halt::OutOfSteps));
    assert_eq!(kind("map", u64::MAX), Kind::InvalidRequest);
}

#[test]
fn easy_requests_take_few_steps() {
    for easy::Easy { name, route, request, expected } in easy::all() {
        let answer =
            ask(route, &request, 6_000_000).unwrap_or_else(|error| json!(error.into_details()));
        assert_eq!(
            answer.pointer(expected.0),
            Some(&expected.1),
            "{name}: {:.200}",
            answer.to_string()
        );
    }
}

#[test]
fn work_that_depends_on_the_piece_is_charged() {
    let squares: Vec<_> = (0..30).map(|at| [at * 1_000_003, at * at * 999_983]).collect();
    let long_leap = json!({"board": {"infinite": true}, "leaper": [999, 1000], "sources": squares});
    let moves: Vec<_> = (1..=64).map(|x| [x, 65 - x]).collect();
    let behind = json!({"board": {"infinite": true}, "moves": moves, "sources": [[5, 5]], "destinations": vec![[0, 0]; 1000]});
    for (request, steps) in [(long_leap, 5000), (behind, 10_000)] {
        assert_eq!(
            ask("table", &request, steps).unwrap_err().kind(),
            Kind::Halted(Halt::OutOfSteps)
        );
    }
}

#[test]
fn via_squares_among_rectangles_are_charged() {
    let request = |via: &[[i64; 2]], rectangles: i64| {
        let moves: Value = (1..=8)
            .flat_map(|x| [[x, 9], [-x, -9]])
            .map(|by| json!({"by": by, "via": via, "cost": 1 + i64::from(by[0] == 8)}))
            .collect();
        let lake =
            |index: i64| json!({"from": [1000 * index, 1000], "to": [1000 * index + 99, 1099]});
        let board = json!({"infinite": true, "blocked_rectangles": (0..rectangles).map(lake).collect::<Value>()});
        json!({"board": board, "moves": moves, "sources": [[0, 0]], "max_cost": 30})
    };
    let via: Vec<_> = (1..=8).map(|x| [x, 0]).collect();
    let steps = steps_of("reach", &request(&via, 0));
    assert!(steps > 2 * steps_of("reach", &request(&via[..1], 0)));
    let among_rectangles = ask("reach", &request(&via, 48), 5 * steps);
    assert_eq!(among_rectangles.unwrap_err().kind(), Kind::Halted(Halt::OutOfSteps));
}

#[test]
fn a_ringed_chase_takes_about_the_steps_of_a_free_one() {
    let rng = &mut fastrand::Rng::with_seed(0);
    let chasers: Vec<_> = (0..200).map(|_| [rng.i64(0..500), rng.i64(0..500)]).collect();
    let around = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];
    let moves = around.map(|by| json!({"by": by, "cost": if by.contains(&0) { 10 } else { 14 }}));
    let pairs: Value =
        chasers.iter().map(|it| json!({"source": it, "destination": [250, 250]})).collect();
    let steps = |blocked: &[[i64; 2]]| {
        let board = json!({"width": 500, "height": 500, "blocked": blocked});
        steps_of(
            "batch",
            &json!({"board": board, "moves": moves, "pairs": pairs, "include_closest": true}),
        )
    };
    let walls = around.map(|[x, y]| [250 + x, 250 + y]);
    assert!(steps(&walls) < 3 * steps(&[]));
    assert!(steps(&[&walls, &chasers[..]].concat()) < 3 * steps(&chasers));
}

/// Forest with a road along one edge and patches of swamp, and some of its squares.
fn forest(squares: usize) -> (Vec<String>, Vec<[i64; 2]>) {
    let rng = &mut fastrand::Rng::with_seed(0);
    let cell =
        |x: usize, y: usize| if y == 0 { '.' } else { ['T', 'T', 'S'][(x / 20 * 7 + y / 30) % 3] };
    let rows = (0..300).map(|y| (0..300).map(|x| cell(x, y)).collect()).collect();
    (rows, (0..squares).map(|_| [rng.i64(0..300), rng.i64(0..300)]).collect())
}

#[test]
fn chasers_that_are_listed_as_blocked_still_share_one_search() {
    let (grid, chasers) = forest(500);
    let pairs: Value =
        chasers.iter().map(|it| json!({"source": it, "destination": [150, 0]})).collect();
    let around = [[1, 0], [0, 1], [-1, 0], [0, -1]].map(|by| json!({"by": by, "cost": 10}));
    let diagonals = [[1, 1], [1, -1], [-1, 1], [-1, -1]]
        .map(|[x, y]| json!({"by": [x, y], "cost": 14, "via": [[x, 0], [0, y]]}));
    for moves in [json!([around, diagonals].concat()), easy::horse()] {
        let steps = |blocked: &[[i64; 2]]| {
            let board = json!({"grid": grid, "costs": {"T": 3, "S": 9}, "blocked": blocked});
            steps_of("batch", &json!({"board": board, "moves": moves, "pairs": pairs}))
        };
        assert!(steps(&chasers) < 3 * steps(&[]), "{moves}");
    }
}

#[test]
fn one_source_shares_its_searches_for_closest_squares() {
    let (grid, targets) = forest(300);
    let island = json!([{"from": [0, 100], "to": [299, 101]}]);
    let pairs: Value =
        targets.iter().map(|it| json!({"source": [0, 0], "destination": it})).collect();
    let steps = |blocked: Value, rectangles: Value| {
        let board = json!({"grid": grid, "costs": {"T": 3, "S": 9}, "blocked": blocked, "blocked_rectangles": rectangles});
        steps_of("batch", &json!({"board": board, "pairs": pairs, "include_closest": true}))
    };
    let free = steps(Value::Null, Value::Null);
    assert!(steps(json!(targets), Value::Null) < 5 * free);
    assert!(steps(Value::Null, island) < 5 * free);
}

#[test]
fn chasers_that_only_go_forward_share_the_search_for_the_closest_square() {
    let (_, chasers) = forest(200);
    let moves = [[1, 2], [-1, 2], [2, 1], [-2, 1]];
    let ring = moves.map(|[x, y]| [150 - x, 600 - y]);
    let board = json!({"width": 300, "height": 700, "blocked": ring});
    let steps = |chasers: &[[i64; 2]]| {
        let pairs: Value =
            chasers.iter().map(|it| json!({"source": it, "destination": [150, 600]})).collect();
        steps_of(
            "batch",
            &json!({"board": board, "moves": moves, "pairs": pairs, "include_closest": true}),
        )
    };
    let one_by_one: u64 = chasers.chunks(1).map(steps).sum();
    assert!(10 * steps(&chasers) < one_by_one);
}

#[test]
fn an_enclosure_is_proved_once() {
    let sides = [
        [-202, -202, 202, -201],
        [-202, 201, 202, 202],
        [-202, -202, -201, 202],
        [201, -202, 202, 202],
    ];
    let wall = sides.map(|[a, b, c, d]| json!({"from": [a, b], "to": [c, d]}));
    let request = json!({"board": {"infinite": true, "blocked_rectangles": wall}, "source": [210, 7], "destination": [0, 0], "include_closest": true});
    assert!(steps_of("shortest", &request) < 400 * 400);
}
