//! The squares that some roots reach, or are reached from, whatever the moves cost.

use super::{PageSquares, Purpose, Visited};
use crate::board::{Offset, Rectangle, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Position};
use crate::solve::search::pages::{Bitmap, PAGE_SIDE};

/// A search that can be stopped, given more roots, and taken up again.
pub struct Region<'a> {
    visited: Visited<'a>,
    frontier: Vec<PageSquares>,
    /// It holds every square so far.
    pub bounds: Rectangle,
    budget: &'a Budget<'a>,
}

impl<'a> Region<'a> {
    /// There is one root at least.
    pub fn new(
        position: Position<'a>,
        roots: &[Square],
        direction: Direction,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let (visited, frontier) =
            Visited::new(position, roots, direction, Purpose::Squares, budget)?;
        Ok(Self { visited, frontier, bounds: Rectangle::around(roots), budget })
    }

    /// There is one at least.
    pub fn add_roots(&mut self, roots: &[Square]) -> Result<(), Halt> {
        self.bounds = self.bounds.union(Rectangle::around(roots));
        self.visited.add_roots(roots, &mut self.frontier)
    }

    /// Goes on for about `steps` at most, but only from the pages that `may_matter`.
    /// Tells whether it has reached all that it can.
    pub fn extend(
        &mut self,
        steps: u64,
        may_matter: impl Fn(Rectangle) -> bool,
    ) -> Result<bool, Halt> {
        let stop_at = self.budget.steps_left().saturating_sub(steps);
        while !self.frontier.is_empty() {
            if stop_at > 0 && self.budget.steps_left() <= stop_at {
                return Ok(false);
            }
            self.visited.advance(&mut self.frontier, 0)?;
            for index in (0..self.frontier.len()).rev() {
                let corner = self.visited.corner(self.frontier[index].page);
                let page =
                    Rectangle::new(corner, corner + Offset { x: PAGE_SIDE - 1, y: PAGE_SIDE - 1 });
                self.bounds = self.bounds.union(page);
                if !may_matter(page) {
                    self.visited.recycle(self.frontier.swap_remove(index));
                }
            }
        }
        Ok(true)
    }

    /// Its squares on the page at `corner`.
    pub fn page(&self, corner: Square) -> Bitmap {
        let Some([low, high]) = self.visited.bitmaps(corner) else { return [0; 64] };
        std::array::from_fn(|row| high[row] & !low[row])
    }
}
