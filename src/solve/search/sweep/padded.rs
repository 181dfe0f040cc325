//! A copy of a sector's weights with a margin, so that any move is one unaligned load.
//!
//! ```text
//!  0 |   1    | 2     The numbers say which neighbour each part of the margin belongs to, by its
//! ---+--------+---    place in `AROUND`.
//!  3 | sector | 5
//! ---+--------+---
//!  6 |   7    | 8
//! ```
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::Simd;

use super::row::{Matrix, Row, Word};
use super::{MARGIN, PADDED_SIDE, SIDE};
use crate::board::{Offset, Square};

/// Where 16 squares side by side start in a padded sector.
#[derive(Clone, Copy, Debug)]
pub struct PaddedRow(usize);

impl PaddedRow {
    #[inline(always)]
    pub fn new(row: usize, column: usize) -> Self {
        Self(row * PADDED_SIDE + column)
    }

    #[inline(always)]
    pub fn of_sector_row(row: usize) -> Self {
        Self::new(MARGIN + row, MARGIN)
    }

    /// The first of them, if the sector starts at `corner`.
    #[inline(always)]
    pub fn square(self, corner: Square) -> Square {
        let from_corner = |at: usize| (at.cast_signed() - MARGIN.cast_signed()) as i64;
        corner
            + Offset { x: from_corner(self.0 % PADDED_SIDE), y: from_corner(self.0 / PADDED_SIDE) }
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0 % (PADDED_SIDE * PADDED_SIDE)
    }
}

/// Row by row. A spare row lets any place be read without a bounds check.
#[derive(Debug)]
#[repr(align(64))]
pub struct PaddedSector<W>([W; PADDED_SIDE * (PADDED_SIDE + 1)]);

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
    pub fn load<S: Simd>(&self, simd: S, place: PaddedRow) -> Row<S, W> {
        Row::load(simd, &self.0[place.index()..])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, sector_row: usize, weights: Row<S, W>) {
        weights.store(&mut self.0[PaddedRow::of_sector_row(sector_row).index()..]);
    }

    /// For each square at `place`, the least weight at these offsets from it.
    #[inline(always)]
    pub fn least_input<S: Simd>(&self, simd: S, place: PaddedRow, inputs: &[isize]) -> Row<S, W> {
        let mut least = Row::splat(simd, W::INFINITE);
        for &input in inputs {
            least = least.min(self.load(simd, PaddedRow(place.0.wrapping_add_signed(input))));
        }
        least
    }
}

pub fn columns_and_rows(Offset { x, y }: Offset) -> [isize; 2] {
    [x, y].map(|it| isize::try_from(it).expect("moves are short"))
}

pub fn in_padded(offset: Offset) -> isize {
    let [x, y] = columns_and_rows(offset);
    y * PADDED_SIDE.cast_signed() + x
}
