//! The guided search: a probe from each end, taking turns, for as long as that beats BFS.
//!
//! A probe is quick past obstacles near its start, and slow when they are near its goal, where it
//! must rule out a vast number of equally good ways. One of the two has them near its start.

use super::Query;
use super::budget::{Budget, Halt};
use super::patience::Patience;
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

pub fn search<'a>(
    query: Query<'a>,
    mut patience: Patience,
    budget: &'a Budget<'a>,
) -> Result<Verdict<'a>, Halt> {
    let Query { piece, destination } = query;
    let mut moving = Probe::new(piece, destination, piece.source, budget)?;
    let mut waiting = None;
    let (mut gains, mut stalls) = (0, 0);
    loop {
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
        if !patience.lasts(stalls, moving.nearest()) {
            return Ok(Verdict::Undecided);
        }
        let next =
            waiting.map_or_else(|| Probe::new(piece, piece.source, destination, budget), Ok)?;
        waiting = Some(std::mem::replace(&mut moving, next));
    }
}
