//! Ordinary requests that could be far slower than their easy twins.

use serde_json::{Value, json};

use crate::costs::moves;
use crate::flat::{Horse, Knight, Octile};
use crate::listed::KING;
use crate::process::Service;
use crate::terrain::Terrain;
use crate::{time, time_request};

const WORST_ROWS: usize = 6;
const FORWARD: [[i32; 2]; 4] = [[1, 2], [-1, 2], [2, 1], [-2, 1]];

pub fn report(service: &Service) {
    twins(service);
    options(service);
}

fn with(request: &Value, pointer: [&str; 2], value: Value) -> Value {
    let mut request = request.clone();
    match pointer {
        ["", field] => request[field] = value,
        [object, field] => request[object][field] = value,
    }
    request
}

fn pairs(sources: &[[u32; 2]], destinations: &[[u32; 2]]) -> Value {
    let from =
        |source| destinations.iter().map(move |it| json!({"source": source, "destination": it}));
    sources.iter().flat_map(from).collect()
}

/// Two squares thick.
fn ring(low: i64, high: i64) -> Value {
    let sides = [
        [low, low, high, low + 1],
        [low, high - 1, high, high],
        [low, low, low + 1, high],
        [high - 1, low, high, high],
    ];
    sides.iter().map(|[a, b, c, d]| json!({"from": [a, b], "to": [c, d]})).collect()
}

fn squares(
    terrain: &Terrain,
    count: usize,
    is_wanted: impl Fn(&[u32; 2]) -> bool,
) -> Vec<[u32; 2]> {
    let rng = &mut fastrand::Rng::with_seed(4);
    std::iter::repeat_with(|| terrain.random_free_square(rng))
        .filter(is_wanted)
        .take(count)
        .collect()
}

fn twins(service: &Service) {
    println!("\n| request | ms | its easy twin | ms | ratio |\n|---|--:|---|--:|--:|");
    let row = |name: &str, twin: &str, route, [hard, easy]: [&Value; 2]| {
        let [hard, easy] = [hard, easy].map(|request| time_request(service, route, request).0);
        println!("| {name} | {hard:.1} | {twin} | {easy:.1} | {:.1}x |", hard / easy);
    };
    let terrain = &Terrain::patches();
    let all = squares(terrain, 2001, |_| true);
    let (first, others) = all.split_at(1);
    let batch = |moves: Value, pairs: Value| json!({"board": terrain.board(), "moves": moves, "pairs": pairs, "include_closest": true});
    let blocked =
        |request: &Value, squares: &[[u32; 2]]| with(request, ["board", "blocked"], json!(squares));

    let mut octile = moves::<Octile>();
    for step in octile.as_array_mut().unwrap().iter_mut().filter(|step| step["cost"] == 14) {
        step["via"] = json!([[step["by"][0], 0], [0, step["by"][1]]]);
    }
    for (name, moves) in
        [("octile chasers that cut no corners", octile.clone()), ("horses", moves::<Horse>())]
    {
        let chase = batch(moves, pairs(others, first));
        row(
            &format!("2,000 {name}, listed as blocked"),
            "not listed",
            "batch",
            [&blocked(&chase, others), &chase],
        );
    }
    let fan = batch(octile.clone(), pairs(first, others));
    row(
        "one source, 2,000 blocked targets",
        "free targets",
        "batch",
        [&blocked(&fan, others), &fan],
    );

    let island = squares(terrain, 400, |it| it.iter().all(|at| (410..590).contains(at)));
    let fan = batch(octile, pairs(&squares(terrain, 1, |it| it[0] < 100), &island));
    let walled = with(&fan, ["board", "blocked_rectangles"], ring(400, 600));
    row("one source, 400 targets on a walled island", "no wall", "batch", [&walled, &fan]);

    let target = squares(terrain, 1, |it| it[1] > 900);
    let chase = batch(json!(FORWARD), pairs(&squares(terrain, 200, |it| it[1] < 400), &target));
    let before = FORWARD.map(|[x, y]| {
        [target[0][0].saturating_add_signed(-x), target[0][1].saturating_add_signed(-y)]
    });
    row(
        "200 forward-only chasers of a ringed target",
        "no ring",
        "batch",
        [&blocked(&chase, &before), &chase],
    );
    let empty = with(&chase, ["", "board"], json!({"width": 1000, "height": 1000}));
    row("the same on an empty board", "no ring", "batch", [&blocked(&empty, &before), &empty]);
    let behind = batch(json!(FORWARD), pairs(&all[..200], &squares(terrain, 1, |it| it[1] < 20)));
    row(
        "200 forward-only chasers of a target behind them",
        "one ahead",
        "batch",
        [&behind, &chase],
    );

    let outside = json!({"board": {"infinite": true, "blocked_rectangles": ring(-3000, 3000)}, "source": [3005, 7], "destination": [0, 0]});
    let closest = with(&outside, ["", "include_closest"], json!(true));
    row("a knight outside a ring 6,001 wide", "no `closest`", "shortest", [&closest, &outside]);
}

/// Each option of each route against the same request without it.
fn options(service: &Service) {
    const OF_A_PAIR: &[&str] =
        &["include_path", "count_paths", "include_first_moves", "include_closest"];
    let patches = Terrain::patches();
    let anywhere = squares(&patches, 101, |_| true);
    let crowd = squares(&patches, 101, |it| it.iter().all(|at| (480..510).contains(at)));
    let islands =
        with(&json!({"board": patches.board()}), ["board", "blocked_rectangles"], ring(250, 750));
    let mut rows = Vec::new();
    for (name, setup, units) in [
        ("roads", json!({"board": patches.with_roads().board()}), &anywhere),
        ("an island", islands, &anywhere),
        ("a crowd", json!({"board": patches.board()}), &crowd),
        (
            "no costs",
            with(&json!({"board": patches.board()}), ["board", "costs"], Value::Null),
            &anywhere,
        ),
    ] {
        let (first, others) = units.split_at(1);
        for (piece, moves) in
            [("knight", moves::<Knight>()), ("horse", moves::<Horse>()), ("king", json!(KING))]
        {
            for (question, route, mut request, options) in [
                (
                    "one pair",
                    "shortest",
                    json!({"source": others[0], "destination": first[0], "include_path": false}),
                    OF_A_PAIR,
                ),
                ("100 chasers", "batch", json!({"pairs": pairs(others, first)}), OF_A_PAIR),
                ("100 targets", "batch", json!({"pairs": pairs(first, others)}), OF_A_PAIR),
                (
                    "a map",
                    "map",
                    json!({"destinations": others, "packed": true}),
                    &["include_indexes", "include_steps"],
                ),
                (
                    "the nearest",
                    "nearest",
                    json!({"sources": others, "destinations": first, "include_path": false}),
                    &["include_path"],
                ),
                (
                    "a table",
                    "table",
                    json!({"sources": others, "destinations": first}),
                    &["packed"],
                ),
                (
                    "a trip",
                    "trip",
                    json!({"source": first[0], "stops": others[..6], "include_path": false}),
                    &["include_path"],
                ),
            ] {
                request["board"] = setup["board"].clone();
                request["moves"] = moves.clone();
                let measure = |request: &Value| {
                    let body = request.to_string();
                    time(|| service.post(route, &body)).0
                };
                let without = measure(&request);
                let mut changed: Vec<_> =
                    options.iter().map(|&it| (it, with(&request, ["", it], json!(true)))).collect();
                changed.push(("blocked", with(&request, ["board", "blocked"], json!(others))));
                for (option, request) in changed {
                    rows.push((
                        measure(&request) / without,
                        format!("`{option}` | {question}, {piece}, {name} | {without:.1}"),
                    ));
                }
            }
        }
    }
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!("\nThe worst case of each option, of {} in all:\n", rows.len());
    println!("| option | request | without it, ms | with it |\n|---|---|--:|--:|");
    let mut seen = std::collections::HashSet::new();
    let is_first = |row: &&(f64, String)| seen.insert(row.1.split('|').next().map(str::to_owned));
    for (ratio, row) in rows.iter().filter(is_first).take(WORST_ROWS) {
        println!("| {row} | {ratio:.1}x |");
    }
}
