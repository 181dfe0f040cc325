//! When the guided search gives up in favour of BFS.

use crate::solve::graph::Pair;
use crate::solve::search::bidirectional_steps;

/// A stall is a step that gets no nearer to the goal. It takes as long as this many steps of BFS.
const BFS_STEPS_PER_STALL: u64 = 4;
/// The stall budget divided by this is allowed before any progress is required.
const INITIAL_SHARE: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub struct FallbackPolicy {
    /// The stall budget for the whole distance.
    stalls: u64,
    total_moves: u64,
    /// The lowest heuristic value that either search has reached.
    nearest: u64,
}

impl FallbackPolicy {
    /// The stalls may take about as long as a bidirectional BFS would.
    pub fn usual(pair: Pair<'_>) -> Self {
        Self::new(pair, bidirectional_steps(pair) / BFS_STEPS_PER_STALL)
    }

    pub fn new(pair: Pair<'_>, stalls: u64) -> Self {
        let total_moves = pair.fewest_moves().max(1);
        Self { stalls, total_moves, nearest: total_moves }
    }

    /// Takes the stalls so far, and the lowest heuristic value that a search has reached.
    pub fn allows_more(&mut self, stalls: u64, nearest: u64) -> bool {
        self.nearest = self.nearest.min(nearest);
        // BFS covers an area, so the budget grows with the square of the distance covered.
        let part = |of: u128| {
            of * u128::from(self.total_moves - self.nearest) / u128::from(self.total_moves)
        };
        stalls <= self.stalls / INITIAL_SHARE
            || u128::from(stalls) <= part(part(self.stalls.into()))
    }
}
