//! A trip from a source through some stops: as they are listed, or in the best order.

mod as_listed;
mod best_order;
mod held_karp;
mod legs;

pub use held_karp::MAX_STOPS;
pub use legs::{Place, Trip, TripHalt};

use super::length::Length;

pub enum Plan {
    /// The indexes of the stops as visited, and the legs to each and then to the destination.
    Found { order: Vec<usize>, legs: Vec<Length> },
    /// There is no trip. These are the stops that the source cannot reach, if any.
    Unreachable(Vec<usize>),
    /// There is a trip, but it has more moves than the caller wants.
    TooLong,
}
