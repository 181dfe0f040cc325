//! Breadth-first search, a layer at a time and 64 squares a step. Exact for any leaper and board.

use super::visited::{TileBits, Visited};
use crate::board::{Square, Tile};
use crate::solve::budget::{Budget, Halt};
use crate::solve::input::Position;

#[derive(Debug)]
pub struct Bfs<'a> {
    pub(super) visited: Visited<'a>,
    pub(super) frontier: Vec<TileBits>,
    pub depth: u64,
    /// Tiles in all layers so far.
    pub(super) effort: usize,
}

impl<'a> Bfs<'a> {
    pub fn new(position: Position<'a>, root: Square, budget: &'a Budget<'a>) -> Result<Self, Halt> {
        let mut visited = Visited::new(position, root, budget)?;
        let mut frontier = Vec::new();
        visited.take_pending(&mut frontier)?;
        Ok(Self { visited, frontier, depth: 0, effort: 0 })
    }

    /// Moves on to the next frontier. Tells whether it has any squares.
    pub fn advance(&mut self) -> Result<bool, Halt> {
        self.visited.expand(&mut self.frontier)?;
        self.depth += 1;
        self.effort += self.frontier.len();
        self.visited.reach(&self.frontier, self.depth);
        Ok(!self.frontier.is_empty())
    }

    /// The squares at exactly [`Self::depth`] moves.
    pub fn frontier(&self) -> impl Iterator<Item = (Tile, u64)> {
        self.frontier.iter().map(|&bits| (self.visited.tile(bits), bits.squares))
    }

    /// A square of this layer that `other` has reached too.
    pub fn touches(&self, other: &Self) -> Option<Square> {
        self.visited.shared_square(&self.frontier, &other.visited)
    }
}
