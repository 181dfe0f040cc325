//! What a visit has changed in a sector, and which of its neighbours may gain from that.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::Simd;

use super::padded::{PaddedRow, PaddedSector, RowPair};
use super::relax::least_prices;
use super::row::{Matrix, Row, WeightFormat, Word};
use super::sectors::Sector;
use super::stencil::Stencil;
use crate::board::{Offset, Terrain};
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
pub struct Changes<'a, W> {
    format: WeightFormat<W>,
    /// Only if a move pays for the square that gets its label, as in a forward sweep.
    terrain: Option<&'a Terrain>,
    /// The weights that the last visit has lowered. All others are infinite.
    lowered: Box<PaddedSector<W>>,
}

impl<'a, W: Word> Changes<'a, W> {
    pub fn new(format: WeightFormat<W>, stencil: &Stencil, terrain: Option<&'a Terrain>) -> Self {
        let pays_for_own_square = stencil.groups.iter().all(|group| group.landing == Offset::ZERO);
        let terrain = terrain.filter(|_| pays_for_own_square);
        Self { format, terrain, lowered: Box::new(PaddedSector::infinite()) }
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
        affected_rows: u64,
    ) -> Improvements {
        let mut improvements = Improvements::default();
        for neighbour in &stencil.neighbours {
            let mut least = Row::splat(simd, W::INFINITE);
            let mut stale_rows = 0;
            for pair in neighbour.pairs_in(affected_rows) {
                let place = PaddedRow::of_pair(pair);
                let inputs = self.lowered.least_input(simd, place, &neighbour.inputs);
                let squares =
                    self.may_improve(simd, inputs, padded.load(simd, place), pair, sector);
                if squares != 0 {
                    stale_rows |= pair.sector_rows_of(squares);
                    least = least.min(inputs.only(simd, squares));
                }
            }
            if stale_rows != 0
                && let Some(label) = self.format.label_of(least.least())
            {
                improvements[neighbour.number] =
                    Some(Improvement { least: label.length, stale_rows });
            }
        }
        improvements
    }

    /// A bit for each square of the row pair whose `known` weight a move from its input may lower.
    #[inline(always)]
    fn may_improve<S: Simd>(
        &self,
        simd: S,
        inputs: Row<S, W>,
        known: Row<S, W>,
        pair: RowPair,
        sector: &Sector,
    ) -> u64 {
        let at_best = inputs.plus(Row::splat(simd, self.format.cheapest_move));
        let squares = at_best.less_columns(known) & pair.squares_in(&sector.free);
        if squares == 0 {
            return 0;
        }
        // Reading the terrain takes time, and any price improves a square that has not been reached.
        let reached = known.less_columns(Row::splat(simd, self.format.unreached));
        match self.terrain {
            Some(terrain) if squares & reached != 0 => {
                let prices = least_prices(simd, pair, sector, terrain, self.format);
                squares & inputs.plus(prices).less_columns(known)
            }
            _ => squares,
        }
    }
}
