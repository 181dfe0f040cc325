//! Different shortest paths. The walk back has no dead ends, so each costs only its length.

use super::budget::{Budget, Halt};
use super::walk::{Labels, Walk};
use crate::board::Square;

/// Up to `most` ways from the walk's start to its root.
pub fn ways(
    walk: &Walk<'_, dyn Labels + '_>,
    most: usize,
    budget: &Budget<'_>,
) -> Result<Vec<Vec<Square>>, Halt> {
    let mut ways = Vec::new();
    let mut way = vec![walk.start];
    while ways.len() < most {
        let (start, distance) = (way[way.len() - 1], walk.distance + 1 - way.len() as u64);
        Walk { start, distance, ..*walk }.extend(&mut way, budget)?;
        budget.spend(way.len())?;
        ways.push(way.clone());
        if !branch_off(walk, &mut way) {
            break;
        }
    }
    Ok(ways)
}

/// Cuts `way` back to its last square with an untried move, and makes that move.
fn branch_off(walk: &Walk<'_, dyn Labels + '_>, way: &mut Vec<Square>) -> bool {
    while let Some(tried) = way.pop()
        && let Some(&fork) = way.last()
    {
        let distance = walk.distance + 1 - way.len() as u64;
        if let Some(untried) = walk.closer(fork, distance).skip_while(|&next| next != tried).nth(1)
        {
            way.push(untried);
            return true;
        }
    }
    false
}
