//! Different best paths, depth first. The walk back has no dead ends, so each costs only its length.

use foldhash::HashSet;

use super::walk::{Reached, Walk};
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};

/// Adds paths of `walk` that are not in `paths` yet, until there are `most` or it has no more.
pub fn extend_list(
    paths: &mut Vec<Vec<Square>>,
    most: usize,
    walk: Walk<'_>,
    budget: &Budget<'_>,
) -> Result<(), Halt> {
    let squares = paths[0].len();
    let mut claim = budget.claim();
    let mut stack = Vec::new();
    let mut added = Vec::new();
    claim.add(paths.len() * squares * size_of::<Square>())?;
    claim.reserve(&mut stack, squares)?;
    let listed: HashSet<_> = paths.iter().collect();
    let mut next = Some(walk.start);
    while next.is_some() && listed.len() + added.len() < most {
        budget.spend(squares * (1 + walk.position.graph.steps_per_square))?;
        while let Some(label) = next {
            stack.push(label);
            next = if label.length.moves > 0 { walk.next_predecessor(label, None) } else { None };
        }
        claim.add(squares * size_of::<Square>())?;
        let mut path: Vec<_> = stack.iter().map(|label| label.square).collect();
        walk.orient(&mut path);
        if !listed.contains(&path) {
            added.push(path);
        }
        next = backtrack(&walk, &mut stack);
    }
    paths.append(&mut added);
    Ok(())
}

/// Cuts `stack` back to its last square with an untried predecessor, and returns that predecessor.
fn backtrack(walk: &Walk<'_>, stack: &mut Vec<Reached>) -> Option<Reached> {
    loop {
        let tried = stack.pop()?;
        let untried = walk.next_predecessor(*stack.last()?, Some(tried));
        if untried.is_some() {
            return untried;
        }
    }
}
