//! What each step of a stencil adds to a weight, on each square of a tile.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::Simd;

use super::SIDE;
use super::format::Format;
use super::row::{Row, Rows, Word};
use super::stencil::Step;
use super::tiles::Tile;
use crate::board::{Offset, Terrain};

/// Where the step is not clear, its price is infinite.
#[inline(always)]
pub fn write_prices<S: Simd, W: Word>(
    simd: S,
    step: &Step,
    tile: &Tile,
    terrain: Option<&Terrain>,
    format: Format<W>,
    prices: &mut Rows<W>,
) {
    let mut clear = tile.free_rows(Offset::ZERO);
    for &via in &step.via {
        for (clear, free) in clear.iter_mut().zip(tile.free_rows(via)) {
            *clear &= free;
        }
    }
    let step_cost = Row::splat(simd, W::from(step.cost) * format.one_cost);
    let one_move = Row::splat(simd, format.one_move);
    let rows = prices.0.iter_mut().zip(clear);
    let Some(terrain) = terrain else {
        for (into, clear) in rows {
            step_cost.plus(one_move).only(simd, clear.into()).store(into);
        }
        return;
    };
    // A source may stand on a wall, and still counts as free.
    let dearest_landing = Row::splat(simd, W::from(terrain.most));
    let landings = terrain.block::<SIDE>(tile.corner + step.landing);
    for ((into, clear), landings) in rows.zip(&landings) {
        let landing = Row::load(simd, &landings.map(W::from)).min(dearest_landing);
        step_cost.times(landing).plus(one_move).only(simd, clear.into()).store(into);
    }
}
