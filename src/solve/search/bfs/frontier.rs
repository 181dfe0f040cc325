//! A set of squares held page by page, such as one layer of a BFS.

use crate::board::{Offset, Square, set_bits};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::search::pages::{PageId, Pages};

/// The rows that are expanded at once.
pub const BAND: usize = 8;
/// How many emptied buffers are kept for the next layer.
const MOST_SPARES: usize = 32;
/// A buffer, and its entries in lists that may be half empty.
const BUFFER_BYTES: usize = size_of::<PaddedRows>() + 4 * size_of::<PageSquares>();

/// A page's rows, with a band of zeros before and after, so that a band can be read from any row.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct PaddedRows([u64; 64 + 2 * BAND]);

impl PaddedRows {
    pub const EMPTY: Self = Self([0; _]);

    pub fn page_mut(&mut self) -> &mut [u64] {
        &mut self.0[BAND..BAND + 64]
    }

    /// The band that starts at any row, even one outside the page.
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_possible_wrap,
        reason = "the values are under 80"
    )]
    pub fn band(&self, first_row: i64) -> &[u64] {
        let first = (first_row + BAND as i64).clamp(0, 64 + BAND as i64).cast_unsigned() as usize;
        &self.0[first..first + BAND]
    }
}

/// Some squares of one page.
#[derive(Debug)]
pub struct PageSquares {
    pub page: PageId,
    /// A bit for each row that has a square.
    pub occupied_rows: u64,
    /// A bit for each column that has a square.
    pub occupied_columns: u64,
    rows: Box<PaddedRows>,
}

impl PageSquares {
    pub fn rows(&self) -> &[u64] {
        &self.rows.0[BAND..BAND + 64]
    }

    /// The caller keeps the `occupied` fields up to date.
    pub fn rows_mut(&mut self) -> &mut [u64] {
        self.rows.page_mut()
    }

    pub fn padded(&self) -> &PaddedRows {
        &self.rows
    }

    pub fn insert(&mut self, row: usize, squares: u64) {
        self.rows_mut()[row] |= squares;
        self.occupied_rows |= u64::from(squares != 0) << row;
        self.occupied_columns |= squares;
    }

    pub fn count(&self) -> usize {
        self.rows()[self.row_range()].iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The first and the last row with a square, and those between.
    pub fn row_range(&self) -> std::ops::Range<usize> {
        self.occupied_rows.trailing_zeros() as usize
            ..64 - self.occupied_rows.leading_zeros() as usize
    }

    /// The squares that are also in `mask(row)`. `corner` is the page's first square.
    pub fn squares(
        &self,
        corner: Square,
        mask: impl Fn(usize) -> u64,
    ) -> impl Iterator<Item = Square> {
        set_bits(self.occupied_rows)
            .map(usize::from)
            .flat_map(move |row| self.row_squares(corner, row, mask(row)))
    }

    /// The same, for one row.
    #[expect(clippy::cast_possible_wrap, reason = "the row is under 64")]
    pub fn row_squares(
        &self,
        corner: Square,
        row: usize,
        mask: u64,
    ) -> impl Iterator<Item = Square> + use<> {
        set_bits(self.rows()[row] & mask)
            .map(move |x| corner + Offset { x: x.into(), y: row as i64 })
    }
}

/// Collects squares page by page, and reuses the buffers of sets that are done with.
#[derive(Debug)]
pub struct FrontierBuilder<'a> {
    entries: Vec<PageSquares>,
    #[expect(clippy::vec_box, reason = "buffers move between lists without being copied")]
    spares: Vec<Box<PaddedRows>>,
    claim: Claim<'a>,
}

impl<'a> FrontierBuilder<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { entries: Vec::new(), spares: Vec::new(), claim: budget.claim() }
    }

    /// Goes on with a set that was finished, and leaves `frontier` empty.
    pub fn resume(&mut self, pages: &mut Pages<'_>, frontier: &mut Vec<PageSquares>) {
        std::mem::swap(&mut self.entries, frontier);
        for (slot, entry) in self.entries.iter().enumerate() {
            pages[entry.page].slot = slot;
        }
    }

    /// The entry for a page, which is added empty if there is none.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call is slow beside the work on a sparse layer")]
    pub fn entry(&mut self, pages: &mut Pages<'_>, page: PageId) -> Result<&mut PageSquares, Halt> {
        let slot = &mut pages[page].slot;
        if self.entries.get(*slot).is_none_or(|entry| entry.page != page) {
            let rows = match self.spares.pop() {
                Some(rows) => rows,
                None => self.allocate()?,
            };
            *slot = self.entries.len();
            self.entries.push(PageSquares { page, occupied_rows: 0, occupied_columns: 0, rows });
        }
        Ok(&mut self.entries[*slot])
    }

    #[cold]
    fn allocate(&mut self) -> Result<Box<PaddedRows>, Halt> {
        self.claim.add(BUFFER_BYTES)?;
        Ok(Box::new(PaddedRows::EMPTY))
    }

    pub fn recycle(&mut self, mut entry: PageSquares) {
        entry.rows_mut().fill(0);
        self.keep(entry.rows);
    }

    fn keep(&mut self, zeroed: Box<PaddedRows>) {
        if self.spares.len() < MOST_SPARES {
            self.spares.push(zeroed);
        } else {
            self.claim.release(BUFFER_BYTES);
        }
    }

    /// Swaps the entries that have squares into an empty `frontier`, and so starts a new set.
    pub fn finish(&mut self, frontier: &mut Vec<PageSquares>) {
        std::mem::swap(&mut self.entries, frontier);
        for index in (0..frontier.len()).rev() {
            if frontier[index].occupied_rows == 0 {
                self.keep(frontier.swap_remove(index).rows);
            }
        }
    }
}
