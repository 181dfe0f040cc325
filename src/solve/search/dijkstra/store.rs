//! The labels of the squares that a search has reached, in chunks of 64 squares that are as small as their labels allow.
#![expect(
    clippy::inline_always,
    reason = "in the loops over squares, a call costs as much as its work"
)]

use crate::board::Extent;
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::Length;
use crate::solve::search::label::{Label, Packing};
use crate::solve::search::pages::{Pages, Spot};

/// The greatest value of each form stands for a square that has not been reached.
#[derive(Debug)]
enum Chunk {
    /// Without costs: the first distance that was set, and how much more each is. Long one-way moves across
    /// 4000 x 4000 fit the default limit only in this form.
    Distances(u64, Box<[u16; 64]>),
    Weights(Box<[u64; 64]>),
    /// Any label fits in this.
    Labels(Box<[Option<Label>; 64]>),
}

impl Chunk {
    #[inline(always)]
    fn get(&self, place: usize, packing: Packing) -> Option<Label> {
        match self {
            Self::Distances(first, more) => (more[place] < u16::MAX)
                .then(|| Label { length: Length::unit(first + u64::from(more[place])), root: 0 }),
            Self::Weights(weights) => {
                (weights[place] < u64::MAX).then(|| packing.unpack(weights[place]))
            }
            Self::Labels(labels) => labels[place],
        }
    }

    /// `None` if the label does not fit.
    #[inline(always)]
    fn set(&mut self, place: usize, label: Label, packing: Packing) -> Option<()> {
        match self {
            Self::Distances(first, more) => {
                let Label { length, root } = label;
                let extra = u16::try_from(length.moves.checked_sub(*first)?).ok()?;
                if length != Length::unit(length.moves) || root != 0 || extra == u16::MAX {
                    return None;
                }
                more[place] = extra;
            }
            Self::Weights(weights) => weights[place] = packing.pack(label)?,
            Self::Labels(labels) => labels[place] = Some(label),
        }
        Some(())
    }

    /// The same labels in a larger form.
    #[cold]
    fn widened(&self, packing: Packing) -> Self {
        let labels: [_; 64] = std::array::from_fn(|place| self.get(place, packing));
        let weights = labels.map(|label| label.map_or(Some(u64::MAX), |it| packing.pack(it)));
        if matches!(self, Self::Distances(..)) && weights.iter().all(Option::is_some) {
            Self::Weights(Box::new(weights.map(Option::unwrap_or_default)))
        } else {
            Self::Labels(Box::new(labels))
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Distances(_, more) => size_of_val(&**more),
            Self::Weights(weights) => size_of_val(&**weights),
            Self::Labels(labels) => size_of_val(&**labels),
        }
    }
}

/// Each word of a page's second bitmap is the number of one of its chunks here, counted from 1.
#[derive(Debug)]
pub struct LabelStore<'a> {
    chunks: Vec<Chunk>,
    /// A chunk has 2 to this power columns.
    column_bits: u32,
    packing: Packing,
    claim: Claim<'a>,
}

#[expect(clippy::cast_possible_truncation, reason = "the number of a chunk is an index")]
impl<'a> LabelStore<'a> {
    pub fn new(packing: Packing, extent: Extent, budget: &'a Budget<'a>) -> Self {
        let bits = |side: i64| side.cast_unsigned().next_power_of_two().ilog2();
        // A chunk is 8 x 8, unless half of that or more would be off a thin board.
        let column_bits = match extent.sides() {
            Some((width @ ..=4, _)) => bits(width),
            Some((_, height @ ..=4)) => 6 - bits(height),
            _ => 3,
        };
        Self { chunks: Vec::new(), column_bits, packing, claim: budget.claim() }
    }

    /// Which of its page's chunks holds the square, and where.
    #[inline(always)]
    fn chunk_and_place(&self, spot: Spot) -> (usize, usize) {
        let [row, column] = spot.row_and_column();
        let column_bits = self.column_bits;
        let row_bits = 6 - column_bits;
        let chunk = row >> row_bits << row_bits | column >> column_bits;
        let place = row << column_bits | column & ((1 << column_bits) - 1);
        (chunk % 64, place % 64)
    }

    #[inline(always)]
    pub fn get(&self, pages: &Pages<'_>, spot: Spot) -> Option<Label> {
        let (chunk, place) = self.chunk_and_place(spot);
        let index = (pages[spot.page()].bitmaps.0[1][chunk] as usize).checked_sub(1)?;
        self.chunks[index].get(place, self.packing)
    }

    /// Gives all of `spots` the same label.
    pub fn set(
        &mut self,
        pages: &mut Pages<'_>,
        spots: impl Iterator<Item = Spot>,
        label: Label,
    ) -> Result<(), Halt> {
        let packing = self.packing;
        for spot in spots {
            let (chunk, place) = self.chunk_and_place(spot);
            let number = &mut pages[spot.page()].bitmaps.0[1][chunk];
            let chunk = self.chunks.get_mut((*number as usize).wrapping_sub(1));
            if chunk.and_then(|chunk| chunk.set(place, label, packing)).is_none() {
                self.make_room(number, place, label)?;
            }
        }
        Ok(())
    }

    /// Sets a label in a new chunk, or in one that it does not fit.
    #[cold]
    fn make_room(&mut self, number: &mut u64, place: usize, label: Label) -> Result<(), Halt> {
        if *number == 0 {
            let Length { cost, moves } = label.length;
            let chunk = if cost.0 == moves {
                Chunk::Distances(moves, Box::new([u16::MAX; 64]))
            } else {
                Chunk::Weights(Box::new([u64::MAX; 64]))
            };
            self.claim.add(chunk.bytes())?;
            self.claim.reserve(&mut self.chunks, 1)?;
            self.chunks.push(chunk);
            *number = self.chunks.len() as u64;
        }
        let chunk = &mut self.chunks[*number as usize - 1];
        while chunk.set(place, label, self.packing).is_none() {
            let wider = chunk.widened(self.packing);
            self.claim.add(wider.bytes() - chunk.bytes())?;
            *chunk = wider;
        }
        Ok(())
    }
}
