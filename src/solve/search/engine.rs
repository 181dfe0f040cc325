//! The engines that label squares with their lengths, and which of them suit a graph.

use super::spec::Ties;
use super::sweep;
use crate::solve::budget::{Budget, Halt, Outcome};
use crate::solve::graph::Graph;

/// A sweep covers whole sectors, so for a search this small Dijkstra's algorithm is quicker.
const SMALL_RADIUS: u64 = 4;
/// It may prove larger, so it gets no more than this.
const SMALL_STEPS: u64 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Bfs,
    Sweep,
    Dijkstra,
}

impl Engine {
    /// The quickest for a search with no goal.
    pub fn first_for(graph: &Graph<'_>, ties: Ties) -> Self {
        if !graph.is_weighted() && ties == Ties::Ignored {
            Self::Bfs
        } else {
            Self::with_labels(graph)
        }
    }

    /// The quickest for a search between two areas. BFS has no lower bound and no cone, which
    /// among few obstacles spare a sweep most of the board.
    pub fn first_between(graph: &Graph<'_>) -> Self {
        if !graph.piece.is_reversible && graph.is_mostly_open() {
            return Self::with_labels(graph);
        }
        Self::first_for(graph, Ties::Ignored)
    }

    /// The quickest of those that keep a whole label for each square.
    fn with_labels(graph: &Graph<'_>) -> Self {
        // A sweep knows only free squares and blocked ones.
        let has_third_kind = graph.board.unsafe_empty_squares().next().is_some();
        if sweep::suits(graph.piece) && !has_third_kind { Self::Sweep } else { Self::Dijkstra }
    }

    /// The engine that may have room for a search which this one has given up.
    fn after(self, halt: Halt, graph: &Graph<'_>) -> Option<Self> {
        match (self, halt) {
            // Via masks and whole distances take a page of 64 x 64 each, however few of its squares are reached.
            (Self::Bfs, Halt::OutOfMemory) if !graph.piece.is_reversible => {
                Some(Self::with_labels(graph))
            }
            // Its chunks are smaller, and any label fits them.
            (Self::Sweep, Halt::OutOfLabelBits | Halt::OutOfMemory) => Some(Self::Dijkstra),
            _ => None,
        }
    }

    /// Does `work` with this engine, and afresh with the next whenever one runs out of room.
    /// `radius` is how far the search is likely to go from its roots, in squares.
    pub fn run<T>(
        mut self,
        graph: &Graph<'_>,
        radius: u64,
        budget: &Budget<'_>,
        mut work: impl FnMut(Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        if radius <= SMALL_RADIUS && self == Self::Sweep {
            let trial = || budget.within(SMALL_STEPS, || work(Self::Dijkstra).map(Outcome::Solved));
            if let Outcome::Solved(result) = budget.attempt(trial)? {
                return Ok(result);
            }
        }
        loop {
            match work(self) {
                Ok(result) => return Ok(result),
                Err(halt) => self = self.after(halt, graph).ok_or(halt)?,
            }
            budget.release_memory();
        }
    }

    /// About how many squares it covers for one step of the budget.
    pub fn squares_per_step(self) -> u64 {
        match self {
            Self::Bfs => 16,
            Self::Sweep => 8,
            Self::Dijkstra => 1,
        }
    }
}
