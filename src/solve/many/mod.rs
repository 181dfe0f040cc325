//! Questions about many squares at once.

mod nearest;
mod order;
mod pairs;
mod shared;

pub use nearest::{Nearest, nearest};
pub use order::{MAX_STOPS, best_order};
pub use pairs::ManyPairs;
