//! The guided search: a Hadlock search from each end, in turns, for as long as that beats BFS.
//!
//! A Hadlock search passes obstacles near its start quickly. Obstacles near its goal make it slow,
//! as it must first rule out every path without a detour. Searching from both ends covers both.

mod fallback;
mod gomory;
mod greedy;
mod hadlock;
mod heuristic;
mod stack;
mod steering;

use crate::board::Leaper;
use crate::solve::budget::{Budget, Halt, Outcome};
use crate::solve::graph::{Direction, Length, Pair};
use crate::solve::paths::Found;
pub use fallback::FallbackPolicy;
pub use greedy::greedy;
use hadlock::{HadlockSearch, Progress};

/// A turn ends after a number of gains: steps that came nearer to the goal than any before.
/// The first turn is short: it only looks for an enclosure or a detour at the destination.
const FIRST_TURN_GAINS: u64 = 16;
/// Later turns are long, since only one of the two searches gives the path.
const TURN_GAINS: u64 = 4096;
/// A turn also ends after this many stalls, plus a share of all gains so far. The share lets a
/// search in an enclosure finish before the other one has filled the memory.
const TURN_STALLS: u64 = 32;
const GAINS_PER_EXTRA_STALL: u64 = 8;
/// Each move is looked up in the list, and its `via` squares on the board.
const STEPS_PER_LISTED_SQUARE: usize = 3;

/// It is undecided once the [`FallbackPolicy`] says that BFS should take over.
pub fn search<'a>(
    pair: Pair<'a>,
    leaper: Leaper,
    mut fallback: FallbackPolicy,
    budget: &'a Budget<'a>,
) -> Result<Outcome<Found<'a>>, Halt> {
    let mut moving = HadlockSearch::new(pair, leaper, Direction::Backward, budget)?;
    let is_leaper = pair.position.graph.piece.leaper.is_some();
    let steps_per_square = if is_leaper { 1 } else { STEPS_PER_LISTED_SQUARE };
    let mut waiting = None;
    let mut gains = 0;
    let mut stalls = 0;
    loop {
        let most_gains = gains + if waiting.is_none() { FIRST_TURN_GAINS } else { TURN_GAINS };
        let most_stalls = stalls + TURN_STALLS + gains / GAINS_PER_EXTRA_STALL;
        while gains < most_gains && stalls < most_stalls {
            budget.spend(steps_per_square)?;
            match moving.step()? {
                Progress::Arrived => {
                    return Ok(Outcome::Solved(Found::labelled(
                        pair,
                        Length::unit(moving.bound),
                        moving,
                    )));
                }
                Progress::Enclosed => return Ok(Outcome::Unreachable),
                Progress::Gained => gains += 1,
                Progress::Stalled => stalls += 1,
            }
        }
        if !fallback.allows_more(stalls, moving.nearest()) {
            return Ok(Outcome::Undecided);
        }
        let next = waiting
            .map_or_else(|| HadlockSearch::new(pair, leaper, Direction::Forward, budget), Ok)?;
        waiting = Some(std::mem::replace(&mut moving, next));
    }
}
