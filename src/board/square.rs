//! A square, and the offset between two of them.

use std::ops::{Add, Sub};

/// A square, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

/// The difference between two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offset {
    pub x: i64,
    pub y: i64,
}

impl Offset {
    /// The lengths along the two axes, the longer first.
    #[inline]
    pub fn lengths(self) -> (u64, u64) {
        let (x, y) = (self.x.unsigned_abs(), self.y.unsigned_abs());
        (x.max(y), x.min(y))
    }
}

impl Add<Offset> for Square {
    type Output = Self;

    #[inline]
    fn add(self, offset: Offset) -> Self {
        Self { x: self.x + offset.x, y: self.y + offset.y }
    }
}

impl Sub for Square {
    type Output = Offset;

    #[inline]
    fn sub(self, from: Self) -> Offset {
        Offset { x: self.x - from.x, y: self.y - from.y }
    }
}
