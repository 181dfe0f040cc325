//! One step of BFS on eight rows of 64 squares at once.
//!
//! A move is a row offset and a shift. The code is compiled for each instruction set, and the
//! best that the processor has is chosen at run time.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::frontier::{BAND, FrontierBuilder, PaddedRows, PageSquares};
use super::landings::{Band, Leaps, Listed, ShortMoves, rows_with, shifted};
use super::listed::ListedMoves;
use crate::board::{Leaper, Octant, Offset};
use crate::solve::budget::{Budget, Halt};
use crate::solve::search::pages::{PageId, Pages};

#[derive(Debug)]
pub enum Moves<'a> {
    Leaper(Leaper),
    Listed(Box<ListedMoves<'a>>),
}

pub struct Expansion<'e, 'a> {
    pub pages: &'e mut Pages<'a>,
    pub next: &'e mut FrontierBuilder<'a>,
    pub budget: &'e Budget<'a>,
    /// For each bitmap, all ones if a square that is landed on has its bit cleared there.
    pub clear: [u64; 2],
}

impl Expansion<'_, '_> {
    /// Replaces `frontier` with the open squares one move from it.
    pub fn run(
        mut self,
        level: Level,
        moves: &mut Moves<'_>,
        frontier: &mut Vec<PageSquares>,
    ) -> Result<(), Halt> {
        match moves {
            Moves::Leaper(leaper) => dispatch!(level, simd => self.leap(simd, *leaper, frontier)),
            Moves::Listed(list) => dispatch!(level, simd => self.make_listed(simd, list, frontier)),
        }?;
        self.next.finish(frontier);
        Ok(())
    }

    #[inline(always)]
    fn leap<S: Simd>(
        &mut self,
        simd: S,
        leaper: Leaper,
        frontier: &mut Vec<PageSquares>,
    ) -> Result<(), Halt> {
        for from in frontier.drain(..) {
            self.charge(&from, leaper.move_count())?;
            match (leaper.short(), leaper.long()) {
                // The same code as the next arm, compiled with constant shifts.
                (1, 2) => self.short_moves(simd, &from, Leaps(1, 2))?,
                (short, long @ ..64) => {
                    self.short_moves(simd, &from, Leaps(short.into(), long.into()))?;
                }
                _ => {
                    for by in leaper.moves(Octant::ANY) {
                        self.long_move(simd, &from, None, by)?;
                    }
                }
            }
            self.next.recycle(from);
        }
        Ok(())
    }

    #[inline(always)]
    fn make_listed<S: Simd>(
        &mut self,
        simd: S,
        list: &mut ListedMoves<'_>,
        frontier: &mut Vec<PageSquares>,
    ) -> Result<(), Halt> {
        for from in frontier.drain(..) {
            self.charge(&from, list.moves.len())?;
            list.prepare(from.page, self.pages[from.page].corner)?;
            let via_masks = list.via_mask_bitmaps(from.page);
            if list.reach.x < 64 && list.reach.y <= 8 {
                self.short_moves(simd, &from, Listed(list, via_masks))?;
            } else {
                for listed in &list.moves {
                    self.long_move(
                        simd,
                        &from,
                        listed.via_mask.map(|via_mask| &via_masks[via_mask]),
                        listed.by,
                    )?;
                }
            }
            self.next.recycle(from);
        }
        Ok(())
    }

    #[inline(always)]
    fn charge(&self, from: &PageSquares, moves: usize) -> Result<(), Halt> {
        let bands = from.occupied_rows.count_ones() as usize / BAND;
        self.budget.spend((2 + bands) * moves.div_ceil(8))
    }

    /// All moves together, if each ends on the same page or on one beside it.
    #[inline(always)]
    fn short_moves<S: Simd>(
        &mut self,
        simd: S,
        from: &PageSquares,
        moves: impl ShortMoves,
    ) -> Result<(), Halt> {
        self.land_down(simd, from, moves, 0, from.occupied_rows)?;
        let first_columns = u64::MAX >> (64 - moves.longest());
        if from.occupied_columns & first_columns != 0 {
            self.land_down(simd, from, moves, -1, rows_with(simd, from, first_columns))?;
        }
        let last_columns = first_columns.reverse_bits();
        if from.occupied_columns & last_columns != 0 {
            self.land_down(simd, from, moves, 1, rows_with(simd, from, last_columns))?;
        }
        Ok(())
    }

    /// Lands from these `rows` on three pages, one above the other, that are `right` pages from that of `from`.
    #[inline(always)]
    fn land_down<S: Simd>(
        &mut self,
        simd: S,
        from: &PageSquares,
        moves: impl ShortMoves,
        right: i64,
        rows: u64,
    ) -> Result<(), Halt> {
        self.land_beside(simd, from, moves, [right, 0], rows)?;
        self.land_beside(simd, from, moves, [right, -1], rows)?;
        self.land_beside(simd, from, moves, [right, 1], rows)
    }

    #[inline(always)]
    fn land_beside<S: Simd>(
        &mut self,
        simd: S,
        from: &PageSquares,
        moves: impl ShortMoves,
        [right, down]: [i64; 2],
        rows: u64,
    ) -> Result<(), Halt> {
        let targets = moves.rows(rows, down);
        if targets == 0 {
            return Ok(());
        }
        let page = if [right, down] == [0, 0] {
            Some(from.page)
        } else {
            self.pages.neighbour(from.page, right, down)?
        };
        self.land(
            simd,
            page,
            targets,
            #[inline(always)]
            |first| moves.band(simd, from, first + 64 * down, right),
        )
    }

    /// One move of the squares of `from` that are in its `via_mask`. It lands on up to 2 x 2 pages.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "a shift is under 64")]
    fn long_move<S: Simd>(
        &mut self,
        simd: S,
        from: &PageSquares,
        via_mask: Option<&PaddedRows>,
        by: Offset,
    ) -> Result<(), Halt> {
        let corner = self.pages[from.page].corner;
        let columns = (by.x & 63).cast_unsigned() as u32;
        let rows = by.y & 63;
        for (x, y) in [(0, 0), (64, 0), (0, 64), (64, 64)] {
            let targets = shifted(from.occupied_rows, rows, y / 64);
            if targets == 0 || shifted(from.occupied_columns, columns.into(), x / 64) == 0 {
                continue;
            }
            self.budget.spend(1)?;
            let page = self.pages.find_or_make(corner + by + Offset { x, y })?;
            self.land(
                simd,
                page,
                targets,
                #[inline(always)]
                |first| {
                    let mut band = Band::from_slice(simd, from.padded().band(first + y - rows));
                    if let Some(via_mask) = via_mask {
                        band &= Band::from_slice(simd, via_mask.band(first + y - rows));
                    }
                    if x == 0 { band << columns } else { band >> (64 - columns) }
                },
            )?;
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
        let [low, high] = &mut self.pages[page].bitmaps.0;
        let mut rows = 0;
        let mut columns = Band::splat(simd, 0);
        let all_rows = next.rows_mut();
        while targets != 0 {
            let first = targets.trailing_zeros() & 0x38;
            targets &= !(0xFF << first);
            let band = first as usize..first as usize + BAND;
            let low = &mut low[band.clone()];
            let high = &mut high[band.clone()];
            let next = &mut all_rows[band];
            let old_low = Band::from_slice(simd, low);
            let old_high = Band::from_slice(simd, high);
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
