//! Breadth-first search, a layer at a time. Exact for any leaper and board.

use super::frontier::PageSquares;
use super::visited::Visited;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::input::Position;

#[derive(Debug)]
pub struct Bfs<'a> {
    pub(super) visited: Visited<'a>,
    frontier: Vec<PageSquares>,
    pub depth: u64,
    /// The work of expanding the frontier, and of all frontiers so far.
    pub(super) frontier_size: usize,
    pub(super) effort: usize,
}

impl<'a> Bfs<'a> {
    pub fn new(position: Position<'a>, root: Square, budget: &'a Budget<'a>) -> Result<Self, Halt> {
        let (visited, frontier) = Visited::new(position, position.leaper, &[root], budget)?;
        Ok(Self { visited, frontier, depth: 0, frontier_size: 1, effort: 0 })
    }

    /// Moves on to the next layer. Tells whether it has any squares.
    pub fn advance(&mut self) -> Result<bool, Halt> {
        self.depth += 1;
        self.visited.advance(&mut self.frontier, self.depth)?;
        self.frontier_size = self.frontier.len();
        self.effort += self.frontier_size;
        Ok(self.frontier_size > 0)
    }

    /// The squares at exactly [`Self::depth`] moves.
    pub fn frontier(&self) -> impl Iterator<Item = Square> {
        self.frontier
            .iter()
            .flat_map(|entry| entry.squares(self.visited.corner(entry.page), |_| u64::MAX))
    }

    /// A square of the frontier that `other` has reached too.
    pub fn touches(&self, other: &Self) -> Option<Square> {
        self.visited.shared_square(&self.frontier, &other.visited)
    }
}
