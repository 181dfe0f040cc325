//! Breadth-first search, and the visited set that it shares with the guided search.

mod bfs;
mod bidirectional;
mod expand;
mod frontier;
mod pages;
mod queue;
mod targets;
mod visited;

pub use bfs::Bfs;
pub use bidirectional::BidirectionalBfs;
#[cfg(test)]
pub use expand::FORCED_LEVEL;
pub use frontier::PageSquares;
pub use pages::{PAGE_SIDE, PageId, Pages};
pub use targets::Targets;
pub use visited::Visited;
