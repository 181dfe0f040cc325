//! The offsets that are sums of a piece's moves, made forwards or backwards.

use crate::board::{Offset, Square, gcd};

/// Squares of different classes have no path between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class(pub(super) [i64; 2]);

/// In Hermite normal form: the multiples of `basis`, plus those of `period` along the y axis.
/// Either may be zero.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    basis: Offset,
    period: i64,
}

impl Lattice {
    /// By Euclid's algorithm on the x coordinates.
    pub fn spanned_by(leaps: impl Iterator<Item = Offset>) -> Self {
        let mut basis = Offset::ZERO;
        let mut period = 0;
        for mut leap in leaps {
            while leap.x != 0 {
                (basis, leap) = (leap, basis + leap * -(basis.x / leap.x));
            }
            period = gcd(period, leap.y.abs());
            basis.y = modulo(basis.y, period);
        }
        Self { basis, period }
    }

    pub fn class(self, Square { x, y }: Square) -> Class {
        let times = x.checked_div_euclid(self.basis.x).unwrap_or(0);
        let rest = y - modulo(times, self.period) * self.basis.y;
        Class([x - times * self.basis.x, modulo(rest, self.period)])
    }
}

/// With a period of 0 nothing repeats, so the value stays as it is.
pub(super) fn modulo(value: i64, period: i64) -> i64 {
    value.checked_rem_euclid(period).unwrap_or(value)
}
