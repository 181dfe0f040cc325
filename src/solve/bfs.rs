//! Breadth-first search, a layer at a time and 64 squares a step. Exact for any leaper and board.

use super::Piece;
use super::budget::{Budget, Halt};
use super::visited::{Patch, Visited};
use crate::board::{Square, Tile};

#[derive(Debug)]
pub struct Bfs<'a> {
    visited: Visited<'a>,
    layer: Vec<Patch>,
    depth: u64,
    /// Patches in all layers so far.
    effort: usize,
}

impl<'a> Bfs<'a> {
    pub fn new(piece: Piece<'a>, root: Square, budget: &'a Budget<'a>) -> Result<Self, Halt> {
        let mut visited = Visited::new(piece, root, budget)?;
        let mut layer = Vec::new();
        visited.take_noted(&mut layer)?;
        Ok(Self { visited, layer, depth: 0, effort: 0 })
    }

    /// Moves on to the next layer. Tells whether it has any squares.
    pub fn advance(&mut self) -> Result<bool, Halt> {
        self.visited.spread(&mut self.layer)?;
        self.depth += 1;
        self.effort += self.layer.len();
        self.visited.reach(&self.layer, self.depth);
        Ok(!self.layer.is_empty())
    }

    /// The squares at exactly [`Self::depth`] moves.
    pub fn layer(&self) -> impl Iterator<Item = (Tile, u64)> {
        self.layer.iter().map(|&patch| (self.visited.tile(patch), patch.squares))
    }

    /// A square of this layer that `other` has reached too.
    pub fn touches(&self, other: &Self) -> Option<Square> {
        self.visited.shared_square(&self.layer, &other.visited)
    }

    pub fn depth(&self) -> u64 {
        self.depth
    }

    /// In patches, as is [`Self::effort`].
    pub fn layer_size(&self) -> usize {
        self.layer.len()
    }

    pub fn effort(&self) -> usize {
        self.effort
    }

    pub fn visited(&self) -> &Visited<'a> {
        &self.visited
    }
}
