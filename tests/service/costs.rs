//! Costs, ranges, first moves and the closest square: their errors, limits and huge boards.

use serde_json::{Value, json};

use crate::{LARGE_RUNNING, Service, assert_mentions};

#[test]
fn bad_costs_are_named_by_a_pointer() {
    let service = Service::start(&[]);
    let board = |board: Value| json!({"board": board});
    let letters = |costs: Value| board(json!({"grid": [".T/"], "walls": "#", "costs": costs}));
    let cells = |row: Value| board(json!({"grid": [row], "costs": "cells"}));
    let step = |cost: Value| json!({"moves": [{"by": [1, 0], "cost": cost}]});
    for (mut request, pointer, words) in [
        (board(json!({"costs": {"T": 3}})), "/board/costs", "no `grid`"),
        (letters(json!({"T": 1.5})), "/board/costs/T", "scale all costs"),
        (letters(json!({"/": 10_001})), "/board/costs/~1", "from 0 to 10000"),
        (letters(json!({"T": -1})), "/board/costs/T", "from 0 to 10000"),
        (letters(json!({"#": 2})), "/board/costs/#", "also in `walls`"),
        (letters(json!({"forest": 2})), "/board/costs/forest", "one character"),
        (letters(json!({"1": 2, "1.0": 3})), "/board/costs/1.0", "twice"),
        (letters(json!([1, 2])), "/board/costs", r#"or "cells""#),
        (letters(json!("cells")), "/board/grid/0", "column 1 has '.'"),
        (cells(json!([1, 0])), "/board/grid/0", r#""walls": []"#),
        (cells(json!([1, -1])), "/board/grid/0", "list it in `walls`"),
        (cells(json!([1, 1.5])), "/board/grid/0/1", "scale all costs"),
        (board(json!({"grid": [[1, 395]], "walls": "395"})), "/board/grid/0", "[395]"),
        (
            board(json!({"grid": ["."], "walls": ".", "free": "."})),
            "/board/free",
            "also in `walls`",
        ),
        (step(json!(0)), "/moves/0/cost", "from 1 to 10000"),
        (step(json!(1.4)), "/moves/0/cost", "scale all costs"),
        (
            json!({"moves": [{"by": [1, 0], "cost": 1}], "max_distance": 1}),
            "/max_distance",
            "Send `max_cost`",
        ),
        (json!({"max_cost": 1}), "/max_cost", "Send `max_distance`"),
        (json!({}), "/max_distance", "required"),
    ] {
        request["sources"] = json!([[0, 0]]);
        let problem = service.post("reach", request.to_string()).problem(422, "invalid_request");
        assert_eq!(problem["pointer"], pointer, "{problem}");
        assert_mentions(&problem, words);
    }
}

#[test]
fn a_grid_with_no_cost_above_zero_is_answered() {
    let service = Service::start(&[]);
    for (grid, costs) in [(["###", "###"], [0, -1, -1]), (["TTT", "TTT"], [0, 0, 0])] {
        let board = json!({"grid": grid, "walls": "#", "costs": {"T": 0}});
        let request = json!({"board": board, "piece": "orthogonal", "source": [0, 0]});
        let answer = service.answer("map", &request);
        assert_eq!(answer["costs"][0], json!(costs), "{answer}");
    }
}

#[test]
fn equal_costs_need_no_search() {
    let moves = [[0, 1], [1, 0], [0, -1], [-1, 0]].map(|by| json!({"by": by, "cost": 10_000}));
    let request = json!({"board": {"infinite": true}, "moves": moves, "source": [-1e15, -1e15], "destination": [1e15, 1e15], "include_path": false});
    assert_eq!(
        Service::start(&[]).post("shortest", request.to_string()).text,
        r#"{"reachable":true,"distance":4000000000000000,"cost":40000000000000000000}"#
    );
}

#[test]
fn totals_past_64_bits_are_answered() {
    let service = Service::start(&[]);
    let moves = [[0, 1], [1, 0], [0, -1], [-1, 0]].map(|by| json!({"by": by, "cost": 10_000}));
    let ends = [[-1e15, -1e15], [1e15, 1e15]];
    let stops: Vec<_> = ends.into_iter().cycle().take(3000).collect();
    for (route, mut request, pointer) in [
        (
            "shortest",
            json!({"source": ends[0], "destination": ends[1], "include_path": false}),
            "/cost",
        ),
        ("table", json!({"sources": ends}), "/costs/0/1"),
        (
            "trip",
            json!({"source": ends[1], "stops": stops, "keep_order": true, "include_path": false}),
            "/distance",
        ),
    ] {
        request["board"] = json!({"infinite": true});
        request["moves"] = json!(moves);
        let answer = service.post(route, request.to_string()).json();
        assert!(answer.pointer(pointer).unwrap().as_f64() > Some(1e19));
    }
}

#[test]
fn the_dearest_moves_add_up_exactly() {
    let moves = json!([{"by": [1, 0], "cost": 10_000}, {"by": [-1, 0], "cost": 9999}]);
    let board = json!({"grid": [".".to_owned() + &"~".repeat(100_000)], "costs": {"~": 10_000}});
    let request = json!({"board": board, "moves": moves, "source": [0, 0], "destination": [100_000, 0], "include_path": false});
    assert_eq!(Service::start(&[]).answer("shortest", &request)["cost"], 10_000_000_000_000_u64);
}

#[test]
fn a_map_widens_its_labels_for_the_dearest_moves() {
    let moves = json!([{"by": [1, 0], "cost": 10_000}, {"by": [-1, 0], "cost": 9999}]);
    let service = Service::start(&[]);
    for last in [140_000, 300_000] {
        let board = json!({"grid": [".".to_owned() + &"~".repeat(last)], "costs": {"~": 10_000}});
        let map = service
            .post("map", json!({"board": board, "moves": moves, "source": [0, 0]}).to_string())
            .json();
        assert_eq!(map["costs"][0][last], last * 100_000_000);
    }
}

fn octile() -> Value {
    let moves = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];
    moves.map(|by| json!({"by": by, "cost": if by.contains(&0) { 10 } else { 14 }})).into()
}

#[test]
fn far_ends_with_costs_fit_the_default_limits() {
    let service = Service::start(&[]);
    let mut rows = vec![".".repeat(3000); 3000];
    rows[1500].replace_range(1500..=1500, "T");
    let forest = json!({"board": {"grid": rows, "costs": {"T": 3}}, "source": [0, 0], "destination": [2999, 2999]});
    assert_eq!(service.post("shortest", forest.to_string()).json()["cost"], 2000);
    let open = json!({"board": {"infinite": true}, "moves": octile(), "source": [0, 0], "destination": [3000, 1000]});
    assert_eq!(service.post("shortest", open.to_string()).json()["cost"], 34_000);
}

#[test]
fn a_common_factor_of_the_terrain_takes_no_memory() {
    let service = Service::start(&[("KNIGHT_MAX_SEARCH_BYTES", "9000000")]);
    let row = |y: usize| if y % 100 == 50 { "T~.." } else { "...." }.repeat(250);
    let rows: Vec<_> = (0..1000).map(row).collect();
    let cost = |factor: u64| {
        let board = json!({"grid": rows, "costs": {".": factor, "T": 3 * factor, "~": 5 * factor}});
        let request =
            json!({"board": board, "piece": "wazir", "source": [0, 0], "destination": [999, 999]});
        service.answer("shortest", &request)["cost"].clone()
    };
    assert_eq!([cost(1), cost(1000)], [1998, 1_998_000]);
    // Landing again on a blocked source costs 1, which has no such factor.
    let board = json!({"grid": ["#.T"], "costs": {".": 10, "T": 30}});
    let trip = json!({"board": board, "piece": "wazir", "source": [0, 0], "stops": [[2, 0]], "destination": [0, 0]});
    assert_eq!(service.answer("trip", &trip)["leg_costs"], json!([40, 11]));
}

#[test]
fn a_search_that_changes_engines_keeps_to_its_memory() {
    let service = Service::start(&[("KNIGHT_DEADLINE_MS", "600000")]);
    service.assert_serves();
    let before = service.peak_bytes();
    let request = json!({"board": {"infinite": true}, "piece": "octile", "source": [0, 0], "destination": [100_000, 50_000]});
    service.post("shortest", request.to_string()).problem(422, "limit_exceeded");
    let growth = service.peak_bytes().zip(before).map(|(after, before)| after - before);
    assert!(growth.is_none_or(|it| it < (64 << 20) * 115 / 100), "{growth:?}");
}

#[test]
fn a_thin_board_of_a_million_squares_is_answered_either_way_round() {
    let service = Service::start(&[]);
    for (grid, destination) in
        [("12".repeat(500_000) + "\n", [999_999, 0]), ("1\n2\n".repeat(500_000), [0, 999_999])]
    {
        let board = json!({"grid": grid, "costs": "cells"});
        let request = json!({"board": board, "piece": "wazir", "source": [0, 0], "destination": destination, "include_path": false});
        assert_eq!(service.answer("shortest", &request)["cost"], 1_499_999);
    }
}

#[test]
fn uneven_costs_are_named_as_the_reason_for_a_wide_search() {
    let service = Service::start(&[("KNIGHT_MAX_SEARCH_BYTES", "4000000")]);
    let moves =
        json!([[1, 0], [-1, 0], {"by": [0, 1], "cost": 10_000}, {"by": [0, -1], "cost": 10_000}]);
    let mut request = json!({"board": {"infinite": true}, "moves": moves, "source": [0, 0], "destination": [32, 36]});
    let problem = service.post("shortest", request.to_string()).problem(422, "limit_exceeded");
    assert_mentions(&problem, "cost 10000 times as much as others");
    assert_mentions(&problem, "send a finite board");
    request["board"] = json!({"width": 100, "height": 100});
    assert_eq!(service.answer("shortest", &request)["cost"], 360_032);
}

#[test]
fn the_closest_square_to_a_large_enclosure() {
    let sides = [
        [-202, -202, 202, -201],
        [-202, 201, 202, 202],
        [-202, -202, -201, 202],
        [201, -202, 202, 202],
    ];
    let wall = sides.map(|[a, b, c, d]| json!({"from": [a, b], "to": [c, d]}));
    let request = json!({"board": {"infinite": true, "blocked_rectangles": wall}, "moves": octile(), "source": [210, 7], "destination": [0, 0], "include_closest": true, "include_path": false});
    assert_eq!(
        Service::start(&[]).answer("shortest", &request)["closest"],
        json!({"square": [203, 0], "distance": 7, "cost": 98})
    );
}

#[test]
fn a_range_of_a_million_names_stays_within_a_workers_memory() {
    let service = Service::start(&[]);
    let request = json!({"board": {"width": 1e6, "height": 1e6}, "moves": octile(), "sources": ["zzz500000"], "max_cost": 5800});
    let reply = service.post("reach", request.to_string());
    assert!(reply.status == 200 && reply.text.len() > 30 << 20, "{:.200}", reply.text);
    assert!(service.peak_bytes().is_none_or(|peak| peak < 110 << 20), "{:?}", service.peak_bytes());
}

#[test]
fn first_moves_and_the_closest_square_on_huge_boards() {
    let service = Service::start(&[("KNIGHT_MAX_SEARCH_BYTES", "8MiB")]);
    let far = 1_000_000_000_i64;
    let ask = |lakes: Value, destination: [i64; 2]| {
        let board = json!({"infinite": true, "blocked": [[2, 1]], "blocked_rectangles": lakes});
        let request = json!({"board": board, "source": [0, 0], "destination": destination, "include_path": false, "include_first_moves": true, "include_closest": true});
        service.answer("shortest", &request)
    };
    assert_eq!(ask(json!([]), [far, 0])["first_moves"], json!([[2, -1]]));
    let lake = json!([{"from": [far, -1000 * far], "to": [1000 * far, 1000 * far]}]);
    assert_eq!(
        ask(lake, [5 * far, 1])["closest"],
        json!({"square": [far - 1, 1], "distance": far / 2})
    );
    // The squares inside this ring are free, but none of them can be reached.
    let sides = [[-42, -42, 42, -41], [-42, 41, 42, 42], [-42, -42, -41, 42], [41, -42, 42, 42]];
    let ring = sides.map(|[a, b, c, d]| json!({"from": [far + a, b], "to": [far + c, d]}));
    assert_eq!(ask(json!(ring), [far, 0])["closest"]["square"], json!([far - 43, 0]));

    let behind = json!({"board": {"infinite": true}, "moves": [[1, 2], [-1, 2]], "source": [0, 0], "destination": [3, -far], "include_closest": true});
    assert_eq!(service.answer("shortest", &behind)["closest"]["path"], json!([[0, 0]]));
}

#[test]
fn ranges_share_the_limit_on_squares() {
    let service = Service::start(&[("KNIGHT_MAX_MAP_SQUARES", "18")]);
    let ranges = |count| json!({"board": {"infinite": true}, "sources": vec![[1e15, 0.0]; count], "max_distance": 1});
    service.answer("reach", &ranges(2));
    let problem = service.post("reach", ranges(3).to_string()).problem(422, "limit_exceeded");
    assert_eq!([&problem["limit"], &problem["pointer"]], ["max_map_squares", "/max_distance"]);
}

#[test]
fn a_search_with_costs_is_charged_and_stops_at_the_deadline() {
    let moves = json!([[1, 0], [-1, 0], [0, 1], [0, -1], {"by": [1, 1], "cost": 2}]);
    let request = json!({"board": {"infinite": true}, "moves": moves, "source": [0, 0], "destination": [1e9, 0]}).to_string();
    let small = Service::start(&[("KNIGHT_MAX_SEARCH_BYTES", "2MiB")]);
    assert_eq!(small.post("shortest", &request).json()["limit"], "max_search_bytes");
    assert_eq!(
        small.metric(r#"knight_searches_total{outcome="limit_exceeded",solver="dijkstra"}"#),
        Some(1)
    );
    let brief =
        Service::start(&[("KNIGHT_DEADLINE_MS", "300"), ("KNIGHT_MAX_SEARCH_BYTES", "4GiB")]);
    brief.post("shortest", &request).problem(503, "deadline_exceeded");
    brief.await_metric(LARGE_RUNNING, 0);
}
