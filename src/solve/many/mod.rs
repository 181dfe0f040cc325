//! Questions about many squares at once.

mod closest;
mod first_moves;
mod group;
mod map;
mod nearest;
mod pairs;
mod reach;
mod shared;
mod shared_search;
mod shortcuts;
mod turns;

use std::ops::ControlFlow;

pub use closest::closest;
pub use first_moves::FirstMoves;
pub use map::{DistanceMap, MapEnds, MapOptions, Window};
pub use nearest::nearest;
pub use pairs::ManyPairs;
pub use reach::Range;

/// For a caller that breaks at its first error.
pub fn break_on_error<E>(result: Result<(), E>) -> ControlFlow<E> {
    result.map_or_else(ControlFlow::Break, ControlFlow::Continue)
}
