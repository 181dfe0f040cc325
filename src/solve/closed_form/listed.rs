//! What a list of moves rules out on any board, told without a search.

use super::lattice::gcd;
use crate::board::{MoveList, Offset};

/// No path along `offset` is longer than this. `None` proves that there is no path.
pub fn most_moves(list: &MoveList, offset: Offset) -> Option<u64> {
    let steps = || list.moves().iter().map(|step| step.by);
    // If every move gains in some direction, as a pawn's do, then no path can lose in it, and the
    // gain bounds the path's length. The edges of the moves' cone are among these directions.
    let axes = [Offset { x: 1, y: 0 }, Offset { x: 0, y: 1 }];
    let directions = steps().chain(axes).flat_map(|step| [step, Offset { x: -step.y, y: step.x }]);
    let mut most = u64::MAX;
    for direction in directions.flat_map(|direction| [direction, -direction]) {
        let least = steps().try_fold(u64::MAX, |least, step| {
            Some(least.min(direction.dot(step).try_into().ok()?))
        });
        if let Some(least_gain) = least {
            let gain = u64::try_from(direction.dot(offset)).ok()?;
            most = most.min(gain.checked_div(least_gain).unwrap_or(u64::MAX));
        }
    }
    is_sum_of(steps(), offset).then_some(most)
}

/// Whether `offset` is a sum of whole multiples of `steps`. Euclid's algorithm reduces them to a
/// basis: one step, and a period along the y axis.
fn is_sum_of(steps: impl Iterator<Item = Offset>, offset: Offset) -> bool {
    let (mut basis, mut period) = (Offset::ZERO, 0);
    for mut step in steps {
        while step.x != 0 {
            (basis, step) = (step, basis + step * -(basis.x / step.x));
        }
        period = gcd(period, step.y.abs());
        basis.y = basis.y.checked_rem(period).unwrap_or(basis.y);
    }
    let times = offset.x.checked_div(basis.x).unwrap_or(0);
    let rest = i128::from(offset.y) - i128::from(times) * i128::from(basis.y);
    times * basis.x == offset.x && rest.checked_rem(period.into()).unwrap_or(rest) == 0
}
