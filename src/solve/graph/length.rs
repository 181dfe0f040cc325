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
    pub const fn unit(moves: u64) -> Self {
        Self { cost: Cost(moves), moves }
    }

    /// The least length that, with `part` added, is no better than this.
    pub fn saturating_sub(self, part: Self) -> Self {
        let moves = self.moves.saturating_sub(part.moves);
        self.cost
            .0
            .checked_sub(part.cost.0)
            .map_or_else(Self::default, |cost| Self { cost: Cost(cost), moves })
    }

    pub fn checked_sub(self, part: Self) -> Option<Self> {
        let cost = Cost(self.cost.0.checked_sub(part.cost.0)?);
        Some(Self { cost, moves: self.moves.checked_sub(part.moves)? })
    }
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            cost: Cost(self.cost.0.saturating_add(other.cost.0)),
            moves: self.moves + other.moves,
        }
    }
}
