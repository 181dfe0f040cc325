//! Where the squares of one page land, for moves that end on that page or on one beside it.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::frontier::{BAND, PaddedRows, PageSquares};
use super::listed::{ListedMoves, Shift, Shifts};

pub type Band<S> = u64x8<S>;

/// `right` and `down` say which page is landed on, from -1 to 1 each.
pub trait ShortMoves: Copy {
    /// A bit for each row that a move from these rows lands on.
    fn rows(self, rows: u64, down: i64) -> u64;

    /// The most columns that a move goes.
    fn longest(self) -> u32;

    /// The squares landed on in the band that starts `first` rows below the top of `from`.
    fn band<S: Simd>(self, simd: S, from: &PageSquares, first: i64, right: i64) -> Band<S>;
}

/// The bits of `bits` moved up by `by`, as they fall in the word before it, in its own, or in the word after.
#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "the word is cut out on purpose")]
pub fn shifted(bits: u64, by: i64, word: i64) -> u64 {
    match by - 64 * word {
        up @ 0.. => bits.unbounded_shl(up.cast_unsigned() as u32),
        down => bits.unbounded_shr(down.unsigned_abs() as u32),
    }
}

/// A leaper's short and long length. Its mirror images share their loads and shifts.
#[derive(Clone, Copy)]
pub struct Leaps(pub u32, pub u32);

impl ShortMoves for Leaps {
    #[inline(always)]
    fn rows(self, rows: u64, down: i64) -> u64 {
        let Self(short, long) = self;
        match down {
            0 => rows << short | rows >> short | rows << long | rows >> long,
            ..0 => rows << 1 << (63 - short) | rows << (64 - long),
            1.. => rows >> 1 >> (63 - short) | rows >> (64 - long),
        }
    }

    #[inline(always)]
    fn longest(self) -> u32 {
        self.1
    }

    #[inline(always)]
    fn band<S: Simd>(self, simd: S, from: &PageSquares, first: i64, right: i64) -> Band<S> {
        let Self(short, long) = self;
        let [near, far] = [i64::from(short), i64::from(long)];
        let far = Band::from_slice(simd, from.padded().band(first - far))
            | Band::from_slice(simd, from.padded().band(first + far));
        let near = Band::from_slice(simd, from.padded().band(first - near))
            | Band::from_slice(simd, from.padded().band(first + near));
        match right {
            0 => far << short | far >> short | near << long | near >> long,
            ..0 => far << 1 << (63 - short) | near << (64 - long),
            1.. => far >> 1 >> (63 - short) | near >> (64 - long),
        }
    }
}

/// Moves of at most a band's rows and under 64 columns, and the bitmaps of their via masks on the page.
#[derive(Clone, Copy)]
pub struct Listed<'m>(pub &'m ListedMoves<'m>, pub &'m [PaddedRows]);

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the moves are short")]
impl ShortMoves for Listed<'_> {
    /// Any row between these lies in the same band as one of them.
    #[inline(always)]
    fn rows(self, rows: u64, down: i64) -> u64 {
        let reach = self.0.reach.y;
        shifted(rows, -reach, down) | shifted(rows, 0, down) | shifted(rows, reach, down)
    }

    #[inline(always)]
    fn longest(self) -> u32 {
        self.0.reach.x.max(1) as u32
    }

    #[inline(always)]
    fn band<S: Simd>(self, simd: S, from: &PageSquares, first: i64, right: i64) -> Band<S> {
        let Self(list, via_masks) = self;
        let Shifts { up, down } = &list.shifts[(right + 1) as usize];
        let movers = |shift: &Shift| {
            let mut band = Band::from_slice(simd, from.padded().band(first - shift.rows));
            if let Some(via_mask) = shift.via_mask {
                band &= Band::from_slice(simd, via_masks[via_mask].band(first - shift.rows));
            }
            band
        };
        let mut all = Band::splat(simd, 0);
        for shift in up {
            all |= movers(shift) << shift.columns;
        }
        for shift in down {
            all |= movers(shift) >> shift.columns;
        }
        all
    }
}

/// A bit for each row of `from` that has a square in one of these columns.
#[inline(always)]
pub fn rows_with<S: Simd>(simd: S, from: &PageSquares, columns: u64) -> u64 {
    let mut rows = 0;
    for (band, first) in from.rows().chunks_exact(BAND).zip((0..).step_by(BAND)) {
        rows |= ((Band::from_slice(simd, band) & columns).simd_eq(0).to_bitmask() ^ 0xFF) << first;
    }
    rows
}
