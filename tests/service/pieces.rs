//! Pieces by name, against their moves written out.

use serde_json::{Value, json};

use crate::{Service, assert_mentions};

/// A move as `[x, y]`, with its `via` squares and its cost.
type Move = ([i64; 2], Vec<[i64; 2]>, u16);

/// The move turned to all four sides, and the mirror image of each.
fn all_ways(by: [i64; 2], via: &[[i64; 2]], cost: u16) -> Vec<Move> {
    let image = |number: usize, [x, y]: [i64; 2]| {
        [[x, y], [-y, x], [-x, -y], [y, -x], [y, x], [-x, y], [-y, -x], [x, -y]][number]
    };
    (0..8).map(|n| (image(n, by), via.iter().map(|&it| image(n, it)).collect(), cost)).collect()
}

fn slides([x, y]: [i64; 2]) -> Vec<Move> {
    let passed = |length| (1..length).map(|it| [it * x, it * y]).collect::<Vec<_>>();
    let turns =
        |length: i64| all_ways([length * x, length * y], &passed(length), 1).into_iter().take(4);
    (1..8).flat_map(turns).collect()
}

fn written_out() -> [(&'static str, Vec<Move>); 14] {
    let leaper = |by| all_ways(by, &[], 1);
    [
        ("knight", leaper([1, 2])),
        ("camel", leaper([1, 3])),
        ("zebra", leaper([2, 3])),
        ("giraffe", leaper([1, 4])),
        ("orthogonal", leaper([0, 1])),
        ("wazir", leaper([0, 1])),
        ("king", [leaper([0, 1]), leaper([1, 1])].concat()),
        ("octile", [all_ways([0, 1], &[], 10), all_ways([1, 1], &[[0, 1], [1, 0]], 14)].concat()),
        ("xiangqi_horse", all_ways([1, 2], &[[0, 1]], 1)),
        ("Janggi Elephant", all_ways([2, 3], &[[0, 1], [1, 2]], 1)),
        ("shogi-knight", vec![([1, 2], vec![], 1), ([-1, 2], vec![], 1)]),
        ("ROOK", slides([0, 1])),
        ("bishop", slides([1, 1])),
        ("queen", [slides([0, 1]), slides([1, 1])].concat()),
    ]
}

#[test]
fn each_name_stands_for_its_moves_under_both_axes() {
    let service = Service::start(&[]);
    let mut random = fastrand::Rng::with_seed(31);
    for (name, moves) in written_out() {
        for axes in ["xy", "row_col"] {
            let pair = |[x, y]: [i64; 2]| if axes == "xy" { [x, y] } else { [y, x] };
            let entry = |(by, via, cost): &Move| {
                let via: Vec<_> = via.iter().copied().map(pair).collect();
                json!({"by": pair(*by), "via": via, "cost": (*cost > 1).then_some(cost)})
            };
            let squares: Vec<_> = (0..56).map(|it| pair([it % 8, it / 8])).collect();
            let blocked: Vec<_> = squares.iter().filter(|_| random.u8(..6) == 0).collect();
            let board = json!({"width": 8, "height": 7, "axes": axes, "blocked": blocked});
            let table = |field: &str, piece: Value| {
                service.answer("table", &json!({"board": board, "sources": squares, field: piece}))
            };
            let listed = moves.iter().map(entry).collect();
            assert_eq!(table("piece", json!(name)), table("moves", listed), "{name}, {axes}");
        }
    }
}

#[test]
fn a_name_that_does_not_fit_is_refused_with_the_reason() {
    let service = Service::start(&[]);
    for (mut request, pointer, words) in [
        (json!({"piece": "horse"}), "/piece", "xiangqi_horse, janggi_elephant"),
        (json!({"piece": [1, 2]}), "/piece", "one of knight, camel"),
        (json!({"piece": "rook", "board": {"width": 9, "height": 2}}), "/piece", "over 8 x 8"),
        (json!({"piece": "queen", "board": {"infinite": true}}), "/piece", "over 8 x 8"),
        (json!({"piece": "king", "leaper": [1, 2]}), "/leaper", "`piece` each describe"),
        (json!({"piece": "king", "moves": [[1, 2]]}), "/moves", "`piece` each describe"),
        (json!({"board": {"piece": "king"}}), "/board/piece", "beside `board`"),
        (json!({"piece": "octile"}), "/piece", "a tour takes none"),
    ] {
        request["source"] = json!([0, 0]);
        let problem = service.post("tour", request.to_string()).problem(422, "invalid_request");
        assert_eq!(problem["pointer"], pointer);
        assert_mentions(&problem, words);
    }
}
