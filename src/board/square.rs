//! A square, and the offset between two of them.

use std::ops::{Add, Mul, Neg, Sub};

/// A square, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Square {
    /// Sorts by row, and then by column.
    pub(crate) fn row_major(self) -> (i64, i64) {
        (self.y, self.x)
    }
}

/// The difference between two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Offset {
    pub x: i64,
    pub y: i64,
}

impl Offset {
    pub const ZERO: Self = Self { x: 0, y: 0 };

    pub fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }

    /// As [`Self::dot`], for offsets of any length.
    pub fn wide_dot(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.x) + i128::from(self.y) * i128::from(other.y)
    }

    pub fn squared_length(self) -> u128 {
        self.wide_dot(self).cast_unsigned()
    }

    /// The lengths along the two axes, the longer first.
    pub fn lengths(self) -> (u64, u64) {
        let x = self.x.unsigned_abs();
        let y = self.y.unsigned_abs();
        (x.max(y), x.min(y))
    }
}

impl Add<Offset> for Square {
    type Output = Self;

    fn add(self, offset: Offset) -> Self {
        Self { x: self.x + offset.x, y: self.y + offset.y }
    }
}

impl Sub for Square {
    type Output = Offset;

    fn sub(self, from: Self) -> Offset {
        Offset { x: self.x - from.x, y: self.y - from.y }
    }
}

impl Add for Offset {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Mul<i64> for Offset {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        Self { x: self.x * times, y: self.y * times }
    }
}

impl Neg for Offset {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

/// The greatest common divisor of two numbers that are not negative.
pub fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
