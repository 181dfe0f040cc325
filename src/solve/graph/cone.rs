//! The cone that holds every path of a piece that cannot turn back, such as a pawn.
//!
//! ```text
//! \  .  .  .  /     If no move loses ground in some direction, then no path does.
//!   \ N . N /       The directions that matter are the normals of the cone's edges.
//!     \ . /
//!       o
//! ```

use crate::board::{Offset, Piece, Rectangle, gcd};
use crate::solve::budget::{Budget, Halt};

/// For most pieces it has no edges, and is the whole plane.
#[derive(Debug, Default)]
pub struct Cone {
    /// At most three directions in which no move loses ground.
    pub normals: Vec<Offset>,
}

impl Cone {
    pub fn spanned_by(piece: &Piece, budget: &Budget<'_>) -> Result<Self, Halt> {
        budget.spend(piece.moves.len().pow(2) / 8)?;
        let mut normals = Vec::new();
        for leap in piece.offsets() {
            let unit = gcd(leap.x.abs(), leap.y.abs());
            let x = leap.x / unit;
            let y = leap.y / unit;
            let left = Offset { x: -y, y: x };
            // If all moves lie on one line, the cone may be a ray, which also needs its own direction.
            let along = piece.offsets().all(|it| left.dot(it) == 0).then_some(Offset { x, y });
            for normal in [left, -left].into_iter().chain(along) {
                if !normals.contains(&normal) && piece.offsets().all(|it| normal.dot(it) >= 0) {
                    normals.push(normal);
                }
            }
        }
        Ok(Self { normals })
    }

    /// `false` proves that no path leads from a square of `from` to one of `to`.
    pub fn may_join(&self, [from, to]: [Rectangle; 2]) -> bool {
        self.normals.iter().all(|&normal| from.least_along(-normal, to) <= 0)
    }

    pub fn contains(&self, offset: Offset) -> bool {
        self.normals.iter().all(|normal| normal.wide_dot(offset) >= 0)
    }
}
