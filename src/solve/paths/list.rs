//! Different best paths, depth first. The walk back has no dead ends, so each costs only its length.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::walk::Walk;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};

/// Adds paths of `walk` that are not in `paths` yet, until there are `most` or it has no more.
pub fn extend_list(
    paths: &mut Vec<Vec<Square>>,
    most: usize,
    walk: Walk<'_>,
    budget: &Budget<'_>,
) -> Result<(), Halt> {
    let graph = walk.position.graph;
    let squares = paths[0].len();
    let mut claim = budget.claim();
    let mut path = Vec::new();
    // The squares that branch off `path`, and have not been tried.
    let mut untried = VecDeque::from([walk.start]);
    let mut added = Vec::new();
    claim.add(paths.len() * squares * size_of::<Square>())?;
    claim.reserve(&mut path, squares)?;
    let listed: HashSet<_> = paths.iter().collect();
    while listed.len() + added.len() < most
        && let Some(label) = untried.pop_back()
    {
        budget.spend(1 + graph.steps_per_square)?;
        path.truncate(squares - 1 - usize::try_from(label.length.moves).unwrap_or(0));
        path.push(label.square);
        if label.length.moves > 0 {
            walk.predecessors(label, |it| untried.push_back(it));
            // Each leads to a path, so the earlier ones would never get a turn.
            untried.drain(..untried.len().saturating_sub(most));
            continue;
        }
        claim.add(squares * size_of::<Square>())?;
        budget.spend(squares)?;
        let mut whole = path.clone();
        walk.orient(&mut whole);
        if !listed.contains(&whole) {
            added.push(whole);
        }
    }
    paths.append(&mut added);
    Ok(())
}
