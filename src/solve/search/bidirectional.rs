//! Bidirectional BFS: one search from each end, until they meet or either runs out of squares.

use super::bfs::Bfs;
use super::visited::Visited;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::input::Pair;
use crate::solve::paths::Walk;

/// How many times the effort of one side the other may spend.
const MOST_IMBALANCE: usize = 8;

/// Two searches that have met on a shortest path.
#[derive(Debug)]
pub struct BidirectionalBfs<'a> {
    pair: Pair<'a>,
    forward: Bfs<'a>,
    backward: Bfs<'a>,
    square: Square,
    distance: u64,
}

impl<'a> BidirectionalBfs<'a> {
    /// `None` proves the destination unreachable.
    pub fn search(pair: Pair<'a>, budget: &'a Budget<'a>) -> Result<Option<Self>, Halt> {
        let Pair { position, destination } = pair;
        let mut forward = Bfs::new(position, position.source, budget)?;
        let mut backward = Bfs::new(position, destination, budget)?;
        let fewest = position.leaper.fewest_moves(destination - position.source);
        let mut touch = (position.source == destination).then_some(destination);
        loop {
            let distance = forward.depth + backward.depth;
            if let Some(square) = touch {
                return Ok(Some(Self { pair, forward, backward, square, distance }));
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
        let Pair { position, destination } = self.pair;
        let half = |labels, root, distance| Walk {
            labels,
            leaper: position.leaper,
            start: self.square,
            root,
            distance,
        };
        let remaining = self.backward.depth;
        path.push(self.square);
        half(&self.forward.visited, position.source, self.distance - remaining)
            .extend(path, budget)?;
        path.reverse();
        half(&self.backward.visited, destination, remaining).extend(path, budget)
    }

    /// Takes the search from the source on to the destination, past every shortest path.
    pub fn complete(&mut self) -> Result<(), Halt> {
        while self.forward.depth < self.distance {
            self.forward.advance()?;
        }
        Ok(())
    }

    /// Distances from the source. They reach the destination after [`Self::complete`].
    pub fn labels(&self) -> &Visited<'a> {
        &self.forward.visited
    }
}

/// The side with the smaller frontier gains a move more cheaply. Yet neither may starve: an enclosed
/// end must be found out, even if the other end walks a narrow corridor without end.
fn goes_next(side: &Bfs<'_>, other: &Bfs<'_>) -> bool {
    let is_starved = |side: &Bfs<'_>, other: &Bfs<'_>| side.effort * MOST_IMBALANCE < other.effort;
    is_starved(side, other)
        || (side.frontier_size <= other.frontier_size && !is_starved(other, side))
}
