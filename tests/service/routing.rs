//! `nearest`, `table`, `trip`, listed moves and rectangles: their limits, errors and huge boards.

use serde_json::{Value, json};

use crate::{LARGE_RUNNING, Service, assert_mentions};

#[test]
fn bad_input_is_named_by_a_pointer() {
    let service = Service::start(&[]);
    let moves = |moves: Value| json!({"sources": [], "moves": moves});
    let rectangle = |it: Value| json!({"sources": [], "board": {"blocked_rectangles": [it]}});
    for (route, request, pointer, words) in [
        ("nearest", json!({"sources": ["a1"]}), "/destinations", "required"),
        (
            "nearest",
            json!({"sources": "a1", "destinations": []}),
            "/sources",
            "an array of squares",
        ),
        (
            "nearest",
            json!({"sources": [], "destinations": ["a1", "i1"]}),
            "/destinations/1",
            "off the board",
        ),
        ("table", json!({"sources": [0, 0]}), "/sources/0", "a pair"),
        ("trip", json!({"source": "a1", "stops": [[9, 9]]}), "/stops/0", "off the board"),
        (
            "shortest",
            json!({"source": "a1", "destination": ["h8", "b3"]}),
            "/destination",
            "/knight/nearest",
        ),
        (
            "table",
            json!({"sources": [], "moves": [[1, 2]], "leaper": [1, 2]}),
            "/moves",
            "Keep one",
        ),
        ("table", moves(json!([])), "/moves", "at least one"),
        ("table", moves(json!(vec![[1, 2]; 65])), "/moves", "more than 64"),
        ("table", moves(json!([1, 2])), "/moves/0", "an offset such as"),
        ("table", moves(json!([[1, 2], [0, 0]])), "/moves/1", "own square"),
        ("table", moves(json!([[1001, 0]])), "/moves/0/0", "-1000 to 1000"),
        ("table", moves(json!([{"via": []}])), "/moves/0/by", "required"),
        ("table", moves(json!([{"by": [1, 2], "via": [0, 1]}])), "/moves/0/via/0", "an offset"),
        (
            "table",
            moves(json!([{"by": [1, 2], "via": vec![[0, 1]; 9]}])),
            "/moves/0/via",
            "more than 8",
        ),
        ("table", rectangle(json!({"from": "a1"})), "/board/blocked_rectangles/0/to", "required"),
        (
            "table",
            rectangle(json!({"from": "a1", "to": [8, 0]})),
            "/board/blocked_rectangles/0/to",
            "off the board",
        ),
    ] {
        let reply = service.post(route, request.to_string());
        assert_eq!(
            (reply.status, &reply.json()["pointer"]),
            (422, &json!(pointer)),
            "{}",
            reply.text
        );
        assert_mentions(&reply.json(), words);
    }
}

#[test]
fn input_past_a_limit_is_refused_before_any_search() {
    let service =
        Service::start(&[("KNIGHT_MAX_BATCH_PAIRS", "3"), ("KNIGHT_MAX_TABLE_CELLS", "8")]);
    for (route, request, limit) in [
        ("nearest", json!({"sources": ["a1"], "destinations": vec!["h8"; 4]}), "max_batch_pairs"),
        (
            "trip",
            json!({"source": "a1", "stops": vec!["h8"; 4], "keep_order": true}),
            "max_batch_pairs",
        ),
        ("table", json!({"sources": ["a1", "a2", "a3"]}), "max_table_cells"),
    ] {
        assert_eq!(
            service.post(route, request.to_string()).problem(422, "limit_exceeded")["limit"],
            limit
        );
    }
    let metrics = service.get("/metrics").text;
    assert!(
        metrics
            .lines()
            .filter(|line| line.starts_with("knight_searches_total"))
            .all(|line| line.ends_with(" 0"))
    );
    service.answer("table", &json!({"sources": ["a1", "a2"]}));
    assert_eq!(service.metric(r#"knight_searches_total{outcome="found",solver="bfs"}"#), Some(4));
}

#[test]
fn far_squares_on_a_huge_board_do_not_flood_it() {
    let service = Service::start(&[("KNIGHT_MAX_SEARCH_BYTES", "16MiB")]);
    let board = json!({"infinite": true, "blocked": [[1, 2], [40_001, 5]]});
    let (sources, destinations) = (
        json!([[0, 0], [-20_000, 9], [3, 3]]),
        json!([[40_000, 0], [9, 50_000], [40_000, 2], [7, -30_000]]),
    );
    let shortest = |source: &Value, destination: &Value| {
        let request = json!({"board": board, "source": source, "destination": destination, "include_path": false});
        service.answer("shortest", &request)["distance"].as_u64().unwrap()
    };
    let row =
        |source| destinations.as_array().unwrap().iter().map(|to| shortest(source, to)).collect();
    let table: Vec<Vec<u64>> = sources.as_array().unwrap().iter().map(row).collect();
    let lists = json!({"board": board, "sources": sources, "destinations": destinations});
    assert_eq!(service.answer("table", &lists)["distances"], json!(table));
    assert_eq!(
        service.answer("nearest", &lists)["distance"].as_u64(),
        table.iter().flatten().copied().min()
    );
    let trip =
        json!({"board": board, "source": [0, 0], "stops": destinations, "include_path": false});
    assert_eq!(service.answer("trip", &trip)["legs"][0], table[0][3]);
}

#[test]
fn the_nearest_of_long_lists_needs_few_of_their_pairs() {
    let line =
        |x: i64, step: i64| (0..20_000).map(|at| [x + at * step, at * 1000]).collect::<Vec<_>>();
    let request = json!({"board": {"infinite": true}, "sources": line(0, 0), "destinations": line(1_000_000_000_000, 4000), "include_path": false});
    let answer = Service::start(&[]).answer("nearest", &request);
    assert_eq!(
        (&answer["distance"], &answer["destination_index"]),
        (&json!(500_000_000_000_u64), &json!(0))
    );
}

#[test]
fn one_way_pieces_are_ruled_out_on_the_infinite_board() {
    let service = Service::start(&[("KNIGHT_MAX_SEARCH_BYTES", "1MiB")]);
    let (shogi, rook) = (json!([[1, 2], [-1, 2]]), json!([[1, 0], [0, 1], [-1, 0], [0, -1]]));
    let horse: Value = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]]
        .iter()
        .map(|by: &[i64; 2]| json!({"by": by, "via": [by.map(|length| length / 2)]}))
        .collect();
    let far = 1_000_000_000_i64;
    for (moves, blocked, destination, distance) in [
        (&shogi, json!([]), [0, -far], -1),
        (&shogi, json!([]), [1, far], -1),
        (&shogi, json!([]), [far, far], -1),
        (&shogi, json!([]), [0, 40], 20),
        (&shogi, json!([[-1, 2], [1, 2]]), [0, far], -1),
        // Every way in passes one of the four diagonal neighbours.
        (&horse, json!([[far + 1, 1], [far + 1, -1], [far - 1, 1], [far - 1, -1]]), [far, 0], -1),
        (&rook, json!([]), [50, 50], 100),
    ] {
        let request = json!({"board": {"infinite": true, "blocked": blocked}, "moves": moves, "source": [0, 0], "destination": destination});
        assert_eq!(service.answer("shortest", &request)["distance"], distance, "{request}");
    }
}

#[test]
fn a_blocked_source_clears_a_via_square_only_for_its_own_paths() {
    // The move to the right needs the square above. Only from [0, 0] itself is that free.
    let moves = json!([[0, 1], [-1, 0], {"by": [2, 0], "via": [[0, -1]]}]);
    let mut request = json!({"board": {"grid": ["###", "..."]}, "moves": moves, "sources": [[1, 1], [0, 0]], "destinations": [[2, 1]]});
    let service = Service::start(&[]);
    assert_eq!(service.answer("table", &request)["distances"], json!([[-1], [2]]));
    request["sources"] = json!([[0, 0], [0, 1]]);
    let nearest = service.answer("nearest", &request);
    assert_eq!((&nearest["distance"], &nearest["source_index"]), (&json!(2), &json!(0)));
}

#[test]
fn eighteen_stops_fit_the_default_limits_and_many_more_in_order() {
    let service = Service::start(&[]);
    let stops: Vec<_> = (1..=18).map(|at| at * 7 % 19).map(|at| [2 * at, at]).collect();
    let trip = service
        .answer("trip", &json!({"board": {"infinite": true}, "source": [0, 0], "stops": stops}));
    assert_eq!(trip["legs"], json!(vec![1; 18]));

    // The total passes 64 bits, and is still exact.
    let stops: Vec<_> =
        (0..20_000).map(|at| [if at % 2 == 0 { 1e15 } else { -1e15 }, 0.0]).collect();
    let request = json!({"board": {"infinite": true}, "source": [-1e15, 0], "stops": stops, "keep_order": true});
    let refusal = service.post("trip", request.to_string());
    assert_eq!(refusal.json()["limit"], "max_path_moves");
    assert!(refusal.text.contains(r#""distance":20000000000000000000"#), "{}", refusal.text);
}

#[test]
fn the_smaller_options() {
    let service = Service::start(&[]);
    let map = service.answer("map", &json!({"source": "a1", "include_distances": false}));
    assert_eq!((map.get("distances"), &map["farthest_algebraic"]), (None, &json!(["h8"])));
    let listed =
        service.answer("shortest", &json!({"source": "a1", "destination": "c5", "max_paths": 9}));
    assert_eq!(listed["paths_algebraic"], json!([["a1", "b3", "c5"]]));
    let lake =
        json!({"infinite": true, "blocked_rectangles": [{"from": [1000, 500], "to": [1, -499]}]});
    let around = service.answer(
        "shortest",
        &json!({"board": lake, "leaper": [0, 1], "source": [0, 0], "destination": [1001, 0]}),
    );
    assert_eq!(around["distance"], 2001);
}

#[test]
fn long_loops_stop_at_the_deadline() {
    let service =
        Service::start(&[("KNIGHT_DEADLINE_MS", "300"), ("KNIGHT_MAX_SEARCH_BYTES", "4GiB")]);
    // No closed form knows this piece, so each search would cover 10^18 squares.
    let moves = json!([[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1]]);
    let (board, near, far) =
        (json!({"infinite": true}), json!([[0, 0], [0, 1]]), json!([[1e9, 0], [1e9, 1]]));
    for (route, request) in [
        ("nearest", json!({"board": board, "moves": moves, "sources": near, "destinations": far})),
        ("table", json!({"board": board, "moves": moves, "sources": near, "destinations": far})),
        ("trip", json!({"board": board, "moves": moves, "source": [0, 0], "stops": far})),
    ] {
        service.post(route, request.to_string()).problem(503, "deadline_exceeded");
        service.await_metric(LARGE_RUNNING, 0);
    }
}

#[test]
fn a_trip_lists_its_stops_as_the_path_first_lands_on_them() {
    let trip =
        Service::start(&[]).answer("trip", &json!({"source": "c6", "stops": ["d4", "e3", "f3"]}));
    assert_eq!((&trip["order"], &trip["legs"]), (&json!([0, 2, 1]), &json!([1, 1, 3])));
}

#[test]
fn seeded_nearest_pairs_on_huge_boards_agree_with_their_table() {
    let service = Service::start(&[]);
    for seed in 0..150 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (spread, apart) = (1 << rng.u8(2..30), rng.i64(0..1 << 40) >> rng.u8(..20));
        let mut around = |x: i64| {
            (0..25).map(|_| [x + rng.i64(0..spread), rng.i64(0..spread)]).collect::<Vec<_>>()
        };
        let (sources, destinations) = (around(0), around(apart));
        let board =
            json!({"infinite": true, "blocked": ([&sources[..5], &destinations[..5]].concat())});
        let leaper = [[1, 2], [1, 3], [2, 4], [2, 3], [1, 1]][rng.usize(..5)];
        let lists = json!({"board": board, "leaper": leaper, "sources": sources, "destinations": destinations});
        let table: Vec<Vec<i64>> =
            serde_json::from_value(service.answer("table", &lists)["distances"].take()).unwrap();
        let mut request = lists;
        request["include_path"] = json!(false);
        let nearest = service.answer("nearest", &request);
        let least = table.iter().flatten().copied().filter(|&it| it >= 0).min();
        assert_eq!(nearest["distance"], least.unwrap_or(-1), "seed {seed}");
        let index = |name: &str| usize::try_from(nearest[name].as_u64()?).ok();
        let named = index("source_index").zip(index("destination_index"));
        assert_eq!(named.map(|(row, column)| table[row][column]), least, "seed {seed}");
    }
}
