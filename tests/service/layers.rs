//! A map's steps, and the packed form of a map, a table or some ranges.

use base64::prelude::*;
use serde_json::{Value, json};

use crate::plain::{KNIGHT_LEAPS, NOWHERE, Point};
use crate::random_case::Case;
use crate::{Service, assert_mentions};

/// A map's window, read by the squares of the board.
struct Map<'m> {
    answer: &'m Value,
    corner: Point,
    offsets: Vec<Point>,
}

impl<'m> Map<'m> {
    fn new(answer: &'m Value, case: &Case) -> Self {
        let offsets = crate::shortest::path_of(&answer["step_offsets"]);
        let offsets = offsets.into_iter().map(|it| case.order(it)).collect();
        Self { answer, corner: case.read_all(&json!([answer["corner"]]))[0], offsets }
    }

    /// `None` for -1, and outside the window.
    fn cell(&self, layer: &str, [x, y]: Point) -> Option<u64> {
        let [column, row] = [x - self.corner[0], y - self.corner[1]].map(usize::try_from);
        self.answer[layer][row.ok()?][column.ok()?].as_u64()
    }

    fn step(&self, square: Point) -> Option<Point> {
        Some(self.offsets[usize::try_from(self.cell("steps", square)?).unwrap()])
    }
}

/// Follows the steps from `start`, backwards if `sign` is -1. Returns the cost, the moves and the last square.
fn follow(
    map: &Map<'_>,
    case: &Case,
    start: Point,
    sign: i64,
    vacated: Point,
) -> (u64, u64, Point) {
    let (mut cost, mut moves, mut here) = (0, 0, start);
    while let Some([x, y]) = map.step(here) {
        let next = [here[0] + sign * x, here[1] + sign * y];
        let [from, to] = if sign > 0 { [here, next] } else { [next, here] };
        let legal = case.plain.steps(from, vacated).into_iter().find(|it| it.0 == to);
        cost += legal.unwrap_or_else(|| panic!("no move from {from:?} to {to:?}")).1;
        moves += 1;
        here = next;
        assert!(moves < 100_000, "the steps from {start:?} go round");
    }
    (cost, moves, here)
}

#[test]
fn following_the_steps_gives_the_cost_the_moves_and_the_index_of_the_map() {
    let service = Service::start(&[]);
    let mut blocked_with_steps = 0;
    for seed in 0..450 {
        let mut case = Case::new(seed, if seed % 25 == 0 { 90 } else { 22 });
        let field = ["source", "sources", "destinations"][usize::try_from(seed % 3).unwrap()];
        let mut listed = vec![case.square()];
        let (written, vacated, mut best) = if field == "source" {
            let reached = case.plain.search(listed[0]).into_iter();
            let best = reached.map(|it| it.map(|it| [it.cost, it.distance, 0])).collect();
            (json!(case.write(listed[0])), listed[0], best)
        } else {
            listed.extend(case.squares(5));
            let plain = &case.plain;
            let best =
                if field == "sources" { plain.best_from(&listed) } else { plain.best_to(&listed) };
            (json!(case.write_all(&listed)), NOWHERE, best)
        };
        // A unit on a blocked square makes the best of its moves.
        for &square in case.plain.blocked.iter().filter(|_| field == "destinations") {
            let moves = case.plain.steps(square, NOWHERE).into_iter().filter_map(|(to, step)| {
                best[case.plain.index(to)].map(|[cost, moves, root]| [cost + step, moves + 1, root])
            });
            let at = case.plain.index(square);
            best[at] = best[at].or(moves.min());
        }
        let max =
            case.rng.choice(best.clone()).flatten().filter(|_| case.rng.bool()).map(|it| it[0]);
        let has_indexes = case.rng.bool();
        let request = json!({field: written, case.bound_name(): max, "include_steps": true,
            "include_indexes": has_indexes, "include_distances": case.rng.bool()});
        let answer = case.ask(&service, "map", request);
        let map = Map::new(&answer, &case);
        for (square, best) in case.plain.squares().zip(best) {
            let sign = if field == "destinations" { 1 } else { -1 };
            let (cost, moves, end) = follow(&map, &case, square, sign, vacated);
            let Some([best_cost, best_moves, index]) =
                best.filter(|it| Some(it[0]) <= max.or(Some(u64::MAX)))
            else {
                assert_eq!(moves, 0, "seed {seed} {square:?}");
                continue;
            };
            assert_eq!([cost, moves], [best_cost, best_moves], "seed {seed} {square:?}");
            assert!(listed.contains(&end), "seed {seed} {square:?}");
            assert!(
                !has_indexes || map.cell("indexes", end) == Some(index),
                "seed {seed} {square:?}"
            );
            blocked_with_steps += usize::from(moves > 0 && case.plain.blocked.contains(&square));
        }
    }
    assert!(blocked_with_steps > 1000, "only {blocked_with_steps} blocked squares had a step");
}

#[test]
fn steps_are_exact_where_a_label_needs_more_than_64_bits() {
    let length = 200_000;
    let mut destinations = vec![[0, 0]; 5000];
    destinations.push([length - 1, 0]);
    let board = json!({"grid": [".".to_owned() + &"~".repeat(length - 1)], "costs": {"~": 9999}});
    let moves = json!([{"by": [-1, 0], "cost": 10_000}, {"by": [1, 0], "cost": 9999}]);
    let request = json!({"board": board, "moves": moves, "destinations": destinations, "include_steps": true, "include_indexes": true});
    let map = Service::start(&[]).post("map", request.to_string()).json();
    for x in 1..length - 1 {
        let step = usize::try_from(map["steps"][0][x].as_u64().unwrap()).unwrap();
        assert_eq!(
            map["step_offsets"][step][0],
            if map["indexes"][0][x] == 0 { -1 } else { 1 },
            "{x}"
        );
    }
}

/// The answer with each packed layer as its arrays.
fn unpacked(mut answer: Value) -> Value {
    let packed = answer.as_object_mut().unwrap().remove("packed").unwrap();
    for (name, layer) in packed.as_object().unwrap() {
        let size: usize = layer["dtype"].as_str().unwrap()[1..].parse().unwrap();
        let shape: Vec<usize> = serde_json::from_value(layer["shape"].clone()).unwrap();
        let bytes = BASE64_STANDARD.decode(layer["bdata"].as_str().unwrap()).unwrap();
        let number = |bytes: &[u8]| {
            let mut wide = [0; 8];
            wide[8 - size..].copy_from_slice(bytes);
            i64::from_le_bytes(wide) >> (8 * (8 - size))
        };
        let numbers: Vec<_> = bytes.chunks(size).map(number).collect();
        assert_eq!(numbers.len(), shape.iter().product::<usize>());
        assert!(answer.get(name).is_none());
        answer[name] = match shape[..] {
            [rows, columns] => {
                (0..rows).map(|row| json!(numbers[row * columns..][..columns])).collect()
            }
            _ => json!(numbers),
        };
    }
    answer
}

#[test]
fn a_packed_answer_equals_the_plain_one() {
    let service = Service::start(&[]);
    for seed in 0..200 {
        let mut case = Case::new(seed, if seed % 10 == 0 { 100 } else { 20 });
        let (mut sources, destinations) = (case.squares(5), case.squares(5));
        let table = json!({"sources": case.write_all(&sources), "destinations": case.write_all(&destinations)});
        sources.push(case.square());
        let [distances, indexes, steps] = [(); 3].map(|()| case.rng.u8(..4) > 0);
        let map = json!({"destinations": case.write_all(&sources), "include_distances": distances, "include_indexes": indexes, "include_steps": steps});
        for (route, mut request) in [("table", table), ("map", map)] {
            let plain = case.ask(&service, route, request.clone());
            request["packed"] = json!(true);
            assert_eq!(unpacked(case.ask(&service, route, request)), plain, "seed {seed}");
        }
    }
}

fn assert_ranges_agree(ask: impl Fn(Value) -> Value, mut request: Value) {
    let plain = ask(request.clone());
    request["packed"] = json!(true);
    let packed = unpacked(ask(request.clone()));
    let starts: Vec<usize> = serde_json::from_value(packed["starts"].clone()).unwrap();
    let range = |ends: &[usize]| {
        let part = |name: &'static str| {
            Some((name, json!(packed.get(name)?.as_array()?[ends[0]..ends[1]])))
        };
        ["squares", "distances", "costs"].into_iter().filter_map(part).collect::<Value>()
    };
    assert_eq!(starts.windows(2).map(range).collect::<Value>(), plain["results"], "{request}");
}

#[test]
fn packed_ranges_equal_the_plain_ones() {
    let service = Service::start(&[]);
    for seed in 0..200 {
        let mut case = Case::new(seed, if seed % 10 == 0 { 150 } else { 20 });
        let sources = case.squares(5);
        let request =
            json!({"sources": case.write_all(&sources), case.bound_name(): case.rng.u8(..)});
        assert_ranges_agree(|request| case.ask(&service, "reach", request), request);
    }
    for x in
        [-126, -127, -32_766, -32_767, 2 - (1 << 31), 1 - (1 << 31), -1_000_000_000_000_000_i64]
    {
        let request = json!({"board": {"infinite": true}, "sources": [[x, 0]], "max_distance": 1});
        assert_ranges_agree(|request| service.answer("reach", &request), request);
    }
}

#[test]
fn packed_numbers_are_right_at_the_edge_of_each_type() {
    let service = Service::start(&[]);
    for (moves, cost, dtypes) in [
        (127, 0, ["i1", "i1"]),
        (128, 0, ["i2", "i1"]),
        (32_768, 0, ["i4", "i1"]),
        (127, 1, ["i1", "i1"]),
        (64, 2, ["i1", "i2"]),
        (32_767, 1, ["i2", "i2"]),
        (16_384, 2, ["i2", "i4"]),
        (262_143, 8192, ["i4", "i4"]),
        (262_144, 8192, ["i4", "i8"]),
    ] {
        let board = json!({"grid": [".".repeat(moves + 1) + "#"], "costs": {".": cost}});
        let ends = [[moves, 0], [moves + 1, 0]];
        let map = json!({"board": board, "piece": "king", "source": [0, 0]});
        let table =
            json!({"board": board, "piece": "king", "sources": [[0, 0]], "destinations": ends});
        for (route, mut request) in [("map", map), ("table", table)] {
            let plain = service.post(route, request.to_string()).json();
            request["packed"] = json!(true);
            let packed = service.answer(route, &request);
            assert_eq!(["distances", "costs"].map(|it| &packed["packed"][it]["dtype"]), dtypes);
            assert!(unpacked(packed) == plain, "{route}: {moves} moves that cost {cost}");
        }
    }
}

#[test]
fn a_cost_past_64_bits_cannot_be_packed() {
    let moves: Value = KNIGHT_LEAPS.iter().map(|by| json!({"by": by, "cost": 10_000})).collect();
    let request = json!({"board": {"infinite": true}, "moves": moves, "sources": [[-1e15, 0], [1e15, 0]], "packed": true});
    let problem =
        Service::start(&[]).post("table", request.to_string()).problem(422, "invalid_request");
    assert_eq!(problem["pointer"], "/packed");
    assert_mentions(&problem, "`costs` has a larger one");
}
