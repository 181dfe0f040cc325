//! The walk back: from a square of known distance to the square that distances count from.

use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::input::{Direction, Position};

/// What a solver knows about distances from its root.
pub trait Labels {
    /// Whether `square` is known to lie at `distance`. Only asked of the neighbours of a square
    /// that lies at `distance + 1`, at least one of which must be known.
    fn is_at(&self, square: Square, distance: u64) -> bool;
}

/// The shortest paths from `start` to `root` that `labels` knows of.
pub struct Walk<'a, L: ?Sized> {
    pub labels: &'a L,
    pub position: Position<'a>,
    /// That of the search which made the labels.
    pub direction: Direction,
    pub start: Square,
    pub root: Square,
    pub distance: u64,
}

impl<L: Labels + ?Sized> Walk<'_, L> {
    /// The neighbours one move closer to the root, the most direct first.
    #[inline]
    pub fn closer(&self, square: Square, distance: u64) -> impl Iterator<Item = Square> {
        (self.position.neighbours(square, self.direction.reversed(), self.root - square))
            .filter(move |&neighbour| self.labels.is_at(neighbour, distance - 1))
    }

    /// Calls `each` with the squares of one path after `start`, up to and including the root.
    pub fn run(&self, budget: &Budget<'_>, mut each: impl FnMut(Square)) -> Result<(), Halt> {
        let mut square = self.start;
        for distance in (1..=self.distance).rev() {
            budget.spend(1)?;
            square = (self.closer(square, distance).next())
                .expect("a square is only ever reached from a neighbour one closer");
            each(square);
        }
        Ok(())
    }
}
