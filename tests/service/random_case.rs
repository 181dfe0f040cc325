//! A seeded board and piece, written as a request in a random notation.

use serde_json::{Value, json};

use crate::Service;
use crate::plain::{Plain, Point};

pub struct Case {
    pub plain: Plain,
    pub rng: fastrand::Rng,
    origin: i64,
    is_row_col: bool,
    /// The fields for the board and the piece.
    setup: Value,
}

impl Case {
    pub fn new(seed: u64, longest_side: i64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let leap = if rng.bool() { [2, 1] } else { [rng.i64(0..4), rng.i64(1..6)] };
        let mut plain = Plain::random(&mut rng, longest_side, leap);
        if rng.u8(..3) > 0 && rng.bool() {
            plain.moves = random_moves(&mut rng);
        }
        let mut case =
            Self { plain, origin: rng.i64(0..2), is_row_col: rng.bool(), rng, setup: Value::Null };
        case.setup = json!({"board": case.write_board()});
        let write = |(by, via): &(Point, Vec<Point>)| match &via[..] {
            [] => json!(case.order(*by)),
            _ => {
                json!({"by": case.order(*by), "via": via.iter().map(|&it| case.order(it)).collect::<Vec<_>>()})
            }
        };
        let moves: Vec<_> = case.plain.moves.iter().map(write).collect();
        let (field, piece) =
            if moves.is_empty() { ("leaper", json!(leap)) } else { ("moves", json!(moves)) };
        case.setup[field] = piece;
        case
    }

    /// Also adds a few blocked rectangles to `plain`.
    fn write_board(&mut self) -> Value {
        let Plain { width, height, ref blocked, .. } = self.plain;
        let mut board = if self.rng.bool() {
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
        (board["origin"], board["axes"]) =
            (json!(self.origin), json!(if self.is_row_col { "row_col" } else { "xy" }));
        board
    }

    pub fn square(&mut self) -> Point {
        self.plain.random_square(&mut self.rng)
    }

    /// Up to `most` squares. They may be blocked, and may repeat.
    pub fn squares(&mut self, most: usize) -> Vec<Point> {
        (0..self.rng.usize(..=most)).map(|_| self.square()).collect()
    }

    fn order(&self, [a, b]: Point) -> Point {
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

    /// The plain BFS's distance to each of `destinations`, or -1.
    pub fn distances(&self, source: Point, destinations: &[Point]) -> Vec<i64> {
        let reached = self.plain.bfs(source);
        destinations
            .iter()
            .map(|&to| reached[self.plain.index(to)].map_or(-1, |it| it.distance.cast_signed()))
            .collect()
    }

    #[track_caller]
    pub fn ask(&self, service: &Service, route: &str, mut request: Value) -> Value {
        request.as_object_mut().unwrap().extend(self.setup.as_object().unwrap().clone());
        service.answer(route, &request)
    }
}

/// The xiangqi horse, or any moves: one-way, repeated, and with or without `via` squares.
fn random_moves(rng: &mut fastrand::Rng) -> Vec<(Point, Vec<Point>)> {
    if rng.u8(..4) == 0 {
        let leaps = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
        return leaps.map(|by: Point| (by, vec![by.map(|length| length / 2)])).into();
    }
    let most_via = rng.usize(..3);
    let offset = |rng: &mut fastrand::Rng| {
        Some([rng.i64(-2..=2), rng.i64(-3..=3)]).filter(|&it| it != [0, 0]).unwrap_or([1, 0])
    };
    (0..rng.usize(1..12))
        .map(|_| (offset(rng), (0..rng.usize(..=most_via)).map(|_| offset(rng)).collect()))
        .collect()
}
