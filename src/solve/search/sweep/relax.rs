//! The relaxation of one sector: what each group of moves adds to a weight on each square, and the passes over its rows.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::Simd;

use super::padded::{PaddedRow, PaddedSector, RowPair};
use super::row::{Matrix, Row, WHOLE_SIDE, WeightFormat, Word};
use super::sectors::Sector;
use super::stencil::{MoveGroup, Stencil};
use super::{MARGIN, SIDE};
use crate::board::{Terrain, set_bits};

/// What [`relax`] has done.
pub struct Relaxed {
    /// A bit for each row of the padded sector that has an input which has changed.
    pub affected_rows: u64,
    pub relaxations: usize,
}

/// A pass over a sector's rows, with a bit for each that still lies ahead.
enum RowOrder {
    Down(u64),
    Up(u64),
}

impl RowOrder {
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

/// Relaxes the stale rows, and then those that depend on a change, until none changes.
#[inline(always)]
pub fn relax<S: Simd, W: Word>(
    simd: S,
    padded: &mut PaddedSector<W>,
    stencil: &Stencil,
    groups: &[PricedGroup<W>],
    stale_rows: u16,
) -> Relaxed {
    let mut done = Relaxed { affected_rows: 0, relaxations: 0 };
    let mut stale = u64::from(stale_rows);
    // Down and then up, so that a change can cross the sector in one pass either way.
    let mut pass = RowOrder::Down(WHOLE_SIDE);
    while stale != 0 {
        let row = pass.next_row(stale);
        stale ^= 1 << row;
        done.relaxations += 1;
        let place = PaddedRow::of_sector_row(row);
        let before = padded.load(simd, place);
        let mut best = before;
        for group in groups {
            let least = padded.least_input(simd, place, &group.inputs);
            best = best.min(least.plus(Row::load(simd, &group.prices.0[row])));
        }
        if best.less_columns(before) != 0 {
            padded.store(row, best);
            let affected = stencil.dependent_rows << row;
            done.affected_rows |= affected;
            stale |= affected >> MARGIN & WHOLE_SIDE;
        }
    }
    done
}

/// A group of the stencil on the sector that is being visited.
#[derive(Clone, Debug)]
pub struct PricedGroup<W> {
    /// Where the group is not clear, its price is infinite.
    pub prices: Matrix<W>,
    /// The squares that it takes labels from, as offsets in the padded sector.
    pub inputs: Vec<isize>,
}

/// Room for every group of a stencil.
#[derive(Debug)]
pub struct Prices<W>(Vec<PricedGroup<W>>);

impl<W: Word> Prices<W> {
    pub fn new(stencil: &Stencil) -> Self {
        let group = PricedGroup { prices: Matrix([[W::INFINITE; SIDE]; SIDE]), inputs: Vec::new() };
        Self(vec![group; stencil.groups.len()])
    }

    /// Prices the groups that the sector can use.
    #[inline(always)]
    pub fn of_sector<S: Simd>(
        &mut self,
        simd: S,
        stencil: &Stencil,
        sector: &Sector,
        terrain: Option<&Terrain>,
        format: WeightFormat<W>,
    ) -> &[PricedGroup<W>] {
        for (index, priced) in set_bits(sector.usable_groups).zip(&mut self.0) {
            let group = &stencil.groups[usize::from(index)];
            write_prices(simd, group, sector, terrain, format, &mut priced.prices);
            priced.inputs.clone_from(&group.padded_inputs);
        }
        &self.0[..sector.usable_groups.count_ones() as usize]
    }
}

#[inline(always)]
fn write_prices<S: Simd, W: Word>(
    simd: S,
    group: &MoveGroup,
    sector: &Sector,
    terrain: Option<&Terrain>,
    format: WeightFormat<W>,
    prices: &mut Matrix<W>,
) {
    let group_cost = W::from(group.cost) * format.one_cost;
    let rows = prices.0.iter_mut().zip(group.clear_rows(sector));
    let Some(terrain) = terrain else {
        for (into, clear) in rows {
            Row::splat(simd, group_cost + format.one_move).only(simd, clear.into()).store(into);
        }
        return;
    };
    let landings = terrain.rectangle::<SIDE, SIDE>(sector.corner + group.landing);
    for ((into, clear), landings) in rows.zip(&landings) {
        let landings = Row::load(simd, &landings.map(W::from));
        price(simd, group_cost, landings, terrain, format).only(simd, clear.into()).store(into);
    }
}

/// The least that a move adds if it lands on each square of a row pair of the margin.
#[inline(always)]
pub fn least_prices<S: Simd, W: Word>(
    simd: S,
    pair: RowPair,
    sector: &Sector,
    terrain: &Terrain,
    format: WeightFormat<W>,
) -> Row<S, W> {
    let [first, second] = terrain.rectangle::<8, 2>(sector.corner + pair.offset_from_sector());
    let landings = Row::load_halves(simd, &first.map(W::from), &second.map(W::from));
    price(simd, format.cheapest_price, landings, terrain, format)
}

#[inline(always)]
fn price<S: Simd, W: Word>(
    simd: S,
    group_cost: W,
    landings: Row<S, W>,
    terrain: &Terrain,
    format: WeightFormat<W>,
) -> Row<S, W> {
    // A source may stand on a wall, and still counts as free.
    let landings = landings.min(Row::splat(simd, W::from(terrain.most)));
    Row::splat(simd, group_cost).times(landings).plus(Row::splat(simd, format.one_move))
}
