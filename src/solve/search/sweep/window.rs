//! The relaxation of one tile, in a copy of it and its margin.
//!
//! The code is compiled for each instruction set, and the best that the processor has is chosen at run time.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::Simd;

use super::row::{Row, Word};
use super::stencil::{Stencil, Step};
use super::tiles::Tile;
use super::{MARGIN, SIDE, WINDOW};
use crate::board::{Offset, Terrain, set_bits};

/// A bit for each row or column of a tile.
pub const WHOLE_SIDE: u64 = (1 << SIDE) - 1;

/// The weights of a tile. A row lies in as few cache lines as it can.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Rows<W>(pub [[W; SIDE]; SIDE]);

/// What a move adds to a weight: its cost and its landing's, times `one_cost`, and `one_move`.
#[derive(Clone, Copy, Debug)]
pub struct Prices<'a, W> {
    pub terrain: Option<&'a Terrain>,
    pub one_cost: W,
    pub one_move: W,
}

#[derive(Debug)]
pub struct Window<'a, W> {
    pub stencil: Stencil,
    prices: Prices<'a, W>,
    /// Row by row. A spare row lets any offset be read without a bounds check.
    weights: Box<[W; WINDOW * (WINDOW + 1)]>,
    /// For each step of the stencil, what it adds on each square of the tile.
    additions: Vec<Rows<W>>,
}

/// What [`Window::relax`] has done.
pub struct Relaxed {
    /// A bit for each row of the tile.
    pub changed_rows: u64,
    pub relaxations: usize,
}

/// A pass over a tile's rows, with a bit for each that still lies ahead.
enum Pass {
    Down(u64),
    Up(u64),
}

impl Pass {
    /// The next of the `stale` rows, of which there is one at least. It turns round if none lies ahead.
    #[inline(always)]
    fn next_row(&mut self, stale: u64) -> usize {
        loop {
            match *self {
                Self::Down(ahead) if ahead & stale == 0 => *self = Self::Up(WHOLE_SIDE),
                Self::Up(ahead) if ahead & stale == 0 => *self = Self::Down(WHOLE_SIDE),
                Self::Down(ahead) => {
                    let row = (ahead & stale).trailing_zeros();
                    *self = Self::Down(WHOLE_SIDE << (row + 1));
                    return row as usize % SIDE;
                }
                Self::Up(ahead) => {
                    let row = (ahead & stale).ilog2();
                    *self = Self::Up((1 << row) - 1);
                    return row as usize % SIDE;
                }
            }
        }
    }
}

impl<'a, W: Word> Window<'a, W> {
    pub fn bytes(stencil: &Stencil) -> usize {
        size_of::<[W; WINDOW * (WINDOW + 1)]>() + stencil.steps.len() * size_of::<Rows<W>>()
    }

    pub fn new(stencil: Stencil, prices: Prices<'a, W>) -> Self {
        let additions = vec![Rows([[W::INFINITE; SIDE]; SIDE]); stencil.steps.len()];
        Self { stencil, prices, weights: Box::new([W::INFINITE; _]), additions }
    }

    /// Takes the 3 x 3 tiles centred on one, and copies as many of their rows as a move can reach.
    #[inline(always)]
    pub fn fill(&mut self, around: [&Rows<W>; 9]) {
        let reach = self.stencil.reach_in_rows.min(MARGIN);
        let into = self.weights.as_chunks_mut::<WINDOW>().0;
        let mut copy = |band: usize, row: usize| {
            let into = &mut into[band * SIDE + row + MARGIN - SIDE];
            into[..MARGIN].copy_from_slice(&around[3 * band].0[row][SIDE - MARGIN..]);
            into[MARGIN..MARGIN + SIDE].copy_from_slice(&around[3 * band + 1].0[row]);
            into[MARGIN + SIDE..].copy_from_slice(&around[3 * band + 2].0[row][..MARGIN]);
        };
        for row in 0..reach {
            copy(0, SIDE - 1 - row);
            copy(2, row);
        }
        for row in 0..SIDE {
            copy(1, row);
        }
    }

    /// Relaxes the tile's stale rows, and then those that depend on a change, until none changes.
    #[inline(always)]
    pub fn relax<S: Simd>(&mut self, simd: S, tile: &Tile) -> Relaxed {
        let mut done = Relaxed { changed_rows: 0, relaxations: 0 };
        let mut stale = u64::from(tile.stale_rows);
        let mut priced = 0;
        // Down and then up, so that a change can cross the tile in one pass either way.
        let mut pass = Pass::Down(WHOLE_SIDE);
        while stale != 0 {
            let row = pass.next_row(stale);
            if priced & 1 << row == 0 {
                self.price_row(simd, tile, row);
                priced |= 1 << row;
            }
            stale ^= 1 << row;
            done.relaxations += 1;
            if self.relax_row(simd, row) {
                done.changed_rows |= 1 << row;
                stale |= self.stencil.dependent_rows << row >> MARGIN & WHOLE_SIDE;
            }
        }
        done
    }

    /// Works out what each step adds on the squares of a row. Where it is not clear, that is infinite.
    #[inline(always)]
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_possible_wrap,
        reason = "all are under 32"
    )]
    fn price_row<S: Simd>(&mut self, simd: S, tile: &Tile, row: usize) {
        let Prices { terrain, one_cost, one_move } = self.prices;
        let first = tile.corner + Offset { x: 0, y: row as i64 };
        let free_at = |Offset { x, y }: Offset| {
            tile.free[(MARGIN + row).wrapping_add_signed(y as isize) % WINDOW]
                >> (MARGIN as i64 + x)
        };
        for ((step, _), additions) in self.stencil.steps.iter().zip(&mut self.additions) {
            let Step { cost, landing, ref via } = *step;
            let mut clear = free_at(Offset::ZERO);
            for &offset in via {
                clear &= free_at(offset);
            }
            let mut price = Row::splat(simd, W::from(cost)).times(Row::splat(simd, one_cost));
            if let Some(terrain) = terrain {
                price = price
                    .times(Row::load(simd, &terrain.row::<SIDE>(first + landing).map(W::from)));
            }
            let price = price.plus(Row::splat(simd, one_move));
            price.only(simd, clear.into()).store(&mut additions.0[row]);
        }
    }

    /// Gives each square of a row the best weight that one move can bring it. Tells whether any has changed.
    #[inline(always)]
    fn relax_row<S: Simd>(&mut self, simd: S, row: usize) -> bool {
        let start = Self::start_of(row);
        let before = self.load(simd, start);
        let mut best = before;
        for ((_, inputs), additions) in self.stencil.steps.iter().zip(&self.additions) {
            let mut least = Row::splat(simd, W::INFINITE);
            for &input in inputs {
                least = least.min(self.load(simd, start.wrapping_add_signed(input)));
            }
            best = best.min(least.plus(Row::load(simd, &additions.0[row])));
        }
        let has_changed = best.equal_columns(before) != WHOLE_SIDE;
        if has_changed {
            best.store(&mut self.weights[start..]);
        }
        has_changed
    }

    /// The rows of the tile that have these bits.
    #[inline(always)]
    pub fn rows(&self, rows: u64) -> impl Iterator<Item = (usize, &[W])> {
        let rows = set_bits(rows).map(|row| usize::from(row) % SIDE);
        rows.map(|row| (row, &self.weights[Self::start_of(row)..][..SIDE]))
    }

    #[inline(always)]
    fn start_of(row: usize) -> usize {
        (MARGIN + row) * WINDOW + MARGIN
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, start: usize) -> Row<S, W> {
        Row::load(simd, &self.weights[start % (WINDOW * WINDOW)..])
    }
}
