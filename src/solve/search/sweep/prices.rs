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
    let mut landing = tile.corner + step.landing;
    for (into, clear) in prices.0.iter_mut().zip(clear) {
        let cost = match terrain {
            Some(terrain) => {
                step_cost.times(Row::load(simd, &terrain.row::<SIDE>(landing).map(W::from)))
            }
            None => step_cost,
        };
        cost.plus(one_move).only(simd, clear.into()).store(into);
        landing.y += 1;
    }
}
