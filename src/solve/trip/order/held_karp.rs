//! The best order in which to visit some stops, by Held and Karp's dynamic programme.

use crate::board::set_bits;
use crate::solve::budget::{Budget, Halt};

/// Their table takes 18 MiB, and each further stop would more than double that.
pub const MAX_STOPS: usize = 18;
/// Above the length of any trip, and small enough to add twice.
const NO_PATH: u64 = u64::MAX / 4;

/// `leg(from, to)` is the distance between two of the `stops`. The number `stops` itself stands
/// for the start as `from`, and for the end as `to`. `None` means that no order has all its legs.
pub fn best_order(
    stops: usize,
    leg: impl Fn(usize, usize) -> Option<u64>,
    budget: &Budget<'_>,
) -> Result<Option<Vec<usize>>, Halt> {
    let legs_to: Vec<Vec<u64>> = (0..=stops)
        .map(|to| (0..=stops).map(|from| leg(from, to).unwrap_or(NO_PATH)).collect())
        .collect();
    let (mut claim, mut table) = (budget.claim(), Table { stops, moves: Vec::new() });
    budget.spend((stops << stops) / 16)?;
    claim.reserve(&mut table.moves, (stops << stops) / 2)?;
    table.moves.resize((stops << stops) / 2, NO_PATH);

    let (all, mut ends) = ((1 << stops) - 1, Vec::new());
    for visited in 0..all {
        budget.spend(stops / 2)?;
        table.ends(visited, &mut ends);
        for next in set_bits(all & !visited).map(usize::from) {
            let index = table.index(visited, next);
            table.moves[index] = ends
                .iter()
                .map(|&(last, moves)| moves + legs_to[next][last])
                .fold(NO_PATH, u64::min);
        }
    }

    let (mut order, mut visited, mut next) = (Vec::new(), all, stops);
    loop {
        table.ends(visited, &mut ends);
        let best = ends.iter().map(|&(last, moves)| (moves + legs_to[next][last], last)).min();
        let Some((..NO_PATH, last)) = best else { return Ok(None) };
        if visited == 0 {
            order.reverse();
            return Ok(Some(order));
        }
        order.push(last);
        (visited, next) = (visited ^ 1 << last, last);
    }
}

/// For each stop and each set of other stops: the least moves that visit that set, and then the stop.
struct Table {
    stops: usize,
    moves: Vec<u64>,
}

impl Table {
    /// The bit of `last` is left out of the set, which halves the table.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "a set has at most MAX_STOPS bits")]
    fn index(&self, set: u64, last: usize) -> usize {
        let (set, below) = (set as usize, (1 << last) - 1);
        last << (self.stops - 1) | (set >> 1 & !below) | (set & below)
    }

    /// Replaces `ends` with each place that a visit of this set can end at, and its least moves.
    #[inline]
    fn ends(&self, visited: u64, ends: &mut Vec<(usize, u64)>) {
        ends.clear();
        ends.extend(
            set_bits(visited)
                .map(usize::from)
                .map(|last| (last, self.moves[self.index(visited, last)])),
        );
        if visited == 0 {
            ends.push((self.stops, 0));
        }
    }
}
