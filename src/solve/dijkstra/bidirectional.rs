//! Dijkstra's algorithm from both ends, until no path can be better than the best through a square that both have reached.

use super::Dijkstra;
use crate::board::{MoveList, Square};
use crate::solve::balance::{Effort, goes_next};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Pair, Position};
use crate::solve::length::Length;
use crate::solve::paths::{Found, Labelled, Labels, Meeting};

#[derive(Debug)]
pub struct BidirectionalDijkstra<'a> {
    forward: Dijkstra<'a>,
    /// With the square where they met. [`Labelled::complete`] drops both.
    backward: Option<(Dijkstra<'a>, Square)>,
    /// That of the best path.
    weight: u64,
}

impl<'a> BidirectionalDijkstra<'a> {
    /// As [`crate::solve::strategy::between`].
    pub fn search(
        position: Position<'a>,
        moves: &'a MoveList,
        [sources, destinations]: [&[Square]; 2],
        below: Option<Length>,
        budget: &'a Budget<'a>,
    ) -> Result<Option<Found<'a>>, Halt> {
        let mut forward = Dijkstra::new(position, moves, sources, Direction::Forward, budget)?;
        let mut backward =
            Dijkstra::new(position, moves, destinations, Direction::Backward, budget)?;
        let (pair, packing) = (Pair { position, destination: destinations[0] }, forward.packing);
        if let (&[source], &[destination], [_, ..]) =
            (sources, destinations, &position.graph.cone.normals[..])
        {
            (forward.goal, backward.goal) = (Some(destination), Some(source));
        }
        // The least weight so far. Of several middles, the one nearest to the straight line is kept.
        let mut best = (below.map_or(u64::MAX, |below| packing.pack(below)), 0);
        let mut middle = None;
        if sources[0] == destinations[0] {
            (best, middle) = ((0, 0), Some(sources[0]));
        }
        let mut efforts = [Effort::default(); 2];
        // A better path would have to pass a square in each queue, one after the other.
        while forward.key + backward.key < best.0 {
            let is_forward = goes_next(efforts);
            let (moving, waiting) =
                if is_forward { (&mut forward, &backward) } else { (&mut backward, &forward) };
            let work = moving.frontier.len();
            let has_more = moving.advance(|square, weight| {
                if let Some(rest) = waiting.weight(square)
                    && (weight + rest, pair.deviation(square)) < best
                {
                    (best, middle) = ((weight + rest, pair.deviation(square)), Some(square));
                }
            })?;
            if !has_more {
                break;
            }
            efforts[usize::from(!is_forward)].add(work, moving.frontier.len() + moving.queue.len);
        }
        Ok(middle.map(|middle| {
            let search = Self { forward, backward: Some((backward, middle)), weight: best.0 };
            Found::labelled(pair, packing.unpack(best.0), search)
        }))
    }
}

impl Labelled for BidirectionalDijkstra<'_> {
    fn labels(&self) -> &dyn Labels {
        &self.forward
    }

    fn meeting(&self) -> Option<Meeting<'_>> {
        let (backward, middle) = self.backward.as_ref()?;
        Some(Meeting { middle: (*middle, self.forward.length(*middle)?), backward })
    }

    /// Takes the search from the source on to the destination.
    fn complete(&mut self, _: &Budget<'_>) -> Result<(), Halt> {
        self.backward = None;
        while self.forward.key < self.weight && self.forward.advance(|_, _| {})? {}
        Ok(())
    }
}
