//! A piece's movement range, as a list.

use super::flood::Flood;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::Position;
use crate::solve::length::Length;
use crate::solve::outcome::Outcome;

/// The squares within `max`, by length, row and column. It is undecided if there are more than `most`.
pub fn reach<'a>(
    position: Position<'a>,
    max: Length,
    most: usize,
    budget: &'a Budget<'a>,
) -> Result<Outcome<Vec<(Square, Length)>>, Halt> {
    let mut squares = Vec::new();
    let mut is_too_many = false;
    let flooded = Flood::for_each_within(position, Some(max), budget, |flood, length| {
        is_too_many = squares.len() + flood.frontier_count() > most;
        budget.spend(2 * flood.frontier_count())?;
        if is_too_many {
            // Any halt ends the search. This one is not passed on.
            return Err(Halt::OutOfSteps);
        }
        flood.for_each_in_frontier(|square| squares.push((square, length)));
        Ok(())
    });
    if is_too_many {
        return Ok(Outcome::Undecided);
    }
    flooded?;
    for equally_far in squares.chunk_by_mut(|a, b| a.1 == b.1) {
        equally_far.sort_unstable_by_key(|(square, _)| square.row_major());
    }
    Ok(Outcome::Solved(squares))
}
