//! One step of BFS for a leaper, on eight rows of 64 squares at once.
//!
//! A move is a row offset and a shift. The code is compiled for each instruction set, and the
//! best that the processor has is chosen at run time.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::frontier::{BAND, FrontierBuilder, PageSquares};
use crate::board::{Leaper, Octant, Offset};
use crate::solve::budget::{Budget, Halt};
use crate::solve::pages::{PageId, Pages};

type Band<S> = u64x8<S>;

#[cfg(test)]
thread_local! {
    /// Lets a test choose the instruction set.
    pub static FORCED_LEVEL: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

pub fn best_level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED_LEVEL.get() {
        return level;
    }
    Level::new()
}

pub struct Expansion<'e, 'a> {
    pub pages: &'e mut Pages<'a>,
    pub next: &'e mut FrontierBuilder<'a>,
    pub budget: &'e Budget<'a>,
    /// For each plane, all ones if a square that is landed on has its bit cleared there.
    pub clear: [u64; 2],
}

impl Expansion<'_, '_> {
    /// Replaces `frontier` with the open squares one move from it.
    pub fn run(
        mut self,
        level: Level,
        leaper: Leaper,
        frontier: &mut Vec<PageSquares>,
    ) -> Result<(), Halt> {
        dispatch!(level, simd => self.run_with(simd, leaper, frontier))
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &mut self,
        simd: S,
        leaper: Leaper,
        frontier: &mut Vec<PageSquares>,
    ) -> Result<(), Halt> {
        for from in frontier.drain(..) {
            self.budget.spend(2 + from.occupied_rows.count_ones() as usize / BAND)?;
            match (leaper.short(), leaper.long()) {
                // The same code as the next arm, compiled with constant shifts.
                (1, 2) => self.short_leaps(simd, &from, 1, 2),
                (short, long @ ..64) => self.short_leaps(simd, &from, short.into(), long.into()),
                _ => self.long_leaps(simd, &from, leaper),
            }?;
            self.next.recycle(from);
        }
        self.next.finish(frontier);
        Ok(())
    }

    /// All eight moves together, for a leap that ends on the same page or one beside it.
    #[inline(always)]
    fn short_leaps<S: Simd>(
        &mut self,
        simd: S,
        from: &PageSquares,
        short: u32,
        long: u32,
    ) -> Result<(), Halt> {
        let rows = from.occupied_rows;
        let gather = |down| Gather { from, down, short, long };
        self.land_across(
            simd,
            &gather(0),
            rows << short | rows >> short | rows << long | rows >> long,
        )?;
        self.land_across(simd, &gather(-1), out_low(rows, short) | out_low(rows, long))?;
        self.land_across(simd, &gather(1), out_high(rows, short) | out_high(rows, long))
    }

    /// Lands on the `targets` rows of three pages side by side.
    #[inline(always)]
    fn land_across<S: Simd>(
        &mut self,
        simd: S,
        gather: &Gather<'_>,
        targets: u64,
    ) -> Result<(), Halt> {
        if targets == 0 {
            return Ok(());
        }
        let Gather { from, down, short, long } = *gather;
        let page =
            if down == 0 { Some(from.page) } else { self.pages.neighbour(from.page, 0, down)? };
        self.land(
            simd,
            page,
            targets,
            #[inline(always)]
            |first| {
                let (far, near) = gather.at(simd, first);
                far << short | far >> short | near << long | near >> long
            },
        )?;
        if out_low(from.occupied_columns, long) != 0 {
            let page = self.pages.neighbour(from.page, -1, down)?;
            self.land(
                simd,
                page,
                targets,
                #[inline(always)]
                |first| {
                    let (far, near) = gather.at(simd, first);
                    far << 1 << (63 - short) | near << (64 - long)
                },
            )?;
        }
        if out_high(from.occupied_columns, long) != 0 {
            let page = self.pages.neighbour(from.page, 1, down)?;
            self.land(
                simd,
                page,
                targets,
                #[inline(always)]
                |first| {
                    let (far, near) = gather.at(simd, first);
                    far >> 1 >> (63 - short) | near >> (64 - long)
                },
            )?;
        }
        Ok(())
    }

    /// One move at a time. Each lands on up to 2 x 2 pages.
    #[inline(always)]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "the halves of a u128 are taken on purpose"
    )]
    fn long_leaps<S: Simd>(
        &mut self,
        simd: S,
        from: &PageSquares,
        leaper: Leaper,
    ) -> Result<(), Halt> {
        let corner = self.pages[from.page].corner;
        for step in leaper.moves(Octant::ANY) {
            let (columns, rows) = ((step.x & 63).cast_unsigned() as u32, step.y & 63);
            for (x, y) in [(0, 0), (64, 0), (0, 64), (64, 64)] {
                let targets = (u128::from(from.occupied_rows) << rows >> y) as u64;
                if targets == 0 || (u128::from(from.occupied_columns) << columns >> x) as u64 == 0 {
                    continue;
                }
                self.budget.spend(1)?;
                let page = self.pages.find_or_make(corner + step + Offset { x, y })?;
                self.land(
                    simd,
                    page,
                    targets,
                    #[inline(always)]
                    |first| {
                        let band = Band::from_slice(simd, from.band(first + y - rows));
                        if x == 0 { band << columns } else { band >> (64 - columns) }
                    },
                )?;
            }
        }
        Ok(())
    }

    /// Adds to the next frontier the open squares among `landings`, which gives the band from a
    /// row of `page`. Only bands with a row in `targets` are looked at.
    #[inline(always)]
    fn land<S: Simd>(
        &mut self,
        simd: S,
        page: Option<PageId>,
        mut targets: u64,
        landings: impl Fn(i64) -> Band<S>,
    ) -> Result<(), Halt> {
        let Some(page) = page else { return Ok(()) };
        let next = self.next.entry(self.pages, page)?;
        let [low, high] = &mut self.pages[page].planes.0;
        let (mut rows, mut columns) = (0, Band::splat(simd, 0));
        let all_rows = next.rows_mut();
        while targets != 0 {
            let first = targets.trailing_zeros() & 0x38;
            targets &= !(0xFF << first);
            let band = first as usize..first as usize + BAND;
            let (low, high, next) =
                (&mut low[band.clone()], &mut high[band.clone()], &mut all_rows[band]);
            let (old_low, old_high) = (Band::from_slice(simd, low), Band::from_slice(simd, high));
            let new = landings(first.into()) & old_low & old_high;
            (old_low ^ (new & self.clear[0])).store_slice(low);
            (old_high ^ (new & self.clear[1])).store_slice(high);
            (Band::from_slice(simd, next) | new).store_slice(next);
            rows |= (new.simd_eq(0).to_bitmask() ^ 0xFF) << first;
            columns |= new;
        }
        next.occupied_rows |= rows;
        next.occupied_columns |= columns.as_slice().iter().fold(0, |all, row| all | row);
        Ok(())
    }
}

/// The bits that `bits >> by` pushes out, where they land in the word before.
#[inline(always)]
fn out_low(bits: u64, by: u32) -> u64 {
    bits << 1 << (63 - by)
}

/// The bits that `bits << by` pushes out, where they land in the word after.
#[inline(always)]
fn out_high(bits: u64, by: u32) -> u64 {
    bits >> 1 >> (63 - by)
}

/// Reads the rows of `from` that reach a band of the page that is `down` pages below it.
struct Gather<'f> {
    from: &'f PageSquares,
    down: i64,
    short: u32,
    long: u32,
}

impl Gather<'_> {
    /// The rows a long leap from the band that starts at `first`, and those a short leap from it.
    #[inline(always)]
    fn at<S: Simd>(&self, simd: S, first: i64) -> (Band<S>, Band<S>) {
        let (first, short, long) =
            (first + 64 * self.down, i64::from(self.short), i64::from(self.long));
        let band = |row| self.from.band(row);
        (
            Band::from_slice(simd, band(first - long)) | Band::from_slice(simd, band(first + long)),
            Band::from_slice(simd, band(first - short))
                | Band::from_slice(simd, band(first + short)),
        )
    }
}
