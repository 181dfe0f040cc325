//! The parts of a board that one square cuts off. A tour cannot both enter and leave one, so it ends in each.
//!
//! The hubs of an open tour join every part to every other, so this looks at the board's own graph.

use super::low_links::{Finished, LowLinks};
use super::reduction::Reduction;
use crate::solve::budget::{Budget, Halt};

const STEPS_PER_EDGE: usize = 2;

/// The numbers of three squares that each need an end of the tour: a given end, or one in a part that is cut off.
pub fn three_ends(
    reduction: &Reduction<'_>,
    budget: &Budget<'_>,
) -> Result<Option<[u32; 3]>, Halt> {
    let mut first = reduction.given_end;
    if first.is_none() {
        first = parts_cut_off(reduction, 0, budget)?.first().copied();
    }
    let Some(first) = first else { return Ok(None) };
    let others = parts_cut_off(reduction, first, budget)?;
    Ok(others.first_chunk().map(|&[second, third]| [first, second, third]))
}

/// A square in each part that one square cuts off from `root`, and that has no smaller such part in it.
fn parts_cut_off(
    reduction: &Reduction<'_>,
    root: u32,
    budget: &Budget<'_>,
) -> Result<Vec<u32>, Halt> {
    budget.spend_branch_steps(STEPS_PER_EDGE * reduction.edges.count())?;
    let mut search = LowLinks::new(reduction.square_count() as usize, budget)?;
    search.enter(root);
    let mut parts = Vec::new();
    let mut last_part_order = 0;
    let neighbour = |square, index| reduction.neighbour(square, index);
    while let Some(Finished { vertex: square, cut_off_by }) = search.next_finished(neighbour) {
        let order = search.order[square as usize];
        if cut_off_by.is_some() && last_part_order < order {
            parts.push(square);
            last_part_order = order;
        }
    }
    Ok(parts)
}
