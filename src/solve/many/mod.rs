//! Questions about many squares at once.

mod map;
mod nearest;
mod pairs;
mod shared;
mod shortcuts;

pub use map::{DistanceMap, Window};
pub use nearest::{Nearest, nearest};
pub use pairs::ManyPairs;
