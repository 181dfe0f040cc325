//! The memory of a search: pages of 64 x 64 squares, made when the search first touches them.

mod spot;
mod targets;

use super::directory::{AreaId, Directory};
use crate::board::{Offset, Square};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::Position;
pub use spot::Spot;
pub use targets::Targets;

/// One `u64` holds a row.
pub const PAGE_SIDE: i64 = 64;
const STEPS_PER_PAGE: usize = 8;

/// A bit for each square of a page.
pub type Bitmap = [u64; 64];

type PageDirectory = Directory<PAGE_SIDE>;

/// The first square of the page that holds `square`.
pub fn corner_of(square: Square) -> Square {
    PageDirectory::corner_of(square)
}

/// The square's row in its page, and its bit in that row.
#[expect(clippy::cast_possible_truncation, reason = "the value is under 64")]
pub fn row_and_bit(square: Square) -> (usize, u64) {
    ((square.y & 63).cast_unsigned() as usize, 1 << (square.x & 63))
}

pub type PageId = AreaId;

/// Exactly 1 KiB, a size that allocators do not round up.
#[derive(Debug)]
#[repr(align(32))]
pub struct Block(pub [[u64; 64]; 2]);

#[derive(Debug)]
pub struct Page {
    pub corner: Square,
    /// Two bitmaps of one `u64` a row. At first, the first has the bits of the free squares.
    pub bitmaps: Box<Block>,
    /// The page's index in the frontier that is being built. It is stale unless that entry names this page.
    pub slot: usize,
    /// Those of the 3 x 3 pages centred on this one that have been looked up.
    neighbours: [Option<PageId>; 9],
}

/// The first bitmap, a square at a time.
impl Page {
    pub fn is_open(&self, spot: Spot) -> bool {
        let (row, bit) = spot.row_and_bit();
        self.bitmaps.0[0][row] & bit != 0
    }

    pub fn open(&mut self, spot: Spot) {
        let (row, bit) = spot.row_and_bit();
        self.bitmaps.0[0][row] |= bit;
    }

    /// Tells whether the square was open.
    pub fn close(&mut self, spot: Spot) -> bool {
        let was_open = self.is_open(spot);
        let (row, bit) = spot.row_and_bit();
        self.bitmaps.0[0][row] &= !bit;
        was_open
    }
}

/// How a search uses its pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Whole rows of both bitmaps, which both start as the free squares.
    ByRow,
    /// One [`Spot`] at a time, which limits the number of pages. The second bitmap starts as zeros.
    BySpot,
    /// Whole rows of the first bitmap, which has the squares that can be passed.
    ForVia,
}

#[derive(Debug)]
pub struct Pages<'a> {
    position: Position<'a>,
    access: Access,
    budget: &'a Budget<'a>,
    all: Vec<Page>,
    ids: PageDirectory,
    claim: Claim<'a>,
}

impl<'a> Pages<'a> {
    /// What each page is charged, at least.
    pub const BYTES: usize = size_of::<Block>() + PageDirectory::ENTRY_BYTES;

    pub fn new(position: Position<'a>, access: Access, budget: &'a Budget<'a>) -> Self {
        Self {
            position,
            access,
            budget,
            all: Vec::new(),
            ids: PageDirectory::default(),
            claim: budget.claim(),
        }
    }

    /// The page that holds `square`, if it has been made.
    pub fn find(&self, square: Square) -> Option<PageId> {
        self.ids.find(square)
    }

    /// The page that holds `square`, unless all of that page is off the board.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs more than the usual case")]
    pub fn find_or_make(&mut self, square: Square) -> Result<Option<PageId>, Halt> {
        match self.find(square) {
            None => self.make(corner_of(square)),
            found => Ok(found),
        }
    }

    /// As [`Self::find_or_make`], for the page that is `right` and `down` pages from `id`: -1 to 1 each.
    pub fn neighbour(&mut self, id: PageId, right: i64, down: i64) -> Result<Option<PageId>, Halt> {
        let number = usize::try_from(4 + 3 * down + right).unwrap_or(0);
        match self[id].neighbours[number] {
            None => self.link(id, number, Offset { x: right, y: down }),
            linked => Ok(linked),
        }
    }

    /// The spot at `offset` from `from`. It is quick if that is on the same page, or on one beside it.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs more than the usual case")]
    pub fn near(&mut self, from: Spot, offset: Offset) -> Result<Option<Spot>, Halt> {
        let Offset { x, y } = from.in_page() + offset;
        let page = match [x, y].map(|length| length >> PAGE_SIDE.ilog2()) {
            [right @ -1..=1, down @ -1..=1] => self.neighbour(from.page(), right, down)?,
            _ => self.find_or_make(self.square(from) + offset)?,
        };
        Ok(page.map(|page| Spot::new(page, Square { x, y })))
    }

    pub fn square(&self, spot: Spot) -> Square {
        self[spot.page()].corner + spot.in_page()
    }

    #[cold]
    fn link(&mut self, id: PageId, number: usize, pages: Offset) -> Result<Option<PageId>, Halt> {
        let corner = self[id].corner + pages * PAGE_SIDE;
        if !self.position.graph.board.extent().contains(corner) {
            return Ok(None);
        }
        let found = self.find_or_make(corner)?;
        self[id].neighbours[number] = found;
        Ok(found)
    }

    #[cold]
    fn make(&mut self, corner: Square) -> Result<Option<PageId>, Halt> {
        let board = self.position.graph.board;
        if !board.extent().contains(corner) {
            return Ok(None);
        }
        if self.access == Access::BySpot && self.all.len() >= Spot::MOST_PAGES {
            return Err(Halt::OutOfMemory);
        }
        self.budget.spend(STEPS_PER_PAGE)?;
        self.claim.add(Self::BYTES)?;
        self.claim.reserve(&mut self.all, 1)?;
        let mut bitmaps = Box::new(Block([board.free_rows(corner), [0; 64]]));
        let [free, copy] = &mut bitmaps.0;
        if let Some(source) = self.position.vacated()
            && corner_of(source) == corner
        {
            let (row, bit) = row_and_bit(source);
            free[row] |= bit;
        }
        match self.access {
            Access::ByRow => *copy = *free,
            Access::BySpot => {}
            Access::ForVia => {
                for (row, bit) in board.unsafe_empty_squares().map(row_and_bit) {
                    free[row] |= bit;
                }
            }
        }
        self.all.push(Page { corner, bitmaps, slot: 0, neighbours: [None; 9] });
        self.ids.add(corner).map(Some)
    }
}

impl std::ops::Index<PageId> for Pages<'_> {
    type Output = Page;

    fn index(&self, id: PageId) -> &Page {
        &self.all[id.index()]
    }
}

impl std::ops::IndexMut<PageId> for Pages<'_> {
    fn index_mut(&mut self, id: PageId) -> &mut Page {
        &mut self.all[id.index()]
    }
}
