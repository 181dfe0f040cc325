//! A seeded board and piece, written as a request in a random notation.

use serde_json::{Value, json};

use crate::Service;
use crate::plain::{KING_STEPS, KNIGHT_LEAPS, Plain, Point};

/// A cost, and a number of moves.
pub type Length = (u64, u64);

pub struct Case {
    pub plain: Plain,
    pub rng: fastrand::Rng,
    pub has_costs: bool,
    origin: i64,
    is_row_col: bool,
    /// The fields for the board and the piece.
    setup: Value,
}

impl Case {
    pub fn new(seed: u64, longest_side: i64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        // Costs on squares, on moves, on both or on neither.
        let (on_squares, on_moves) = (rng.u8(..5) < 2, rng.u8(..5) < 2);
        let leap = if rng.bool() { [2, 1] } else { [rng.i64(0..4), rng.i64(1..6)] };
        let mut plain = Plain::random(&mut rng, longest_side, leap);
        if rng.u8(..3) > 0 && rng.bool() {
            plain.moves = random_moves(&mut rng);
        }
        Self::of(plain, [on_squares, on_moves], rng)
    }

    /// A small board with few holes and no costs, and a piece with short moves.
    pub fn for_a_tour(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let leap = [[0, 1], [0, 1], [1, 2], [1, 1]][rng.usize(..4)];
        let mut plain = Plain { leap, ..Plain::open(rng.i64(1..6), rng.i64(2..5)) };
        plain.blocked = plain.squares().filter(|_| rng.u8(..12) == 0).collect();
        if rng.bool() {
            let near = KING_STEPS.into_iter();
            plain.moves = near.filter(|_| rng.u8(..5) < 2).map(|by| (by, Vec::new(), 1)).collect();
            plain.moves.extend(random_moves(&mut rng));
        }
        Self::of(plain, [false; 2], rng)
    }

    fn of(mut plain: Plain, [on_squares, on_moves]: [bool; 2], mut rng: fastrand::Rng) -> Self {
        let (leap, has_costs) = (plain.leap, on_squares || (on_moves && !plain.moves.is_empty()));
        if on_moves {
            let costs = random_costs(&mut rng);
            plain.moves.iter_mut().for_each(|step| step.2 = costs[rng.usize(..costs.len())].max(1));
        }
        let (origin, is_row_col) = (rng.i64(0..2), rng.bool());
        let mut case = Self { plain, has_costs, origin, is_row_col, rng, setup: Value::Null };
        case.setup = json!({"board": case.write_board(on_squares)});
        let write = |(by, via, cost): &(Point, Vec<Point>, u64)| {
            if let ([], false) = (&via[..], on_moves) {
                json!(case.order(*by))
            } else {
                let via: Vec<_> = via.iter().map(|&it| case.order(it)).collect();
                json!({"by": case.order(*by), "via": via, "cost": on_moves.then_some(cost)})
            }
        };
        let moves: Vec<_> = case.plain.moves.iter().map(write).collect();
        let (field, piece) =
            if moves.is_empty() { ("leaper", json!(leap)) } else { ("moves", json!(moves)) };
        case.setup[field] = piece;
        case
    }

    /// Also adds a few blocked rectangles to `plain`.
    fn write_board(&mut self, has_costs: bool) -> Value {
        let Plain { width, height, ref blocked, .. } = self.plain;
        let mut board = if has_costs {
            self.write_terrain()
        } else if self.rng.bool() {
            json!({"width": width, "height": height, "blocked": self.write_all(&blocked.iter().copied().collect::<Vec<_>>())})
        } else {
            let square = |x, y| if blocked.contains(&[x, y]) { '#' } else { '.' };
            json!({"grid": (0..height).map(|y| (0..width).map(|x| square(x, y)).collect()).collect::<Vec<String>>()})
        };
        let rectangles = (0..self.rng.u8(..6).saturating_sub(3)).map(|_| {
            let [from, to] = [self.square(), self.square()];
            let is_inside = |at: &Point| {
                (0..2).all(|axis| (at[axis] - from[axis]) * (at[axis] - to[axis]) <= 0)
            };
            self.plain.blocked.extend(self.plain.squares().filter(is_inside));
            json!({"from": self.write(from), "to": self.write(to)})
        });
        board["blocked_rectangles"] = rectangles.collect();
        self.plain.costs.retain(|square, _| !self.plain.blocked.contains(square));
        (board["origin"], board["axes"]) =
            (json!(self.origin), json!(if self.is_row_col { "row_col" } else { "xy" }));
        board
    }

    /// A grid of costs, or one of letters that have costs.
    fn write_terrain(&mut self) -> Value {
        let (costs, letters) = (random_costs(&mut self.rng), ["a", "7", "T", "~"]);
        let kinds = self.plain.squares().map(|square| {
            let kind = Some(self.rng.usize(..costs.len()))
                .filter(|_| !self.plain.blocked.contains(&square))?;
            self.plain.costs.insert(square, costs[kind]);
            Some(kind)
        });
        let kinds: Vec<_> = kinds.collect();
        let rows = kinds.chunks(self.plain.index([0, 1]));
        if self.rng.bool() {
            let row = |row: &[Option<usize>]| {
                row.iter()
                    .map(|kind| kind.map_or(json!(-1), |it| json!(costs[it])))
                    .collect::<Value>()
            };
            return json!({"grid": rows.map(row).collect::<Value>(), "walls": [-1], "costs": "cells"});
        }
        let row = |row: &[Option<usize>]| {
            row.iter().map(|kind| kind.map_or("#", |it| letters[it])).collect::<String>()
        };
        json!({"grid": rows.map(row).collect::<Value>(), "costs": letters.into_iter().zip(costs.iter().copied()).collect::<Value>()})
    }

    /// Adds to the board's `blocked` list.
    pub fn block(&mut self, squares: &[Point]) {
        self.plain.blocked.extend(squares);
        self.plain.costs.retain(|square, _| !squares.contains(square));
        let mut listed = self.setup["board"]["blocked"].as_array().cloned().unwrap_or_default();
        listed.extend(squares.iter().map(|&square| json!(self.write(square))));
        self.setup["board"]["blocked"] = listed.into();
    }

    pub fn square(&mut self) -> Point {
        self.plain.random_square(&mut self.rng)
    }

    /// Up to `most` squares. They may be blocked, and may repeat.
    pub fn squares(&mut self, most: usize) -> Vec<Point> {
        (0..self.rng.usize(..=most)).map(|_| self.square()).collect()
    }

    pub fn order(&self, [a, b]: Point) -> Point {
        if self.is_row_col { [b, a] } else { [a, b] }
    }

    pub fn write(&self, point: Point) -> Point {
        self.order(point).map(|at| at + self.origin)
    }

    pub fn write_all(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.write(point)).collect()
    }

    pub fn read_all(&self, points: &Value) -> Vec<Point> {
        let read = |point: Point| self.order(point).map(|at| at - self.origin);
        crate::shortest::path_of(points).into_iter().map(read).collect()
    }

    /// The cost and the moves to each of `destinations`, by the plain search.
    pub fn lengths(&self, source: Point, destinations: &[Point]) -> Vec<Option<Length>> {
        let reached = self.plain.search(source);
        destinations
            .iter()
            .map(|&to| reached[self.plain.index(to)].map(|it| (it.cost, it.distance)))
            .collect()
    }

    /// What an answer says of `lengths`: their moves, and their costs if the request has any.
    pub fn columns(&self, lengths: &[Option<Length>]) -> [Value; 2] {
        let column = |part: fn(Length) -> u64| {
            lengths.iter().map(|it| it.map_or(-1, |it| part(it).cast_signed())).collect()
        };
        [column(|it| it.1), if self.has_costs { column(|it| it.0) } else { Value::Null }]
    }

    /// As [`Self::columns`], for rows.
    pub fn tables<'r>(&self, rows: impl Iterator<Item = &'r [Option<Length>]>) -> [Value; 2] {
        let (moves, costs): (Vec<_>, Vec<_>) = rows.map(|row| self.columns(row).into()).unzip();
        [moves.into(), if self.has_costs { costs.into() } else { Value::Null }]
    }

    /// Checks an answer's `distance` and `cost`, and its `path` move by move.
    #[track_caller]
    pub fn assert_way(&self, answer: &Value, ends: [Point; 2], length: Option<Length>) {
        let [moves, costs] = self.columns(&[length]);
        assert_eq!(
            [&answer["distance"], &answer["cost"]],
            [&moves[0], &costs[0]],
            "{ends:?} {}",
            self.setup
        );
        match length {
            Some((cost, moves)) => assert_eq!(
                self.plain.assert_path(&self.read_all(&answer["path"]), ends, moves),
                cost
            ),
            None => {
                assert_eq!([&answer["reachable"], &answer["path"]], [&json!(false), &json!([])]);
            }
        }
    }

    /// The field that bounds a map or a range.
    pub fn bound_name(&self) -> &'static str {
        if self.has_costs { "max_cost" } else { "max_distance" }
    }

    #[track_caller]
    pub fn ask(&self, service: &Service, route: &str, mut request: Value) -> Value {
        request.as_object_mut().unwrap().extend(self.setup.as_object().unwrap().clone());
        service.answer(route, &request)
    }
}

/// Equal ones, ones that tie often, zeros and huge ones.
fn random_costs(rng: &mut fastrand::Rng) -> &'static [u64] {
    let all: [&[u64]; 8] = [
        &[1, 1, 1, 3],
        &[1, 2, 5, 9],
        &[0, 1],
        &[0, 0, 0, 7],
        &[0],
        &[6],
        &[10, 14],
        &[1, 77, 9999, 10_000],
    ];
    all[rng.usize(..all.len())]
}

/// The xiangqi horse, or any moves: one-way, repeated, and with or without `via` squares.
fn random_moves(rng: &mut fastrand::Rng) -> Vec<(Point, Vec<Point>, u64)> {
    if rng.u8(..4) == 0 {
        return KNIGHT_LEAPS.map(|by| (by, vec![by.map(|length| length / 2)], 1)).into();
    }
    // A few go so far that they skip a page of the search.
    let (most_via, stretch) = (rng.usize(..3), if rng.u8(..10) == 0 { rng.i64(20..45) } else { 1 });
    let offset = |rng: &mut fastrand::Rng| {
        Some([rng.i64(-2..=2) * stretch, rng.i64(-3..=3)])
            .filter(|&it| it != [0, 0])
            .unwrap_or([1, 0])
    };
    let mut moves: Vec<_> = (0..rng.usize(1..12))
        .map(|_| (offset(rng), (0..rng.usize(..=most_via)).map(|_| offset(rng)).collect(), 1))
        .collect();
    // Some pieces get the reverse of each move.
    if rng.bool() {
        moves.extend(moves.clone().into_iter().map(|([x, y], via, cost)| ([-x, -y], via, cost)));
    }
    moves
}

/// Held and Karp's programme on costs and moves. The places are the stops, the source, and the end if there is one.
pub fn least_total(
    table: &[Vec<Option<Length>>],
    stops: usize,
    keep_order: bool,
) -> Option<Length> {
    let add = |a: Option<Length>, b: Option<Length>| a.zip(b).map(|(a, b)| (a.0 + b.0, a.1 + b.1));
    // For each set of stops, the least length to each place that the piece can then stand on.
    let mut best = vec![vec![None; stops + 1]; 1 << stops];
    best[0][stops] = Some((0, 0));
    for set in 1..1_usize << stops {
        let may_be_last =
            |&last: &usize| set >> last & 1 == 1 && (!keep_order || set + 1 == 2 << last);
        for last in (0..stops).filter(may_be_last) {
            let before = &best[set ^ 1 << last];
            best[set][last] =
                (0..=stops).filter_map(|other| add(before[other], table[other][last])).min();
        }
    }
    let to_end = |last: usize| table[last].get(stops + 1).copied().unwrap_or(Some((0, 0)));
    (0..=stops).filter_map(|last| add(best[(1 << stops) - 1][last], to_end(last))).min()
}
