//! The pieces that stand on a board, as a FEN gives them.

use super::square::Square;

/// A piece on its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupant {
    pub square: Square,
    /// A capital for White, or for the first player.
    pub letter: char,
}

impl Occupant {
    pub fn is_white(self) -> bool {
        self.letter.is_ascii_uppercase()
    }

    /// Its letter in lower case, which is the same for both sides.
    pub fn kind(self) -> char {
        self.letter.to_ascii_lowercase()
    }
}

#[derive(Debug)]
pub struct Placement(Vec<Occupant>);

impl Placement {
    /// Takes the pieces by row and then column.
    pub fn new(pieces: Vec<Occupant>) -> Self {
        debug_assert!(pieces.is_sorted_by_key(|piece| piece.square.row_major()));
        Self(pieces)
    }

    /// By row and then column.
    pub fn pieces(&self) -> impl Iterator<Item = Occupant> {
        self.0.iter().copied()
    }

    pub fn on(&self, square: Square) -> Option<Occupant> {
        let index = self.0.binary_search_by_key(&square.row_major(), |it| it.square.row_major());
        index.ok().map(|index| self.0[index])
    }
}
