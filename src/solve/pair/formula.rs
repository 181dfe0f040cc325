//! A knight's exact distance on an open board, in constant time.

use crate::board::{Extent, Square};
use crate::solve::graph::knight::plane_distance;
use crate::solve::graph::{Direction, Length};
use crate::solve::paths::Labels;

/// Distances from one square of an open board with a side longer than 8.
#[derive(Clone, Copy, Debug)]
pub struct Formula {
    pub extent: Extent,
    pub root: Square,
}

impl Formula {
    pub fn new(extent: Extent, root: Square) -> Self {
        Self { extent, root }
    }

    /// The distance to a square of the board, if it can be reached.
    pub fn distance(self, square: Square) -> Option<u64> {
        let Some((width, height)) = self.extent.sides() else {
            return Some(plane_distance(square - self.root));
        };
        // Transpose if need be, so that x runs along its longer side.
        let orient =
            |Square { x, y }| if width >= height { Square { x, y } } else { Square { x: y, y: x } };
        let length = width.max(height);
        let breadth = width.min(height);
        let from = orient(self.root);
        let to = orient(square);
        let along = (to.x - from.x).unsigned_abs();
        let across = (to.y - from.y).unsigned_abs();
        let is_corner =
            |Square { x, y }| (x == 0 || x == length - 1) && (y == 0 || y == breadth - 1);
        match (breadth, along, across) {
            (1, ..) => (along == 0).then_some(0),
            // Every move goes two along and changes rows.
            (2, ..) => (along % 4 == 2 * across).then_some(along / 2),
            // In these three cases, all the shortest paths of the open plane leave the board.
            (3, 2, 0) if from.y == 1 => Some(4),
            (4, 0, 3) if is_corner(from) => Some(5),
            (_, 1, 1) if is_corner(from) || is_corner(to) => Some(4),
            _ => Some(plane_distance(to - from)),
        }
    }
}

impl Labels for Formula {
    fn root(&self) -> (Square, Direction) {
        (self.root, Direction::Backward)
    }

    fn is_at(&self, square: Square, length: Length) -> bool {
        self.extent.contains(square) && self.distance(square) == Some(length.moves)
    }
}
