//! The parts of a board that one square cuts off. A tour cannot both enter and leave one, so it ends in each.
//!
//! The hubs of an open tour join every part to every other, so this looks at the board's own graph.

use super::reduction::Reduction;
use crate::solve::budget::{Budget, Halt};

const UNSEEN: u32 = 0;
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
/// It is Hopcroft and Tarjan's depth-first search for biconnected components.
fn parts_cut_off(
    reduction: &Reduction<'_>,
    root: u32,
    budget: &Budget<'_>,
) -> Result<Vec<u32>, Halt> {
    let count = reduction.square_count() as usize;
    budget.spend_branch_steps(STEPS_PER_EDGE * reduction.edges.count())?;
    let mut claim = budget.claim();
    claim.add(count * size_of::<[u32; 4]>())?;
    // When the search reached each square, and the earliest that it found a way back to.
    let mut order = vec![UNSEEN; count];
    let mut low = vec![UNSEEN; count];
    let mut time = UNSEEN;
    // Each square of the search's path, and how many of its edges have been tried.
    let mut path = Vec::with_capacity(count);
    path.push((root, 0));
    let mut parts = Vec::new();
    let mut last_part_order = UNSEEN;
    while let Some((square, tried)) = path.last_mut() {
        let here = *square as usize;
        if order[here] == UNSEEN {
            time += 1;
            order[here] = time;
            low[here] = time;
        }
        if let Some(other) = reduction.neighbour(*square, *tried) {
            *tried += 1;
            match order[other as usize] {
                UNSEEN => path.push((other, 0)),
                earlier => low[here] = low[here].min(earlier),
            }
            continue;
        }
        let square = *square;
        path.pop();
        let Some(&(parent, _)) = path.last() else { break };
        let parent = parent as usize;
        low[parent] = low[parent].min(low[here]);
        if low[here] >= order[parent] && last_part_order < order[here] {
            parts.push(square);
            last_part_order = order[here];
        }
    }
    Ok(parts)
}
