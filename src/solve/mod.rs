//! The solvers, and the choice among them. Each gives an exact answer, or a [`Halt`].

mod budget;
mod closed_form;
mod found;
mod guided;
mod input;
mod map;
mod paths;
mod search;
#[cfg(test)]
mod tests;

pub use budget::{Allowance, Budget, Claim, Halt};
pub use found::Found;
pub use input::{Pair, Position};
pub use map::{DistanceMap, Window};

use crate::board::Leaper;
use closed_form::{knight::Formula, lattice};
use found::SolverState;
use guided::{FallbackPolicy, GuidedOutcome};
use search::BidirectionalBfs;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solver {
    /// No search: the destination is blocked, or off the leaper's lattice.
    Rule,
    Formula,
    Guided,
    Bfs,
}

impl Solver {
    pub const ALL: [Self; 4] = [Self::Rule, Self::Formula, Self::Guided, Self::Bfs];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rule => "rule",
            Self::Formula => "formula",
            Self::Guided => "guided",
            Self::Bfs => "bfs",
        }
    }
}

/// The last solver used, and its result. `Ok(None)` means proved unreachable.
pub type Solution<'a> = (Solver, Result<Option<Found<'a>>, Halt>);

/// Answers `pair` by the quickest method that is exact for it.
pub fn find<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Solution<'a> {
    let Pair { position: Position { board, leaper, source }, destination } = pair;
    // Within one tile BFS is the quickest, and the formula has exceptions that it does not know.
    let is_large = board.extent().tiles() != Some((1, 1));
    if is_large && leaper == Leaper::KNIGHT && board.is_open() {
        return by_formula(pair, budget);
    }
    if destination != source && !board.is_free(destination) {
        return (Solver::Rule, Ok(None));
    }
    match lattice::may_reach(pair, budget) {
        Ok(true) if is_large => by_guided(pair, FallbackPolicy::usual(pair), budget),
        Ok(true) => by_bfs(pair, budget),
        ruled_out => (Solver::Rule, ruled_out.map(|_| None)),
    }
}

fn by_formula<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Solution<'a> {
    let formula = Formula::new(pair.position.board.extent(), pair.destination);
    let state =
        formula.distance(pair.position.source).map(|moves| SolverState::Formula(formula, moves));
    (Solver::Formula, Ok(state.map(|state| Found { pair, state, budget })))
}

fn by_guided<'a>(pair: Pair<'a>, fallback: FallbackPolicy, budget: &'a Budget<'a>) -> Solution<'a> {
    let outcome = match guided::search(pair, fallback, budget) {
        Ok(GuidedOutcome::Arrived(search)) => {
            Ok(Some(Found { pair, state: SolverState::Guided(search), budget }))
        }
        Ok(GuidedOutcome::Unreachable) => Ok(None),
        // The guided search has freed its memory, and BFS may need less.
        Ok(GuidedOutcome::Undecided) | Err(Halt::OutOfMemory) => return by_bfs(pair, budget),
        Err(halt) => Err(halt),
    };
    (Solver::Guided, outcome)
}

fn by_bfs<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Solution<'a> {
    let found = |search| Found { pair, state: SolverState::Bfs(search), budget };
    (Solver::Bfs, BidirectionalBfs::search(pair, budget).map(|search| search.map(found)))
}
