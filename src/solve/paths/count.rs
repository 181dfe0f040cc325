//! The number of best paths, summed move by move over only the squares that lie on one.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::walk::Walk;
use crate::board::{Square, table_entry_bytes};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Cost, Length};

/// What a running total counts as towards `count_bytes`, besides its digits.
const TOTAL_BYTES: usize = 160;

/// Each layer has a square at least, so a hopeless count can be refused before it starts.
pub fn check_countable(distance: u64, budget: &Budget<'_>) -> Result<(), Halt> {
    let most = budget.count_bytes_left() / TOTAL_BYTES;
    if distance <= most as u64 { Ok(()) } else { Err(Halt::CountTooLarge) }
}

pub fn count(walk: Walk<'_>, budget: &Budget<'_>) -> Result<BigUint, Halt> {
    let (start, length) = walk.start;
    let mut layer = HashMap::from_iter([(start, (length.cost, BigUint::from(1_u8)))]);
    let move_count = walk.position.graph.piece.move_count();
    let steps_per_square = walk.position.graph.steps_per_square;
    let mut claim = budget.claim();
    for moves in (1..=length.moves).rev() {
        // A sum of totals, one for each move, has only a few more bits than the largest.
        let bits = layer.values().map(|(_, total)| total.bits()).max().unwrap_or(0)
            + u64::from(move_count.next_power_of_two().ilog2());
        let digit_bytes = usize::try_from(bits.div_ceil(64) * 8).map_err(|_| Halt::OutOfMemory)?;
        let entry_bytes = table_entry_bytes::<Square, (Cost, BigUint)>() + digit_bytes;
        let mut next = HashMap::<Square, (Cost, BigUint)>::default();
        next.reserve(layer.len());
        for (&square, &(cost, ref total)) in &layer {
            budget.spend(move_count + steps_per_square + digit_bytes / 64)?;
            let known = next.len();
            walk.predecessors((square, Length { cost, moves }), |(closer, length)| {
                next.entry(closer)
                    .and_modify(|(_, sum)| *sum += total)
                    .or_insert_with(|| (length.cost, total.clone()));
                true
            });
            budget.spend_count_bytes((next.len() - known) * (TOTAL_BYTES + digit_bytes))?;
            claim.resize((layer.len() + next.len() + move_count).saturating_mul(entry_bytes))?;
        }
        layer = next;
    }
    Ok(layer.into_values().map(|(_, total)| total).sum())
}
