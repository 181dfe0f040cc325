//! A path of any length, held in a few words.

use super::segment::Segment;
use crate::board::{Offset, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{MoveCounts, Pair};
use crate::solve::paths::{Found, OnePath};

const NO_MOVES: MoveCounts = [(Offset::ZERO, 0); 4];

#[derive(Debug)]
pub struct SegmentedPath {
    /// The squares before the first segment's start, and after the last one's end.
    pub head: Vec<Square>,
    pub tail: Vec<Square>,
    pub segments: [Segment; 3],
}

impl SegmentedPath {
    pub fn straight(start: Square, moves: MoveCounts) -> Self {
        Self::of_segments(start, &[moves, NO_MOVES, NO_MOVES])
    }

    /// The same moves, with a random few made first and last. That shifts the rest sideways, by
    /// a distance of a random order of magnitude.
    pub fn shifted(start: Square, mut moves: MoveCounts, rng: &mut fastrand::Rng) -> Self {
        let length = Segment::new(start, moves).length;
        let most_bits = rng.u32(..=length.max(1).ilog2());
        let most = 2_i64 << rng.u32(..=most_bits);
        let [first, last] = [(); 2].map(|()| {
            moves.each_mut().map(|(leap, left)| {
                let count = if rng.bool() { rng.i64(0..=most.min(*left)) } else { 0 };
                *left -= count;
                (*leap, count)
            })
        });
        Self::of_segments(start, &[first, moves, last])
    }

    /// The same moves, with all or half of one kind made first. These swing wide of a large obstacle.
    pub fn bent(start: Square, moves: MoveCounts) -> impl Iterator<Item = Self> {
        let used = (0..moves.len()).filter(move |&kind| moves[kind].1 > 0);
        used.flat_map(|kind| [(kind, 2), (kind, 1)]).map(move |(kind, share)| {
            let mut first = NO_MOVES;
            let mut rest = moves;
            first[kind] = (moves[kind].0, moves[kind].1 / share);
            rest[kind].1 -= first[kind].1;
            Self::of_segments(start, &[first, rest, NO_MOVES])
        })
    }

    fn of_segments(mut start: Square, moves: &[MoveCounts; 3]) -> Self {
        let segments = moves.map(|moves| {
            let segment = Segment::new(start, moves);
            start = segment.end();
            segment
        });
        Self { head: Vec::new(), tail: Vec::new(), segments }
    }

    pub fn into_found(self, pair: Pair<'_>) -> Found<'_> {
        let middle: i64 = self.segments.iter().map(|segment| segment.length).sum();
        let moves = (self.head.len() + self.tail.len()) as u64 + middle.cast_unsigned();
        Found::one_path(pair, moves, self)
    }
}

impl OnePath for SegmentedPath {
    fn trace(&self, path: &mut Vec<Square>, budget: &Budget<'_>) -> Result<(), Halt> {
        path.extend(&self.head);
        path.push(self.segments[0].square(0));
        for segment in &self.segments {
            for made in 1..=segment.length {
                budget.spend(1)?;
                path.push(segment.square(made));
            }
        }
        path.extend(&self.tail);
        Ok(())
    }
}
