//! Bidirectional BFS: one search from each end, until they meet or either runs out of squares.

use super::bfs::Bfs;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Pair, Position};
use crate::solve::length::Length;
use crate::solve::paths::{Found, Labelled, Labels, Meeting};

/// How many times the effort of one side the other may spend.
const MOST_IMBALANCE: usize = 8;

/// Two searches that have met on a shortest path.
#[derive(Debug)]
pub struct BidirectionalBfs<'a> {
    forward: Bfs<'a>,
    /// With the square where they met. [`Labelled::complete`] drops both.
    backward: Option<(Bfs<'a>, Square)>,
}

impl<'a> BidirectionalBfs<'a> {
    /// The destination is free.
    pub fn for_pair(pair: Pair<'a>, budget: &'a Budget<'a>) -> Result<Option<Found<'a>>, Halt> {
        let Pair { position, destination } = pair;
        Self::search(position, [&[position.source], &[destination]], None, budget)
    }

    /// Finds a shortest path from any of `sources` to any of `destinations`. `None` proves that
    /// there is none, or none better than `below`.
    ///
    /// Neither list is empty, and the destinations are free. Lists of several squares have none in common.
    pub fn search(
        position: Position<'a>,
        [sources, destinations]: [&[Square]; 2],
        below: Option<Length>,
        budget: &'a Budget<'a>,
    ) -> Result<Option<Found<'a>>, Halt> {
        let mut forward = Bfs::new(position, sources, Direction::Forward, budget)?;
        let mut backward = Bfs::new(position, destinations, Direction::Backward, budget)?;
        let (pair, mut fewest) = (Pair { position, destination: destinations[0] }, 0);
        if let (&[source], &[destination]) = (sources, destinations) {
            fewest = position.graph.piece.fewest_moves(destination - source);
            forward.confine(destination);
            backward.confine(source);
        }
        let mut touch = (sources[0] == destinations[0]).then_some(sources[0]);
        loop {
            let distance = forward.depth + backward.depth;
            if let Some(middle) = touch {
                let search = Self { forward, backward: Some((backward, middle)) };
                return Ok(Some(Found::labelled(pair, Length::unit(distance), search)));
            }
            // The sources go first, as the other side cannot land on one that is blocked.
            let (moving, waiting) = if forward.depth == 0 || goes_next(&forward, &backward) {
                (&mut forward, &backward)
            } else {
                (&mut backward, &forward)
            };
            if below.is_some_and(|below| Length::unit(distance + 1) >= below)
                || !moving.advance()?
            {
                return Ok(None);
            }
            if distance + 1 >= fewest {
                touch = moving.touches(waiting, |&square| pair.deviation(square));
            }
        }
    }
}

impl Labelled for BidirectionalBfs<'_> {
    fn labels(&self) -> &dyn Labels {
        &self.forward
    }

    fn meeting(&self) -> Option<Meeting<'_>> {
        let (backward, middle) = self.backward.as_ref()?;
        Some(Meeting { middle: (*middle, Length::unit(self.forward.depth)), backward })
    }

    /// Takes the search from the source on to the destination.
    fn complete(&mut self, _: &Budget<'_>) -> Result<(), Halt> {
        let layers = self.backward.take().map_or(0, |(backward, _)| backward.depth);
        (0..layers).try_for_each(|_| self.forward.advance().map(drop))
    }
}

/// The side with the smaller frontier gains a move more cheaply. Yet neither may starve: an enclosed
/// end must be found out, even if the other end walks a narrow corridor without end.
fn goes_next(side: &Bfs<'_>, other: &Bfs<'_>) -> bool {
    let is_starved = |side: &Bfs<'_>, other: &Bfs<'_>| side.effort * MOST_IMBALANCE < other.effort;
    is_starved(side, other)
        || (side.frontier_size <= other.frontier_size && !is_starved(other, side))
}
