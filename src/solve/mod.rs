//! The solvers. Each gives an exact answer, or a [`Halt`]. [`find()`] chooses among them.

mod blocks;
mod budget;
mod closed_form;
mod far_ends;
mod find;
mod found;
mod guided;
mod input;
mod many;
mod map;
mod paths;
mod search;
mod state;
#[cfg(test)]
mod tests;

pub use budget::{Allowance, Budget, Claim, Halt};
pub use find::{LONG_LEAP, Solution, find};
pub use found::Found;
pub use input::{Graph, Pair};
pub use many::{MAX_STOPS, ManyPairs, Nearest, best_order, nearest};
pub use map::{DistanceMap, Window};
pub use state::Solver;
