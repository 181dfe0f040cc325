//! The octagon that holds all of a piece's moves. `n` moves stay within `n` times that octagon.
//!
//! ```text
//!   . N . N .      For a knight, a move gains at most 2 along an axis (`straight`),
//!   N . . . N      and at most 3 on both axes together (`diagonal`).
//!   . . o . .
//!   N . . . N
//!   . N . N .
//! ```

use super::square::Offset;

#[derive(Clone, Copy, Debug, Default)]
pub struct Octagon {
    pub straight: u64,
    pub diagonal: u64,
}

impl Octagon {
    /// The smallest that holds `offset`.
    pub fn around(offset: Offset) -> Self {
        let (far, near) = offset.lengths();
        Self { straight: far, diagonal: far + near }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            straight: self.straight.max(other.straight),
            diagonal: self.diagonal.max(other.diagonal),
        }
    }

    /// How many times this must be scaled up to hold `other`.
    pub fn times_to_hold(self, other: Self) -> u64 {
        other.straight.div_ceil(self.straight).max(other.diagonal.div_ceil(self.diagonal))
    }

    /// Whether [`Self::times_to_hold`] is at most `times`, without its divisions.
    pub fn holds(self, times: u64, other: Self) -> bool {
        other.straight <= times * self.straight && other.diagonal <= times * self.diagonal
    }
}
