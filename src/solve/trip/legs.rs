//! A trip's places, and the lengths and paths of the legs between them.

use super::{Itinerary, Plan};
use crate::board::Square;
use crate::solve::budget::{Budget, Halt, Outcome};
use crate::solve::graph::{Cost, Graph, Length, Pair};
use crate::solve::many::ManyPairs;
use crate::solve::pair::strategy::{Solution, Solver};
use crate::solve::paths::Found;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waypoint {
    Source,
    Stop(usize),
    Destination,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopOrder {
    Best,
    AsListed,
}

pub type Leg = [Waypoint; 2];

/// The work that the budget halted.
#[derive(Clone, Debug)]
pub enum TripHalt {
    Search(Leg, Solver, Halt),
    Path(Leg, Halt),
    /// The search in a played position, which has no single legs.
    Played(Halt),
    /// The proof of the order. No order costs less than `lower_bound`.
    Order {
        halt: Halt,
        best: Itinerary,
        lower_bound: Cost,
    },
}

pub struct Trip<'a> {
    /// The source is unblocked on it, since it stays empty on every leg.
    pub graph: &'a Graph<'a>,
    pub source: Square,
    pub stops: &'a [Square],
    pub order: StopOrder,
    pub destination: Option<Square>,
    pub budget: &'a Budget<'a>,
    /// Is told of each finished search, and whether it found a path.
    pub on_search: &'a dyn Fn(Solver, bool),
}

impl<'a> Trip<'a> {
    pub fn pair(&self, leg: Leg) -> Pair<'a> {
        let [from, to] = leg.map(|place| match place {
            Waypoint::Source => self.source,
            Waypoint::Stop(index) => self.stops[index],
            Waypoint::Destination => self.destination.unwrap_or(self.source),
        });
        self.graph.pair(from, to)
    }

    /// The whole path through the stops in this order, which is that of a [`Plan::Found`].
    pub fn path(&self, order: &[usize]) -> Result<Vec<Square>, TripHalt> {
        let legs = self.legs(order);
        let mut paths = vec![Vec::new(); legs.len()];
        self.solve(&legs, |index, found| {
            let path = found.expect("the plan has measured every leg").path(self.budget);
            paths[index] = path.map_err(|halt| TripHalt::Path(legs[index], halt))?;
            Ok::<_, TripHalt>(())
        })?;
        let after_source = paths.into_iter().flat_map(|path| path.into_iter().skip(1));
        Ok([self.source].into_iter().chain(after_source).collect())
    }

    /// Whether each leg can be made backwards too. None leads back to an unsafe source.
    pub(super) fn is_reversible(&self) -> bool {
        self.graph.piece.is_reversible && !self.graph.board.is_unsafe(self.source)
    }

    /// The places after the source, with the stops in this order.
    pub(super) fn visits(&self, order: &[usize]) -> impl Iterator<Item = Waypoint> + Clone {
        let stops = order.iter().copied().map(Waypoint::Stop);
        stops.chain(self.destination.map(|_| Waypoint::Destination))
    }

    pub(super) fn legs(&self, order: &[usize]) -> Vec<Leg> {
        let starts = [Waypoint::Source].into_iter().chain(self.visits(order));
        starts.zip(self.visits(order)).map(Leg::from).collect()
    }

    /// The plan for a trip that is known not to exist.
    pub(super) fn unreachable(&self) -> Result<Plan, TripHalt> {
        let stops = 0..self.stops.len();
        let legs: Vec<_> =
            stops.clone().map(|stop| [Waypoint::Source, Waypoint::Stop(stop)]).collect();
        let lengths = self.lengths(&legs)?;
        Ok(Plan::Unreachable(stops.filter(|&stop| lengths[stop].is_none()).collect()))
    }

    pub(super) fn lengths(&self, legs: &[Leg]) -> Result<Vec<Option<Length>>, TripHalt> {
        let mut lengths = vec![None; legs.len()];
        self.solve(legs, |index, found| {
            lengths[index] = found.map(|found| found.length);
            Ok::<_, TripHalt>(())
        })?;
        Ok(lengths)
    }

    /// Fills in the undecided `lengths` of `legs`, until a leg is unreachable or `goes_on` says no.
    pub(super) fn measure_while(
        &self,
        legs: &[Leg],
        lengths: &mut [Outcome<Length>],
        mut goes_on: impl FnMut(Leg, Length) -> bool,
    ) -> Result<(), TripHalt> {
        let (indexes, legs): (Vec<usize>, Vec<Leg>) =
            (0..).zip(legs).filter(|&(index, _)| lengths[index] == Outcome::Undecided).unzip();
        // An error of `None` only stops the searches.
        let result = self.solve(&legs, |at, found| {
            let length = found.map(|found| found.length);
            lengths[indexes[at]] = Outcome::proved(length);
            let goes_on = length.is_some_and(|length| goes_on(legs[at], length));
            if goes_on { Ok(()) } else { Err(None) }
        });
        if let Err(Some(halt)) = result { Err(halt) } else { Ok(()) }
    }

    /// Calls `each` with the index and the result of every leg, in no particular order.
    fn solve<E: From<TripHalt>>(
        &self,
        legs: &[Leg],
        mut each: impl FnMut(usize, Option<Found<'_>>) -> Result<(), E>,
    ) -> Result<(), E> {
        let ends: Vec<_> = legs.iter().map(|&leg| self.pair(leg).ends()).collect();
        ManyPairs::new(self.graph, self.budget).list(&ends, |index, Solution { solver, found }| {
            let found = found.map_err(|halt| TripHalt::Search(legs[index], solver, halt))?;
            (self.on_search)(solver, found.is_some());
            each(index, found)
        })
    }
}
