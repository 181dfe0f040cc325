//! The memory of a search: pages of 8 x 8 tiles, made when the search first touches them.
//!
//! A page is to tiles what a tile is to squares, so one `u64` can mark any set of its tiles.

use std::cell::Cell;

use foldhash::HashMap;

use crate::board::Tile;
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::input::Position;

/// A page's entry in a hash table that may be half empty and about to double, and in two lists.
const INDEX_BYTES: usize = 96;
const STEPS_PER_PAGE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PageId(u32);

/// Each array has a set of squares for each tile, row by row.
#[derive(Debug)]
pub struct Page {
    corner: Tile,
    /// Those of the 3 x 3 pages centred on this one that have been looked up.
    neighbours: [Option<PageId>; 9],
    /// Free, and not yet reached.
    pub open: [u64; 64],
    /// Reached, by bit 1 of the distance.
    pub reached: [[u64; 64]; 2],
    /// Waiting to be collected as the next frontier.
    pub pending: [u64; 64],
    pub pending_tiles: u64,
}

impl Page {
    /// Where `tile` is in the arrays of its page.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the value is under 64")]
    pub fn index(tile: Tile) -> usize {
        (8 * (tile.y & 7) + (tile.x & 7)).cast_unsigned() as usize
    }

    #[inline]
    #[expect(clippy::cast_possible_wrap, reason = "the value is under 64")]
    pub fn tile(&self, index: usize) -> Tile {
        Tile { x: self.corner.x + (index % 8) as i64, y: self.corner.y + (index / 8) as i64 }
    }
}

#[derive(Debug)]
pub struct Pages<'a> {
    position: Position<'a>,
    budget: &'a Budget<'a>,
    #[expect(clippy::vec_box, reason = "growing must not copy the pages, or hold them twice")]
    all: Vec<Box<Page>>,
    /// By first tile. Callers choose the squares, so the hasher is seeded at random.
    ids: HashMap<Tile, PageId>,
    /// Most moves stay on the page of the move before.
    recent: Cell<Option<(Tile, PageId)>>,
    claim: Claim<'a>,
}

#[inline]
fn corner_of(tile: Tile) -> Tile {
    Tile { x: tile.x & !7, y: tile.y & !7 }
}

impl<'a> Pages<'a> {
    pub fn new(position: Position<'a>, budget: &'a Budget<'a>) -> Self {
        Self {
            position,
            budget,
            all: Vec::new(),
            ids: HashMap::default(),
            recent: None.into(),
            claim: budget.claim(),
        }
    }

    /// The page that holds `tile`, if it has been made.
    #[inline]
    pub fn find(&self, tile: Tile) -> Option<PageId> {
        match self.recent.get() {
            Some((corner, id)) if corner == corner_of(tile) => Some(id),
            _ => self.look_up(corner_of(tile)),
        }
    }

    /// The page that holds `tile`, unless all of that page is off the board.
    #[inline]
    pub fn find_or_make(&mut self, tile: Tile) -> Result<Option<PageId>, Halt> {
        match self.find(tile) {
            None => self.make(corner_of(tile)),
            found => Ok(found),
        }
    }

    /// As [`Self::find_or_make`], for one of the 3 x 3 pages centred on `id`, numbered row by row.
    #[inline]
    pub fn neighbour(&mut self, id: PageId, number: usize) -> Result<Option<PageId>, Halt> {
        match self[id].neighbours[number] {
            None => self.link(id, number),
            linked => Ok(linked),
        }
    }

    #[cold]
    fn link(&mut self, id: PageId, number: usize) -> Result<Option<PageId>, Halt> {
        const SHIFTS: [i64; 3] = [-8, 0, 8];
        let Tile { x, y } = self[id].corner;
        let found =
            self.find_or_make(Tile { x: x + SHIFTS[number % 3], y: y + SHIFTS[number / 3] })?;
        self[id].neighbours[number] = found;
        Ok(found)
    }

    #[inline(never)]
    fn look_up(&self, corner: Tile) -> Option<PageId> {
        let id = *self.ids.get(&corner)?;
        self.recent.set(Some((corner, id)));
        Some(id)
    }

    #[cold]
    fn make(&mut self, corner: Tile) -> Result<Option<PageId>, Halt> {
        let Position { board, source, .. } = self.position;
        if !board.extent().contains(corner.corner()) {
            return Ok(None);
        }
        let id = PageId(self.all.len().try_into().map_err(|_| Halt::OutOfMemory)?);
        self.budget.spend(STEPS_PER_PAGE)?;
        self.claim.resize((self.all.len() + 1) * (size_of::<Page>() + INDEX_BYTES))?;
        self.all.push(Box::new(Page {
            corner,
            neighbours: [None; 9],
            open: [0; 64],
            reached: [[0; 64]; 2],
            pending: [0; 64],
            pending_tiles: 0,
        }));
        self.ids.insert(corner, id);

        let open = &mut self[id].open;
        for (row, y) in open.chunks_mut(8).zip(corner.y..) {
            board.copy_free_squares(Tile { y, ..corner }, row);
        }
        // The source counts as free even if it is blocked, since the piece is leaving it.
        if corner_of(Tile::of(source)) == corner {
            open[Page::index(Tile::of(source))] |= Tile::bit(source);
        }
        Ok(Some(id))
    }
}

impl std::ops::Index<PageId> for Pages<'_> {
    type Output = Page;

    #[inline]
    fn index(&self, id: PageId) -> &Page {
        &self.all[id.0 as usize]
    }
}

impl std::ops::IndexMut<PageId> for Pages<'_> {
    #[inline]
    fn index_mut(&mut self, id: PageId) -> &mut Page {
        &mut self.all[id.0 as usize]
    }
}
