//! What the solvers are asked about.

use crate::board::{Board, Leaper, Square};

/// A leaper standing on a square of a board.
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    pub board: &'a Board,
    pub leaper: Leaper,
    pub source: Square,
}

impl Position<'_> {
    /// The source counts as free even if it is blocked, since the piece is leaving it.
    #[inline]
    pub fn is_free(self, square: Square) -> bool {
        square == self.source || self.board.is_free(square)
    }
}

/// A position, and a square of the same board to bring the piece to.
#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    pub position: Position<'a>,
    pub destination: Square,
}
