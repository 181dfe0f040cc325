//! One question gets one answer, in either lane and however its board is written.

use serde_json::{Value, json};

use crate::Service;
use crate::plain::{Plain, Point};

/// Makes a body too long for the small lane.
fn padded(request: &Value) -> String {
    format!("{request}{}", " ".repeat(20_000))
}

#[test]
fn the_lane_and_the_number_of_paths_do_not_change_the_path() {
    let service = Service::start(&[]);
    let lake = json!({"from": [1000, 1000], "to": [1099, 1099]});
    let board = json!({"width": 2000, "height": 2000, "blocked_rectangles": [lake]});
    let mut request = json!({"board": board, "source": [10, 10], "destination": [210, 50]});
    let path = service.answer("shortest", &request)["path"].clone();
    for most in [2, 100] {
        request["max_paths"] = json!(most);
        assert_eq!(service.answer("shortest", &request)["path"], path);
        assert_eq!(service.post("shortest", padded(&request)).json()["path"], path);
    }
}

#[test]
fn a_rectangle_that_is_listed_twice_gives_the_same_path() {
    let service = Service::start(&[]);
    let [once, twice] = [1, 2].map(|times| {
        let lakes = vec![json!({"from": [400, 400], "to": [431, 431]}); times];
        let board = json!({"width": 1000, "height": 1000, "blocked_rectangles": lakes});
        service.answer(
            "shortest",
            &json!({"board": board, "source": [0, 0], "destination": [900, 300]}),
        )
    });
    assert_eq!(once, twice);
}

/// One board with a few walls and squares blocked: as rectangles, as a list and as a grid.
fn three_ways(rng: &mut fastrand::Rng, side: i64) -> [Value; 3] {
    let mut rows = vec![vec![b'.'; side.try_into().unwrap()]; side.try_into().unwrap()];
    let (mut rectangles, mut squares) = (Vec::new(), Vec::new());
    let count = rng.i64(1..40) >> rng.u8(..5);
    let mut from = [0, 0];
    for _ in 0..count {
        let most = if rng.u8(..4) == 0 { [side / 4, 8] } else { [2, 2] };
        let lengths = most.map(|length| rng.i64(1..=length));
        // Half of them start where the one before does, and so overlap it.
        if rng.bool() {
            from = [rng.i64(0..side - side / 4), rng.i64(0..side - 8)];
        }
        let moved = |[x, y]: Point| [from[0] + x, from[1] + y];
        rectangles.push(json!({"from": from, "to": moved(lengths.map(|length| length - 1))}));
        squares.extend(Plain::open(lengths[0], lengths[1]).squares().map(moved));
    }
    for square in &squares {
        let [x, y] = square.map(|at| usize::try_from(at).unwrap());
        rows[y][x] = b'#';
    }
    let grid: Vec<_> = rows.into_iter().map(|row| String::from_utf8(row).unwrap()).collect();
    [
        json!({"width": side, "height": side, "blocked_rectangles": rectangles}),
        json!({"width": side, "height": side, "blocked": squares}),
        json!({"grid": grid}),
    ]
}

#[test]
fn seeded_questions_in_both_lanes_and_three_notations() {
    let service = Service::start(&[]);
    for seed in 0..90 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let side = rng.i64(320..1100);
        let boards = three_ways(rng, side);
        let [a, b, c, d] = [(); 4].map(|()| Plain::open(side, side).random_square(rng));
        let (route, mut request) = match seed % 5 {
            0 => ("nearest", json!({"sources": [a, b], "destinations": [c, d]})),
            1 => ("trip", json!({"source": a, "stops": [b, c, d]})),
            _ => ("shortest", json!({"source": a, "destination": b, "max_paths": 2})),
        };
        request["leaper"] = json!([[1, 2], [1, 2], [2, 3], [3, 8], [0, 1]][rng.usize(..5)]);
        request["board"] = boards[0].clone();
        let first = service.answer(route, &request);
        for board in boards {
            request["board"] = board;
            assert_eq!(service.post(route, padded(&request)).json(), first, "seed {seed}");
        }
    }
    for solver in ["far_ends", "guided", "bfs"] {
        let series = format!(r#"knight_searches_total{{outcome="found",solver="{solver}"}}"#);
        assert!(service.metric(&series) > Some(3), "{solver} was hardly used");
    }
}
