//! The squares that come second on some best path.

use super::path_squares::PathSquares;
use super::walk::{Reached, Walk};
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};

/// In no particular order. The walk has a move at least.
pub fn first_moves(walk: Walk<'_>, budget: &Budget<'_>) -> Result<Vec<Square>, Halt> {
    let Reached { square: start, length, .. } = walk.start;
    // A walk from the source has them after one move, and one from the destination before its last.
    let moves = if start == walk.position.source { 1 } else { length.moves - 1 };
    let mut layer = PathSquares::new(walk, (), budget);
    for _ in 0..moves {
        layer.step_back(0, |_| Ok(()))?;
    }
    Ok(layer.iter().map(|(square, ())| square).collect())
}
