//! A copy of a tile's weights with a margin, so that any move is one unaligned load.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::Simd;

use super::margin::Block;
use super::row::{Row, Rows, Word};
use super::{MARGIN, SIDE, WINDOW};

/// How the 16 squares of a [`Row`] lie in a window.
#[derive(Clone, Copy, Debug)]
enum Shape {
    TileRow,
    /// The margin is too narrow for a whole row, so it is read as 8 squares of two rows.
    Block,
}

/// The squares of a window that make up a [`Row`].
#[derive(Clone, Copy, Debug)]
pub struct Place {
    first: usize,
    shape: Shape,
}

impl Place {
    #[inline(always)]
    pub fn of_tile_row(row: usize) -> Self {
        Self { first: (MARGIN + row) * WINDOW + MARGIN, shape: Shape::TileRow }
    }

    #[inline(always)]
    pub fn of_block(Block { row, column }: Block) -> Self {
        Self { first: row * WINDOW + column, shape: Shape::Block }
    }

    #[inline(always)]
    fn moved(self, offset: isize) -> Self {
        Self { first: self.first.wrapping_add_signed(offset), ..self }
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.first % (WINDOW * WINDOW)
    }
}

/// Row by row. Two spare rows let any place be read without a bounds check.
#[derive(Debug)]
#[repr(align(64))]
pub struct Window<W>([W; WINDOW * (WINDOW + 2)]);

impl<W: Word> Window<W> {
    pub fn infinite() -> Self {
        Self([W::INFINITE; _])
    }

    /// Takes the 3 x 3 tiles centred on one, and copies its rows and `reach` more above and below.
    #[inline(always)]
    pub fn fill(&mut self, around: [&Rows<W>; 9], reach: usize) {
        let into = self.0.as_chunks_mut::<WINDOW>().0;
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
    pub fn copy_to(&self, tile: &mut Rows<W>) {
        for (into, from) in tile.0.iter_mut().zip(&self.0.as_chunks::<WINDOW>().0[MARGIN..]) {
            into.copy_from_slice(&from[MARGIN..MARGIN + SIDE]);
        }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, place: Place) -> Row<S, W> {
        let words = &self.0[place.index()..];
        match place.shape {
            Shape::TileRow => Row::load(simd, words),
            Shape::Block => Row::load_halves(simd, words, &words[WINDOW..]),
        }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, tile_row: usize, weights: Row<S, W>) {
        weights.store(&mut self.0[Place::of_tile_row(tile_row).index()..]);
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
