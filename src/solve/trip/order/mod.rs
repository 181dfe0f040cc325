//! The cheapest order in which to visit some stops: the travelling salesman problem, solved exactly.

mod branch_and_bound;
mod held_karp;
mod local_search;
mod model;
mod one_tree;
#[cfg(test)]
mod tests;

use crate::solve::budget::{Budget, Halt};

/// The most different stops whose best order is sought.
pub const MAX_STOPS: usize = 100;
/// Up to here the dynamic programme is the quicker.
const FEW_STOPS: usize = 10;

/// The cost of each leg. The stops are the places from 0, and the start and the end come after them.
pub struct Costs {
    stops: usize,
    /// Row by row. A leg that has no path costs `missing`, which is more than any whole trip.
    table: Vec<i64>,
    missing: i64,
}

impl Costs {
    /// `leg` is asked about the legs from the start and the stops, to the stops and the end.
    /// If it has a leg from `a` to `b` and one on to `c`, it has one from `a` to `c`.
    pub fn new(stops: usize, leg: impl Fn(usize, usize) -> Option<u64>) -> Self {
        let is_leg = |from: usize, to: usize| from != to && from <= stops && to != stops;
        let pairs = (0..stops + 2).flat_map(|from| (0..stops + 2).map(move |to| (from, to)));
        let legs: Vec<_> = pairs
            .map(|(from, to)| if is_leg(from, to) { leg(from, to) } else { Some(0) })
            .collect();
        let missing =
            (legs.iter().flatten().max().unwrap_or(&0) * (stops as u64 + 1) + 1).cast_signed();
        Self {
            stops,
            table: legs.iter().map(|leg| leg.map_or(missing, u64::cast_signed)).collect(),
            missing,
        }
    }

    fn start(&self) -> usize {
        self.stops
    }

    fn end(&self) -> usize {
        self.stops + 1
    }

    #[inline]
    fn leg(&self, from: usize, to: usize) -> i64 {
        self.table[from * (self.stops + 2) + to]
    }

    fn has_leg(&self, from: usize, to: usize) -> bool {
        self.leg(from, to) < self.missing
    }

    fn total(&self, route: &[usize]) -> i64 {
        route.windows(2).map(|leg| self.leg(leg[0], leg[1])).sum()
    }

    /// From the start to the end. A stop that reaches more stops must come before one that reaches fewer.
    fn any_route(&self) -> Option<Vec<usize>> {
        let mut stops: Vec<_> = (0..self.stops).collect();
        stops.sort_by_cached_key(|&from| {
            (0..self.stops).filter(|&to| !self.has_leg(from, to)).count()
        });
        let route = [&[self.start()], &stops[..], &[self.end()]].concat();
        route.windows(2).all(|leg| self.has_leg(leg[0], leg[1])).then_some(route)
    }
}

/// The budget halted the proof.
#[derive(Clone, Copy, Debug)]
pub struct Unproved {
    pub halt: Halt,
    /// No order costs less than the first of these, and one was found that costs the second.
    pub bounds: [u64; 2],
}

/// `None` means that no order has all its legs.
pub fn best_order(costs: &Costs, budget: &Budget<'_>) -> Result<Option<Vec<usize>>, Unproved> {
    let Some(route) = costs.any_route() else { return Ok(None) };
    if costs.stops <= FEW_STOPS {
        return held_karp::best_order(costs, budget)
            .map(Some)
            .map_err(|halt| Unproved { halt, bounds: [0, costs.total(&route).cast_unsigned()] });
    }
    let mut best = local_search::Best::new(costs, route);
    let mut lower_bound = 0;
    // Up to its limit the dynamic programme is sure to finish, so branching gets about as long as that takes.
    let has_fallback = costs.stops <= held_karp::MAX_STOPS;
    if has_fallback {
        budget.limit_branch_steps((costs.stops as u64) << costs.stops);
    }
    let result = match branch_and_bound::prove(costs, &mut best, &mut lower_bound, budget) {
        Err(Halt::OutOfBranchSteps) if has_fallback => held_karp::best_order(costs, budget),
        proved => proved.map(|()| best.order()),
    };
    result.map(Some).map_err(|halt| Unproved {
        halt,
        bounds: [lower_bound, best.total].map(i64::cast_unsigned),
    })
}
