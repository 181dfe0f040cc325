//! `POST /knight/batch` and `POST /knight/map`.

use serde_json::{Value, json};

use crate::{Service, assert_mentions};

#[test]
fn a_batch_may_be_empty() {
    assert_eq!(Service::start(&[]).answer("batch", &json!({"pairs": []})), json!({"results": []}));
}

#[test]
fn a_full_batch_on_a_huge_board_fits_the_default_limits() {
    let pair =
        |moves: u64| format!(r#"{{"source": [0, 0], "destination": [{}, {moves}]}}"#, 2 * moves);
    let distances = (0..100_000).map(|index| index * 4999);
    let pairs = distances.clone().map(pair).collect::<Vec<_>>().join(",");
    let request = format!(r#"{{"board": {{"width": 1e9, "height": 1e9}}, "pairs": [{pairs}]}}"#);
    let answer = Service::start(&[]).post("batch", request).json();
    let results = answer["results"].as_array().unwrap();
    assert!(results.iter().map(|result| result["distance"].as_u64().unwrap()).eq(distances));
}

#[test]
fn one_bad_pair_fails_the_batch() {
    let request = json!({"pairs": [{"source": "a1", "destination": "b3"}, {"source": "a1", "destination": "i1"}]});
    let reply = Service::start(&[]).post("batch", request.to_string());
    assert_eq!(reply.problem(422, "off_board")["pointer"], "/pairs/1/destination");
}

#[test]
fn a_map_of_1000_by_1000_fits_the_default_limits() {
    let request = json!({"board": {"width": 1000, "height": 1000}, "source": [0, 0]});
    let map = Service::start(&[]).post("map", request.to_string()).json();
    assert_eq!(map["distances"][999][999], 666);
    assert_eq!(
        map["counts"].as_array().unwrap().iter().filter_map(Value::as_u64).sum::<u64>(),
        1_000_000
    );
}

#[test]
fn a_map_of_the_infinite_board_is_a_window() {
    let request = json!({"board": {"infinite": true}, "source": [0, 100], "max_distance": 6});
    let map = Service::start(&[]).answer("map", &request);
    assert_eq!(map["counts"], json!([1, 8, 32, 68, 96, 120, 148]));
    assert_eq!((&map["corner"], &map["distances"][12][12]), (&json!([-12, 88]), &json!(0)));
    assert_eq!(map["distances"].as_array().unwrap().len(), 25);
}

#[test]
fn a_map_is_cut_at_the_edge_and_written_in_the_callers_notation() {
    let board =
        json!({"width": 9, "height": 3, "origin": 1, "axes": "row_col", "blocked": ["h1", "g3"]});
    assert_eq!(
        Service::start(&[])
            .answer("map", &json!({"board": board, "source": "h1", "max_distance": 1})),
        json!({
            "corner": [1, 6],
            "distances": [[-1, -1, 0, -1], [1, -1, -1, -1], [-1, -1, -1, 1]],
            "counts": [1, 2],
            "farthest": [[2, 6], [3, 9]],
            "farthest_algebraic": ["f2", "i3"],
        })
    );
}

#[test]
fn the_window_of_a_list_holds_the_window_of_each_square() {
    let request = json!({"board": {"infinite": true}, "leaper": [0, 1], "destinations": [[3, 1], [0, 0]], "max_distance": 1, "include_indexes": true, "include_distances": false});
    let map = Service::start(&[]).answer("map", &request);
    assert_eq!(map["corner"], json!([-1, -1]));
    let indexes = [
        [-1, 1, -1, -1, -1, -1],
        [1, 1, 1, -1, 0, -1],
        [-1, 1, -1, 0, 0, 0],
        [-1, -1, -1, -1, 0, -1],
    ];
    assert_eq!(map["indexes"], json!(indexes));
}

#[test]
fn a_map_takes_exactly_one_kind_of_end() {
    let service = Service::start(&[]);
    for (request, pointer, words) in [
        (json!({}), "/source", "`sources` or `destinations`"),
        (json!({"source": "a1", "destinations": ["a1"]}), "/destinations", "only one of"),
        (json!({"sources": []}), "/sources", "at least one square"),
    ] {
        let problem = service.post("map", request.to_string()).problem(422, "invalid_request");
        assert_eq!(problem["pointer"], pointer);
        assert_mentions(&problem, words);
    }
}
