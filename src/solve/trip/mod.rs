//! A trip from a source through some stops: as they are listed, or in the best order.

mod as_listed;
mod best_order;
mod legs;

pub use legs::{StopOrder, Trip, TripHalt, Waypoint};

use super::graph::Length;
use crate::board::Square;

#[derive(Clone, Debug)]
pub struct Itinerary {
    /// The indexes of the stops, as visited.
    pub order: Vec<usize>,
    /// To each of those, and then to the destination.
    pub legs: Vec<Length>,
    /// Whether no order of the same cost has fewer moves.
    pub fewest_moves_proved: bool,
    /// The whole path, if the search for the order has found that too.
    pub path: Option<Vec<Square>>,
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

impl Trip<'_> {
    /// It may answer [`Plan::TooLong`] for a trip of more than `max_moves`.
    pub(super) fn plan(&self, max_moves: u128) -> Result<Plan, TripHalt> {
        match self.order {
            StopOrder::Best => self.in_best_order(),
            StopOrder::AsListed => self.as_listed(max_moves),
        }
    }
}
