//! The free squares of a board, numbered row by row, and the legal moves between them.

use crate::board::{MoveList, Offset, Piece, Square, set_bits};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::Graph;

const BLOCKED: u32 = u32::MAX;

pub struct Squares<'a> {
    width: u32,
    /// For each number its cell, which is the index of a square of the board, and for each cell its number.
    cells: Vec<u32>,
    numbers: Vec<u32>,
    /// How many cells on each move goes.
    strides: Vec<i64>,
    /// For each number, a bit for each move that can leave it, and for each that can land on it.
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
impl<'a> Squares<'a> {
    pub fn new(
        graph: &'a Graph<'a>,
        source: Option<Square>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let (width, height) = graph.board.extent().sides().ok_or(Halt::OutOfMemory)?;
        // A square can become two vertices, and their numbers must fit too.
        let area =
            i32::try_from(width.saturating_mul(height)).map_err(|_| Halt::OutOfMemory)? as usize;
        let leaps;
        let list = match graph.piece {
            Piece::Listed(list) => list,
            Piece::Leaper(leaper) => {
                leaps = MoveList::of_leaper(leaper);
                &leaps
            }
        };
        let (mut claim, moves) = (budget.claim(), list.moves());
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
        let strides = moves.iter().map(|step| step.by.y * width + step.by.x).collect();
        let (exits, entries) = (vec![0; cells.len()], vec![0; cells.len()]);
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

        let reverses: Vec<_> =
            moves.iter().map(|step| moves.iter().position(|it| it.by == -step.by)).collect();
        for from in 0..squares.count() {
            budget.spend(moves.len().div_ceil(8))?;
            let here = squares.square(from);
            for (index, step) in moves.iter().enumerate() {
                let Some(to) = squares.number(here + step.by) else { continue };
                let is_free = |&offset: &Offset| squares.number(here + offset).is_some();
                if list.is_plain() || step.ways.iter().any(|way| way.via.iter().all(is_free)) {
                    squares.exits[from as usize] |= 1 << index;
                    squares.entries[to as usize] |= 1 << index;
                }
            }
        }
        let has_reverses = |(&exits, &entries): (&u64, &u64)| {
            set_bits(entries).all(|index| {
                reverses[usize::from(index)].is_some_and(|back| exits >> back & 1 == 1)
            })
        };
        squares.is_symmetric = graph.piece.is_reversible()
            || squares.exits.iter().zip(&squares.entries).all(has_reverses);
        Ok(squares)
    }

    /// Gives back the memory of the moves. Only the squares can be asked for after that.
    pub fn forget_moves(&mut self) {
        self.claim.release(self.cells.len() * 2 * size_of::<u64>());
        (self.exits, self.entries) = Default::default();
    }

    pub fn count(&self) -> u32 {
        self.cells.len() as u32
    }

    pub fn move_count(&self) -> usize {
        self.exits.iter().map(|exits| exits.count_ones() as usize).sum()
    }

    #[inline]
    pub fn square(&self, number: u32) -> Square {
        let cell = self.cells[number as usize];
        Square { x: (cell % self.width).into(), y: (cell / self.width).into() }
    }

    #[inline]
    pub fn number(&self, Square { x, y }: Square) -> Option<u32> {
        let width = i64::from(self.width);
        let number = *self.numbers.get((y * width + x) as usize)?;
        ((0..width).contains(&x) && number != BLOCKED).then_some(number)
    }

    /// The squares that one move leads to.
    #[inline]
    pub fn after(&self, number: u32) -> impl Iterator<Item = u32> {
        self.along(number, self.exits[number as usize], 1)
    }

    /// The squares that one move leads from.
    #[inline]
    pub fn before(&self, number: u32) -> impl Iterator<Item = u32> {
        self.along(number, self.entries[number as usize], -1)
    }

    #[inline]
    fn along(&self, number: u32, moves: u64, sign: i64) -> impl Iterator<Item = u32> {
        let cell = i64::from(self.cells[number as usize]);
        set_bits(moves).map(move |index| {
            self.numbers[(cell + sign * self.strides[usize::from(index)]) as usize]
        })
    }
}
