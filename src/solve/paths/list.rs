//! Different shortest paths. The walk back has no dead ends, so each costs only its length.

use super::walk::{Labels, Walk};
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};

/// Up to `most` paths from the walk's start to its root.
pub fn list_paths(
    walk: &Walk<'_, dyn Labels + '_>,
    most: usize,
    budget: &Budget<'_>,
) -> Result<Vec<Vec<Square>>, Halt> {
    let mut paths = Vec::new();
    let mut path = vec![walk.start];
    while paths.len() < most {
        let (start, distance) = (path[path.len() - 1], walk.distance + 1 - path.len() as u64);
        Walk { start, distance, ..*walk }.run(budget, |square| path.push(square))?;
        budget.spend(path.len())?;
        paths.push(path.clone());
        if !branch_off(walk, &mut path) {
            break;
        }
    }
    Ok(paths)
}

/// Cuts `path` back to its last square with an untried move, and makes that move.
fn branch_off(walk: &Walk<'_, dyn Labels + '_>, path: &mut Vec<Square>) -> bool {
    while let Some(tried) = path.pop()
        && let Some(&fork) = path.last()
    {
        let distance = walk.distance + 1 - path.len() as u64;
        if let Some(untried) = walk.closer(fork, distance).skip_while(|&next| next != tried).nth(1)
        {
            path.push(untried);
            return true;
        }
    }
    false
}
