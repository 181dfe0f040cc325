//! Answers that need no search.

pub mod knight;
pub mod lattice;
pub mod listed;
pub mod plane;
