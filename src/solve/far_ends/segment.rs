//! A stretch of path held as counts of moves, so that its length costs nothing.

use crate::board::{Board, Offset, Rectangle, Square, Tile};
use crate::solve::budget::{Budget, Halt};
use crate::solve::closed_form::plane::MoveCounts;

/// A stretch this short is checked square by square.
const SHORT: i64 = 4;

/// The moves are spread evenly, as in Bresenham's line algorithm, so the path keeps within three
/// long leaps of the straight line.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    start: Square,
    moves: MoveCounts,
    pub length: i64,
}

/// `value * part / whole`, rounded down after `bias / whole` is added.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "the part is at most the whole")]
fn scale(value: i64, part: i64, whole: i64, bias: i64) -> i64 {
    (i128::from(value) * i128::from(part) + i128::from(bias)).div_euclid(whole.max(1).into()) as i64
}

impl Segment {
    pub fn new(start: Square, moves: MoveCounts) -> Self {
        Self { start, moves, length: moves.iter().map(|(_, count)| count).sum() }
    }

    pub fn end(&self) -> Square {
        self.moves.iter().fold(self.start, |square, &(step, count)| square + step * count)
    }

    /// The square after this many moves.
    #[inline]
    pub fn square(&self, made: i64) -> Square {
        let split = |made: i64, first: i64, second: i64| {
            let of_first = scale(made, first, first + second, first.midpoint(second));
            [of_first, made - of_first]
        };
        let counts = self.moves.map(|(_, count)| count);
        let [first, second] = split(made, counts[0] + counts[1], counts[2] + counts[3]);
        let made = [split(first, counts[0], counts[1]), split(second, counts[2], counts[3])];
        (self.moves.iter().zip(made.as_flattened()))
            .fold(self.start, |square, (&(step, _), &count)| square + step * count)
    }

    /// Whether every square after the first is free. `tiles` are those with a blocked square.
    pub fn is_clear(
        &self,
        board: &Board,
        tiles: &mut [Tile],
        budget: &Budget<'_>,
    ) -> Result<bool, Halt> {
        // Each of up to three roundings puts the path off the line by half the difference of two moves.
        let used = || {
            self.moves.iter().filter(|(_, count)| *count > 0).map(|&(step, _)| self.start + step)
        };
        let Some(first) = used().next() else { return Ok(true) };
        let Offset { x, y } = used().fold(Rectangle::new(first, first), Rectangle::with).diagonal()
            * used().skip(1).map(|_| 1).sum();
        let margin = Offset { x: (x + 1) / 2, y: (y + 1) / 2 };
        Check { segment: self, offset: self.end() - self.start, margin, board, budget }.is_clear(
            0,
            self.length,
            tiles,
        )
    }
}

struct Check<'c> {
    segment: &'c Segment,
    offset: Offset,
    margin: Offset,
    board: &'c Board,
    budget: &'c Budget<'c>,
}

impl Check<'_> {
    /// Halves the stretch between two numbers of moves until its box holds no obstacle and no edge.
    fn is_clear(&self, from: i64, to: i64, tiles: &mut [Tile]) -> Result<bool, Halt> {
        self.budget.spend(2 + tiles.len() / 16)?;
        let Segment { start, length, .. } = *self.segment;
        let on_line = |made| {
            start
                + Offset {
                    x: scale(self.offset.x, made, length, 0),
                    y: scale(self.offset.y, made, length, 0),
                }
        };
        let bounds = Rectangle::new(on_line(from), on_line(to)).grown(self.margin);
        let mut near = 0;
        for index in 0..tiles.len() {
            if bounds.overlaps(tiles[index]) {
                tiles.swap(near, index);
                near += 1;
            }
        }
        if near == 0 && bounds.is_within(self.board.extent()) {
            return Ok(true);
        }
        if to - from <= SHORT {
            return Ok((from + 1..=to).all(|made| self.board.is_free(self.segment.square(made))));
        }
        let middle = from.midpoint(to);
        Ok(self.is_clear(from, middle, &mut tiles[..near])?
            && self.is_clear(middle, to, &mut tiles[..near])?)
    }
}
