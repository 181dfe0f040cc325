//! The engines that label squares with their lengths, and which of them suit a graph.

use super::spec::Ties;
use super::sweep;
use crate::solve::budget::{Budget, Halt, Outcome};
use crate::solve::graph::Graph;

/// A sweep covers whole tiles, so for a search this small Dijkstra's algorithm is quicker.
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
    /// The quickest.
    pub fn first_for(graph: &Graph<'_>, ties: Ties) -> Self {
        if graph.piece.is_reversible() && graph.terrain.is_none() && ties == Ties::Ignored {
            Self::Bfs
        } else if sweep::suits(graph.move_list()) {
            Self::Sweep
        } else {
            Self::Dijkstra
        }
    }

    /// The engine that may have room for a search which this one has given up.
    pub fn after(self, halt: Halt) -> Option<Self> {
        match (self, halt) {
            // Its tiles are smaller, and any label fits them.
            (Self::Sweep, Halt::OutOfLabelBits | Halt::OutOfMemory) => Some(Self::Dijkstra),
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
        if radius <= SMALL_RADIUS && engine == Self::Sweep {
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
            Self::Sweep => 8,
            Self::Dijkstra => 1,
        }
    }
}
