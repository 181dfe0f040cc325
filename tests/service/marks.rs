//! Squares that are written as the cells that mark them.

use serde_json::{Value, json};

use crate::{Service, assert_mentions};

const GRID: &str = "S.#*\n.*#.\n...E";

/// The request with pairs in place of its marks, on the board with plain floor in place of them.
fn with_pairs(request: &Value) -> Value {
    let text = request.to_string().replace("\"S\"", "[0,0]").replace("\"E\"", "[3,2]");
    let mut request: Value = serde_json::from_str(&text.replace("\"*\"", "[3,0],[1,1]")).unwrap();
    request["board"]["grid"] = json!(GRID.replace(['S', 'E', '*'], "."));
    request
}

#[test]
fn every_route_takes_marks_and_says_where_they_are() {
    let service = Service::start(&[]);
    let blocked = json!({"blocked": ["*"]});
    for (route, mut request) in [
        ("shortest", json!({"board": blocked, "source": "S", "destination": "E", "max_paths": 2})),
        (
            "batch",
            json!({"board": blocked, "pairs": [{"source": "S", "destination": "E"}], "include_path": true}),
        ),
        (
            "map",
            json!({"board": {"blocked": ["S"]}, "destinations": ["*", "E"], "include_indexes": true}),
        ),
        ("reach", json!({"sources": ["E", "*", "S"], "max_distance": 2})),
        ("nearest", json!({"sources": ["S"], "destinations": ["E", "*"]})),
        ("table", json!({"sources": ["S", "*"], "destinations": ["*", "E"]})),
        ("trip", json!({"source": "S", "stops": ["*"], "destination": "E"})),
        ("tour", json!({"board": blocked, "source": "S", "destination": "E"})),
    ] {
        request["board"]["grid"] = json!(GRID);
        request["leaper"] = json!([0, 1]);
        let mut expected = service.answer(route, &with_pairs(&request));
        expected["marks"] = json!({"S": [[0, 0]], "E": [[3, 2]], "*": [[3, 0], [1, 1]]});
        assert_eq!(service.answer(route, &request), expected, "{route}");
    }
}

#[test]
fn a_mark_is_free_and_costs_one_unless_a_field_says_otherwise() {
    let service = Service::start(&[]);
    let cost = |board: Value, mark: &str| {
        let request =
            json!({"board": board, "leaper": [0, 1], "source": [0, 0], "destination": mark});
        let answer = service.answer("shortest", &request);
        answer.get("cost").unwrap_or(&answer["distance"]).clone()
    };
    assert_eq!(cost(json!({"grid": ["..E"], "free": "."}), "E"), 2);
    assert_eq!(cost(json!({"grid": ["..E"], "walls": "E"}), "E"), -1);
    assert_eq!(cost(json!({"grid": ["..#"]}), "#"), -1);
    assert_eq!(cost(json!({"grid": [".TE"], "costs": {"T": 3}}), "E"), 4);
    assert_eq!(cost(json!({"grid": ["..E"], "costs": {"E": 7}}), "E"), 8);
    assert_eq!(cost(json!({"grid": ["15E"], "costs": "cells"}), "E"), 6);
    assert_eq!(cost(json!({"grid": [[1, 5, 20]], "costs": "cells"}), "20"), 25);
    assert_eq!(cost(json!({"grid": ["0,0,-2147483646"], "walls": [1]}), "2"), 2);
    assert_eq!(cost(json!({"grid": ["..>", "..."]}), ">"), 2);
    assert_eq!(cost(json!({"grid": ["..🧑‍🌾"]}), "🧑‍🌾"), 2);
}

#[test]
fn marks_are_written_as_the_board_writes_pairs() {
    let board =
        json!({"grid": [[0, 0, 2], [0, 0, 0]], "walls": [1], "origin": 1, "axes": "row_col"});
    let request = json!({"board": board, "sources": ["2", "9"], "max_distance": 0});
    let answer = Service::start(&[]).answer("reach", &request);
    assert_eq!(answer["marks"], json!({"2": [[1, 3]], "9": []}));
    assert_eq!(answer["results"], json!([{"squares": [[1, 3]], "distances": [0]}]));
}

#[test]
fn one_square_needs_exactly_one_cell_with_the_mark() {
    let service = Service::start(&[]);
    for (source, words) in [
        ("*", "2 squares have it, the first two at [3, 0] and [1, 1]"),
        ("s", "no square has it"),
        ("start", "the one cell that marks the square"),
        ("", "the one cell that marks the square"),
    ] {
        let request = json!({"board": {"grid": GRID, "walls": "#"}, "source": source});
        let problem = service.post("map", request.to_string()).problem(422, "invalid_request");
        assert_eq!(problem["pointer"], "/source");
        assert_mentions(&problem, words);
    }
}

#[test]
fn the_squares_of_a_mark_count_towards_the_length_of_a_list() {
    let service = Service::start(&[("KNIGHT_MAX_BATCH_PAIRS", "5")]);
    let request = json!({"board": {"grid": ["***", "***"]}, "sources": ["*"]});
    let problem = service.post("table", request.to_string()).problem(422, "limit_exceeded");
    assert_eq!(
        (&problem["limit"], &problem["pointer"]),
        (&json!("max_batch_pairs"), &json!("/sources"))
    );
}
