//! Questions about many squares at once.

mod closest;
mod flood;
mod map;
mod nearest;
mod pairs;
mod reach;
mod shared;
mod shortcuts;
mod turns;

pub use closest::closest;
pub use map::{DistanceMap, Window};
pub use nearest::{Nearest, nearest};
pub use pairs::ManyPairs;
pub use reach::reach;
