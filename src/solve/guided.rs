//! The guided search: a probe from each end, taking turns, for as long as that beats BFS.
//!
//! A probe is quick past obstacles near its start, and slow when they are near its goal, where it
//! must rule out a vast number of equally good ways. One of the two has them near its start.

use super::Query;
use super::budget::{Budget, Halt};
use super::probe::{Probe, Step};

/// The first turn only looks for an enclosure or a detour at the destination.
const FIRST_TURN_GAINS: u64 = 16;
const TURN_GAINS: u64 = 4096;
/// A turn also ends after this many stalls, plus a share of all gains so far. That share lets an
/// enclosed probe finish before the other has filled the memory on its long way over.
const TURN_STALLS: u64 = 32;
const GAINS_PER_EXTRA_STALL: u64 = 8;

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "made once a search, and moved on at once")]
pub enum Verdict<'a> {
    Arrived(Probe<'a>),
    Unreachable,
    /// The probes used up their patience.
    Undecided,
}

/// The stalled steps to put up with: a fraction of what BFS is likely to cost.
pub fn patience(query: Query<'_>) -> u64 {
    let Query { piece, destination } = query;
    let moves = piece.leaper.fewest_moves(destination - piece.source);
    // Each BFS goes half the way, over an octagon of 14 r² squares that is 4 r across.
    let octagons = moves.saturating_mul(moves).saturating_mul(7);
    let squares = piece.board.extent().sides().map_or(octagons, |(width, height)| {
        let within_reach = |side: i64| side.cast_unsigned().min(4 * moves).max(8);
        octagons.min(within_reach(width).saturating_mul(within_reach(height)))
    });
    squares / 64 / 2
}

pub fn search<'a>(
    query: Query<'a>,
    patience: u64,
    budget: &'a Budget<'a>,
) -> Result<Verdict<'a>, Halt> {
    let Query { piece, destination } = query;
    let mut moving = Probe::new(piece, destination, piece.source, budget)?;
    let mut waiting = None;
    let (mut gains, mut stalls) = (0, 0);
    while stalls <= patience {
        let most_gains = gains + if waiting.is_none() { FIRST_TURN_GAINS } else { TURN_GAINS };
        let most_stalls = stalls + TURN_STALLS + gains / GAINS_PER_EXTRA_STALL;
        while gains < most_gains && stalls < most_stalls {
            budget.spend(1)?;
            match moving.step()? {
                Step::Arrived => return Ok(Verdict::Arrived(moving)),
                Step::Enclosed => return Ok(Verdict::Unreachable),
                Step::Gained => gains += 1,
                Step::Stalled => stalls += 1,
            }
        }
        let next =
            waiting.map_or_else(|| Probe::new(piece, piece.source, destination, budget), Ok)?;
        waiting = Some(std::mem::replace(&mut moving, next));
    }
    Ok(Verdict::Undecided)
}
