//! Requests that no search could finish.

use serde_json::{Value, json};

use crate::process::Service;
use crate::time_request;

const FAR: i64 = 1_000_000_000_000;

pub fn report(service: &Service) {
    println!("\n| far ends | distance | ms |\n|---|--:|--:|");
    let row = |name: &str,
               board: Value,
               leaper: [u16; 2],
               destination: [i64; 2],
               expected: Option<i64>| {
        let request = json!({"board": board, "leaper": leaper, "source": [0, 0], "destination": destination, "include_path": false});
        let (time, answer) = time_request(service, "shortest", &request);
        assert!(
            answer["reachable"] == true && expected.is_none_or(|it| answer["distance"] == it),
            "{name}: {answer}"
        );
        println!("| {name} | {} | {time:.2} |", answer["distance"]);
    };
    let plane = |blocked: &[[i64; 2]]| json!({"infinite": true, "blocked": blocked});
    row("(2,3) to [10^12, 0]", plane(&[]), [2, 3], [FAR, 0], Some(333_333_333_334));
    row("(20,21) to [10000, 1]", plane(&[]), [20, 21], [10_000, 1], Some(479));
    row("(100,171) to [0, 1]", plane(&[]), [100, 171], [0, 1], Some(289));
    row("(999,1000) to [1, 0]", plane(&[]), [999, 1000], [1, 0], Some(1999));
    row(
        "(20,21) across 30,000 x 30,000",
        json!({"width": 30_000, "height": 30_000}),
        [20, 21],
        [29_999; 2],
        None,
    );
    for (name, apart) in [("20,000", 20_000), ("10^6", 1_000_000), ("10^12", FAR)] {
        row(
            &format!("one blocked square, {name} apart"),
            plane(&[[apart / 2, 0]]),
            [1, 2],
            [apart, 0],
            Some(apart / 2),
        );
        let ahead = [[1, 2], [2, 1], [2, -1], [1, -2]];
        let both = [ahead, ahead.map(|[x, y]| [apart - x, y])].concat();
        row(
            &format!("a detour at both ends, {name} apart"),
            plane(&both),
            [1, 2],
            [apart, 0],
            None,
        );
    }
    let mut rng = fastrand::Rng::with_seed(0);
    let around = (-7..=7).flat_map(|x| (-7..=7).map(move |y| [x, y])).filter(|&at| at != [0, 0]);
    let mut blocked: Vec<_> =
        around.flat_map(|[x, y]| [[x, y], [FAR + x, y]]).filter(|_| rng.u8(..100) < 60).collect();
    blocked.extend((1..=100).map(|at| [FAR / 101 * at, rng.i64(-1..=1)]));
    row(
        "15 x 15 at both ends 60% blocked, and 100 squares between, 10^12 apart",
        plane(&blocked),
        [1, 2],
        [FAR, 0],
        None,
    );
}
