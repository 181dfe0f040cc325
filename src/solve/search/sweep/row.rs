//! A label as a word of 32 or 64 bits, and a row of those in vector registers.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::prelude::*;
use fearless_simd::{SimdIntElement, u32x16, u64x8};

use super::SIDE;
use crate::solve::budget::Halt;
use crate::solve::graph::{Cost, Graph, Length};
use crate::solve::search::label::{Label, Packing, Weight};
use crate::solve::search::spec::SearchSpec;

/// A bit for each row or column of a sector.
pub const WHOLE_SIDE: u64 = (1 << SIDE) - 1;

/// An integer that holds a weight. Its top bit stays clear, so that two can always be added.
pub trait Word: Weight + SimdIntElement + From<u16> {
    const INFINITE: Self;
    /// A row is one of these, or two.
    type Vector<S: Simd>: SimdInt<S, Element = Self>;
}

impl Word for u32 {
    const INFINITE: Self = Self::MAX / 2;
    type Vector<S: Simd> = u32x16<S>;
}

impl Word for u64 {
    const INFINITE: Self = Self::MAX / 2;
    type Vector<S: Simd> = u64x8<S>;
}

/// The weights of a sector. A row lies in as few cache lines as it can.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Matrix<W>(pub [[W; SIDE]; SIDE]);

/// If one vector holds the row, the second is never stored, and the compiler drops it.
#[derive(Clone, Copy)]
pub struct Row<S: Simd, W: Word>([W::Vector<S>; 2]);

impl<S: Simd, W: Word> Row<S, W> {
    const LANES: usize = W::Vector::<S>::LEN;
    const IS_ONE_VECTOR: bool = Self::LANES == SIDE;

    #[inline(always)]
    pub fn splat(simd: S, word: W) -> Self {
        Self([W::Vector::splat(simd, word); 2])
    }

    /// Takes the first 16 of `words`.
    #[inline(always)]
    pub fn load(simd: S, words: &[W]) -> Self {
        let first = W::Vector::from_slice(simd, &words[..Self::LANES]);
        Self([first, W::Vector::from_slice(simd, &words[SIDE - Self::LANES..SIDE])])
    }

    /// Takes the first 8 words of each.
    #[inline(always)]
    pub fn load_halves(simd: S, first: &[W], second: &[W]) -> Self {
        const HALF: usize = SIDE / 2;
        let mut words = [W::INFINITE; SIDE];
        words[..HALF].copy_from_slice(&first[..HALF]);
        words[HALF..].copy_from_slice(&second[..HALF]);
        Self::load(simd, &words)
    }

    #[inline(always)]
    pub fn store(self, words: &mut [W]) {
        self.0[0].store_slice(&mut words[..Self::LANES]);
        if !Self::IS_ONE_VECTOR {
            self.0[1].store_slice(&mut words[Self::LANES..SIDE]);
        }
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self([self.0[0].min(other.0[0]), self.0[1].min(other.0[1])])
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self([self.0[0].max(other.0[0]), self.0[1].max(other.0[1])])
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self([self.0[0] * other.0[0], self.0[1] * other.0[1]])
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }

    /// A bit for each column in which it is less than `other`.
    #[inline(always)]
    pub fn less_columns(self, other: Self) -> u64 {
        let first = self.0[0].simd_lt(other.0[0]).to_bitmask();
        if Self::IS_ONE_VECTOR {
            return first;
        }
        first | self.0[1].simd_lt(other.0[1]).to_bitmask() << Self::LANES
    }

    /// Has `instead` in each column in which it equals `other`.
    #[inline(always)]
    pub fn unless_equal(self, other: Self, instead: Self) -> Self {
        Self([
            self.0[0].simd_eq(other.0[0]).select(instead.0[0], self.0[0]),
            self.0[1].simd_eq(other.0[1]).select(instead.0[1], self.0[1]),
        ])
    }

    /// Makes every column infinite whose bit is not set.
    #[inline(always)]
    pub fn only(self, simd: S, columns: u64) -> Self {
        let infinite = W::Vector::splat(simd, W::INFINITE);
        let first = <W::Vector<S> as SimdBase<S>>::Mask::from_bitmask(simd, columns);
        let second =
            <W::Vector<S> as SimdBase<S>>::Mask::from_bitmask(simd, columns >> Self::LANES);
        Self([first.select(self.0[0], infinite), second.select(self.0[1], infinite)])
    }

    #[inline(always)]
    pub fn least(self) -> W {
        let both = if Self::IS_ONE_VECTOR { self.0[0] } else { self.0[0].min(self.0[1]) };
        both.reduce_min()
    }

    #[inline(always)]
    pub fn greatest(self) -> W {
        let both = if Self::IS_ONE_VECTOR { self.0[0] } else { self.0[0].max(self.0[1]) };
        both.reduce_max()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct WeightFormat<W> {
    pub packing: Packing,
    /// Every square starts with this weight, so no worse path is kept.
    pub unreached: W,
    /// What a cost of 1 adds to a weight, and what a move adds apart from its cost.
    pub one_cost: W,
    pub one_move: W,
    /// What the cheapest move adds for each unit of its landing's cost.
    pub cheapest_price: W,
    /// The least that a move adds in all.
    pub cheapest_move: W,
    /// One more move might not fit after a weight that is above `most`, or has all the bits of `moves_mask`.
    pub most: W,
    pub moves_mask: W,
}

impl<W: Word> WeightFormat<W> {
    /// It halts unless one move fits at least.
    pub fn new(spec: &SearchSpec<'_, '_>) -> Result<Self, Halt> {
        let Graph { cheapest_move, dearest_move, .. } = *spec.position.graph;
        let cheapest_price = u64::from(spec.position.graph.piece.cheapest);
        let infinite: u64 = W::INFINITE.into();
        let packing = Packing::new(spec, infinite.count_ones());
        let pack = |cost, moves| packing.pack(Label { length: Length { cost, moves }, root: 0 });
        let dearest = pack(dearest_move, 1).ok_or(Halt::OutOfLabelBits)?;
        let beyond_max = spec.max.and_then(|max| pack(Cost(max.cost.0.checked_add(1)?), 0));
        Ok(Self {
            packing,
            unreached: word(beyond_max.unwrap_or(infinite))?,
            one_cost: word(packing.one_cost())?,
            one_move: word(packing.one_move())?,
            cheapest_price: word(cheapest_price * packing.one_cost())?,
            cheapest_move: word(cheapest_move.0 * packing.one_cost() + packing.one_move())?,
            most: word((infinite - dearest).saturating_sub(1))?,
            moves_mask: word(packing.moves_mask())?,
        })
    }

    pub fn weight_of(self, label: Label) -> Result<W, Halt> {
        word(self.packing.pack(label).ok_or(Halt::OutOfLabelBits)?)
    }

    /// `None` for a square that has not been reached.
    pub fn label_of(self, weight: W) -> Option<Label> {
        (weight < self.unreached).then_some(self.packing.unpack(weight))
    }
}

fn word<W: Word>(weight: u64) -> Result<W, Halt> {
    W::try_from(weight).map_err(|_| Halt::OutOfLabelBits)
}
