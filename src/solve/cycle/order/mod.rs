//! The cheapest order in which to visit some stops: the travelling salesman problem, solved exactly.
//!
//! A few stops take [`held_karp`]. For more, [`local_search`] gives an upper bound, and [`branch_and_bound`] proves or improves it:
//!
//! - The lower bound is the least [`one_tree`] of the [`model`], under the penalties that the [`ascent`] finds.
//! - Edges that would take the bound past the best order are dropped, and a leaper's bound is rounded up to its parity.
//! - It branches on a long edge that was in about half of the ascent's trees.
//!
//! That proves the least cost. [`ties`] then proves the fewest moves.

mod ascent;
mod branch_and_bound;
mod costs;
mod held_karp;
mod local_search;
mod model;
mod one_tree;
mod symmetry;
#[cfg(test)]
mod tests;
mod ties;

use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Cost, Length};
use branch_and_bound::EFFORTS;
use costs::Costs;
use local_search::BestRoute;
use symmetry::{Symmetry, arrivals};

/// The most different stops whose best order is sought.
pub const MAX_STOPS: usize = 100;
/// Up to here the dynamic programme is the quicker.
const FEW_STOPS: usize = 10;
/// The rounds of local search for each stop, before the first bound.
const ROUNDS_PER_STOP: usize = 2;
/// No sum in the search overflows with legs within this.
const DEAREST_LEG: u64 = 1 << 48;

/// The lengths of a trip's legs. The best order has the least cost, and of those the fewest moves.
pub struct Legs {
    costs: Costs,
    /// `None` if every leg costs as much as it has moves.
    moves: Option<Costs>,
}

impl Legs {
    /// As [`Costs::new`].
    pub fn new(stops: usize, leg: impl Fn(usize, usize) -> Option<Length>) -> Self {
        let costs = Costs::new(stops, |from, to| Some(leg(from, to)?.cost.0));
        let moves = Costs::new(stops, |from, to| Some(leg(from, to)?.moves));
        let moves = (moves != costs).then_some(moves);
        Self { costs, moves }
    }

    /// Each leg as one number that ranks routes as their lengths do. `None` if that would be too large.
    fn combined(&self) -> Option<Costs> {
        let Some(moves) = &self.moves else { return Some(self.costs.clone()) };
        self.weighted(moves, moves.beyond_any_total())
    }

    /// Each leg's cost times `factor`, plus its moves. `None` if that would be too large.
    fn weighted(&self, moves: &Costs, factor: u64) -> Option<Costs> {
        let costs = &self.costs;
        let dearest = costs.beyond_any_total() / (costs.stops as u64 + 1);
        if (dearest + 1).saturating_mul(factor) > DEAREST_LEG {
            return None;
        }
        Some(Costs::new(costs.stops, |from, to| {
            let [cost, moves] = [costs, moves].map(|it| it.leg(from, to).cast_unsigned());
            costs.has_leg(from, to).then(|| cost * factor + moves)
        }))
    }
}

/// The budget halted the proof.
#[derive(Clone, Debug)]
pub struct Unproved {
    pub halt: Halt,
    /// The best that was found.
    pub order: Vec<usize>,
    /// No order costs less.
    pub lower_bound: Cost,
}

/// An order that is proved to cost the least.
pub struct Cheapest {
    pub order: Vec<usize>,
    pub fewest_moves_proved: bool,
}

/// `None` means that no order has all its legs.
pub fn best_order(legs: &Legs, budget: &Budget<'_>) -> Result<Option<Cheapest>, Unproved> {
    let Some(order) = legs.costs.any_order() else { return Ok(None) };
    if legs.costs.stops <= held_karp::MAX_STOPS {
        let order = best_of_few(legs, order, budget)?;
        return Ok(Some(Cheapest { order, fewest_moves_proved: true }));
    }
    let mut order = cheapest_by_either_bound(&legs.costs, &order, budget)?;
    let fewest_moves_proved = match ties::settle(legs, &mut order, budget) {
        Ok(is_proved) => is_proved,
        Err(Halt::OutOfBranchSteps | Halt::OutOfMemory) => false,
        Err(halt) => return Err(Unproved { halt, order, lower_bound: Cost(0) }),
    };
    Ok(Some(Cheapest { order, fewest_moves_proved }))
}

/// The dynamic programme is sure to finish, so branching gets only about as long as that takes.
fn best_of_few(
    legs: &Legs,
    mut order: Vec<usize>,
    budget: &Budget<'_>,
) -> Result<Vec<usize>, Unproved> {
    let stops = legs.costs.stops;
    if stops > FEW_STOPS
        && let Some(combined) = legs.combined()
    {
        budget.set_branch_steps(budget.branch_steps_left().min((stops as u64) << stops));
        match cheapest(&combined, Symmetry::Exact, &order, budget) {
            Ok(order) => return Ok(order),
            Err(unproved) if unproved.halt == Halt::OutOfBranchSteps => order = unproved.order,
            Err(unproved) => return Err(Unproved { lower_bound: Cost(0), ..unproved }),
        }
    }
    held_karp::best_order(legs, budget).map_err(|halt| Unproved {
        halt,
        order,
        lower_bound: Cost(0),
    })
}

/// For nearly symmetric legs, the symmetric bound is mostly the quicker, but each proves trips that the other gives up.
/// So each gets all the branch steps, and the second goes on from what the first has found.
fn cheapest_by_either_bound(
    costs: &Costs,
    order: &[usize],
    budget: &Budget<'_>,
) -> Result<Vec<usize>, Unproved> {
    let steps = budget.branch_steps_left();
    let has = |symmetry, order| arrivals(costs, order, symmetry).is_some();
    match cheapest(costs, Symmetry::Near, order, budget) {
        Err(first)
            if first.halt == Halt::OutOfBranchSteps
                && has(Symmetry::Near, &first.order)
                && !has(Symmetry::Exact, order) =>
        {
            budget.set_branch_steps(steps);
            cheapest(costs, Symmetry::Exact, &first.order, budget).map_err(|second| Unproved {
                lower_bound: first.lower_bound.max(second.lower_bound),
                ..second
            })
        }
        result => result,
    }
}

/// Improves `order` by local search, and then by branch and bound.
fn cheapest(
    costs: &Costs,
    symmetry: Symmetry,
    order: &[usize],
    budget: &Budget<'_>,
) -> Result<Vec<usize>, Unproved> {
    let mut best = BestRoute::new(costs, order);
    let mut lower_bound = 0;
    let searched = best.search(ROUNDS_PER_STOP * costs.stops, budget);
    match searched.and_then(|()| {
        branch_and_bound::prove(costs, symmetry, &EFFORTS, &mut best, &mut lower_bound, budget)
    }) {
        Ok(()) => Ok(best.order()),
        Err(halt) => Err(Unproved {
            halt,
            order: best.order(),
            lower_bound: Cost(lower_bound.cast_unsigned()),
        }),
    }
}
