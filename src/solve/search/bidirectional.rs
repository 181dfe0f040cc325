//! Bidirectional BFS: one search from each end, until they meet or either runs out of squares.

use super::bfs::Bfs;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::input::{Direction, Position};
use crate::solve::paths::Walk;

/// How many times the effort of one side the other may spend.
const MOST_IMBALANCE: usize = 8;

/// Two searches that have met on a shortest path.
#[derive(Debug)]
pub struct BidirectionalBfs<'a> {
    position: Position<'a>,
    /// The first root of each side, which a walk back prefers to head for.
    aims: [Square; 2],
    /// Its labels reach the destination after [`Self::complete`].
    pub forward: Bfs<'a>,
    backward: Bfs<'a>,
    middle: Square,
    pub distance: u64,
}

impl<'a> BidirectionalBfs<'a> {
    /// Finds a shortest path from any of `sources` to any of `destinations`. `None` proves that
    /// there is none of up to `max_distance` moves.
    ///
    /// Neither list is empty, and the destinations are free. Lists of several squares have none in common.
    pub fn search(
        position: Position<'a>,
        [sources, destinations]: [&[Square]; 2],
        max_distance: u64,
        budget: &'a Budget<'a>,
    ) -> Result<Option<Self>, Halt> {
        let mut forward = Bfs::new(position, sources, Direction::Forward, budget)?;
        let mut backward = Bfs::new(position, destinations, Direction::Backward, budget)?;
        let aims = [sources[0], destinations[0]];
        let is_one_pair = sources.len() + destinations.len() == 2;
        let fewest = if is_one_pair { position.piece.fewest_moves(aims[1] - aims[0]) } else { 0 };
        let mut touch = (aims[0] == aims[1]).then_some(aims[0]);
        loop {
            let distance = forward.depth + backward.depth;
            if let Some(middle) = touch {
                return Ok(Some(Self { position, aims, forward, backward, middle, distance }));
            }
            // The sources go first, as the other side cannot land on one that is blocked.
            let (moving, waiting) = if forward.depth == 0 || goes_next(&forward, &backward) {
                (&mut forward, &backward)
            } else {
                (&mut backward, &forward)
            };
            if distance == max_distance || !moving.advance()? {
                return Ok(None);
            }
            if distance + 1 >= fewest {
                touch = moving.touches(waiting);
            }
        }
    }

    /// The walks from the middle of the path to its source and to its destination.
    fn halves(&self) -> [Walk<'_, Bfs<'a>>; 2] {
        let (position, start, remaining) = (self.position, self.middle, self.backward.depth);
        [
            (&self.forward, self.aims[0], self.distance - remaining),
            (&self.backward, self.aims[1], remaining),
        ]
        .map(|(labels, root, distance)| Walk {
            labels,
            position,
            direction: labels.direction,
            start,
            root,
            distance,
        })
    }

    /// The source and the destination of the path that [`Self::trace`] gives.
    pub fn ends(&self, budget: &Budget<'_>) -> Result<[Square; 2], Halt> {
        let mut ends = [self.middle; 2];
        for (walk, end) in self.halves().iter().zip(&mut ends) {
            walk.run(budget, |square| *end = square)?;
        }
        Ok(ends)
    }

    /// Fills an empty `path`, from the source to the destination.
    pub fn trace(&self, path: &mut Vec<Square>, budget: &Budget<'_>) -> Result<(), Halt> {
        let [to_source, to_destination] = self.halves();
        path.push(self.middle);
        to_source.run(budget, |square| path.push(square))?;
        path.reverse();
        to_destination.run(budget, |square| path.push(square))
    }

    /// Takes the search from the source on to the destination, past every shortest path.
    pub fn complete(&mut self) -> Result<(), Halt> {
        while self.forward.depth < self.distance {
            self.forward.advance()?;
        }
        Ok(())
    }
}

/// The side with the smaller frontier gains a move more cheaply. Yet neither may starve: an enclosed
/// end must be found out, even if the other end walks a narrow corridor without end.
fn goes_next(side: &Bfs<'_>, other: &Bfs<'_>) -> bool {
    let is_starved = |side: &Bfs<'_>, other: &Bfs<'_>| side.effort * MOST_IMBALANCE < other.effort;
    is_starved(side, other)
        || (side.frontier_size <= other.frontier_size && !is_starved(other, side))
}
