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
    rectangles()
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
