//! Bidirectional BFS: one search from each end, until they meet or either runs out of squares.

use super::{Bfs, Purpose};
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Length, Pair, Position};
use crate::solve::paths::{Found, Labels, Meeting, Reached};
use crate::solve::search::balance::Balance;

/// Two searches that have met on a shortest path.
#[derive(Debug)]
pub struct BidirectionalBfs<'a> {
    forward: Bfs<'a>,
    /// With the square where they met. [`Labels::complete`] drops both.
    backward: Option<(Bfs<'a>, Square)>,
}

impl<'a> BidirectionalBfs<'a> {
    /// As [`crate::solve::search::between`].
    pub fn search(
        position: Position<'a>,
        [sources, destinations]: [&[Square]; 2],
        below: Option<Length>,
        budget: &'a Budget<'a>,
    ) -> Result<Option<Found<'a>>, Halt> {
        let mut forward = Bfs::new(position, sources, Direction::Forward, Purpose::Paths, budget)?;
        let mut backward =
            Bfs::new(position, destinations, Direction::Backward, Purpose::Paths, budget)?;
        let pair = Pair { position, destination: destinations[0] };
        let fewest = if sources.len() + destinations.len() == 2 { pair.fewest_moves() } else { 0 };
        let mut balance = Balance::default();
        let mut touch = (sources[0] == destinations[0]).then_some(sources[0]);
        loop {
            let distance = forward.depth + backward.depth;
            if let Some(middle) = touch {
                let search = Self { forward, backward: Some((backward, middle)) };
                return Ok(Some(Found::labelled(pair, Length::unit(distance), search)));
            }
            let side = balance.next_side();
            let [moving, waiting] = side.order([&mut forward, &mut backward]);
            if below.is_some_and(|below| Length::unit(distance + 1) >= below)
                || !moving.advance()?
            {
                return Ok(None);
            }
            balance.record(side, moving.frontier.len(), moving.frontier.len());
            if distance + 1 >= fewest {
                let shared = moving.visited.shared_squares(&moving.frontier, &waiting.visited);
                touch = shared.min_by_key(|&square| pair.deviation(square));
            }
        }
    }
}

impl Labels for BidirectionalBfs<'_> {
    fn root(&self) -> (Square, Direction) {
        self.forward.root()
    }

    fn is_at(&self, square: Square, length: Length) -> bool {
        self.forward.is_at(square, length)
    }

    fn meeting(&self) -> Option<Meeting<'_>> {
        let (backward, middle) = self.backward.as_ref()?;
        Some(Meeting { middle: Reached::new(*middle, Length::unit(self.forward.depth)), backward })
    }

    /// Takes the search from the source on to the destination.
    fn complete(&mut self, _: &Budget<'_>) -> Result<(), Halt> {
        let layers = self.backward.take().map_or(0, |(backward, _)| backward.depth);
        (0..layers).try_for_each(|_| self.forward.advance().map(drop))
    }
}
