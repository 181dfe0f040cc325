//! Whole distances in bit planes. Each page counts from its first layer, and gets planes as its numbers need them.
//!
//! The numbers are in Gray code, so that from one layer to the next only one plane changes.

use crate::board::{Square, set_bits};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::search::pages::{Bitmap, PageId, row_and_bit};

#[derive(Clone, Debug, Default)]
struct PageDistances {
    first: Option<u64>,
    /// The code of the latest layer. All squares that are still open have it too.
    code: u64,
    /// Plane `n` has bit `n` of the code of each square's distance less `first`.
    #[expect(clippy::vec_box, reason = "a new plane leaves the others where they are")]
    planes: Vec<Box<Bitmap>>,
}

#[derive(Debug)]
pub struct Distances<'a> {
    /// By a page's index.
    pages: Vec<PageDistances>,
    claim: Claim<'a>,
}

impl<'a> Distances<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { pages: Vec::new(), claim: budget.claim() }
    }

    /// Gives `distance` to the squares in these `rows` of a page, which include all that are still open.
    /// It is no less than any that the page has.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is compiled for its caller's instruction set")]
    pub fn set(
        &mut self,
        page: PageId,
        rows: &(impl Iterator<Item = u64> + Clone),
        distance: u64,
    ) -> Result<(), Halt> {
        let index = page.index();
        self.claim.lengthen(&mut self.pages, index + 1, PageDistances::default)?;
        let PageDistances { first, code, planes } = &mut self.pages[index];
        let number = distance - *first.get_or_insert(distance);
        while number >> planes.len() > 0 {
            self.claim.add(size_of::<Bitmap>() + 2 * size_of::<Box<Bitmap>>())?;
            planes.push(Box::new([0; 64]));
        }
        let new_code = number ^ number >> 1;
        for bit in set_bits(std::mem::replace(code, new_code) ^ new_code) {
            for (row, squares) in planes[usize::from(bit)].iter_mut().zip(rows.clone()) {
                *row ^= squares;
            }
        }
        Ok(())
    }

    /// The same, for just the `open` squares. Inlined, it slows a leaper's guided search.
    #[inline(never)]
    pub fn set_open(&mut self, page: PageId, open: &Bitmap, distance: u64) -> Result<(), Halt> {
        self.set(page, &open.iter().copied(), distance)
    }

    /// Of a square that has been given one.
    pub fn get(&self, page: PageId, square: Square) -> u64 {
        let PageDistances { first, planes, .. } = &self.pages[page.index()];
        let (row, bit) = row_and_bit(square);
        // Each bit of a number is that of its code, flipped if the next higher bit is set.
        let add_bit =
            |high: u64, plane: &Bitmap| high << 1 | (high & 1 ^ u64::from(plane[row] & bit != 0));
        let number = planes.iter().rev().fold(0, |high, plane| add_bit(high, plane));
        first.unwrap_or_default() + number
    }
}
