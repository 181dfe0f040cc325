//! `POST /knight/shortest`: the defining examples, known pitfalls, and the paths to write a board.

use serde_json::{Value, json};

use crate::Service;
use crate::plain::{Plain, Point};

pub fn path_of(path: &Value) -> Vec<Point> {
    serde_json::from_value(path.clone()).unwrap()
}

#[test]
fn the_defining_examples() {
    let service = Service::start(&[]);
    let ask = |board: Value, source: Point, destination: Point| {
        service.answer(
            "shortest",
            &json!({"board": board, "source": source, "destination": destination}),
        )
    };
    let across = ask(json!({"width": 8, "height": 8}), [7, 0], [0, 7]);
    assert_eq!((&across["reachable"], &across["distance"]), (&json!(true), &json!(6)));
    Plain::open(8, 8).assert_path(&path_of(&across["path"]), [[7, 0], [0, 7]], 6);

    let from_one = ask(json!({"width": 6, "height": 6, "origin": 1}), [1, 1], [4, 5]);
    assert_eq!(from_one["distance"], 3);
    let from_zero: Vec<Point> =
        path_of(&from_one["path"]).iter().map(|point| point.map(|at| at - 1)).collect();
    Plain::open(6, 6).assert_path(&from_zero, [[0, 0], [3, 4]], 3);

    let unreachable = json!({"reachable": false, "distance": -1, "path": [], "reason": "No path leads from [0, 0] to [1, 1]."});
    assert_eq!(ask(json!({"width": 3, "height": 3}), [0, 0], [1, 1]), unreachable);
    let stay = json!({"reachable": true, "distance": 0, "path": [[0, 0]]});
    assert_eq!(ask(json!({"width": 1, "height": 1}), [0, 0], [0, 0]), stay);
}

#[test]
fn the_infinite_board_near_and_far() {
    let service = Service::start(&[]);
    let edge = 1_000_000_000_000_000_i64;
    for (source, destination, distance) in [
        ([0, 0], [1, 0], 3),
        ([0, 0], [2, 2], 4),
        ([0, 0], [-1, -1], 2),
        ([0, 0], [0, 2], 2),
        ([edge, edge], [edge - 1, edge - 1], 2),
        ([-edge, 0], [edge, 0], edge),
    ] {
        let board = json!({"infinite": true, "origin": 1});
        let request = json!({"board": board, "source": source, "destination": destination, "include_path": false});
        assert_eq!(
            service.answer("shortest", &request),
            json!({"reachable": true, "distance": distance})
        );
    }
}

#[test]
fn the_largest_board_and_the_longest_path() {
    let service = Service::start(&[]);
    let side = 1_000_000_000_000_000;
    let ends = [[side - 1, side - 1], [side - 200_001, side - 1]];
    let request = json!({"board": {"width": side, "height": side}, "source": ends[0], "destination": ends[1]});
    Plain::open(side, side).assert_path(
        &path_of(&service.answer("shortest", &request)["path"]),
        ends,
        100_000,
    );
}

#[test]
fn names_ignore_case_spaces_origin_and_axes() {
    let service = Service::start(&[]);
    let corner = service.answer("shortest", &json!({"source": "A1", "destination": " b2 "}));
    assert_eq!((&corner["distance"], &corner["path_algebraic"][0]), (&json!(4), &json!("a1")));

    let board = json!({"width": 30, "height": 3, "origin": 1, "axes": "row_col"});
    assert_eq!(
        service.answer("shortest", &json!({"board": board, "source": "z1", "destination": "Ab2"})),
        json!({"reachable": true, "distance": 1, "path": [[1, 26], [2, 28]], "path_algebraic": ["z1", "ab2"]})
    );
    let by_pair = service.answer("shortest", &json!({"source": [0, 0], "destination": "b3"}));
    assert_eq!(by_pair.get("path_algebraic"), None);
}

#[test]
fn only_the_source_may_be_blocked() {
    let service = Service::start(&[]);
    for side in [8, 100] {
        let board =
            json!({"width": side, "height": side, "blocked": ["a1", "a1", "b3", "a2", "b1", "b2"]});
        for (destination, distance) in [("a1", 0), ("c2", 1), ("b3", -1), ("c5", 4)] {
            let request = json!({"board": board, "source": "a1", "destination": destination});
            assert_eq!(service.answer("shortest", &request)["distance"], distance, "{destination}");
        }
    }
}

#[test]
fn every_way_to_draw_one_board_gives_one_answer() {
    let service = Service::start(&[]);
    let expected =
        json!({"reachable": true, "distance": 3, "path": [[0, 0], [1, 2], [2, 0], [3, 2]]});
    for board in [
        json!({"width": 4, "height": 3, "blocked": [[2, 1]]}),
        json!({"grid": ["....", "..#.", "...."]}),
        json!({"grid": ["....\r\n", "..#.\n", "....\r"]}),
        json!({"grid": ["S#00", "0010", "0\"\\E"], "walls": "1*"}),
        json!({"grid": ["....", "....", "...."], "blocked": [[2, 1]], "infinite": false}),
    ] {
        assert_eq!(
            service.answer(
                "shortest",
                &json!({"board": board, "source": [0, 0], "destination": [3, 2]})
            ),
            expected
        );
    }
}

#[test]
fn fields_come_in_any_order() {
    let request = r#"{"destination": [3, 10], "source": [1, 9], "board": {"blocked": [[3, 10]],
        "axes": "row_col", "origin": 1, "height": 3, "width": 10}}"#;
    let service = Service::start(&[]);
    assert_eq!(service.post("shortest", request).json()["distance"], -1);
    assert_eq!(
        service.post("shortest", request.replace("[[3, 10]]", "[[3, 9]]")).json()["distance"],
        1
    );
}
