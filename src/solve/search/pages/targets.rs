//! The squares that a search is looking for, arranged to be matched against a frontier.

use std::ops::Range;

use foldhash::HashMap;

use super::{corner_of, row_and_bit};
use crate::board::{Offset, Rectangle, Square, set_bits, table_entry_bytes};
use crate::solve::budget::{Budget, Claim, Halt};

/// Each square comes with a value of the caller's, and may come with several.
#[derive(Debug)]
pub struct Targets<'a, T> {
    /// In the order of [`key`].
    all: Vec<(Square, T)>,
    /// The rows that have targets, page by page, and their bits.
    rows: Vec<(usize, u64)>,
    /// By a page's corner, its part of `rows`.
    pages: HashMap<Square, Range<usize>>,
    _claim: Claim<'a>,
}

/// Page by page, and within a page row by row.
fn key(square: Square) -> [i64; 4] {
    [corner_of(square).y, corner_of(square).x, square.y, square.x]
}

impl<'a, T: Copy> Targets<'a, T> {
    pub fn new(
        targets: impl Iterator<Item = (Square, T)> + Clone,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let mut claim = budget.claim();
        let mut all = Vec::new();
        let mut rows = Vec::new();
        let count = targets.clone().count();
        budget.spend(2 * count)?;
        claim.reserve(&mut all, count)?;
        claim.reserve(&mut rows, count)?;
        all.extend(targets);
        all.sort_unstable_by_key(|&(square, _)| key(square));
        let mut pages = HashMap::default();
        for on_page in all.chunk_by(|a, b| corner_of(a.0) == corner_of(b.0)) {
            claim.add(table_entry_bytes::<Square, Range<usize>>())?;
            let first = rows.len();
            rows.extend(on_page.chunk_by(|a, b| a.0.y == b.0.y).map(|on_row| {
                (
                    row_and_bit(on_row[0].0).0,
                    on_row.iter().fold(0, |bits, &(square, _)| bits | row_and_bit(square).1),
                )
            }));
            pages.insert(corner_of(on_page[0].0), first..rows.len());
        }
        Ok(Self { all, rows, pages, _claim: claim })
    }

    pub fn at(&self, square: Square) -> impl Iterator<Item = T> {
        let first = self.all.partition_point(|&(it, _)| key(it) < key(square));
        self.all[first..].iter().take_while(move |(it, _)| *it == square).map(|&(_, value)| value)
    }

    pub fn rows(&self, corner: Square) -> &[(usize, u64)] {
        self.pages.get(&corner).map_or(&[], |range| &self.rows[range.clone()])
    }

    /// The squares in `area`, which lies on one page.
    pub fn within(&self, area: Rectangle) -> impl Iterator<Item = Square> {
        let corner = corner_of(area.centre());
        let (rows, columns) = area.clip::<64>(corner);
        let in_rows = self.rows(corner).iter().filter(move |(row, _)| rows.contains(row));
        in_rows.flat_map(move |&(row, bits)| {
            let y = i64::try_from(row).expect("a page has 64 rows");
            set_bits(bits & columns).map(move |x| corner + Offset { x: x.into(), y })
        })
    }

    pub fn contains(&self, square: Square) -> bool {
        let (row, bit) = row_and_bit(square);
        let rows = self.rows(corner_of(square));
        rows.binary_search_by_key(&row, |&(row, _)| row).is_ok_and(|index| rows[index].1 & bit != 0)
    }
}
