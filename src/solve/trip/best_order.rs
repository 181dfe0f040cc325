//! A trip through its stops in the best order, which is found from a table of all legs.

use super::legs::{Leg, Place, Trip, TripHalt};
use super::{Plan, held_karp};
use crate::solve::length::Length;

/// The length from each place to each other. The stops come first, then the source and the destination.
struct Table {
    stops: usize,
    lengths: Vec<Option<Length>>,
}

impl Table {
    fn index(&self, leg: Leg) -> usize {
        let [from, to] = leg.map(|place| match place {
            Place::Stop(stop) => stop,
            Place::Source => self.stops,
            Place::Destination => self.stops + 1,
        });
        from * (self.stops + 2) + to
    }

    fn get(&self, leg: Leg) -> Option<Length> {
        if leg[0] == leg[1] { Some(Length::default()) } else { self.lengths[self.index(leg)] }
    }

    fn set(&mut self, leg: Leg, length: Option<Length>) {
        let index = self.index(leg);
        self.lengths[index] = length;
    }

    /// Moves each stop forward to the first leg that has a best path through it. That makes the trip
    /// no longer, and then no leg's path can land on a stop that is listed later.
    fn sort_as_visited(&self, order: &mut [usize]) {
        let mut from = Place::Source;
        for next in 0..order.len() {
            let to = Place::Stop(order[next]);
            let on_the_way = (next..order.len()).filter_map(|later| {
                let stop = Place::Stop(order[later]);
                let (before, after) = (self.get([from, stop])?, self.get([stop, to])?);
                (Some(before + after) == self.get([from, to])).then_some((
                    before,
                    order[later],
                    later,
                ))
            });
            let first = on_the_way.min().map_or(next, |(.., later)| later);
            order[next..=first].rotate_right(1);
            from = Place::Stop(order[next]);
        }
    }
}

impl Trip<'_> {
    pub fn in_best_order(&self) -> Result<Plan, TripHalt> {
        let stops = self.stops.len();
        let mut table = Table { stops, lengths: vec![None; (stops + 2).pow(2)] };
        self.fill(&mut table, &self.first_legs())?;
        let is_cut_off = |&stop: &usize| table.get([Place::Source, Place::Stop(stop)]).is_none();
        let cut_off: Vec<_> = (0..stops).filter(is_cut_off).collect();
        if !cut_off.is_empty() {
            return Ok(Plan::Unreachable(cut_off));
        }
        self.fill(&mut table, &self.later_legs())?;

        let cost = |from: usize, to: usize| {
            let from = if from < stops { Place::Stop(from) } else { Place::Source };
            let to = if to < stops { Some(Place::Stop(to)) } else { self.visits(&[]).next() };
            // Without a destination, a trip may end anywhere.
            to.map_or(Some(0), |to| table.get([from, to]).map(|length| length.cost.0))
        };
        let order = held_karp::best_order(stops, cost, self.budget).map_err(TripHalt::Order)?;
        let Some(mut order) = order else { return Ok(Plan::Unreachable(Vec::new())) };
        table.sort_as_visited(&mut order);
        let legs = self.legs(&order).into_iter().filter_map(|leg| table.get(leg)).collect();
        Ok(Plan::Found { order, legs })
    }

    fn first_legs(&self) -> Vec<Leg> {
        match self.stops.len() {
            0 => self.legs(&[]),
            stops => (0..stops).map(|stop| [Place::Source, Place::Stop(stop)]).collect(),
        }
    }

    /// Those from a stop. For a reversible piece, only one direction is needed between two stops.
    fn later_legs(&self) -> Vec<Leg> {
        let all: Vec<_> = (0..self.stops.len()).collect();
        let from_stop = |&from: &usize| {
            let first = if self.graph.piece.is_reversible() { from } else { 0 };
            self.visits(&all[first..]).map(move |to| [Place::Stop(from), to])
        };
        all.iter().flat_map(from_stop).filter(|[from, to]| from != to).collect()
    }

    fn fill(&self, table: &mut Table, legs: &[Leg]) -> Result<(), TripHalt> {
        for (&[from, to], length) in legs.iter().zip(self.lengths(legs)?) {
            table.set([from, to], length);
            if self.graph.piece.is_reversible() {
                let back = |there| self.graph.length_back(self.pair([from, to]).ends(), there);
                table.set([to, from], length.map(back));
            }
        }
        Ok(())
    }
}
