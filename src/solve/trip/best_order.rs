//! A trip through its stops in the best order, which is found from a table of all legs.

use foldhash::HashMap;

use super::legs::{Leg, Trip, TripHalt, Waypoint};
use super::{Itinerary, Plan};
use crate::solve::cycle::order::{self, Cheapest, Legs, MAX_STOPS, Unproved};
use crate::solve::graph::Length;

/// The lengths between the different stops, which are numbered from 0, then the source and then the destination.
struct LegTable {
    /// For each of the trip's stops, the number of its square.
    numbers: Vec<usize>,
    /// For each number, the first stop that has it.
    firsts: Vec<usize>,
    lengths: Vec<Option<Length>>,
}

impl LegTable {
    fn index(&self, leg: Leg) -> [usize; 2] {
        leg.map(|place| match place {
            Waypoint::Stop(stop) => self.numbers[stop],
            Waypoint::Source => self.firsts.len(),
            Waypoint::Destination => self.firsts.len() + 1,
        })
    }

    fn get(&self, [from, to]: [usize; 2]) -> Option<Length> {
        if from == to {
            Some(Length::default())
        } else {
            self.lengths[from * (self.firsts.len() + 2) + to]
        }
    }

    fn set(&mut self, leg: Leg, length: Option<Length>) {
        let [from, to] = self.index(leg);
        self.lengths[from * (self.firsts.len() + 2) + to] = length;
    }

    /// Moves each stop forward to the first leg that has a best path through it. That makes the trip
    /// no longer, and then no leg's path can land on a stop that is listed later.
    fn sort_as_visited(&self, order: &mut [usize]) {
        let mut from = self.firsts.len();
        for next in 0..order.len() {
            let to = order[next];
            let on_the_way = (next..order.len()).filter_map(|later| {
                let before = self.get([from, order[later]])?;
                let after = self.get([order[later], to])?;
                (Some(before + after) == self.get([from, to])).then_some((before, later))
            });
            let first = on_the_way.min().map_or(next, |(_, later)| later);
            order[next..=first].rotate_right(1);
            from = order[next];
        }
    }

    /// All the trip's stops, with their squares in this order.
    fn with_repeats(&self, order: &[usize]) -> Vec<usize> {
        let mut stops: Vec<_> = (0..self.numbers.len()).collect();
        stops.sort_by_cached_key(|&stop| order.iter().position(|&it| it == self.numbers[stop]));
        stops
    }
}

impl Trip<'_> {
    pub(super) fn in_best_order(&self) -> Result<Plan, TripHalt> {
        let mut seen = HashMap::default();
        let mut firsts = Vec::new();
        let number = |(stop, square)| {
            *seen.entry(square).or_insert_with(|| {
                firsts.push(stop);
                firsts.len() - 1
            })
        };
        let numbers = self.stops.iter().enumerate().map(number).collect();
        let count = firsts.len();
        if count > MAX_STOPS {
            return Ok(Plan::TooManyStops(count));
        }
        let mut table = LegTable { numbers, firsts, lengths: vec![None; (count + 2).pow(2)] };
        let from_source = table.firsts.iter().map(|&stop| [Waypoint::Source, Waypoint::Stop(stop)]);
        let first_legs = if count == 0 { self.legs(&[]) } else { from_source.collect() };
        self.fill(&mut table, &first_legs)?;
        let is_cut_off = |&stop: &usize| table.get([count, table.numbers[stop]]).is_none();
        let cut_off: Vec<_> = (0..self.stops.len()).filter(is_cut_off).collect();
        if !cut_off.is_empty() {
            return Ok(Plan::Unreachable(cut_off));
        }
        let later_legs = self.legs_from(&table.firsts);
        self.fill(&mut table, &later_legs)?;

        let legs = Legs::new(count, |from, to| match self.destination {
            // Without a destination, a trip may end anywhere.
            None if to > count => Some(Length::default()),
            _ => table.get([from, to]),
        });
        match order::best_order(&legs, self.budget) {
            Ok(Some(Cheapest { order, fewest_moves_proved })) => {
                Ok(Plan::Found(Itinerary { fewest_moves_proved, ..self.itinerary(&table, order) }))
            }
            Ok(None) => Ok(Plan::Unreachable(Vec::new())),
            Err(Unproved { halt, order, lower_bound }) => {
                Err(TripHalt::Order { halt, best: self.itinerary(&table, order), lower_bound })
            }
        }
    }

    /// Takes an order of the different stops.
    fn itinerary(&self, table: &LegTable, mut order: Vec<usize>) -> Itinerary {
        table.sort_as_visited(&mut order);
        let order = table.with_repeats(&order);
        let legs =
            self.legs(&order).into_iter().filter_map(|leg| table.get(table.index(leg))).collect();
        Itinerary { order, legs, fewest_moves_proved: false, path: None }
    }

    /// To each other and to the destination. A reversible piece needs only one direction between two stops.
    fn legs_from(&self, stops: &[usize]) -> Vec<Leg> {
        let from_stop = |(at, &from): (usize, &usize)| {
            let others = if self.is_reversible() { &stops[at..] } else { stops };
            self.visits(others).map(move |to| [Waypoint::Stop(from), to])
        };
        stops.iter().enumerate().flat_map(from_stop).filter(|[from, to]| from != to).collect()
    }

    fn fill(&self, table: &mut LegTable, legs: &[Leg]) -> Result<(), TripHalt> {
        for (&[from, to], length) in legs.iter().zip(self.lengths(legs)?) {
            table.set([from, to], length);
            if self.is_reversible() {
                let back = |there| self.graph.length_back(self.pair([from, to]).ends(), there);
                table.set([to, from], length.map(back));
            }
        }
        Ok(())
    }
}
