//! Dijkstra's algorithm from both ends, until no path can be better than the best through a square that both have reached.

use super::Dijkstra;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Length, Pair, Position};
use crate::solve::paths::{Found, Labels, Meeting, Reached};
use crate::solve::search::balance::Balance;
use crate::solve::search::spec::SearchSpec;

#[derive(Debug)]
pub struct BidirectionalDijkstra<'a> {
    forward: Dijkstra<'a>,
    /// With the square where they met. [`Labels::complete`] drops both.
    backward: Option<(Dijkstra<'a>, Square)>,
    /// That of the best path.
    length: Length,
}

impl<'a> BidirectionalDijkstra<'a> {
    /// As [`crate::solve::search::between`].
    pub fn search(
        position: Position<'a>,
        lists @ [sources, destinations]: [&[Square]; 2],
        below: Option<Length>,
        budget: &'a Budget<'a>,
    ) -> Result<Option<Found<'a>>, Halt> {
        let start =
            |direction| Dijkstra::new(&SearchSpec::between(position, lists, direction), budget);
        let mut forward = start(Direction::Forward)?;
        let mut backward = start(Direction::Backward)?;
        let pair = Pair { position, destination: destinations[0] };
        // The best length so far. Of several middles, the one nearest to the straight line is kept.
        let mut best = below.map(|below| (below, 0));
        let mut middle = None;
        if sources[0] == destinations[0] {
            best = Some((Length::default(), 0));
            middle = Some(sources[0]);
        }
        let mut balance = Balance::default();
        // A better path would have to pass a square in each queue, one after the other.
        while best.is_none_or(|(length, _)| forward.key.length + backward.key.length < length) {
            let side = balance.next_side();
            let [moving, waiting] = side.order([&mut forward, &mut backward]);
            let work = moving.frontier.len();
            let has_more = moving.advance(|square, length| {
                let Some(rest) = waiting.label(square) else { return };
                let through = (length + rest.length, pair.deviation(square));
                if best.is_none_or(|best| through < best) {
                    best = Some(through);
                    middle = Some(square);
                }
            })?;
            if !has_more {
                break;
            }
            balance.record(side, work, moving.frontier.len() + moving.queue.len());
        }
        Ok(best.zip(middle).map(|((length, _), middle)| {
            let search = Self { forward, backward: Some((backward, middle)), length };
            Found::labelled(pair, length, search)
        }))
    }
}

impl Labels for BidirectionalDijkstra<'_> {
    fn root(&self) -> (Square, Direction) {
        self.forward.root()
    }

    fn is_at(&self, square: Square, length: Length) -> bool {
        self.forward.is_at(square, length)
    }

    fn meeting(&self) -> Option<Meeting<'_>> {
        let (backward, middle) = self.backward.as_ref()?;
        Some(Meeting {
            middle: Reached::new(*middle, self.forward.label(*middle)?.length),
            backward,
        })
    }

    /// Takes the search from the source on to the destination.
    fn complete(&mut self, _: &Budget<'_>) -> Result<(), Halt> {
        self.backward = None;
        while self.forward.key.length < self.length && self.forward.advance(|_, _| {})? {}
        Ok(())
    }
}
