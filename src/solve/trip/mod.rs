//! A trip from a source through some stops: as they are listed, or in the best order.

mod as_listed;
mod best_order;
mod legs;

pub use legs::{Place, Trip, TripHalt};

use super::graph::Length;

#[derive(Clone, Debug)]
pub struct Itinerary {
    /// The indexes of the stops, as visited.
    pub order: Vec<usize>,
    /// To each of those, and then to the destination.
    pub legs: Vec<Length>,
    /// Whether no order of the same cost has fewer moves.
    pub fewest_moves_proved: bool,
}

pub enum Plan {
    Found(Itinerary),
    /// There is no trip. These are the stops that the source cannot reach, if any.
    Unreachable(Vec<usize>),
    /// There is a trip, but it has more moves than the caller wants.
    TooLong,
    /// There are this many different stops, which is over [`crate::solve::MAX_STOPS`].
    TooManyStops(usize),
}
