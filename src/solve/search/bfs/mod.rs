//! Breadth-first search with vector instructions: the engine for pieces without costs.

mod bidirectional;
mod distances;
mod expand;
mod frontier;
mod landings;
mod listed;
mod region;
mod visited;

use super::pages::Targets;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Length, Position};
use crate::solve::paths::Labels;
pub use bidirectional::BidirectionalBfs;
pub use frontier::PageSquares;
pub use region::Region;
pub use visited::{Purpose, Visited};

#[derive(Debug)]
pub struct Bfs<'a> {
    visited: Visited<'a>,
    /// The squares at exactly `depth` moves.
    frontier: Vec<PageSquares>,
    pub depth: u64,
}

impl<'a> Bfs<'a> {
    pub fn new(
        position: Position<'a>,
        roots: &[Square],
        direction: Direction,
        purpose: Purpose,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let (visited, frontier) = Visited::new(position, roots, direction, purpose, budget)?;
        Ok(Self { visited, frontier, depth: 0 })
    }

    /// Moves on to the next layer. Tells whether it has any squares.
    pub fn advance(&mut self) -> Result<bool, Halt> {
        self.depth += 1;
        self.visited.advance(&mut self.frontier, self.depth)?;
        Ok(!self.frontier.is_empty())
    }

    pub fn frontier(&self) -> impl Iterator<Item = Square> {
        self.frontier
            .iter()
            .flat_map(|entry| entry.squares(self.visited.corner(entry.page), |_| u64::MAX))
    }

    /// As [`Visited::distance`].
    pub fn distance(&self, square: Square) -> Option<u64> {
        self.visited.distance(square)
    }

    pub fn frontier_count(&self) -> usize {
        self.frontier.iter().map(PageSquares::count).sum()
    }

    /// Calls `each` with the squares of the frontier that are targets.
    pub fn find_targets<T: Copy>(&self, targets: &Targets<'_, T>, mut each: impl FnMut(Square)) {
        for entry in &self.frontier {
            let corner = self.visited.corner(entry.page);
            for &(row, bits) in targets.rows(corner) {
                entry.row_squares(corner, row, bits).for_each(&mut each);
            }
        }
    }
}

impl Labels for Bfs<'_> {
    fn root(&self) -> (Square, Direction) {
        self.visited.root()
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a walk asks this of every neighbour")]
    fn is_at(&self, square: Square, length: Length) -> bool {
        self.visited.is_at(square, length)
    }
}
