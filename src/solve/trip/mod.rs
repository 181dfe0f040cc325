//! A trip from a source through some stops: as they are listed, or in the best order.

mod as_listed;
mod best_order;
mod legs;
mod order;

pub use legs::{Place, Trip, TripHalt};
pub use order::MAX_STOPS;

use super::length::Length;

pub enum Plan {
    /// The indexes of the stops as visited, and the legs to each and then to the destination.
    Found { order: Vec<usize>, legs: Vec<Length> },
    /// There is no trip. These are the stops that the source cannot reach, if any.
    Unreachable(Vec<usize>),
    /// There is a trip, but it has more moves than the caller wants.
    TooLong,
    /// There are this many different stops, which is over [`MAX_STOPS`].
    TooManyStops(usize),
}
