//! One BFS from each end, until they touch or either runs out of squares.

use super::Query;
use super::bfs::Bfs;
use super::budget::{Budget, Halt};
use super::visited::Visited;
use super::walk::Walk;
use crate::board::Square;

/// How many times the effort of one side the other may spend.
const MOST_IMBALANCE: usize = 8;

/// Two searches that have met on a shortest path.
#[derive(Debug)]
pub struct Meeting<'a> {
    query: Query<'a>,
    forward: Bfs<'a>,
    backward: Bfs<'a>,
    square: Square,
    distance: u64,
}

impl<'a> Meeting<'a> {
    /// `None` proves the destination unreachable.
    pub fn search(query: Query<'a>, budget: &'a Budget<'a>) -> Result<Option<Self>, Halt> {
        let Query { piece, destination } = query;
        let mut forward = Bfs::new(piece, piece.source, budget)?;
        let mut backward = Bfs::new(piece, destination, budget)?;
        let fewest = piece.leaper.fewest_moves(destination - piece.source);
        let mut touch = (piece.source == destination).then_some(destination);
        loop {
            let distance = forward.depth() + backward.depth();
            if let Some(square) = touch {
                return Ok(Some(Self { query, forward, backward, square, distance }));
            }
            let (moving, waiting) = if goes_next(&forward, &backward) {
                (&mut forward, &backward)
            } else {
                (&mut backward, &forward)
            };
            if !moving.advance()? {
                return Ok(None);
            }
            if distance + 1 >= fewest {
                touch = moving.touches(waiting);
            }
        }
    }

    pub fn distance(&self) -> u64 {
        self.distance
    }

    /// Fills an empty `path`, from the source to the destination.
    pub fn trace(&self, path: &mut Vec<Square>, budget: &Budget<'_>) -> Result<(), Halt> {
        let Query { piece, destination } = self.query;
        let half = |labels, root, distance| Walk {
            labels,
            leaper: piece.leaper,
            start: self.square,
            root,
            distance,
        };
        let remaining = self.backward.depth();
        path.push(self.square);
        half(self.forward.visited(), piece.source, self.distance - remaining)
            .extend(path, budget)?;
        path.reverse();
        half(self.backward.visited(), destination, remaining).extend(path, budget)
    }

    /// Takes the search from the source on to the destination, past every shortest path.
    pub fn complete(&mut self) -> Result<(), Halt> {
        while self.forward.depth() < self.distance {
            self.forward.advance()?;
        }
        Ok(())
    }

    /// Distances from the source. They reach the destination after [`Self::complete`].
    pub fn labels(&self) -> &Visited<'a> {
        self.forward.visited()
    }
}

/// The side with the smaller layer gains a move more cheaply. Yet neither may starve: an enclosed
/// end must be found out, even if the other end walks a narrow corridor without end.
fn goes_next(side: &Bfs<'_>, other: &Bfs<'_>) -> bool {
    let is_starved =
        |side: &Bfs<'_>, other: &Bfs<'_>| side.effort() * MOST_IMBALANCE < other.effort();
    is_starved(side, other) || (side.layer_size() <= other.layer_size() && !is_starved(other, side))
}
