//! `POST /knight/tour`, and trips of many stops.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::plain::{Plain, Point};
use crate::random_case::Case;
use crate::shortest::path_of;
use crate::{LARGE_RUNNING, Service, assert_mentions};

/// Tries every path over `squares`, by the set of those visited and the last.
fn has_tour(
    plain: &Plain,
    squares: &[Point],
    [source, destination]: [Option<Point>; 2],
    is_closed: bool,
) -> bool {
    let index = |point| squares.iter().position(|&it| it == point);
    let exits = |&here: &Point| {
        plain
            .steps(here, source.unwrap_or(here))
            .iter()
            .filter_map(|it| index(it.0))
            .fold(0, |set, at| set | 1 << at)
    };
    let exits: Vec<u32> = squares.iter().map(exits).collect();
    let first = source.or(squares.first().copied().filter(|_| is_closed));
    let mut lasts = vec![0_u32; 1 << squares.len()];
    for at in (0..squares.len()).filter(|&at| first.is_none_or(|it| it == squares[at])) {
        lasts[1 << at] = 1 << at;
    }
    for set in 1..lasts.len() {
        let onwards = (0..squares.len())
            .filter(|at| lasts[set] >> at & 1 == 1)
            .fold(0, |all, at| all | exits[at]);
        for next in (0..squares.len()).filter(|at| onwards >> at & 1 == 1 && set >> at & 1 == 0) {
            lasts[set | 1 << next] |= 1 << next;
        }
    }
    (0..squares.len()).filter(|at| lasts[lasts.len() - 1] >> at & 1 == 1).any(|last| {
        match first.and_then(index) {
            Some(first) if is_closed => squares.len() > 2 && exits[last] >> first & 1 == 1,
            _ => destination.is_none_or(|it| it == squares[last]),
        }
    })
}

#[track_caller]
fn assert_tour(plain: &Plain, path: &[Point], squares: usize, is_closed: bool) {
    plain.assert_path(
        path,
        [path[0], path[path.len() - 1]],
        (squares - usize::from(!is_closed)) as u64,
    );
    assert_eq!(path.iter().collect::<HashSet<_>>().len(), squares);
    assert!(!is_closed || path[0] == path[squares]);
}

#[test]
fn small_boards_against_trying_every_path() {
    let (service, mut found, mut searched) = (Service::start(&[]), 0, 0);
    for seed in 0..6000 {
        let mut case = Case::for_a_tour(seed);
        let [source, destination] =
            [(); 2].map(|()| Some(case.square()).filter(|_| case.rng.u8(..3) == 0));
        let wants_closed = destination.is_none() && case.rng.u8(..3) == 0;
        let is_closed = wants_closed || (source.is_some() && source == destination);
        let is_free = |it: &Point| !case.plain.blocked.contains(it) || Some(*it) == source;
        let squares: Vec<_> = case.plain.squares().filter(is_free).collect();
        if squares.len() > 14 {
            continue;
        }
        let [from, to] = [source, destination].map(|end| end.map(|it| case.write(it)));
        let tour = case.ask(
            &service,
            "tour",
            json!({"source": from, "destination": to, "closed": wants_closed}),
        );
        let exists = has_tour(&case.plain, &squares, [source, destination], is_closed);
        assert_eq!(
            (&tour["exists"], tour.get("reason").is_none()),
            (&json!(exists), exists),
            "seed {seed}: {tour}"
        );
        let path = case.read_all(&tour["path"]);
        assert_eq!(tour["distance"], path.len().cast_signed() - 1);
        if exists {
            assert_tour(&case.plain, &path, squares.len(), is_closed);
            assert!(
                source.is_none_or(|it| it == path[0])
                    && destination.is_none_or(|it| Some(&it) == path.last())
            );
            found += usize::from(squares.len() > 6);
        }
        searched += usize::from(tour["reason"].as_str().is_some_and(|it| it.starts_with("Every")));
    }
    assert!(found > 100 && searched > 20, "{found} long tours, and {searched} proofs by search");
}

#[test]
fn a_tour_can_end_in_two_rooms_that_have_one_door_but_not_in_three() {
    let service = Service::start(&[]);
    let king = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];
    let tour = |rooms: usize, source: Option<Point>| {
        let row = |text: &str| vec![text; rooms].join("#");
        let hall = ".".repeat(6 * rooms - 1);
        let grid = [vec![row("....."); 5], vec![row("##.##")], vec![hall; 5]].concat();
        service.answer("tour", &json!({"board": {"grid": grid}, "moves": king, "source": source}))
    };
    for (rooms, source) in [(2, None), (2, Some([0, 0])), (1, Some([0, 9]))] {
        assert_eq!(tour(rooms, source)["exists"], true);
    }
    for (rooms, source) in [(3, None), (2, Some([5, 9]))] {
        assert!(tour(rooms, source)["reason"].as_str().unwrap().contains("only one way in"));
    }
}

#[test]
fn each_reason_says_what_is_wrong() {
    let service = Service::start(&[]);
    let sized = |width: i64, height: i64| json!({"width": width, "height": height});
    let rook = |grid: Value| json!({"board": {"grid": grid}, "leaper": [0, 1]});
    for (request, words) in [
        (json!({"board": sized(5, 5), "closed": true}), "13 squares of one and 12 of the other"),
        (json!({"board": sized(5, 5), "source": "a2"}), "But a2 has the other"),
        (json!({"source": "a1", "destination": "h8"}), "h8 has the colour of the source"),
        (json!({"board": sized(3, 3)}), "[1, 1] has no way in"),
        (
            json!({"board": {"blocked": ["b3"]}, "source": "e4", "closed": true}),
            "a1 has only one neighbour",
        ),
        (rook(json!(["...", "#.#"])), "[0, 0], [2, 0] and [1, 1] all have to be ends"),
        (rook(json!(["..#..", "..#.."])), "falls apart"),
        (json!({"board": sized(4, 4), "closed": true}), "force both"),
        (json!({"board": sized(4, 200), "closed": true}), "ruled out"),
        (json!({"board": {"blocked": ["h1"]}, "destination": "h1"}), "[7, 0], is blocked"),
        (json!({"board": sized(1, 1), "closed": true}), "three squares"),
        (rook(json!(["#"])), "no free square"),
    ] {
        let answer = service.answer("tour", &request);
        assert!(
            answer["reason"].as_str().is_some_and(|it| it.contains(words)),
            "{request}: {answer}"
        );
    }
}

#[test]
fn a_tour_is_the_same_in_either_lane_and_after_a_restart() {
    let request = json!({"board": {"width": 12, "height": 14}, "leaper": [2, 3], "source": [0, 0]})
        .to_string();
    let first = Service::start(&[]).post("tour", &request);
    assert_tour(
        &Plain { leap: [2, 3], ..Plain::open(12, 14) },
        &path_of(&first.json()["path"]),
        12 * 14,
        false,
    );
    assert_eq!(Service::start(&[]).post("tour", request + &" ".repeat(20_000)).text, first.text);
}

#[test]
fn the_largest_board_fits_the_default_limits() {
    let request = json!({"board": {"width": 500, "height": 500}, "closed": true});
    let tour = Service::start(&[("KNIGHT_DEADLINE_MS", "600000")])
        .post("tour", request.to_string())
        .json();
    assert_tour(&Plain::open(500, 500), &path_of(&tour["path"]), 250_000, true);
}

#[test]
fn what_a_tour_does_not_take_is_refused_before_any_search() {
    let service = Service::start(&[]);
    for (request, code, pointer) in [
        (json!({"board": {"infinite": true}}), "invalid_request", "/board"),
        (json!({"board": {"width": 1e15, "height": 1e15}}), "limit_exceeded", "/board"),
        (json!({"board": {"grid": ["T"], "costs": {"T": 2}}}), "invalid_request", "/board"),
        (json!({"moves": [{"by": [1, 0], "cost": 1}]}), "invalid_request", "/moves"),
        (
            json!({"source": "a1", "destination": "b3", "closed": true}),
            "invalid_request",
            "/destination",
        ),
    ] {
        assert_eq!(
            service.post("tour", request.to_string()).problem(422, code)["pointer"],
            pointer
        );
    }
    assert_eq!(
        service.metric(r#"knight_searches_total{outcome="limit_exceeded",solver="tour"}"#),
        Some(0)
    );
}

fn trip(stops: usize) -> Value {
    let rng = &mut fastrand::Rng::with_seed(0);
    let stops: Vec<_> = (0..stops).map(|_| Plain::open(200, 200).random_square(rng)).collect();
    json!({"board": {"width": 200, "height": 200}, "source": [0, 0], "stops": stops})
}

#[test]
fn a_closed_tour_with_only_a_destination_starts_there_too() {
    let service = Service::start(&[]);
    let tour = service.answer("tour", &json!({"destination": "c2", "closed": true}));
    assert_eq!([&tour["path_algebraic"][0], &tour["path_algebraic"][64]], ["c2", "c2"]);
    let blocked = json!({"board": {"blocked": ["c2"]}, "destination": "c2", "closed": true});
    assert_eq!(service.answer("tour", &blocked)["reason"], "The destination, c2, is blocked.");
}

#[test]
fn giving_up_is_an_error_and_never_a_no() {
    let service = Service::start(&[("KNIGHT_MAX_BRANCH_STEPS", "100")]);
    let refusal = |route, request: Value| {
        service.post(route, request.to_string()).problem(422, "limit_exceeded")
    };
    assert_eq!(refusal("tour", json!({}))["limit"], "max_branch_steps");
    assert_eq!(refusal("trip", trip(19))["limit"], "max_branch_steps");
    assert_mentions(&refusal("trip", trip(19)), "no order takes less than");
    assert_eq!(
        service.answer("trip", &trip(18))["distance"],
        Service::start(&[]).answer("trip", &trip(18))["distance"]
    );
    let small = Service::start(&[("KNIGHT_MAX_SEARCH_BYTES", "1MiB")]);
    assert_eq!(
        small.post("tour", r#"{"board": {"width": 200, "height": 200}}"#).json()["limit"],
        "max_search_bytes"
    );
}

#[test]
fn a_trip_takes_100_different_stops_and_any_repeats() {
    let service = Service::start(&[]);
    let trip = |different: usize| {
        let stops: Vec<_> =
            (0..300).map(|at| 1 + at * 37 % different).map(|at| [2 * at, at]).collect();
        json!({"board": {"infinite": true}, "source": [0, 0], "stops": stops})
    };
    assert_eq!(service.answer("trip", &trip(100))["legs"], json!([1, 0, 0].repeat(100)));
    let problem = service.post("trip", trip(101).to_string()).problem(422, "invalid_request");
    assert_eq!(problem["pointer"], "/stops");
    assert_mentions(&problem, "`keep_order: true`");
}

#[test]
fn a_long_tour_stops_at_the_deadline() {
    let limits = [
        ("KNIGHT_DEADLINE_MS", "200"),
        ("KNIGHT_MAX_TOUR_SQUARES", "100000000"),
        ("KNIGHT_MAX_SEARCH_BYTES", "4GiB"),
    ];
    let service = Service::start(&limits);
    service
        .post("tour", r#"{"board": {"width": 5000, "height": 5000}}"#)
        .problem(503, "deadline_exceeded");
    service.await_metric(LARGE_RUNNING, 0);
}

#[test]
fn the_colours_are_counted_for_moves_that_cannot_be_reversed() {
    let request = json!({"board": {"blocked": ["d4"]}, "piece": "xiangqi_horse", "closed": true});
    let reason = Service::start(&[]).answer("tour", &request)["reason"].to_string();
    assert!(reason.contains("32 squares of one and 31 of the other"), "{reason}");
}
