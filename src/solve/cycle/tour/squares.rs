//! The free squares of a board, numbered row by row, and the legal moves between them.

use crate::board::{Move, Offset, Square, set_bits};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::Graph;

const BLOCKED: u32 = u32::MAX;

pub struct FreeSquares<'a> {
    width: u32,
    /// For each number its cell, which is the index of a square of the board, and for each cell its number.
    cells: Vec<u32>,
    numbers: Vec<u32>,
    /// How many cells on each move goes.
    strides: Vec<i64>,
    /// For each number, a bit for each move that can leave it, and for each that can land on it.
    /// A symmetric graph has no need of the second.
    exits: Vec<u64>,
    entries: Vec<u64>,
    /// Whether each legal move can be made backwards too.
    pub is_symmetric: bool,
    claim: Claim<'a>,
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "every cell fits 32 bits"
)]
impl<'a> FreeSquares<'a> {
    pub fn new(
        graph: &'a Graph<'a>,
        source: Option<Square>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let (width, height) = graph.board.extent().sides().ok_or(Halt::OutOfMemory)?;
        // A square can become two vertices, and their numbers must fit too.
        let area =
            i32::try_from(width.saturating_mul(height)).map_err(|_| Halt::OutOfMemory)? as usize;
        let mut claim = budget.claim();
        // In this order, each square's edges follow the order of the squares.
        let mut moves = Vec::from_iter(&graph.piece.moves);
        moves.sort_by_key(|leap| (leap.by.y, leap.by.x));
        claim.add(area * 2 * size_of::<u32>())?;
        let (mut cells, mut numbers) = (Vec::with_capacity(area), vec![BLOCKED; area]);
        for (cell, square) in
            (0..height).flat_map(|y| (0..width).map(move |x| Square { x, y })).enumerate()
        {
            budget.spend(usize::from(cell % 8 == 0))?;
            if graph.board.is_free(square) || Some(square) == source {
                numbers[cell] = cells.len() as u32;
                cells.push(cell as u32);
            }
        }
        claim.add(cells.len() * 2 * size_of::<u64>())?;
        let strides = moves.iter().map(|leap| leap.by.y * width + leap.by.x).collect();
        let (exits, entries) = (vec![0; cells.len()], Vec::new());
        let mut squares = Self {
            width: width as u32,
            cells,
            numbers,
            strides,
            exits,
            entries,
            is_symmetric: true,
            claim,
        };

        squares.find_moves(&moves, graph, budget)?;
        Ok(squares)
    }

    fn find_moves(
        &mut self,
        moves: &[&Move],
        graph: &Graph<'_>,
        budget: &Budget<'_>,
    ) -> Result<(), Halt> {
        let piece = graph.piece;
        let width = i64::from(self.width);
        let margin = piece.longest().cast_signed();
        let height = self.numbers.len().cast_signed() as i64 / width;
        for from in 0..self.count() {
            budget.spend(graph.steps_per_square)?;
            let here @ Square { x, y } = self.square(from);
            let is_free = |&offset: &Offset| self.number(here + offset).is_some();
            let is_passable = |via: &Offset| is_free(via) || graph.board.is_passable(here + *via);
            let add = |exits: u64, is_legal: bool| exits << 1 | u64::from(is_legal);
            let is_inner = x.min(y) >= margin && x + margin < width && y + margin < height;
            self.exits[from as usize] = if is_inner && piece.is_reversible {
                self.strides
                    .iter()
                    .rev()
                    .map(|stride| self.numbers[(y * width + x + stride) as usize] != BLOCKED)
                    .fold(0, add)
            } else {
                let is_legal = |leap: &&Move| {
                    is_free(&leap.by) && leap.ways.iter().any(|way| way.via.iter().all(is_passable))
                };
                moves.iter().rev().map(is_legal).fold(0, add)
            };
        }
        if piece.is_reversible {
            return Ok(());
        }
        let reverses: Vec<_> =
            moves.iter().map(|leap| moves.iter().position(|it| it.by == -leap.by)).collect();
        let (mut entries, mut is_symmetric) = (vec![0; self.exits.len()], true);
        for from in 0..self.count() {
            budget.spend(moves.len().div_ceil(8))?;
            for (index, to) in set_bits(self.exits[from as usize]).zip(self.after(from)) {
                entries[to as usize] |= 1 << index;
                let reverse = reverses[usize::from(index)];
                is_symmetric &=
                    reverse.is_some_and(|back| self.exits[to as usize] >> back & 1 == 1);
            }
        }
        self.entries = entries;
        self.is_symmetric = is_symmetric;
        Ok(())
    }

    /// Gives back the memory of the moves. Only [`Self::square`] and [`Self::count`] work after that.
    pub fn forget_moves(&mut self) {
        self.claim
            .release(self.cells.len() * 2 * size_of::<u64>() + size_of_val(&self.numbers[..]));
        (self.exits, self.entries, self.numbers) = Default::default();
    }

    pub fn count(&self) -> u32 {
        self.cells.len() as u32
    }

    pub fn move_count(&self) -> usize {
        self.exits.iter().map(|exits| exits.count_ones() as usize).sum()
    }

    pub fn square(&self, number: u32) -> Square {
        let cell = self.cells[number as usize];
        Square { x: (cell % self.width).into(), y: (cell / self.width).into() }
    }

    pub fn number(&self, Square { x, y }: Square) -> Option<u32> {
        let width = i64::from(self.width);
        let number = *self.numbers.get((y * width + x) as usize)?;
        ((0..width).contains(&x) && number != BLOCKED).then_some(number)
    }

    /// Whether the square surely has a way in and another way out.
    pub fn is_well_joined(&self, number: u32) -> bool {
        self.is_symmetric && self.exits[number as usize].count_ones() > 1
    }

    /// The squares that one move leads to.
    pub fn after(&self, number: u32) -> impl Iterator<Item = u32> {
        self.along(number, self.exits[number as usize], 1)
    }

    /// The squares that one move leads from.
    pub fn before(&self, number: u32) -> impl Iterator<Item = u32> {
        let (moves, sign) = if self.is_symmetric { (&self.exits, 1) } else { (&self.entries, -1) };
        self.along(number, moves[number as usize], sign)
    }

    fn along(&self, number: u32, moves: u64, sign: i64) -> impl Iterator<Item = u32> {
        let cell = i64::from(self.cells[number as usize]);
        set_bits(moves).map(move |index| {
            self.numbers[(cell + sign * self.strides[usize::from(index)]) as usize]
        })
    }
}
