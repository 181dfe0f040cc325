//! The choice of a solver for one pair.

use super::budget::{Budget, Halt};
use super::closed_form::knight::Formula;
use super::closed_form::plane::Plane;
use super::closed_form::{lattice, listed};
use super::far_ends::{self, FarOutcome};
use super::found::Found;
use super::guided::greedy;
use super::input::{Graph, Pair};
use super::state::{self, Searched, Solver, SolverState};
use crate::board::{Leaper, Piece};

/// Ends nearer than this many moves, or this many long leaps, are left to the searches.
const FAR_MOVES: u64 = 64;
const FAR_LONG_LEAPS: u64 = 8;
/// From this length on, the guided search's heuristic is weak, and BFS spreads thinly over many pages.
pub const LONG_LEAP: u16 = 8;
/// The least and the most steps that a proof for far ends may take: the most is some milliseconds.
const FAR_STEPS: [u64; 2] = [2_000, 400_000];

/// The last solver used, and its result. `Ok(None)` means proved unreachable.
pub type Solution<'a> = (Solver, Result<Option<Found<'a>>, Halt>);

/// Answers `pair` by the quickest method that is exact for it.
pub fn find<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Solution<'a> {
    without_search(pair, budget).unwrap_or_else(|| by_search(pair, budget))
}

/// Whether the knight's formula answers every pair.
pub(super) fn has_formula(Graph { board, piece }: Graph<'_>) -> bool {
    matches!(piece, Piece::Leaper(Leaper::KNIGHT)) && board.is_open() && !board.is_small()
}

pub(super) fn without_search<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Option<Solution<'a>> {
    let (board, piece) = (pair.position.board, pair.position.piece);
    if has_formula(Graph { board, piece }) {
        let formula = Formula::new(board.extent(), pair.destination);
        let state = formula
            .distance(pair.position.source)
            .map(|moves| SolverState::Formula(formula, moves));
        return Some(solution(pair, (Solver::Formula, Ok(state)), budget));
    }
    let may_reach = match piece {
        _ if !pair.position.is_free(pair.destination) => Ok(false),
        Piece::Leaper(leaper) => lattice::may_reach(pair, leaper, budget),
        Piece::Listed(list) => Ok(listed::most_moves(list, pair.offset()).is_some()),
    };
    if may_reach != Ok(true) {
        return Some((Solver::Rule, may_reach.map(|_| None)));
    }
    let leaper = leaper_with_room(pair).filter(|_| board.is_open())?;
    let route = far_ends::open_route(pair, leaper, budget).transpose()?;
    Some(solution(
        pair,
        (Solver::Formula, route.map(|route| Some(SolverState::Route(Box::new(route))))),
        budget,
    ))
}

/// For a pair that [`without_search`] leaves open.
pub(super) fn by_search<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Solution<'a> {
    let proved = by_far_ends(pair, budget).or_else(|| by_greedy(pair, budget));
    solution(pair, proved.unwrap_or_else(|| state::search(pair, budget)), budget)
}

fn by_greedy<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Option<Searched<'a>> {
    match greedy::search(pair, leaper_with_room(pair)?, budget) {
        Ok(None) | Err(Halt::OutOfMemory) => None,
        path => Some((Solver::Guided, path.map(|path| path.map(SolverState::Greedy)))),
    }
}

fn by_far_ends<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Option<Searched<'a>> {
    let leaper = leaper_with_room(pair)?;
    let steps = match pair.fewest_moves() {
        // For a long leap, the work of BFS grows about with the cube of the distance.
        _ if leaper.long() >= LONG_LEAP => match Plane::new(leaper).distance(pair.offset()) {
            ..FAR_LONG_LEAPS => return None,
            moves => moves.saturating_pow(3).clamp(FAR_STEPS[0], FAR_STEPS[1]),
        },
        // A small share of what BFS would take, in case the proof fails.
        FAR_MOVES.. if pair.position.board.is_sparse() => {
            (pair.bfs_squares() / 128).clamp(FAR_STEPS[0], FAR_STEPS[1])
        }
        _ => return None,
    };
    let state = match far_ends::search(pair, leaper, steps, budget) {
        Ok(FarOutcome::Proved(route)) => Ok(Some(SolverState::Route(Box::new(route)))),
        Ok(FarOutcome::Unreachable) => Ok(None),
        Ok(FarOutcome::Undecided) => return None,
        Err(halt) => Err(halt),
    };
    Some((Solver::FarEnds, state))
}

/// The piece, if it is a leaper and the board is wide enough for a path of the open plane.
fn leaper_with_room(pair: Pair<'_>) -> Option<Leaper> {
    let (board, Piece::Leaper(leaper)) = (pair.position.board, pair.position.piece) else {
        return None;
    };
    let needed = 2 * i64::from(leaper.short() + leaper.long());
    let has_room = board.extent().sides().is_none_or(|(width, height)| width.min(height) >= needed);
    (has_room && !board.is_small()).then_some(leaper)
}

pub(super) fn solution<'a>(
    pair: Pair<'a>,
    (solver, state): Searched<'a>,
    budget: &'a Budget<'a>,
) -> Solution<'a> {
    (solver, state.map(|state| state.map(|state| Found { pair, state, budget })))
}
