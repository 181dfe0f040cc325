//! The squares that might be reached, in the order of their straight distance from the destination.
//!
//! The board is held as a queue of rectangles. Taking a square out of one, or a whole lake, leaves up to four:
//!
//! ```text
//! +-----------+
//! |     1     |
//! +---+###+---+
//! | 3 |###| 4 |
//! +---+###+---+
//! |     2     |
//! +-----------+
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::dead::DeadSquares;
use crate::board::{Offset, Rectangle, Square};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::Pair;

/// What a rectangle takes in a heap that may be half empty and about to double.
const WAITING_BYTES: usize = 3 * size_of::<(u128, Rectangle)>();
const STEPS_PER_RECTANGLE: usize = 4;

pub struct Outwards<'a> {
    pair: Pair<'a>,
    /// Each with the squared distance of its nearest square.
    waiting: BinaryHeap<Reverse<(u128, Rectangle)>>,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
}

impl<'a> Outwards<'a> {
    pub fn new(pair: Pair<'a>, budget: &'a Budget<'a>) -> Result<Self, Halt> {
        let mut outwards = Self { pair, waiting: BinaryHeap::new(), budget, claim: budget.claim() };
        let (far, near) = pair.offset().lengths();
        let radius = (far + near).cast_signed();
        let around = Rectangle::of(pair.destination).grown(Offset { x: radius, y: radius });
        outwards.add(around.clipped_to(pair.board().extent()))?;
        Ok(outwards)
    }

    /// The next squares that are not dead, all equally close. There are none once they would be no closer than the source.
    pub fn next_ring(&mut self, dead: &DeadSquares<'_>) -> Result<Vec<Square>, Halt> {
        let Pair { position, destination } = self.pair;
        let board = self.pair.board();
        let mut ring = Vec::new();
        let mut last = 0;
        while let Some(&Reverse((apart, area))) = self.waiting.peek()
            && (ring.is_empty() || apart == last)
        {
            self.waiting.pop();
            let square = area.nearest_to(destination);
            if !position.graph.cone.contains(square - position.source) {
                area.halves().into_iter().try_for_each(|half| self.add(half))?;
                continue;
            }
            let lake = board.rectangles().holding(square);
            if board.is_free(square)
                && !dead.contains(square)
                && position.graph.may_reach(position.source, square)
            {
                ring.push(square);
                last = apart;
            }
            area.without(lake.unwrap_or(Rectangle::of(square)))
                .try_for_each(|rest| self.add(rest))?;
            self.claim.resize(self.waiting.len() * WAITING_BYTES)?;
        }
        Ok(ring)
    }

    fn add(&mut self, area: Rectangle) -> Result<(), Halt> {
        self.budget.spend(STEPS_PER_RECTANGLE)?;
        let Pair { position, destination } = self.pair;
        let apart = (destination - area.nearest_to(destination)).squared_length();
        if apart < self.pair.offset().squared_length()
            && position.graph.cone.may_join([Rectangle::of(position.source), area])
        {
            self.claim.add(WAITING_BYTES)?;
            self.waiting.push(Reverse((apart, area)));
        }
        Ok(())
    }
}
