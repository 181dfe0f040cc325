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

pub use closest::closest;
pub use map::{DistanceMap, EndKind, MapEnds, MapOptions, PassableSquares};
pub use nearest::nearest;
pub use pairs::ManyPairs;
pub use reach::Range;
