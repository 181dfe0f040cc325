//! A list of moves as BFS makes them: in the direction of the search, and only from squares whose `via` squares are free.
//!
//! Moves with the same `via` squares share a via mask. For each page, the mask has a bit for each square from which those are free.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use super::frontier::PaddedRows;
use crate::board::{Offset, Square};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::{Direction, Position};
use crate::solve::search::pages::{Access, Bitmap, PageId, Pages, corner_of, row_and_bit};

/// What it takes to shift one bitmap of free squares.
const STEPS_PER_VIA: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct ListedMove {
    pub by: Offset,
    /// The index of its via mask, if it has `via` squares.
    pub via_mask: Option<usize>,
}

/// A short move, or the part of it that lands on the page to the left or to the right.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub rows: i64,
    pub columns: u32,
    pub via_mask: Option<usize>,
}

/// The moves that land on one page, by the way that their bits go.
#[derive(Debug, Default)]
pub struct Shifts {
    pub up: Vec<Shift>,
    pub down: Vec<Shift>,
}

impl Shifts {
    /// For the page that is `right` pages from that of the squares that move.
    fn new(moves: &[ListedMove], right: i64) -> Self {
        let mut shifts = Self::default();
        for &ListedMove { by, via_mask } in moves {
            let bits = by.x - 64 * right;
            if let Ok(columns @ ..64) = u32::try_from(bits.abs()) {
                let list = if bits < 0 { &mut shifts.down } else { &mut shifts.up };
                list.push(Shift { rows: by.y, columns, via_mask });
            }
        }
        shifts
    }
}

#[derive(Debug)]
pub struct ListedMoves<'a> {
    pub moves: Vec<ListedMove>,
    /// The most that one goes along each axis.
    pub reach: Offset,
    /// For the page to the left, the same page, and the page to the right.
    pub shifts: [Shifts; 3],
    /// The `via` squares of each via mask, as offsets from the square that is expanded.
    via_masks: Vec<Vec<Offset>>,
    /// By a page's index, a bitmap for each via mask. It is empty until the page is expanded.
    bitmaps: Vec<Box<[PaddedRows]>>,
    /// No search writes to these, so they keep the squares that can be passed.
    board: Pages<'a>,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
}

impl<'a> ListedMoves<'a> {
    pub fn new(position: Position<'a>, direction: Direction, budget: &'a Budget<'a>) -> Self {
        let mut moves = Vec::new();
        let mut via_masks = Vec::new();
        for (by, way) in position.graph.piece.ways() {
            let (by, via) = direction.follow(by, way);
            if !via.is_empty() && !via_masks.contains(&via) {
                via_masks.push(via.clone());
            }
            moves.push(ListedMove {
                by,
                via_mask: via_masks.iter().position(|via_mask| *via_mask == via),
            });
        }
        let reach = |length: fn(&ListedMove) -> i64| moves.iter().map(length).max().unwrap_or(0);
        Self {
            reach: Offset { x: reach(|it| it.by.x.abs()), y: reach(|it| it.by.y.abs()) },
            shifts: [-1, 0, 1].map(|right| Shifts::new(&moves, right)),
            moves,
            via_masks,
            bitmaps: Vec::new(),
            board: Pages::new(position, Access::ForVia, budget),
            budget,
            claim: budget.claim(),
        }
    }

    /// Makes the bitmaps of the page that starts at `corner`, unless it has them.
    #[inline(always)]
    pub fn prepare(&mut self, page: PageId, corner: Square) -> Result<(), Halt> {
        if !self.via_masks.is_empty() && self.via_mask_bitmaps(page).is_empty() {
            self.make_bitmaps(page.index(), corner)?;
        }
        Ok(())
    }

    /// For each mask, the squares of the page whose `via` squares are free.
    #[inline(always)]
    pub fn via_mask_bitmaps(&self, page: PageId) -> &[PaddedRows] {
        self.bitmaps.get(page.index()).map_or(&[], |it| it)
    }

    #[inline(always)]
    fn make_bitmaps(&mut self, index: usize, corner: Square) -> Result<(), Halt> {
        self.claim.lengthen(&mut self.bitmaps, index + 1, Box::default)?;
        self.claim.add(self.via_masks.len() * size_of::<PaddedRows>())?;
        let mut bitmaps = vec![PaddedRows::EMPTY; self.via_masks.len()];
        for (bitmap, via_mask) in bitmaps.iter_mut().zip(&self.via_masks) {
            self.budget.spend(STEPS_PER_VIA * via_mask.len())?;
            let bitmap = bitmap.page_mut();
            bitmap.fill(u64::MAX);
            for &via in via_mask {
                let free = free_squares(&mut self.board, corner + via)?;
                bitmap.iter_mut().zip(free).for_each(|(row, free)| *row &= free);
            }
        }
        self.bitmaps[index] = bitmaps.into();
        Ok(())
    }
}

/// Those among the 64 x 64 from any square on. They lie on up to four pages.
#[inline(always)]
fn free_squares(board: &mut Pages<'_>, first: Square) -> Result<Bitmap, Halt> {
    let (row, bit) = row_and_bit(first);
    let column = bit.trailing_zeros();
    let mut free = [0; 64];
    let (upper, lower) = free.split_at_mut(64 - row);
    for (rows, first_row, y) in [(upper, row, 0), (lower, 0, 64)] {
        for (x, [right, left]) in [(0, [column, 0]), (64, [0, 64 - column])] {
            if rows.is_empty() || left == 64 {
                continue;
            }
            let Some(page) = board.find_or_make(corner_of(first) + Offset { x, y })? else {
                continue;
            };
            for (into, from) in rows.iter_mut().zip(&board[page].bitmaps.0[0][first_row..]) {
                *into |= from >> right << left;
            }
        }
    }
    Ok(free)
}
