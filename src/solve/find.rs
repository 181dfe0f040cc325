//! The choice of a solver for one pair.

use super::budget::{Budget, Halt};
use super::closed_form::knight::Formula;
use super::closed_form::{lattice, listed};
use super::found::{Found, SolverState};
use super::guided::{self, FallbackPolicy, GuidedOutcome};
use super::input::{Graph, Pair};
use super::search::BidirectionalBfs;
use crate::board::{Board, Leaper, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solver {
    /// No search: the destination is blocked, or the piece's moves cannot add up to it.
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
    without_search(pair, budget).unwrap_or_else(|| by_search(pair, budget))
}

/// Within 8 x 8, BFS is the quickest, and the formula has exceptions that it does not know.
fn is_large(board: &Board) -> bool {
    board.extent().tiles() != Some((1, 1))
}

/// Whether the knight's formula answers every pair.
pub(super) fn has_formula(Graph { board, piece }: Graph<'_>) -> bool {
    matches!(piece, Piece::Leaper(Leaper::KNIGHT)) && board.is_open() && is_large(board)
}

pub(super) fn without_search<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Option<Solution<'a>> {
    let (board, piece) = (pair.position.board, pair.position.piece);
    if has_formula(Graph { board, piece }) {
        return Some(by_formula(pair, budget));
    }
    let may_reach = match piece {
        _ if !pair.position.is_free(pair.destination) => Ok(false),
        Piece::Leaper(leaper) => lattice::may_reach(pair, leaper, budget),
        Piece::Listed(list) => Ok(listed::most_moves(list, pair.offset()).is_some()),
    };
    (may_reach != Ok(true)).then(|| (Solver::Rule, may_reach.map(|_| None)))
}

/// For a pair that [`without_search`] leaves open.
pub(super) fn by_search<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Solution<'a> {
    match pair.position.piece {
        Piece::Leaper(leaper) if is_large(pair.position.board) => {
            by_guided(pair, leaper, FallbackPolicy::usual(pair), budget)
        }
        _ => by_bfs(pair, budget),
    }
}

fn by_formula<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Solution<'a> {
    let formula = Formula::new(pair.position.board.extent(), pair.destination);
    let state =
        formula.distance(pair.position.source).map(|moves| SolverState::Formula(formula, moves));
    (Solver::Formula, Ok(state.map(|state| Found { pair, state, budget })))
}

pub(super) fn by_guided<'a>(
    pair: Pair<'a>,
    leaper: Leaper,
    fallback: FallbackPolicy,
    budget: &'a Budget<'a>,
) -> Solution<'a> {
    let outcome = match guided::search(pair, leaper, fallback, budget) {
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

pub(super) fn by_bfs<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Solution<'a> {
    let Pair { position, destination } = pair;
    let most = match position.piece {
        Piece::Leaper(_) => u64::MAX,
        Piece::Listed(list) => listed::most_moves(list, pair.offset()).unwrap_or(0),
    };
    let search =
        BidirectionalBfs::search(position, [&[position.source], &[destination]], most, budget);
    let found = |search| Found { pair, state: SolverState::Bfs(search), budget };
    (Solver::Bfs, search.map(|search| search.map(found)))
}
