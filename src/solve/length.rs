//! What a path is measured by.

use std::ops::Add;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(pub u64);

/// The best path is the least: by cost, and then by moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Length {
    pub cost: Cost,
    pub moves: u64,
}

impl Length {
    /// Of moves that cost one each.
    #[inline]
    pub const fn unit(moves: u64) -> Self {
        Self { cost: Cost(moves), moves }
    }

    #[inline]
    pub fn checked_sub(self, part: Self) -> Option<Self> {
        let cost = Cost(self.cost.0.checked_sub(part.cost.0)?);
        Some(Self { cost, moves: self.moves.checked_sub(part.moves)? })
    }
}

impl Add for Length {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { cost: Cost(self.cost.0 + other.cost.0), moves: self.moves + other.moves }
    }
}
