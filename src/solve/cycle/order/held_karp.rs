//! The best order in which to visit some stops, by Held and Karp's dynamic programme.

use std::ops::Add;

use super::Legs;
use crate::board::set_bits;
use crate::solve::budget::{Budget, Halt};

/// Their table takes 27 MiB, and each further stop would more than double that.
pub const MAX_STOPS: usize = 18;

/// A cost and then moves, in twelve bytes. Only legs that were searched for have moves here, so they are few.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
struct PackedLength {
    cost: u64,
    moves: u32,
}

impl Add for PackedLength {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { cost: self.cost + other.cost, moves: self.moves.saturating_add(other.moves) }
    }
}

pub fn best_order(legs: &Legs, budget: &Budget<'_>) -> Result<Vec<usize>, Halt> {
    // Here the number `stops` stands for the start as `from`, and for the end as `to`.
    let stops = legs.costs.stops;
    let leg = |from, to| {
        let to = if to < stops { to } else { legs.costs.end() };
        let moves = legs.moves.as_ref().map_or(0, |moves| moves.leg(from, to));
        PackedLength {
            cost: legs.costs.leg(from, to).cast_unsigned(),
            moves: moves.try_into().unwrap_or(u32::MAX),
        }
    };
    let legs_to: Vec<Vec<PackedLength>> =
        (0..=stops).map(|to| (0..=stops).map(|from| leg(from, to)).collect()).collect();
    let best_way_to = |next: usize, ends: &[(usize, PackedLength)]| {
        let ways = ends.iter().map(|&(last, total)| (total + legs_to[next][last], last));
        ways.min().expect("a visit ends somewhere")
    };
    let mut table = BestVisits { stops, totals: Vec::new() };
    let mut claim = budget.claim();
    budget.spend((stops << stops) / 16)?;
    claim.reserve(&mut table.totals, (stops << stops) / 2)?;
    table.totals.resize((stops << stops) / 2, PackedLength::default());

    let all = (1 << stops) - 1;
    let mut ends = Vec::new();
    for visited in 0..all {
        budget.spend(stops / 2)?;
        table.ends(visited, &mut ends);
        for next in set_bits(all & !visited).map(usize::from) {
            let index = table.index(visited, next);
            table.totals[index] = best_way_to(next, &ends).0;
        }
    }

    let mut order = Vec::new();
    let mut visited = all;
    while visited != 0 {
        table.ends(visited, &mut ends);
        let (_, last) = best_way_to(order.last().copied().unwrap_or(stops), &ends);
        order.push(last);
        visited ^= 1 << last;
    }
    order.reverse();
    Ok(order)
}

/// For each stop and each set of other stops: the least total of visiting that set, and then the stop.
struct BestVisits {
    stops: usize,
    totals: Vec<PackedLength>,
}

impl BestVisits {
    /// The bit of `last` is left out of the set, which halves the table.
    #[expect(clippy::cast_possible_truncation, reason = "a set has at most MAX_STOPS bits")]
    fn index(&self, set: u64, last: usize) -> usize {
        let set = set as usize;
        let below = (1 << last) - 1;
        last << (self.stops - 1) | (set >> 1 & !below) | (set & below)
    }

    /// Replaces `ends` with each place that a visit of this set can end at, and its least total.
    fn ends(&self, visited: u64, ends: &mut Vec<(usize, PackedLength)>) {
        ends.clear();
        for last in set_bits(visited).map(usize::from) {
            ends.push((last, self.totals[self.index(visited, last)]));
        }
        if visited == 0 {
            ends.push((self.stops, PackedLength::default()));
        }
    }
}
