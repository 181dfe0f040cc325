//! A stretch of path held as counts of moves, so that its length costs nothing.

use crate::board::{Offset, Rectangle, Square};
use crate::solve::graph::MoveCounts;

/// The moves are spread evenly, as in Bresenham's line algorithm, so the path keeps within three
/// long leaps of the straight line.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    start: Square,
    end: Square,
    moves: MoveCounts,
    pub length: i64,
}

/// `value * part / whole`, rounded down after `bias / whole` is added.
#[expect(clippy::cast_possible_truncation, reason = "the part is at most the whole")]
fn scale(value: i64, part: i64, whole: i64, bias: i64) -> i64 {
    (i128::from(value) * i128::from(part) + i128::from(bias)).div_euclid(whole.max(1).into()) as i64
}

impl Segment {
    pub fn new(start: Square, moves: MoveCounts) -> Self {
        let end = moves.iter().fold(start, |square, &(leap, count)| square + leap * count);
        Self { start, end, moves, length: moves.iter().map(|(_, count)| count).sum() }
    }

    pub fn end(&self) -> Square {
        self.end
    }

    /// The square after this many moves.
    pub fn square(&self, made: i64) -> Square {
        let split = |made: i64, first: i64, second: i64| {
            let of_first = scale(made, first, first + second, first.midpoint(second));
            [of_first, made - of_first]
        };
        let counts = self.moves.map(|(_, count)| count);
        let [first, second] = split(made, counts[0] + counts[1], counts[2] + counts[3]);
        let made = [split(first, counts[0], counts[1]), split(second, counts[2], counts[3])];
        (self.moves.iter().zip(made.as_flattened()))
            .fold(self.start, |square, (&(leap, _), &count)| square + leap * count)
    }

    /// The box around the straight line, between two numbers of moves.
    pub fn line_box(&self, from: i64, to: i64) -> Rectangle {
        let Offset { x, y } = self.end - self.start;
        let on_line = |made| {
            let [x, y] = [x, y].map(|whole| scale(whole, made, self.length, 0));
            self.start + Offset { x, y }
        };
        Rectangle::new(on_line(from), on_line(to))
    }

    /// How far the path can lie from the straight line. Each kind of move after the first adds one
    /// rounding, which is off by at most half the difference of two moves.
    pub fn margin(&self) -> Offset {
        let used = self.moves.iter().filter(|(_, count)| *count > 0);
        let landings = used.clone().map(|&(leap, _)| Rectangle::of(self.start + leap));
        let spread = landings.reduce(Rectangle::union).map_or(Offset::ZERO, Rectangle::diagonal);
        let Offset { x, y } = spread * used.skip(1).map(|_| 1).sum();
        Offset { x: (x + 1) / 2, y: (y + 1) / 2 }
    }
}
