//! A list of moves as BFS makes them: in the direction of the search, and only from squares whose `via` squares are free.
//!
//! Moves with the same `via` squares share a gate. For each page, a gate has a bitmap of the squares that pass it.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use super::frontier::{PaddedRows, PageSquares};
use crate::board::{MoveList, Offset, Square};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::{Direction, Position};
use crate::solve::search::pages::{Access, Bitmap, Pages, corner_of, row_and_bit};

/// What it takes to shift one bitmap of free squares.
const STEPS_PER_VIA: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub by: Offset,
    /// The index of its gate, if it has `via` squares.
    pub gate: Option<usize>,
}

#[derive(Debug)]
pub struct ListedMoves<'a> {
    pub moves: Vec<Move>,
    /// The most that one goes along either axis.
    pub longest: u64,
    /// For each gate, the squares of the page that is being expanded which pass it.
    pub passed: Vec<PaddedRows>,
    /// The `via` squares of each gate, as offsets from the square that is expanded.
    gates: Vec<Vec<Offset>>,
    /// By a page's index, a bitmap for each gate. It is empty until the page is expanded.
    bitmaps: Vec<Box<[Bitmap]>>,
    /// No search writes to these, so they keep the free squares.
    board: Pages<'a>,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
}

impl<'a> ListedMoves<'a> {
    pub fn new(
        list: &MoveList,
        position: Position<'a>,
        direction: Direction,
        budget: &'a Budget<'a>,
    ) -> Self {
        let mut moves = Vec::new();
        let mut gates = Vec::new();
        for (by, way) in list.ways() {
            let by = if direction == Direction::Forward { by } else { -by };
            let [start, _] = direction.order([Offset::ZERO, by]);
            let via: Vec<_> = way.via.iter().map(|&via| start + via).collect();
            if !via.is_empty() && !gates.contains(&via) {
                gates.push(via.clone());
            }
            moves.push(Move { by, gate: gates.iter().position(|gate| *gate == via) });
        }
        Self {
            moves,
            longest: position.graph.piece.longest(),
            passed: gates.iter().map(|_| PaddedRows::EMPTY).collect(),
            gates,
            bitmaps: Vec::new(),
            board: Pages::new(position, Access::ByRow, budget),
            budget,
            claim: budget.claim(),
        }
    }

    /// Sets [`Self::passed`] for these squares, whose page starts at `corner`.
    #[inline(always)]
    pub fn pass_gates(&mut self, from: &PageSquares, corner: Square) -> Result<(), Halt> {
        if self.gates.is_empty() {
            return Ok(());
        }
        let index = from.page.index();
        if self.bitmaps.get(index).is_none_or(|it| it.is_empty()) {
            self.make_bitmaps(index, corner)?;
        }
        for (passed, bitmap) in self.passed.iter_mut().zip(&self.bitmaps[index]) {
            for ((passed, from), gate) in passed.page_mut().iter_mut().zip(from.rows()).zip(bitmap)
            {
                *passed = from & gate;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn make_bitmaps(&mut self, index: usize, corner: Square) -> Result<(), Halt> {
        if let Some(more @ 1..) = (index + 1).checked_sub(self.bitmaps.len()) {
            self.claim.reserve(&mut self.bitmaps, more)?;
            self.bitmaps.resize(index + 1, Box::default());
        }
        self.claim.add(self.gates.len() * size_of::<Bitmap>())?;
        let mut bitmaps = vec![[u64::MAX; 64]; self.gates.len()];
        for (bitmap, gate) in bitmaps.iter_mut().zip(&self.gates) {
            self.budget.spend(STEPS_PER_VIA * gate.len())?;
            for &via in gate {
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
