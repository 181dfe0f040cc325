//! What a visit has changed in a sector, and which of its neighbours may gain from that.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::Simd;

use super::padded::{PaddedRow, PaddedSector};
use super::relax::prices_of_row;
use super::row::{Matrix, Row, WeightFormat, Word};
use super::sectors::{MIDDLE, Sector};
use super::stencil::Stencil;
use super::{MARGIN, SIDE};
use crate::board::{Terrain, set_bits};
use crate::solve::budget::Halt;
use crate::solve::graph::Length;

/// Why a neighbour needs a visit.
#[derive(Clone, Copy)]
pub struct Improvement {
    /// The least of the new lengths that may improve it.
    pub least: Length,
    /// A bit for each of its rows that may be improved.
    pub stale_rows: u16,
}

/// For the 3 x 3 sectors centred on the one that was visited.
pub type Improvements = [Option<Improvement>; 9];

#[derive(Debug)]
pub struct Changes<W> {
    format: WeightFormat<W>,
    /// The weights that the last visit has lowered. All others are infinite.
    lowered: Box<PaddedSector<W>>,
}

impl<W: Word> Changes<W> {
    pub fn new(format: WeightFormat<W>) -> Self {
        Self { format, lowered: Box::new(PaddedSector::infinite()) }
    }

    /// Compares the relaxed copy with its sector. It halts if a new weight has no room for one more move.
    #[inline(always)]
    pub fn find<S: Simd>(
        &mut self,
        simd: S,
        padded: &PaddedSector<W>,
        sector: &Matrix<W>,
    ) -> Result<(), Halt> {
        let infinite = Row::splat(simd, W::INFINITE);
        let zero = Row::splat(simd, W::from(0_u16));
        let moves_mask = Row::splat(simd, self.format.moves_mask);
        let mut greatest = zero;
        let mut most_moves = zero;
        for (row, before) in sector.0.iter().enumerate() {
            let before = Row::load(simd, before);
            let after = padded.load(simd, PaddedRow::of_sector_row(row));
            self.lowered.store(row, after.unless_equal(before, infinite));
            let lowered = after.unless_equal(before, zero);
            greatest = greatest.max(lowered);
            most_moves = most_moves.max(lowered.and(moves_mask));
        }
        if greatest.greatest() > self.format.most || most_moves.greatest() == self.format.moves_mask
        {
            return Err(Halt::OutOfLabelBits);
        }
        Ok(())
    }

    /// Tries the moves from the lowered weights into the margin. That spares most of the visits that
    /// would change nothing.
    #[inline(always)]
    pub fn improvements<S: Simd>(
        &self,
        simd: S,
        padded: &PaddedSector<W>,
        stencil: &Stencil,
        sector: &Sector,
        terrain: Option<&Terrain>,
        affected_rows: u64,
    ) -> Improvements {
        let mut least = [W::INFINITE; 9];
        let mut stale_rows = [0; 9];
        for row in set_bits(affected_rows).map(usize::from) {
            // The row lies in the sectors above, beside or below. Each of its halves lies in two of those.
            let band = (row + MARGIN) / SIDE;
            for (half, offsets) in stencil.margin_inputs[band].iter().enumerate() {
                let place = PaddedRow::new(row, half * SIDE);
                let inputs = self.lowered.least_input(simd, place, offsets);
                let at_best = inputs.plus(Row::splat(simd, self.format.cheapest_move));
                let free = u64::from(sector.free[row] >> (half * SIDE));
                let known = padded.load(simd, place);
                let mut may_gain = at_best.less_columns(known) & free;
                // Reading the terrain takes time, so it only narrows those down.
                if may_gain != 0
                    && let Some(cost) = stencil.least_cost_onto_own_square
                {
                    let first = place.square(sector.corner);
                    let prices = prices_of_row(simd, cost, first, terrain, self.format);
                    may_gain &= inputs.plus(prices).less_columns(known);
                }
                for (number, columns) in (3 * band + half..).zip([0x00FF, 0xFF00]) {
                    if number != MIDDLE && may_gain & columns != 0 {
                        stale_rows[number] |= 1 << ((row + MARGIN) % SIDE);
                        let own_least = inputs.only(simd, may_gain & columns).least();
                        least[number] = least[number].min(own_least);
                    }
                }
            }
        }
        std::array::from_fn(|number| {
            let label = self.format.label_of(least[number])?;
            Some(Improvement { least: label.length, stale_rows: stale_rows[number] })
        })
    }
}
