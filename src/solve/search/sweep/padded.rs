//! A copy of a sector's weights with a margin, so that any move is one unaligned load.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::Simd;

use super::margin::RowPair;
use super::row::{Matrix, Row, Word};
use super::{MARGIN, PADDED_SIDE, SIDE};

/// How the 16 squares of a [`Row`] lie in a padded sector.
#[derive(Clone, Copy, Debug)]
enum Shape {
    SectorRow,
    /// The margin is too narrow for a whole row, so it is read as 8 squares of two rows.
    RowPair,
}

/// The squares of a padded sector that make up a [`Row`].
#[derive(Clone, Copy, Debug)]
pub struct Place {
    first: usize,
    shape: Shape,
}

impl Place {
    #[inline(always)]
    pub fn of_sector_row(row: usize) -> Self {
        Self { first: (MARGIN + row) * PADDED_SIDE + MARGIN, shape: Shape::SectorRow }
    }

    #[inline(always)]
    pub fn of_pair(RowPair { row, column }: RowPair) -> Self {
        Self { first: row * PADDED_SIDE + column, shape: Shape::RowPair }
    }

    #[inline(always)]
    fn moved(self, offset: isize) -> Self {
        Self { first: self.first.wrapping_add_signed(offset), ..self }
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.first % (PADDED_SIDE * PADDED_SIDE)
    }
}

/// Row by row. Two spare rows let any place be read without a bounds check.
#[derive(Debug)]
#[repr(align(64))]
pub struct PaddedSector<W>([W; PADDED_SIDE * (PADDED_SIDE + 2)]);

impl<W: Word> PaddedSector<W> {
    pub fn infinite() -> Self {
        Self([W::INFINITE; _])
    }

    /// Takes the 3 x 3 sectors centred on one, and copies its rows and `reach` more above and below.
    #[inline(always)]
    pub fn fill(&mut self, around: [&Matrix<W>; 9], reach: usize) {
        let into = self.0.as_chunks_mut::<PADDED_SIDE>().0;
        let mut copy = |band: usize, row: usize| {
            let into = &mut into[band * SIDE + row + MARGIN - SIDE];
            into[..MARGIN].copy_from_slice(&around[3 * band].0[row][SIDE - MARGIN..]);
            into[MARGIN..MARGIN + SIDE].copy_from_slice(&around[3 * band + 1].0[row]);
            into[MARGIN + SIDE..].copy_from_slice(&around[3 * band + 2].0[row][..MARGIN]);
        };
        for row in 0..reach.min(MARGIN) {
            copy(0, SIDE - 1 - row);
            copy(2, row);
        }
        for row in 0..SIDE {
            copy(1, row);
        }
    }

    /// Copies the middle, without the margin.
    #[inline(always)]
    pub fn copy_to(&self, sector: &mut Matrix<W>) {
        for (into, from) in sector.0.iter_mut().zip(&self.0.as_chunks::<PADDED_SIDE>().0[MARGIN..])
        {
            into.copy_from_slice(&from[MARGIN..MARGIN + SIDE]);
        }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, place: Place) -> Row<S, W> {
        let words = &self.0[place.index()..];
        match place.shape {
            Shape::SectorRow => Row::load(simd, words),
            Shape::RowPair => Row::load_halves(simd, words, &words[PADDED_SIDE..]),
        }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, sector_row: usize, weights: Row<S, W>) {
        weights.store(&mut self.0[Place::of_sector_row(sector_row).index()..]);
    }

    /// For each square at `place`, the least weight at these offsets from it.
    #[inline(always)]
    pub fn least_input<S: Simd>(&self, simd: S, place: Place, inputs: &[isize]) -> Row<S, W> {
        let mut least = Row::splat(simd, W::INFINITE);
        for &input in inputs {
            least = least.min(self.load(simd, place.moved(input)));
        }
        least
    }
}
