//! The number of shortest paths, summed layer by layer over only the squares that lie on one.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::walk::{Labels, Walk};
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};

/// What a running total takes besides its digits: its share of a table that may be half empty
/// and about to double, and the allocator's overhead.
const TOTAL_BYTES: usize = 4 * size_of::<(Square, BigUint)>();

/// Each layer has a square at least, so a hopeless count can be refused before it starts.
pub fn check_countable(distance: u64, budget: &Budget<'_>) -> Result<(), Halt> {
    let most = budget.count_bytes_left() / TOTAL_BYTES;
    if distance <= most as u64 { Ok(()) } else { Err(Halt::CountTooLarge) }
}

pub fn count_paths(walk: &Walk<'_, dyn Labels + '_>, budget: &Budget<'_>) -> Result<BigUint, Halt> {
    let mut layer = HashMap::from_iter([(walk.start, BigUint::from(1_u8))]);
    let moves = walk.position.piece.move_count();
    let mut claim = budget.claim();
    for distance in (1..=walk.distance).rev() {
        // A sum of totals, one for each move, has only a few more bits than the largest.
        let bits = layer.values().map(BigUint::bits).max().unwrap_or(0)
            + u64::from(moves.next_power_of_two().ilog2());
        let digit_bytes = usize::try_from(bits.div_ceil(64) * 8).map_err(|_| Halt::OutOfMemory)?;
        let total_bytes = TOTAL_BYTES + digit_bytes;
        let mut next = HashMap::<Square, BigUint>::default();
        next.reserve(layer.len());
        for (&square, total) in &layer {
            budget.spend(moves + digit_bytes / 64)?;
            for closer in walk.closer(square, distance) {
                if let Some(sum) = next.get_mut(&closer) {
                    *sum += total;
                } else {
                    budget.spend_count_bytes(total_bytes)?;
                    claim.resize((layer.len() + next.len() + 1).saturating_mul(total_bytes))?;
                    next.insert(closer, total.clone());
                }
            }
        }
        layer = next;
    }
    Ok(layer.into_values().sum())
}
