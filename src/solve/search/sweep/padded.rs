//! A copy of a sector's weights with a margin, so that any move is one unaligned load.
//!
//! ```text
//!  0 | 1    1 | 2     The numbers say which neighbour each part of the margin belongs to, by its
//! ---+--------+---    place in `AROUND`. Each stands for 8 x 8 squares, or four row pairs.
//!  3 |  the   | 5
//!  3 | sector | 5
//! ---+--------+---
//!  6 | 7    7 | 8
//! ```
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::Simd;

use super::row::{Matrix, Row, Word};
use super::sectors::{AROUND, MIDDLE};
use super::{MARGIN, PADDED_SIDE, SIDE};
use crate::board::{Offset, set_bits};

/// How the 16 squares of a [`Row`] lie in a padded sector.
#[derive(Clone, Copy, Debug)]
enum RowShape {
    SectorRow,
    /// The margin is too narrow for a whole row, so it is read as 8 squares of two rows.
    RowPair,
}

/// The squares of a padded sector that make up a [`Row`].
#[derive(Clone, Copy, Debug)]
pub struct PaddedRow {
    first: usize,
    shape: RowShape,
}

impl PaddedRow {
    #[inline(always)]
    pub fn of_sector_row(row: usize) -> Self {
        Self { first: (MARGIN + row) * PADDED_SIDE + MARGIN, shape: RowShape::SectorRow }
    }

    #[inline(always)]
    pub fn of_pair(RowPair { row, column }: RowPair) -> Self {
        Self { first: row * PADDED_SIDE + column, shape: RowShape::RowPair }
    }

    #[inline(always)]
    fn moved(self, offset: isize) -> Self {
        Self { first: self.first.wrapping_add_signed(offset), ..self }
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.first % (PADDED_SIDE * PADDED_SIDE)
    }
}

/// Row by row. Two spare rows let any place be read without a bounds check.
#[derive(Debug)]
#[repr(align(64))]
pub struct PaddedSector<W>([W; PADDED_SIDE * (PADDED_SIDE + 2)]);

impl<W: Word> PaddedSector<W> {
    pub fn infinite() -> Self {
        Self([W::INFINITE; _])
    }

    /// Takes the 3 x 3 sectors centred on one, and copies its rows and `reach` more above and below.
    #[inline(always)]
    pub fn fill(&mut self, around: [&Matrix<W>; 9], reach: usize) {
        let into = self.0.as_chunks_mut::<PADDED_SIDE>().0;
        let mut copy = |band: usize, row: usize| {
            let into = &mut into[band * SIDE + row + MARGIN - SIDE];
            into[..MARGIN].copy_from_slice(&around[3 * band].0[row][SIDE - MARGIN..]);
            into[MARGIN..MARGIN + SIDE].copy_from_slice(&around[3 * band + 1].0[row]);
            into[MARGIN + SIDE..].copy_from_slice(&around[3 * band + 2].0[row][..MARGIN]);
        };
        for row in 0..reach.min(MARGIN) {
            copy(0, SIDE - 1 - row);
            copy(2, row);
        }
        for row in 0..SIDE {
            copy(1, row);
        }
    }

    /// Copies the middle, without the margin.
    #[inline(always)]
    pub fn copy_to(&self, sector: &mut Matrix<W>) {
        for (into, from) in sector.0.iter_mut().zip(&self.0.as_chunks::<PADDED_SIDE>().0[MARGIN..])
        {
            into.copy_from_slice(&from[MARGIN..MARGIN + SIDE]);
        }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, place: PaddedRow) -> Row<S, W> {
        let words = &self.0[place.index()..];
        match place.shape {
            RowShape::SectorRow => Row::load(simd, words),
            RowShape::RowPair => Row::load_halves(simd, words, &words[PADDED_SIDE..]),
        }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, sector_row: usize, weights: Row<S, W>) {
        weights.store(&mut self.0[PaddedRow::of_sector_row(sector_row).index()..]);
    }

    /// For each square at `place`, the least weight at these offsets from it.
    #[inline(always)]
    pub fn least_input<S: Simd>(&self, simd: S, place: PaddedRow, inputs: &[isize]) -> Row<S, W> {
        let mut least = Row::splat(simd, W::INFINITE);
        for &input in inputs {
            least = least.min(self.load(simd, place.moved(input)));
        }
        least
    }
}

/// Eight squares in each of two rows of a padded sector, from this row and column on.
#[derive(Clone, Copy, Debug)]
pub struct RowPair {
    pub row: usize,
    pub column: usize,
}

impl RowPair {
    /// From the first square of the middle sector to its own.
    pub fn offset_from_sector(self) -> Offset {
        let from_sector = |at: usize| at.cast_signed() as i64 - MARGIN.cast_signed() as i64;
        Offset { x: from_sector(self.column), y: from_sector(self.row) }
    }

    /// Takes a bit for each square of the padded sector, and gives one for each square of the row pair.
    pub fn squares_in(self, padded: &[u32; PADDED_SIDE]) -> u64 {
        let part = |row: usize| u64::from(padded[row] >> self.column & 0xFF);
        part(self.row) | part(self.row + 1) << 8
    }

    /// Takes a bit for each square of the row pair, and gives one for each of their rows in their own sector.
    pub fn sector_rows_of(self, squares: u64) -> u16 {
        let has_first = squares & 0xFF != 0;
        let has_second = squares >> 8 != 0;
        let first_row = (self.row + SIDE - MARGIN) % SIDE;
        (u16::from(has_first) | u16::from(has_second) << 1) << first_row
    }
}

/// The part of a padded sector's margin that belongs to one of the sectors around it.
#[derive(Debug)]
pub struct Neighbour {
    /// Its place in [`AROUND`].
    pub number: usize,
    /// A bit for each row and column of the padded sector in which one of its row pairs starts.
    first_rows: u64,
    first_columns: u64,
    /// Where it can take labels from in the middle sector, as offsets in the padded sector.
    pub inputs: Vec<isize>,
}

impl Neighbour {
    /// `None` if it can take no label from the middle sector.
    pub fn new(number: usize, inputs: &[Offset]) -> Option<Self> {
        const FIRST_ROWS: [u64; 3] = [0x0000_0055, 0x0055_5500, 0x5500_0000];
        const FIRST_COLUMNS: [u64; 3] = [0x0000_0001, 0x0001_0100, 0x0100_0000];
        let sectors = AROUND[number];
        let points_back = |sectors: i64, input: i64| sectors == 0 || sectors == -input.signum();
        let inputs: Vec<_> = (inputs.iter().copied())
            .filter(|input| points_back(sectors.x, input.x) && points_back(sectors.y, input.y))
            .map(in_padded)
            .collect();
        if number == MIDDLE || inputs.is_empty() {
            return None;
        }
        let first_rows = FIRST_ROWS[number / 3];
        let first_columns = FIRST_COLUMNS[number % 3];
        Some(Self { number, first_rows, first_columns, inputs })
    }

    /// Its row pairs that have one of these rows of the padded sector.
    pub fn pairs_in(&self, rows: u64) -> impl Iterator<Item = RowPair> {
        let first_rows = self.first_rows & (rows | rows >> 1);
        set_bits(first_rows).flat_map(|row| {
            let pair = move |column: u8| RowPair { row: row.into(), column: column.into() };
            set_bits(self.first_columns).map(pair)
        })
    }
}

pub fn columns_and_rows(Offset { x, y }: Offset) -> [isize; 2] {
    [x, y].map(|it| isize::try_from(it).expect("moves are short"))
}

pub fn in_padded(offset: Offset) -> isize {
    let [x, y] = columns_and_rows(offset);
    y * PADDED_SIDE.cast_signed() + x
}
