//! The best order in which to visit some stops, by Held and Karp's dynamic programme.

use super::Costs;
use crate::board::set_bits;
use crate::solve::budget::{Budget, Halt};

/// Their table takes 18 MiB, and each further stop would more than double that.
pub const MAX_STOPS: usize = 18;

pub fn best_order(costs: &Costs, budget: &Budget<'_>) -> Result<Vec<usize>, Halt> {
    // Here the number `stops` stands for the start as `from`, and for the end as `to`.
    let stops = costs.stops;
    let leg = |from, to| costs.leg(from, if to < stops { to } else { costs.end() }).cast_unsigned();
    let legs_to: Vec<Vec<u64>> =
        (0..=stops).map(|to| (0..=stops).map(|from| leg(from, to)).collect()).collect();
    let (mut claim, mut table) = (budget.claim(), Table { stops, costs: Vec::new() });
    budget.spend((stops << stops) / 16)?;
    claim.reserve(&mut table.costs, (stops << stops) / 2)?;
    table.costs.resize((stops << stops) / 2, 0);

    let (all, mut ends) = ((1 << stops) - 1, Vec::new());
    for visited in 0..all {
        budget.spend(stops / 2)?;
        table.ends(visited, &mut ends);
        for next in set_bits(all & !visited).map(usize::from) {
            let index = table.index(visited, next);
            table.costs[index] = ends
                .iter()
                .map(|&(last, cost)| cost + legs_to[next][last])
                .fold(u64::MAX, u64::min);
        }
    }

    let (mut order, mut visited, mut next) = (Vec::new(), all, stops);
    while visited != 0 {
        table.ends(visited, &mut ends);
        let best = ends.iter().map(|&(last, cost)| (cost + legs_to[next][last], last)).min();
        let (_, last) = best.expect("the set has a stop");
        order.push(last);
        (visited, next) = (visited ^ 1 << last, last);
    }
    order.reverse();
    Ok(order)
}

/// For each stop and each set of other stops: the least cost of visiting that set, and then the stop.
struct Table {
    stops: usize,
    costs: Vec<u64>,
}

impl Table {
    /// The bit of `last` is left out of the set, which halves the table.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "a set has at most MAX_STOPS bits")]
    fn index(&self, set: u64, last: usize) -> usize {
        let (set, below) = (set as usize, (1 << last) - 1);
        last << (self.stops - 1) | (set >> 1 & !below) | (set & below)
    }

    /// Replaces `ends` with each place that a visit of this set can end at, and its least cost.
    #[inline]
    fn ends(&self, visited: u64, ends: &mut Vec<(usize, u64)>) {
        ends.clear();
        ends.extend(
            set_bits(visited)
                .map(usize::from)
                .map(|last| (last, self.costs[self.index(visited, last)])),
        );
        if visited == 0 {
            ends.push((self.stops, 0));
        }
    }
}
