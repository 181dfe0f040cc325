//! The engines that label squares with their lengths, which of them suit a graph, and what they are asked.

use super::budget::{Budget, Halt};
use super::graph::{Direction, Graph, Position};
use super::length::Length;
use super::outcome::Outcome;
use super::sweep::{self, Width};
use crate::board::{Rectangle, Square};

/// With a dearer move, 32 bits hold only a few thousand moves.
const DEAREST_NARROW_MOVE: u64 = 511;
/// A sweep covers whole tiles, so for a search this small Dijkstra's algorithm is quicker.
const SMALL_RADIUS: u64 = 4;
/// It may prove larger, so it gets no more than this.
const SMALL_STEPS: u64 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Bfs,
    Sweep(Width),
    Dijkstra,
}

impl Engine {
    /// The quickest.
    pub fn first_for(graph: &Graph<'_>, ties: Ties) -> Self {
        if graph.piece.is_reversible() && graph.terrain.is_none() && ties == Ties::Ignored {
            Self::Bfs
        } else if !sweep::suits(graph.move_list()) {
            Self::Dijkstra
        } else if graph.dearest_move.0 > DEAREST_NARROW_MOVE {
            Self::Sweep(Width::Wide)
        } else {
            Self::Sweep(Width::Narrow)
        }
    }

    /// The engine that may have room for a search which this one has given up.
    pub fn after(self, halt: Halt) -> Option<Self> {
        match (self, halt) {
            (Self::Sweep(Width::Narrow), Halt::OutOfLabelBits) => Some(Self::Sweep(Width::Wide)),
            // Its tiles are smaller, and any label fits them.
            (Self::Sweep(_), Halt::OutOfLabelBits | Halt::OutOfMemory) => Some(Self::Dijkstra),
            _ => None,
        }
    }

    /// Does `work` with the first engine, and afresh with the next whenever one runs out of room.
    /// `radius` is how far the search is likely to go from its roots, in squares.
    pub fn try_each<T>(
        graph: &Graph<'_>,
        ties: Ties,
        radius: u64,
        budget: &Budget<'_>,
        mut work: impl FnMut(Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let mut engine = Self::first_for(graph, ties);
        if radius <= SMALL_RADIUS && matches!(engine, Self::Sweep(_)) {
            let trial = budget.within(SMALL_STEPS, || work(Self::Dijkstra).map(Outcome::Solved));
            if let Outcome::Solved(result) = Budget::unless_out_of_memory(trial)? {
                return Ok(result);
            }
        }
        loop {
            match work(engine) {
                Ok(result) => return Ok(result),
                Err(halt) => engine = engine.after(halt).ok_or(halt)?,
            }
        }
    }

    /// About how many squares it covers for one step of the budget.
    pub fn squares_per_step(self) -> u64 {
        match self {
            Self::Bfs => 16,
            Self::Sweep(_) => 8,
            Self::Dijkstra => 1,
        }
    }
}

/// What decides between equally good paths from different roots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    Ignored,
    /// The root that is listed first wins, and each label names its root.
    FirstRoot,
}

/// What one search in one direction is asked to do.
#[derive(Clone, Copy, Debug)]
pub struct SearchSpec<'a, 'r> {
    pub position: Position<'a>,
    /// One at least. Those of a backward search are free.
    pub roots: &'r [Square],
    pub direction: Direction,
    pub ties: Ties,
    /// Longer paths may be left out.
    pub max: Option<Length>,
    /// If only the paths to this area matter, others may be left out.
    pub goal: Option<Rectangle>,
}

impl<'a, 'r> SearchSpec<'a, 'r> {
    /// A search of all that can be reached.
    pub fn new(position: Position<'a>, roots: &'r [Square], direction: Direction) -> Self {
        Self { position, roots, direction, ties: Ties::Ignored, max: None, goal: None }
    }

    /// A search from one of two lists, the sources and the destinations, towards the other.
    pub fn between(position: Position<'a>, lists: [&'r [Square]; 2], direction: Direction) -> Self {
        let [roots, goals] = direction.order(lists);
        Self { goal: Some(Rectangle::around(goals)), ..Self::new(position, roots, direction) }
    }
}
