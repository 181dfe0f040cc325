//! The solvers' names, what each keeps so that paths can be rebuilt, and the searches that make it.

use super::budget::{Budget, Halt};
use super::closed_form::knight::Formula;
use super::closed_form::listed;
use super::far_ends::Route;
use super::guided::greedy::GreedyPath;
use super::guided::{self, FallbackPolicy, GuidedOutcome, HadlockSearch};
use super::input::Pair;
use super::search::{Bfs, BidirectionalBfs};
use crate::board::{Leaper, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solver {
    /// No search: the destination is blocked, or the piece's moves cannot add up to it.
    Rule,
    Formula,
    FarEnds,
    Guided,
    Bfs,
}

impl Solver {
    pub const ALL: [Self; 5] = [Self::Rule, Self::Formula, Self::FarEnds, Self::Guided, Self::Bfs];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rule => "rule",
            Self::Formula => "formula",
            Self::FarEnds => "far_ends",
            Self::Guided => "guided",
            Self::Bfs => "bfs",
        }
    }
}

#[derive(Debug)]
pub enum SolverState<'a> {
    /// Rooted at the destination.
    Formula(Formula, u64),
    /// This and the next are one path, and say nothing about any other.
    Route(Box<Route>),
    Greedy(GreedyPath<'a>),
    Guided(HadlockSearch<'a>),
    Bfs(BidirectionalBfs<'a>),
    /// A search that serves several pairs, and has just reached this one's far end.
    Shared(&'a Bfs<'a>, u64),
}

/// The last solver used, and its state. `Ok(None)` means proved unreachable.
pub type Searched<'a> = (Solver, Result<Option<SolverState<'a>>, Halt>);

/// The search that suits the pair. Its destination is free, and no rule excludes it.
pub fn search<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Searched<'a> {
    match pair.position.piece {
        Piece::Leaper(leaper) if !pair.position.board.is_small() => {
            by_guided(pair, leaper, FallbackPolicy::usual(pair), budget)
        }
        _ => by_bfs(pair, budget),
    }
}

pub fn by_guided<'a>(
    pair: Pair<'a>,
    leaper: Leaper,
    fallback: FallbackPolicy,
    budget: &'a Budget<'a>,
) -> Searched<'a> {
    budget.blocks.reusing(|| {
        let state = match guided::search(pair, leaper, fallback, budget) {
            Ok(GuidedOutcome::Arrived(search)) => Ok(Some(SolverState::Guided(search))),
            Ok(GuidedOutcome::Unreachable) => Ok(None),
            // The guided search has given its memory back, and BFS may need less.
            Ok(GuidedOutcome::Undecided) | Err(Halt::OutOfMemory) => return by_bfs(pair, budget),
            Err(halt) => Err(halt),
        };
        (Solver::Guided, state)
    })
}

pub fn by_bfs<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Searched<'a> {
    let Pair { position, destination } = pair;
    let most = match position.piece {
        Piece::Leaper(_) => u64::MAX,
        Piece::Listed(list) => listed::most_moves(list, pair.offset()).unwrap_or(0),
    };
    let search =
        BidirectionalBfs::search(position, [&[position.source], &[destination]], most, budget);
    (Solver::Bfs, search.map(|search| search.map(SolverState::Bfs)))
}
