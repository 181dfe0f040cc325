//! One source and one destination: the strategy, and the methods that it chooses from.

pub mod all_paths;
pub mod far_ends;
pub mod formula;
pub mod guided;
pub mod strategy;
