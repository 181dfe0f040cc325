//! Positions that change as pieces are taken. `tests/tools/test_chess.py` holds chess against python-chess.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::{Service, assert_mentions};

type Point = [i64; 2];

/// A horse among pieces, on a board of any size.
struct Xiangqi {
    size: Point,
    pieces: BTreeSet<Point>,
    captures: Vec<Point>,
}

impl Xiangqi {
    /// The pieces crowd round one square, where they block many legs.
    fn random(rng: &mut fastrand::Rng, size: Point, captures: usize) -> Self {
        let centre = size.map(|side| rng.i64(0..side));
        let mut near =
            || [0, 1].map(|axis| (centre[axis] + rng.i64(-3..=3)).clamp(0, size[axis] - 1));
        let pieces: Vec<_> = (0..22).map(|_| near()).collect();
        Self { size, captures: pieces[..captures].to_vec(), pieces: pieces.into_iter().collect() }
    }

    fn board(&self) -> Value {
        let rank = |y| {
            let row: String = (0..self.size[0])
                .map(|x| if self.pieces.contains(&[x, y]) { 'h' } else { '.' })
                .collect();
            let gap =
                |run: &str| if run.is_empty() { String::new() } else { run.len().to_string() };
            row.split('h').map(gap).collect::<Vec<_>>().join("h")
        };
        let ranks: Vec<_> = (0..self.size[1]).rev().map(rank).collect();
        json!({"fen": ranks.join("/"), "captures": self.captures})
    }

    /// For each square that is reached, its distance and its number of shortest paths.
    fn best_paths(&self, source: Point) -> BTreeMap<Point, (i64, u128)> {
        let mut best = BTreeMap::new();
        let mut layer = BTreeMap::from([((source, BTreeSet::from([source])), 1)]);
        let mut seen = BTreeSet::new();
        for moves in 0.. {
            seen.extend(layer.keys().cloned());
            let mut next = BTreeMap::new();
            for ((square, gone), paths) in layer {
                let known = best.entry(square).or_insert((moves, 0));
                known.1 += if known.0 == moves { paths } else { 0 };
                for state in self.moves(square, &gone).filter(|state| !seen.contains(state)) {
                    *next.entry(state).or_default() += paths;
                }
            }
            layer = next;
            if layer.is_empty() {
                break;
            }
        }
        best
    }

    fn moves(
        &self,
        [x, y]: Point,
        gone: &BTreeSet<Point>,
    ) -> impl Iterator<Item = (Point, BTreeSet<Point>)> {
        let is_empty = |square: Point| {
            let is_on_board =
                [0, 1].iter().all(|&axis| (0..self.size[axis]).contains(&square[axis]));
            is_on_board && (!self.pieces.contains(&square) || gone.contains(&square))
        };
        let leaps = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
        leaps.into_iter().filter_map(move |[dx, dy]| {
            let to = [x + dx, y + dy];
            let is_capture = self.captures.contains(&to);
            let is_legal = is_empty([x + dx / 2, y + dy / 2]) && (is_empty(to) || is_capture);
            is_legal.then(|| (to, gone.iter().copied().chain(is_capture.then_some(to)).collect()))
        })
    }
}

#[test]
fn a_horse_plays_by_its_rules_on_boards_of_every_size() {
    let service = Service::start(&[]);
    let rng = &mut fastrand::Rng::with_seed(0);
    let sizes = [[5, 4], [32, 2], [7, 9], [9, 10], [16, 8], [13, 10], [27, 19]];
    for (size, captures) in
        sizes.into_iter().flat_map(|it| [0, 0, 0, 2, 3, 4].map(|count| (it, count)))
    {
        let position = Xiangqi::random(rng, size, captures);
        let sources: Vec<_> = position.pieces.iter().copied().step_by(5).collect();
        let expected: Vec<_> = sources.iter().map(|&it| position.best_paths(it)).collect();
        let squares: Vec<_> =
            (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| [x, y])).collect();
        let ask = |route, mut request: Value| {
            request["board"] = position.board();
            request["piece"] = json!("xiangqi_horse");
            service.answer(route, &request)
        };
        let pairs: Value =
            squares.iter().map(|it| json!({"source": sources[0], "destination": it})).collect();
        let batch = ask("batch", json!({"pairs": pairs, "count_paths": true}));
        let map = ask("map", json!({"sources": sources, "include_indexes": true}));
        for (index, square) in squares.iter().enumerate() {
            let case = format!("{square:?} on {}", position.board());
            let (distance, count) = expected[0].get(square).copied().unwrap_or((-1, 0));
            assert_eq!(batch["results"][index]["distance"], distance, "{case}");
            assert_eq!(batch["results"][index]["path_count"], count.to_string(), "{case}");
            let from_each =
                expected.iter().zip(0..).filter_map(|(best, it)| Some((best.get(square)?.0, it)));
            let (distance, source) = from_each.min().unwrap_or((-1, -1));
            let cell = |layer: &str| {
                map.pointer(&format!("/{layer}/{}/{}", square[1], square[0])).cloned()
            };
            assert_eq!(
                [cell("distances"), cell("indexes")],
                [distance, source].map(|it| Some(json!(it))),
                "{case}"
            );
        }
    }
}

#[test]
fn each_source_starts_from_the_position_as_it_was_sent() {
    let service = Service::start(&[]);
    // The knight on e2 shields its king. The one on b1 does not, and stays where it is if the other travels.
    let board = json!({"fen": "4r3/8/8/8/8/8/p3N3/1N2K3", "safe_for": "b1"});
    let request = json!({"board": board, "sources": ["b1", "e2", "a2", "d1"], "destinations": ["c3", "b1", "e2"]});
    let expected = json!([[1, 0, -1], [-1, -1, 0], [1, 2, -1], [1, -1, -1]]);
    assert_eq!(service.answer("table", &request)["distances"], expected);
}

#[test]
fn a_position_in_which_nothing_changes_takes_many_stops() {
    let service = Service::start(&[]);
    let stops: Vec<_> = (0..40).map(|it| [it % 8, it / 8]).collect();
    // The pawn is defended for good, so it changes nothing. The source is attacked, so no trip returns to it.
    let board = json!({"fen": "6k1/5pR1/8/8/8/8/8/8", "safe_for": "R", "captures": ["p"]});
    let mut request = json!({"board": board, "source": "R", "stops": stops});
    assert_eq!(service.answer("trip", &request)["distance"], 40);
    request["destination"] = json!("R");
    assert_eq!(service.answer("trip", &request)["reachable"], false);
    let tour = service.answer("tour", &json!({"board": board, "source": "R", "closed": true}));
    assert_eq!(tour["reason"], "A closed tour returns to g7, but landing there is not safe.");
}

#[test]
fn what_needs_a_fixed_board_is_refused_where_a_capture_changes_it() {
    let service = Service::start(&[]);
    let board = json!({"fen": "8/8/2p5/3p4/8/8/8/1N6", "safe_for": "N", "captures": ["p"]});
    let wide = json!({"fen": "Np9998/10000", "captures": ["p"]});
    let moves = json!([[1, 2], {"by": [2, 1], "cost": 2}]);
    for (route, request, words) in [
        ("tour", json!({"board": board}), "A tour"),
        ("map", json!({"board": board, "destinations": ["a1"]}), "`destinations`"),
        ("map", json!({"board": board, "source": "N", "include_steps": true}), "`steps`"),
        ("map", json!({"board": board, "source": "N", "moves": moves}), "differ in cost"),
        ("map", json!({"board": wide, "source": "N", "piece": "xiangqi_horse"}), "4096 squares"),
    ] {
        let problem = service.post(route, request.to_string()).problem(422, "invalid_request");
        assert_eq!(problem["pointer"], "/board/captures");
        assert_mentions(&problem, words);
    }
    let unguarded = json!({"fen": board["fen"], "captures": ["p"]});
    assert_eq!(service.answer("tour", &json!({"board": unguarded, "source": "N"}))["distance"], 63);
}

#[test]
fn the_advice_for_too_many_captures_works() {
    let service = Service::start(&[("KNIGHT_MAX_SEARCH_BYTES", "1MiB")]);
    let request = |stops: usize, keep_order: bool| {
        let pawns: Vec<_> = (0..stops).map(|it| [it % 8, [2, 4, 6][it / 8]]).collect();
        let board = json!({"fen": "8/pppppppp/8/pppppppp/8/pppppppp/8/R7", "captures": pawns});
        json!({"board": board, "piece": "queen", "source": "a1", "stops": pawns, "keep_order": keep_order})
    };
    let problem =
        service.post("trip", request(24, false).to_string()).problem(422, "limit_exceeded");
    assert_eq!(problem["limit"], "max_search_bytes");
    assert_mentions(&problem, "at most 14 different squares");
    for keep_order in [false, true] {
        assert_eq!(service.answer("trip", &request(14, keep_order))["reachable"], true);
    }
}

#[test]
fn an_unreachable_pair_has_its_reason() {
    let service = Service::start(&[]);
    let fen = "4r3/8/2p5/3p4/8/4R3/2P5/4K3";
    let position = |captures: &[&str]| json!({"fen": fen, "safe_for": "R", "captures": captures});
    let guards = json!({"fen": "r6r/8/8/8/8/8/8/1N6", "safe_for": "N", "captures": ["r"]});
    for (board, piece, ends, reason) in [
        (json!({"blocked": ["c3"]}), "knight", ["b1", "c3"], "The destination, c3, is blocked."),
        (json!({}), "camel", ["b1", "b2"], "from b1 by such moves on any board."),
        (json!({"width": 9, "height": 2}), "knight", ["a1", "b1"], "on a board this narrow."),
        (json!({"blocked": ["b3", "c2"]}), "knight", ["b1", "a1"], "No path leads from b1 to a1."),
        (
            position(&[]),
            "rook",
            ["R", "c6"],
            "holds 'p', which may not be taken. It must be in `captures`",
        ),
        (position(&[]), "rook", ["R", "c2"], "holds 'P', a piece of the same side."),
        (position(&[]), "rook", ["R", "e4"], "is attacked from d5 and e8."),
        (position(&[]), "rook", ["R", "a3"], "leaves the king on e1 attacked from e8."),
        (position(&["d5"]), "rook", ["R", "d5"], "is defended from c6."),
        (guards, "knight", ["N", "a8"], "is defended from h8, and no order of captures"),
    ] {
        let request =
            json!({"board": board, "piece": piece, "source": ends[0], "destination": ends[1]});
        let answer = service.answer("shortest", &request);
        assert!(answer["reason"].as_str().unwrap().contains(reason), "{request}: {answer}");
    }
}
