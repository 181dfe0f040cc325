//! The solvers, and the choice among them. Each is exact, or halts and says why.

mod bfs;
mod budget;
mod count;
mod edge;
mod estimate;
mod formula;
mod found;
mod guided;
mod lattice;
mod list;
mod map;
mod meeting;
mod pages;
mod patience;
mod probe;
#[cfg(test)]
mod tests;
mod visited;
mod walk;

pub use budget::{Allowance, Budget, Claim, Halt};
pub use found::Found;
pub use map::{DistanceMap, Window};

use crate::board::{Board, Leaper, Square};
use formula::Formula;
use found::Trail;
use guided::Verdict;
use meeting::Meeting;
use patience::Patience;

/// A leaper standing on a square of a board.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub board: &'a Board,
    pub leaper: Leaper,
    pub source: Square,
}

/// A piece, and a square of the same board to bring it to.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    pub piece: Piece<'a>,
    pub destination: Square,
}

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

/// The solver that had the last word, and what it said. `Ok(None)` is a proof of unreachability.
pub type Solution<'a> = (Solver, Result<Option<Found<'a>>, Halt>);

/// Answers `query` by the quickest method that is exact for it.
pub fn find<'a>(query: Query<'a>, budget: &'a Budget<'a>) -> Solution<'a> {
    let Query { piece: Piece { board, leaper, source }, destination } = query;
    // Within one tile BFS is the quickest, and the formula has exceptions that it does not know.
    let is_large = board.extent().tiles() != Some((1, 1));
    if is_large && leaper == Leaper::KNIGHT && board.is_open() {
        return by_formula(query, budget);
    }
    if destination != source && !board.is_free(destination) {
        return (Solver::Rule, Ok(None));
    }
    match lattice::may_reach(query, budget) {
        Ok(true) if is_large => by_guided(query, Patience::usual(query), budget),
        Ok(true) => by_bfs(query, budget),
        ruled_out => (Solver::Rule, ruled_out.map(|_| None)),
    }
}

fn by_formula<'a>(query: Query<'a>, budget: &'a Budget<'a>) -> Solution<'a> {
    let formula = Formula::new(query.piece.board.extent(), query.destination);
    let trail = formula.distance(query.piece.source).map(|moves| Trail::Formula(formula, moves));
    (Solver::Formula, Ok(trail.map(|trail| Found { query, trail, budget })))
}

fn by_guided<'a>(query: Query<'a>, patience: Patience, budget: &'a Budget<'a>) -> Solution<'a> {
    let outcome = match guided::search(query, patience, budget) {
        Ok(Verdict::Arrived(probe)) => {
            Ok(Some(Found { query, trail: Trail::Guided(probe), budget }))
        }
        Ok(Verdict::Unreachable) => Ok(None),
        // The probes have given their memory back, and BFS may need less.
        Ok(Verdict::Undecided) | Err(Halt::OutOfMemory) => return by_bfs(query, budget),
        Err(halt) => Err(halt),
    };
    (Solver::Guided, outcome)
}

fn by_bfs<'a>(query: Query<'a>, budget: &'a Budget<'a>) -> Solution<'a> {
    let found = |meeting| Found { query, trail: Trail::Bfs(meeting), budget };
    (Solver::Bfs, Meeting::search(query, budget).map(|meeting| meeting.map(found)))
}
