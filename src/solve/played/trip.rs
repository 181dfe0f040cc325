//! A trip in a played position. Its legs depend on what earlier legs have taken, so no table of legs can serve it.

use super::as_listed;
use super::game::Game;
use super::goals::Wanted;
use super::questions::nearest_of;
use super::search::{PlayedSearch, Query};
use crate::solve::budget::Halt;
use crate::solve::graph::Length;
use crate::solve::paths::Reached;
use crate::solve::trip::{Itinerary, Plan, StopOrder, Trip};

impl Game<'_> {
    pub fn trip(self, trip: &Trip<'_>) -> Result<Plan, Halt> {
        let cut_off = self.stops_out_of_reach(trip)?;
        if !cut_off.is_empty() {
            return Ok(Plan::Unreachable(cut_off));
        }
        let itinerary = match trip.order {
            StopOrder::Best => self.in_best_order(trip)?,
            StopOrder::AsListed => as_listed::itinerary(self, trip)?,
        };
        Ok(itinerary.map_or(Plan::Unreachable(Vec::new()), Plan::Found))
    }

    fn stops_out_of_reach(self, trip: &Trip<'_>) -> Result<Vec<usize>, Halt> {
        let search = PlayedSearch::run(self, &Query::new(trip.source, trip.stops))?;
        Ok((0..trip.stops.len()).filter(|&it| search.length(trip.stops[it]).is_none()).collect())
    }

    /// One search, in which the stops are events too.
    fn in_best_order(self, trip: &Trip<'_>) -> Result<Option<Itinerary>, Halt> {
        let Trip { source, stops, .. } = *trip;
        let ends = match trip.destination {
            Some(destination) => vec![destination],
            None => [stops, &[source]].concat(),
        };
        let query = Query { stops, wanted: Wanted::BestOnAny, ..Query::new(source, &ends) };
        let search = PlayedSearch::run(self, &query)?;
        let Some((end, length)) = nearest_of(&search, &ends) else { return Ok(None) };
        let mut path: Vec<_> =
            search.trace(Reached::new(end, length)).map(|it| it.square).collect();
        path.reverse();

        self.budget.spend(stops.len() * path.len() / 8)?;
        let first_landing = |stop| path.iter().take_while(|&&square| square != stop).count();
        let mut order: Vec<_> = (0..stops.len()).collect();
        order.sort_by_cached_key(|&index| first_landing(stops[index]));
        let mut times = vec![0];
        times.extend(order.iter().map(|&index| first_landing(stops[index])));
        times.extend(trip.destination.map(|_| path.len() - 1));
        let legs = times.windows(2).map(|it| Length::unit((it[1] - it[0]) as u64)).collect();
        Ok(Some(Itinerary { order, legs, fewest_moves_proved: true, path: Some(path) }))
    }
}
