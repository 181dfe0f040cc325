//! The number of best paths, summed move by move over only the squares that lie on one.

use num_bigint::BigUint;

use super::path_squares::{PathSquares, Value};
use super::walk::Walk;
use crate::solve::budget::{Budget, Halt};

/// What a running total counts as towards `count_bytes`, besides its digits.
const TOTAL_BYTES: usize = 160;

/// Each layer has a square at least, so a hopeless count can be refused before it starts.
pub fn check_countable(distance: u64, budget: &Budget<'_>) -> Result<(), Halt> {
    let most = budget.count_bytes_left() / TOTAL_BYTES;
    if distance <= most as u64 { Ok(()) } else { Err(Halt::CountTooLarge) }
}

impl Value for BigUint {
    fn merge(&mut self, other: &Self) {
        *self += other;
    }
}

pub fn count(walk: Walk<'_>, budget: &Budget<'_>) -> Result<BigUint, Halt> {
    let mut layer = PathSquares::new(walk, BigUint::from(1_u8), budget);
    // A sum of totals, one for each move, has only this many more bits than the largest.
    let more_bits = u64::from(walk.position.graph.piece.moves.len().next_power_of_two().ilog2());
    for _ in 0..walk.start.length.moves {
        let bits = layer.iter().map(|(_, total)| total.bits()).max().unwrap_or(0) + more_bits;
        let digit_bytes = usize::try_from(bits.div_ceil(64) * 8).map_err(|_| Halt::OutOfMemory)?;
        layer.step_back(digit_bytes, |totals| {
            budget.spend_count_bytes(totals * (TOTAL_BYTES + digit_bytes))
        })?;
    }
    Ok(layer.iter().map(|(_, total)| total).sum())
}
