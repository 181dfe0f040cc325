//! Requests with huge boards or long lists, whose answers take little work.

use serde_json::{Value, json};

pub type Point = [i64; 2];

const FAR: i64 = 1_000_000_000_000;

pub struct Easy {
    pub name: &'static str,
    pub route: &'static str,
    pub request: Value,
    /// A JSON Pointer into the answer or the error, and what stands there.
    pub expected: (&'static str, Value),
}

fn rectangle(from: Point, to: Point) -> Value {
    json!({"from": from, "to": to})
}

pub fn all() -> Vec<Easy> {
    [rectangles(), nearest(), lists()].into_iter().flatten().collect()
}

fn rectangles() -> Vec<Easy> {
    let case = |name, side: Option<i64>, lakes: Vec<Value>, ends: [Point; 2], distance: i64| {
        let board = json!({"width": side, "height": side, "infinite": side.is_none(), "blocked_rectangles": lakes});
        let request = json!({"board": board, "source": ends[0], "destination": ends[1], "include_path": false});
        Easy { name, route: "shortest", request, expected: ("/distance", json!(distance)) }
    };
    let lake = |[x, y]: Point, side: i64| rectangle([x, y], [x + side - 1, y + side - 1]);
    let wall = |half: i64| vec![rectangle([0, -half], [1, half])];
    let far_lakes = (0..1000).map(|at| lake([990 * at, 500_000], 100)).collect();
    let pile = (0..10_000).map(|at| lake([1000 + at % 100, 1000 + at / 100], 2000)).collect();
    let half_plane = vec![rectangle([-1000 * FAR, 100], [1000 * FAR, 1000 * FAR])];
    let (across, through) = ([[0, 0], [999_999, 1000]], [[-FAR, 0], [FAR, 0]]);
    vec![
        case(
            "a lake of 30,000 a side",
            Some(100_000),
            vec![lake([50_000; 2], 30_001)],
            [[0, 0], [1, 2]],
            1,
        ),
        case(
            "a lake far from a long path",
            Some(1_000_000),
            vec![lake([500_000; 2], 2561)],
            across,
            500_001,
        ),
        case("1,000 far lakes", Some(1_000_000), far_lakes, across, 500_001),
        case("a wall of 10^6", None, wall(500_000), through, FAR),
        case("a wall of 8 x 10^11", None, wall(FAR * 2 / 5), through, FAR),
        case("half the plane", None, half_plane, through, FAR),
        case("10,000 overlapping lakes", Some(4000), pile, [[0, 0], [3999, 3999]], 3050),
    ]
}

pub fn horse() -> Value {
    let leaps = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
    leaps.map(|by: Point| json!({"by": by, "via": [by.map(|length| length / 2)]})).into()
}

fn line(count: i64, square: impl Fn(i64) -> Point) -> Vec<Point> {
    (0..count).map(square).collect()
}

fn nearest() -> Vec<Easy> {
    let case = |name, mut request: Value, distance: i64| {
        request["include_path"] = json!(false);
        Easy { name, route: "nearest", request, expected: ("/distance", json!(distance)) }
    };
    let plane = json!({"infinite": true});
    let hopeless_or = |other: Point| {
        let board = json!({"infinite": true, "blocked": [[FAR, FAR / 2]]});
        json!({"board": board, "sources": [[0, 0]], "destinations": [other, [2 * FAR, FAR]]})
    };
    let row = |x: i64, y: i64| line(10_000, |at| [x + 2 * at, y]);
    let diagonal = |x: i64| line(10_000, |at| [x + at, -at]);
    let field = |x: i64| line(10_000, |at| [x + at % 100 * 3, at / 100 * 10]);
    vec![
        case("nearest: a near pair and a hopeless one", hopeless_or([1_000_001, 0]), 500_001),
        case("nearest: a hopeless pair that only ties", hopeless_or([2 * FAR, 0]), FAR),
        case(
            "nearest: (1,3) between two colours",
            json!({"board": plane, "leaper": [1, 3], "sources": row(0, 0), "destinations": row(1, 100)}),
            -1,
        ),
        case(
            "nearest: a shogi knight that would have to go back",
            json!({"board": plane, "moves": [[1, 2], [-1, 2]], "sources": row(0, 100), "destinations": row(0, 0)}),
            -1,
        ),
        case(
            "nearest: parallel diagonals",
            json!({"board": plane, "sources": diagonal(0), "destinations": line(10_000, |at| [1_000_000 + at, 1_000_000 - at])}),
            666_668,
        ),
        case(
            "nearest: 10,000 blocked horses",
            json!({"board": {"width": 1000, "height": 1000, "blocked": field(0)}, "moves": horse(), "sources": field(0), "destinations": field(697)}),
            200,
        ),
        Easy {
            name: "table: 10,000 blocked horses",
            route: "table",
            request: json!({"board": {"width": 1000, "height": 1000, "blocked": field(0)}, "moves": horse(), "sources": field(0), "destinations": [[697, 500]]}),
            expected: ("/distances/5099/0", json!(200)),
        },
    ]
}

fn lists() -> Vec<Easy> {
    let rng = &mut fastrand::Rng::with_seed(0);
    let mut squares = |count, columns: std::ops::Range<i64>, rows: i64| -> Vec<Point> {
        (0..count).map(|_| [rng.i64(columns.clone()), rng.i64(0..rows)]).collect()
    };
    // Every third row has a third of its squares blocked, and the others are free.
    let grid: Vec<_> = (0..1000)
        .map(|y| if y % 3 == 1 { "#..".repeat(333) + "." } else { ".".repeat(1000) })
        .collect();
    let free: Vec<_> =
        squares(100_000, 0..1000, 333).into_iter().map(|[x, y]| [x, 3 * y]).collect();
    let trip = |first: Point| json!({"board": {"grid": grid}, "source": [0, 0], "stops": ([&[first], &free[1..]].concat()), "keep_order": true});
    let cut = json!({"width": 2000, "height": 2000, "blocked_rectangles": [rectangle([1000, 0], [1001, 1999])]});
    let to = |destination: &Point| json!({"source": [0, 0], "destination": destination});
    let cut_off_then_long: Value = squares(10_000, 1002..2000, 2000)
        .iter()
        .chain(&squares(1000, 500..1000, 2000))
        .map(to)
        .collect();
    let ends = squares(10_000, 0..4000, 4000);
    let pairs: Value =
        ends.chunks(2).map(|it| json!({"source": it[0], "destination": it[1]})).collect();
    let mut rows = vec![".".repeat(4000); 4000];
    rows[2000].replace_range(2000..2001, "#");
    let long_leaps = |name, board: Value| Easy {
        name,
        route: "batch",
        request: json!({"board": board, "leaper": [3, 8], "pairs": pairs}),
        expected: ("/results/4999/reachable", json!(true)),
    };
    let strip = json!({"width": 1_000_000_000, "height": 3, "blocked": [[0, 0]]});
    let too_long = || ("/limit", json!("max_path_moves"));
    vec![
        Easy {
            name: "trip: only the source blocked on 10^9 x 3",
            route: "trip",
            request: json!({"board": strip, "source": [0, 0], "stops": [[999_999_999, 1]], "include_path": false}),
            expected: ("/distance", json!(500_000_000)),
        },
        Easy {
            name: "the same as one pair",
            route: "shortest",
            request: json!({"board": strip, "source": [0, 0], "destination": [999_999_999, 1], "include_path": false}),
            expected: ("/distance", json!(500_000_000)),
        },
        Easy {
            name: "trip: 100,000 stops, the first blocked",
            route: "trip",
            request: trip([0, 1]),
            expected: ("/unreachable_stops", json!([0])),
        },
        Easy {
            name: "trip: 100,000 stops, too long a path",
            route: "trip",
            request: trip([2, 1]),
            expected: too_long(),
        },
        Easy {
            name: "batch: 10,000 unreachable pairs, then too long paths",
            route: "batch",
            request: json!({"board": cut, "pairs": cut_off_then_long, "include_path": true}),
            expected: too_long(),
        },
        long_leaps("batch: 5,000 pairs for (3,8), on a grid", json!({"grid": rows})),
        long_leaps(
            "the same with `blocked`",
            json!({"width": 4000, "height": 4000, "blocked": [[2000, 2000]]}),
        ),
    ]
}
