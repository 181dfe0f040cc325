//! Each limit is named with its value, and is never mistaken for "unreachable".

use serde_json::{Value, json};

use crate::{Service, assert_mentions};

#[track_caller]
fn assert_exceeds(
    service: &Service,
    route: &str,
    request: &Value,
    (limit, value): (&str, u64),
) -> Value {
    let problem = service.post(route, request.to_string()).problem(422, "limit_exceeded");
    assert_eq!((&problem["limit"], &problem["limit_value"]), (&json!(limit), &json!(value)));
    problem
}

#[test]
fn a_search_or_a_board_that_outgrows_its_memory() {
    let service = Service::start(&[("KNIGHT_MAX_SEARCH_BYTES", "100000")]);
    let far = json!({"board": {"infinite": true, "blocked": [[5e14, 25e13]]}, "source": [0, 0], "destination": [1e15, 5e14]});
    let scattered: Vec<[i64; 2]> = (0..10_000).map(|at| [at * 1000, 5]).collect();
    let many = json!({"board": {"infinite": true, "blocked": scattered}, "source": [0, 0], "destination": [1, 2]});
    let grid = json!({"board": {"grid": vec![".".repeat(1000); 1000]}, "source": [0, 0], "destination": [1, 2]});
    for request in [far, many, grid] {
        assert_exceeds(&service, "shortest", &request, ("max_search_bytes", 100_000));
    }
    let pairs = json!([{"source": [0, 0], "destination": [2, 3]}, {"source": [0, 0], "destination": [2e9, 3e9]}]);
    let batch = json!({"board": {"infinite": true, "blocked": [[2e6, 3e6]]}, "leaper": [2, 3], "pairs": pairs});
    assert_eq!(
        assert_exceeds(&service, "batch", &batch, ("max_search_bytes", 100_000))["pointer"],
        "/pairs/1"
    );
}

#[test]
fn one_path_too_long_still_tells_the_distance() {
    let request = json!({"board": {"infinite": true}, "source": [0, 0], "destination": [1e15, 0]});
    let problem =
        assert_exceeds(&Service::start(&[]), "shortest", &request, ("max_path_moves", 100_000));
    assert_eq!(problem["distance"], 500_000_000_000_000_u64);
    assert_mentions(&problem, "include_path: false");
}

#[test]
fn the_path_limit_is_for_the_whole_response() {
    let service = Service::start(&[("KNIGHT_MAX_PATH_MOVES", "18")]);
    let limit = ("max_path_moves", 18);
    let batch = |pairs| json!({"pairs": vec![json!({"source": "a1", "destination": "h8"}); pairs], "include_path": true});
    service.answer("batch", &batch(3));
    let problem = assert_exceeds(&service, "batch", &batch(4), limit);
    assert_mentions(&problem, "`/pairs/3`");
    assert_eq!((&problem["pointer"], problem.get("distance")), (&json!("/include_path"), None));

    let listing =
        |destination, most| json!({"source": "a1", "destination": destination, "max_paths": most});
    service.answer("shortest", &listing("h8", 2));
    assert_eq!(
        assert_exceeds(&service, "shortest", &listing("h8", 3), limit)["pointer"],
        "/max_paths"
    );
    assert_eq!(
        service.answer("shortest", &listing("b3", 1000))["paths"],
        json!([[[0, 0], [1, 2]]])
    );
}

#[test]
fn too_many_pairs_squares_or_totals() {
    let service = Service::start(&[
        ("KNIGHT_MAX_BATCH_PAIRS", "2"),
        ("KNIGHT_MAX_MAP_SQUARES", "64"),
        ("KNIGHT_MAX_COUNT_BYTES", "100000"),
    ]);
    let batch = |pairs| json!({"pairs": vec![json!({"source": "a1", "destination": "h8"}); pairs]});
    service.answer("batch", &batch(2));
    assert_exceeds(&service, "batch", &batch(3), ("max_batch_pairs", 2));

    service.answer("map", &json!({"source": "a1"}));
    for (board, max_distance) in [
        (json!({"width": 13, "height": 5}), Value::Null),
        (json!({"width": 1e15, "height": 1e15}), Value::Null),
        (json!({"infinite": true}), Value::Null),
        (json!({"infinite": true}), json!(1e15)),
    ] {
        let request = json!({"board": board, "source": [0, 0], "max_distance": max_distance, "leaper": [1, 1000]});
        assert_mentions(
            &assert_exceeds(&service, "map", &request, ("max_map_squares", 64)),
            "max_distance",
        );
    }

    for far in [300.0, 1e15] {
        let request = json!({
            "board": {"infinite": true}, "source": [0, 0], "destination": [far, 0],
            "include_path": false, "count_paths": true,
        });
        assert_exceeds(&service, "shortest", &request, ("max_count_bytes", 100_000));
    }
}

#[test]
fn advice_is_derived_from_the_request() {
    let service = Service::start(&[
        ("KNIGHT_MAX_SEARCH_BYTES", "1MiB"),
        ("KNIGHT_MAX_BRANCH_STEPS", "100"),
        ("KNIGHT_MAX_TABLE_CELLS", "4"),
        ("KNIGHT_MAX_MAP_SQUARES", "10000"),
    ]);
    let infinite = json!({"infinite": true});
    let king = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];
    let free_square = json!({"grid": vec!["0".repeat(101); 101], "walls": [], "costs": "cells"});
    for (route, request, ending) in [
        (
            "shortest",
            json!({"board": infinite, "moves": king, "source": [0, 0], "destination": [1e6, 0]}),
            "try closer squares.",
        ),
        (
            "nearest",
            json!({"board": infinite, "moves": king, "sources": [[0, 0]], "destinations": [[1e6, 0]]}),
            "try closer squares.",
        ),
        ("tour", json!({}), "or a given `source`, may settle it."),
        ("tour", json!({"source": "a1"}), "A smaller board may settle it."),
        ("tour", json!({"closed": true}), "A smaller board may settle it."),
        (
            "tour",
            json!({"board": {"width": 500, "height": 500}, "moves": king}),
            "memory. Send a smaller board.",
        ),
        (
            "map",
            json!({"board": infinite, "source": [0, 0], "max_distance": 1000}),
            "Send a `max_distance` of at most 24.",
        ),
        (
            "map",
            json!({"board": infinite, "sources": [[0, 0], [999, 999]], "max_distance": 1}),
            "map them in several requests.",
        ),
        (
            "map",
            json!({"board": free_square, "source": [0, 0], "max_cost": 1}),
            "send a smaller one.",
        ),
        (
            "reach",
            json!({"board": infinite, "sources": [[0, 0]], "max_distance": 100}),
            "Lower `max_distance`.",
        ),
        (
            "reach",
            json!({"board": infinite, "sources": vec![[0, 0]; 9], "max_distance": 12}),
            "the first 5 fit.",
        ),
        (
            "table",
            json!({"sources": ["a1"], "destinations": vec!["a1"; 5]}),
            "Split `destinations` over several requests.",
        ),
    ] {
        let problem = service.post(route, request.to_string()).problem(422, "limit_exceeded");
        assert!(problem["detail"].as_str().unwrap().ends_with(ending), "{problem}");
    }
}

#[test]
fn advice_on_memory_fits_the_request() {
    let service = Service::start(&[("KNIGHT_MAX_SEARCH_BYTES", "100000")]);
    let board = |from: [i64; 2], length: i64| {
        let wall: Vec<_> =
            (0..length).flat_map(|y| [0, 1].map(|x| [from[0] + x, from[1] + y])).collect();
        json!({"infinite": true, "blocked": wall})
    };
    for (mut request, words) in [
        (json!({"board": board([1, -2000], 4000), "destination": [3, 0]}), "The ends are close"),
        (json!({"board": board([900, -2000], 4000), "destination": [1000, 0]}), "closer squares"),
        (
            json!({"board": {"width": 600, "height": 600}, "leaper": [100, 171], "destination": [1, 0]}),
            "Leaps of 171",
        ),
        (
            json!({"board": {"grid": vec![".".repeat(1000); 1000]}, "destination": [1, 2]}),
            "The board alone",
        ),
    ] {
        request["source"] = json!([0, 0]);
        assert_mentions(
            &assert_exceeds(&service, "shortest", &request, ("max_search_bytes", 100_000)),
            words,
        );
    }
}

#[test]
fn a_refused_count_tells_the_distance_and_is_recorded_as_refused() {
    let service = Service::start(&[("KNIGHT_MAX_COUNT_BYTES", "1000")]);
    let request = json!({"board": {"infinite": true}, "source": [0, 0], "destination": [300, 0], "count_paths": true});
    let problem = assert_exceeds(&service, "shortest", &request, ("max_count_bytes", 1000));
    assert_eq!(problem["distance"], 150);
    assert_eq!(
        service.log_line(problem["request_id"].as_str().unwrap())["limit"],
        "max_count_bytes"
    );
    let searches = |outcome| {
        service.metric(&format!(r#"knight_searches_total{{outcome="{outcome}",solver="formula"}}"#))
    };
    assert_eq!(["found", "limit_exceeded"].map(searches), [Some(0), Some(1)]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_process_stays_within_15_percent_of_the_search_limit() {
    for (width, height, is_answered) in
        [(1_000_000, 3, true), (3, 1_900_000, true), (2_000_000, 3, true), (10_000_000, 3, false)]
    {
        let service = Service::start(&[("KNIGHT_DEADLINE_MS", "600000")]);
        service.assert_serves();
        let before = service.peak_bytes().unwrap();
        let board = json!({"width": width, "height": height, "blocked": [[0, 2]]});
        let request = json!({"board": board, "source": [0, 0], "destination": [width - 1, height - 2], "include_path": false});
        assert_eq!(service.post("shortest", request.to_string()).status == 200, is_answered);
        let grown = service.peak_bytes().unwrap() - before;
        assert!(grown < (64 << 20) * 115 / 100, "{grown} bytes on {width} x {height}");
    }
}
