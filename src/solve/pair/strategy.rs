//! The strategy for one pair: the methods in the order that they are tried, each with its reason.
//!
//! The choice looks only at the question: the piece, the ends, the extent and how much is blocked.
//! With costs, only the rules and the last search apply.

use strum::{IntoStaticStr, VariantArray};

use super::far_ends;
use super::formula::Formula;
use super::guided::{self, FallbackPolicy};
use crate::board::Leaper;
use crate::solve::budget::{Budget, Halt, Outcome};
use crate::solve::graph::{Graph, Length, Pair, Position};
use crate::solve::paths::Found;
use crate::solve::search::{between, bidirectional_steps};

/// From this length on, the guided search's heuristic is weak, and BFS spreads thinly over many pages.
pub const LONG_LEAP: u16 = 8;
/// Between ends that are fewer moves apart, a search is as quick as the proof for far ends.
const FAR_MOVES: u64 = 64;
const FAR_MOVES_OF_A_LONG_LEAP: u64 = 8;
/// That proof can fail, so it gets the steps of a BFS divided by this.
const FAR_SHARE: u64 = 8;
/// Enough for a few routes, and no more than some milliseconds.
const FAR_STEPS: [u64; 2] = [2_000, 400_000];
/// For a long leap, the proof is tried on any board where it has this many steps for each blocked tile.
const FAR_STEPS_PER_TILE: u64 = 128;
/// A leaper's heuristic can be far too low for listed moves, so their guided search gets this many steps for each move.
const GUIDED_STEPS_PER_MOVE: u64 = 24;
/// Enough for its first pages, and too few to leave a later search short of memory.
const GUIDED_STEPS: [u64; 2] = [200, 100_000];
/// A guided search of more steps may have held many megabytes, which are worth giving back before BFS starts.
const STEPS_OF_A_LARGE_SEARCH: u64 = 200_000;

/// A method's name in logs and metrics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Solver {
    Rule,
    Formula,
    FarEnds,
    Guided,
    Bfs,
    Dijkstra,
    Played,
    Tour,
}

impl Solver {
    /// For a search with no heuristic of a leaper's. Its name tells only whether there are costs, whichever engine runs.
    pub fn of_search(graph: &Graph<'_>) -> Self {
        if graph.is_weighted() { Self::Dijkstra } else { Self::Bfs }
    }
}

/// The end of the work on one pair.
pub struct Solution<'a> {
    /// The last that was used.
    pub solver: Solver,
    /// `Ok(None)` means proved unreachable.
    pub found: Result<Option<Found<'a>>, Halt>,
}

/// Answers `pair` by the quickest method that is exact for it.
pub fn find<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Solution<'a> {
    without_search(pair, budget).unwrap_or_else(|| by_search(pair, budget))
}

/// First, the methods that are always cheaper than a search, even one that many pairs share.
pub fn without_search<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Option<Solution<'a>> {
    decided(Solver::Formula, knight_formula(pair, budget))
        .or_else(|| decided(Solver::Rule, rules(pair, budget)))
        .or_else(|| decided(Solver::Formula, open_route(pair, budget)))
}

/// Then those that find one path without labelling the squares around it.
pub fn by_search<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Solution<'a> {
    decided(Solver::FarEnds, far_ends(pair, budget))
        .or_else(|| decided(Solver::Guided, greedy(pair, budget)))
        .unwrap_or_else(|| by_labelling(pair, budget))
}

/// Last, the searches. Their labels give every best path, and the second decides every pair.
pub fn by_labelling<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Solution<'a> {
    decided(Solver::Guided, guided(pair, budget)).unwrap_or_else(|| {
        let Pair { position, destination } = pair;
        let found = between(position, [&[position.source], &[destination]], None, budget);
        Solution { solver: Solver::of_search(position.graph), found }
    })
}

fn decided(solver: Solver, outcome: Result<Outcome<Found<'_>>, Halt>) -> Option<Solution<'_>> {
    let found = match outcome {
        Ok(Outcome::Solved(found)) => Ok(Some(found)),
        Ok(Outcome::Unreachable) => Ok(None),
        Ok(Outcome::Undecided) => return None,
        Err(halt) => Err(halt),
    };
    Some(Solution { solver, found })
}

/// A knight's distance on an open board takes constant time.
fn knight_formula<'a>(pair: Pair<'a>, budget: &Budget<'_>) -> Result<Outcome<Found<'a>>, Halt> {
    let Pair { position, destination } = pair;
    budget.spend(1)?;
    if !has_formula(position) {
        return Ok(Outcome::Undecided);
    }
    let formula = Formula::new(pair.board().extent(), destination);
    let found = |moves| Found::labelled(pair, Length::unit(moves), formula);
    Ok(Outcome::proved(formula.distance(position.source).map(found)))
}

pub fn has_formula(position: Position<'_>) -> bool {
    let is_knight = position.graph.plain_leaper() == Some(Leaper::KNIGHT);
    is_knight && position.is_open() && !position.graph.board.is_small()
}

/// A search could not rule these out on a huge board. The methods below rely on their absence.
fn rules<'a>(pair: Pair<'a>, budget: &Budget<'_>) -> Result<Outcome<Found<'a>>, Halt> {
    let Pair { position, destination } = pair;
    budget.spend(1)?;
    let may_reach =
        position.is_free(destination) && position.graph.may_reach(position.source, destination);
    Ok(if may_reach { Outcome::Undecided } else { Outcome::Unreachable })
}

/// With nothing blocked, the path of the open plane is the answer if it stays on the board.
fn open_route<'a>(pair: Pair<'a>, budget: &Budget<'_>) -> Result<Outcome<Found<'a>>, Halt> {
    match pair.position.graph.plane {
        Some(plane) if pair.position.is_open() => far_ends::open_route(pair, plane, budget),
        _ => Ok(Outcome::Undecided),
    }
}

/// Among few obstacles, this costs the same at any distance.
fn far_ends<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Result<Outcome<Found<'a>>, Halt> {
    let graph = pair.position.graph;
    let Some(plane) = graph.plane else { return Ok(Outcome::Undecided) };
    let limit = |steps: u64| steps.clamp(FAR_STEPS[0], FAR_STEPS[1]);
    let (steps, is_promising) = if plane.leaper.long() < LONG_LEAP {
        let is_promising = pair.fewest_moves() >= FAR_MOVES && graph.is_sparse_or_huge();
        (limit(bidirectional_steps(pair) / FAR_SHARE), is_promising)
    } else {
        // Each layer of such a BFS touches most pages so far, so its work grows with the cube.
        let moves = plane.distance(pair.offset(), budget)?;
        let steps = limit(moves.saturating_pow(3));
        let has_few_tiles = graph.blocked_tiles() as u64 <= steps / FAR_STEPS_PER_TILE;
        (steps, moves >= FAR_MOVES_OF_A_LONG_LEAP && (has_few_tiles || graph.is_sparse_or_huge()))
    };
    if is_promising { far_ends::search(pair, plane, steps, budget) } else { Ok(Outcome::Undecided) }
}

/// If obstacles force no detour, following the heuristic arrives, and needs no visited set.
fn greedy<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Result<Outcome<Found<'a>>, Halt> {
    let Some(plane) = pair.position.graph.plane else { return Ok(Outcome::Undecided) };
    budget.attempt(|| guided::greedy(pair, plane.leaper, budget))
}

/// If they force few, Hadlock's search covers far less than BFS. On a small board BFS is quicker.
fn guided<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Result<Outcome<Found<'a>>, Halt> {
    let graph = pair.position.graph;
    let suits = !graph.is_weighted() && !graph.board.is_small();
    let Some(leaper) = graph.piece.bounding_leaper.filter(|_| suits) else {
        return Ok(Outcome::Undecided);
    };
    let steps = match graph.piece.leaper {
        Some(_) => u64::MAX,
        None if leaper.long() >= LONG_LEAP => return Ok(Outcome::Undecided),
        None => {
            let steps = pair.fewest_moves().saturating_mul(GUIDED_STEPS_PER_MOVE);
            steps.clamp(GUIDED_STEPS[0], GUIDED_STEPS[1])
        }
    };
    let search = || guided::search(pair, leaper, FallbackPolicy::usual(pair), budget);
    let steps_before = budget.steps_spent();
    let outcome = budget.attempt(|| budget.within(steps, search))?;
    let was_large = budget.steps_spent() - steps_before > STEPS_OF_A_LARGE_SEARCH;
    if was_large && matches!(outcome, Outcome::Undecided) {
        budget.release_memory();
    }
    Ok(outcome)
}
