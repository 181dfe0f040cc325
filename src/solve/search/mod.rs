//! Breadth-first search, and the visited set that it shares with the guided search.

mod bfs;
mod bidirectional;
mod pages;
mod visited;

pub use bfs::Bfs;
pub use bidirectional::BidirectionalBfs;
pub use visited::{TileBits, Visited};
