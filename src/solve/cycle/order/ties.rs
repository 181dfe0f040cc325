//! Of the cheapest orders, the one with the fewest moves.
//!
//! Let a leg weigh its cost times a factor, plus its moves. If a lightest order has the least cost, no other order
//! of that cost has fewer moves. That holds for any factor, and a small one is far easier to prove, because bounds
//! are rounded up to whole numbers. So the factor grows only while some dearer order is lighter.

use super::branch_and_bound::{self, EFFORTS};
use super::local_search::BestRoute;
use super::symmetry::Symmetry;
use super::{Costs, Legs, ROUNDS_PER_STOP};
use crate::solve::budget::{Budget, Halt};

const GROWTH: u64 = 4;

/// Takes a cheapest order, and keeps it one even if it halts. Tells whether it now has the fewest moves of them.
pub fn settle(legs: &Legs, order: &mut Vec<usize>, budget: &Budget<'_>) -> Result<bool, Halt> {
    let Some(moves) = &legs.moves else { return Ok(true) };
    let total = |costs: &Costs, order: &[usize]| costs.total(&costs.route(order));
    let least_cost = total(&legs.costs, order);
    let rounds = ROUNDS_PER_STOP * moves.stops;
    if let Some(combined) = legs.combined() {
        let mut best = BestRoute::new(&combined, order);
        let searched = best.search(rounds, budget);
        *order = best.order();
        searched?;
    }
    let mut factor = 1;
    while let Some(weights) = legs.weighted(moves, factor) {
        let mut best = BestRoute::new(&weights, order);
        // Takes its order if that is a cheapest one. Tells whether `order` is then as light.
        let mut adopt = |best: &BestRoute<'_>| {
            if total(&legs.costs, &best.order()) == least_cost {
                *order = best.order();
            }
            total(&weights, order) == best.total
        };
        best.search(rounds, budget)?;
        if adopt(&best) {
            let proof = branch_and_bound::prove(
                &weights,
                Symmetry::Near,
                &EFFORTS,
                &mut best,
                &mut 0,
                budget,
            );
            let is_lightest = adopt(&best);
            proof?;
            if is_lightest {
                return Ok(true);
            }
        }
        factor *= GROWTH;
    }
    Ok(false)
}
