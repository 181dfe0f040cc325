//! The squares of a small board, numbered row by row.

use crate::board::{Extent, Square};

/// The most squares of a board on which a position is played.
pub const MAX_PLAYED_SQUARES: i64 = 4096;

/// The number of a square. On a chessboard it is the square's bit in its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub usize);

#[derive(Clone, Copy, Debug)]
pub struct Cells {
    pub width: i64,
    pub height: i64,
}

#[expect(clippy::cast_possible_truncation, reason = "the board has few squares")]
impl Cells {
    /// `None` if the board has over [`MAX_PLAYED_SQUARES`].
    pub fn new(extent: Extent) -> Option<Self> {
        let (width, height) = extent.sides()?;
        (width.saturating_mul(height) <= MAX_PLAYED_SQUARES).then_some(Self { width, height })
    }

    pub fn count(self) -> usize {
        (self.width * self.height).cast_unsigned() as usize
    }

    pub fn cell(self, square: Square) -> Cell {
        Cell((square.y * self.width + square.x).cast_unsigned() as usize)
    }

    pub fn square(self, cell: Cell) -> Square {
        let number = cell.0.cast_signed() as i64;
        Square { x: number % self.width, y: number / self.width }
    }

    /// By row and then column.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Square { x, y }))
    }
}
