//! What is told about all the best paths of a pair together.

use crate::board::Square;

/// Which parts of a [`Summary`] are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SummaryOptions {
    pub count: bool,
    pub first_moves: bool,
}

impl SummaryOptions {
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

/// Each part is `None` until it has been worked out.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// Their number, in decimal.
    pub count: Option<String>,
    /// The squares that come second on any of them, by row and then column.
    pub first_moves: Option<Vec<Square>>,
}
