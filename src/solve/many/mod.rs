//! Questions about many squares at once.

mod closest;
mod group;
mod map;
mod nearest;
mod one_pass;
mod pairs;
mod reach;
mod shared;
mod shared_search;
mod shortcuts;
mod summaries;
mod turns;

use std::ops::ControlFlow;

pub use closest::closest;
pub use map::{DistanceMap, MapEnds, MapOptions, Window};
pub use nearest::nearest;
pub use pairs::ManyPairs;
pub use reach::Range;

/// For a caller that breaks at its first error.
pub fn break_on_error<E>(result: Result<(), E>) -> ControlFlow<E> {
    result.map_or_else(ControlFlow::Break, ControlFlow::Continue)
}
