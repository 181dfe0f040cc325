//! A depth-first search that only makes moves which lower the heuristic, and keeps no visited set.
//!
//! If it arrives, its path is as short as the heuristic, which proves it. On a board with few
//! obstacles it usually does. That spares it the pages of the other searches.

use super::heuristic::Heuristic;
use crate::board::{Leaper, Octant, Square};
use crate::solve::budget::{Budget, Claim, Halt, Outcome};
use crate::solve::graph::Pair;
use crate::solve::paths::{Found, OnePath};

/// Longer paths are left to the searches, which store less for each move.
const MOST_MOVES: u64 = 1 << 14;
/// With no visited set, dead ends can be tried again and again, so few are allowed: this many,
/// and one for every few moves made.
const FIRST_DEAD_ENDS: usize = 16;
const MOVES_PER_DEAD_END: usize = 4;

struct GreedyPath<'a> {
    squares: Vec<Square>,
    _claim: Claim<'a>,
}

impl OnePath for GreedyPath<'_> {
    fn trace(&self, path: &mut Vec<Square>, _: &Budget<'_>) -> Result<(), Halt> {
        path.extend(&self.squares);
        Ok(())
    }
}

pub fn greedy<'a>(
    pair: Pair<'a>,
    leaper: Leaper,
    budget: &'a Budget<'a>,
) -> Result<Outcome<Found<'a>>, Halt> {
    let heuristic = Heuristic::new(leaper);
    let shapes = leaper.shapes();
    let board = pair.board();
    let bound = heuristic.of(pair.offset());
    let Some(moves) = usize::try_from(bound).ok().filter(|_| bound <= MOST_MOVES) else {
        return Ok(Outcome::Undecided);
    };
    let mut claim = budget.claim();
    let mut squares = Vec::new();
    budget.spend(moves / 2)?;
    claim.reserve(&mut squares, moves + 1)?;

    let mut here = pair.position.source;
    let mut dead_end = None;
    let mut dead_ends = 0;
    while here != pair.destination {
        let offset = pair.destination - here;
        let target = bound - squares.len() as u64 - 1;
        let octant = Octant::of(offset);
        let aim = octant.measure(offset);
        let landing = |number: usize| here + octant.turn(shapes[number]);
        // Back from a dead end, it goes on with the move after the one that led there.
        let first = dead_end
            .take()
            .and_then(|tried| (0..8).position(|number| landing(number) == tried))
            .map_or(0, |tried| tried + 1);
        let is_good = |&number: &usize| {
            heuristic.is_within(aim + -shapes[number], target) && board.is_free(landing(number))
        };
        if let Some(next) = (first..leaper.move_count()).find(is_good).map(landing) {
            squares.push(std::mem::replace(&mut here, next));
            continue;
        }
        dead_ends += 1;
        match squares.pop() {
            Some(before) if dead_ends <= FIRST_DEAD_ENDS + squares.len() / MOVES_PER_DEAD_END => {
                dead_end = Some(std::mem::replace(&mut here, before));
            }
            _ => return Ok(Outcome::Undecided),
        }
    }
    squares.push(here);
    Ok(Outcome::Solved(Found::one_path(pair, bound, GreedyPath { squares, _claim: claim })))
}
