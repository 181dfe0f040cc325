//! What each step of a stencil adds to a weight, on each square of a tile.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::Simd;

use super::SIDE;
use super::format::Format;
use super::margin::Block;
use super::row::{Row, Rows, Word};
use super::stencil::{Stencil, Step};
use super::tiles::Tile;
use crate::board::{Terrain, set_bits};

/// A step of the stencil on the tile that is being visited.
#[derive(Clone, Debug)]
pub struct PricedStep<W> {
    /// Where the step is not clear, its price is infinite.
    pub prices: Rows<W>,
    /// The squares that it takes labels from, as offsets in the window.
    pub inputs: Vec<isize>,
}

/// Room for every step of a stencil.
#[derive(Debug)]
pub struct Prices<W>(Vec<PricedStep<W>>);

impl<W: Word> Prices<W> {
    pub fn new(stencil: &Stencil) -> Self {
        let step = PricedStep { prices: Rows([[W::INFINITE; SIDE]; SIDE]), inputs: Vec::new() };
        Self(vec![step; stencil.steps.len()])
    }

    /// Prices the steps that the tile can use.
    #[inline(always)]
    pub fn of_tile<S: Simd>(
        &mut self,
        simd: S,
        stencil: &Stencil,
        tile: &Tile,
        terrain: Option<&Terrain>,
        format: Format<W>,
    ) -> &[PricedStep<W>] {
        for (index, priced) in set_bits(tile.usable_steps).zip(&mut self.0) {
            let step = &stencil.steps[usize::from(index)];
            write_prices(simd, step, tile, terrain, format, &mut priced.prices);
            priced.inputs.clone_from(&step.window_inputs);
        }
        &self.0[..tile.usable_steps.count_ones() as usize]
    }
}

#[inline(always)]
fn write_prices<S: Simd, W: Word>(
    simd: S,
    step: &Step,
    tile: &Tile,
    terrain: Option<&Terrain>,
    format: Format<W>,
    prices: &mut Rows<W>,
) {
    let step_cost = W::from(step.cost) * format.one_cost;
    let rows = prices.0.iter_mut().zip(step.clear_rows(tile));
    let Some(terrain) = terrain else {
        for (into, clear) in rows {
            Row::splat(simd, step_cost + format.one_move).only(simd, clear.into()).store(into);
        }
        return;
    };
    let landings = terrain.block::<SIDE, SIDE>(tile.corner + step.landing);
    for ((into, clear), landings) in rows.zip(&landings) {
        let landings = Row::load(simd, &landings.map(W::from));
        price(simd, step_cost, landings, terrain, format).only(simd, clear.into()).store(into);
    }
}

/// The least that a move adds if it lands on each square of a block of the margin.
#[inline(always)]
pub fn least_prices<S: Simd, W: Word>(
    simd: S,
    block: Block,
    tile: &Tile,
    terrain: &Terrain,
    format: Format<W>,
) -> Row<S, W> {
    let [first, second] = terrain.block::<8, 2>(tile.corner + block.offset_from_tile());
    let landings = Row::load_halves(simd, &first.map(W::from), &second.map(W::from));
    price(simd, format.cheapest_step, landings, terrain, format)
}

#[inline(always)]
fn price<S: Simd, W: Word>(
    simd: S,
    step_cost: W,
    landings: Row<S, W>,
    terrain: &Terrain,
    format: Format<W>,
) -> Row<S, W> {
    // A source may stand on a wall, and still counts as free.
    let landings = landings.min(Row::splat(simd, W::from(terrain.most)));
    Row::splat(simd, step_cost).times(landings).plus(Row::splat(simd, format.one_move))
}
