//! The relaxation of one sector, in its padded sector.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::Simd;

use super::padded::{PaddedSector, Place};
use super::prices::PricedGroup;
use super::row::{Row, WHOLE_SIDE, Word};
use super::stencil::Stencil;
use super::{MARGIN, SIDE};

/// What [`relax`] has done.
pub struct Relaxed {
    /// A bit for each row of the padded sector that has an input which has changed.
    pub affected_rows: u64,
    pub relaxations: usize,
}

/// A pass over a sector's rows, with a bit for each that still lies ahead.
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
    let mut pass = Pass::Down(WHOLE_SIDE);
    while stale != 0 {
        let row = pass.next_row(stale);
        stale ^= 1 << row;
        done.relaxations += 1;
        let place = Place::of_sector_row(row);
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
