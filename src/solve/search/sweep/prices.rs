//! What each group of a stencil adds to a weight, on each square of a sector.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::Simd;

use super::SIDE;
use super::format::Format;
use super::margin::RowPair;
use super::row::{Matrix, Row, Word};
use super::sectors::Sector;
use super::stencil::{MoveGroup, Stencil};
use crate::board::{Terrain, set_bits};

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
        format: Format<W>,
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
    format: Format<W>,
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
    format: Format<W>,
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
    format: Format<W>,
) -> Row<S, W> {
    // A source may stand on a wall, and still counts as free.
    let landings = landings.min(Row::splat(simd, W::from(terrain.most)));
    Row::splat(simd, group_cost).times(landings).plus(Row::splat(simd, format.one_move))
}
