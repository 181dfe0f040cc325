//! The margin of a window: which neighbour each part belongs to, and the blocks that it is read in.
//!
//! ```text
//!  0 | 1  1 | 2     The numbers are places in `AROUND`. Each stands for 8 x 8 squares,
//! ---+------+---    which are four blocks of two rows.
//!  3 | the  | 5
//!  3 | tile | 5
//! ---+------+---
//!  6 | 7  7 | 8
//! ```

use super::tiles::{AROUND, MIDDLE};
use super::{MARGIN, SIDE, WINDOW};
use crate::board::{Offset, set_bits};

/// Eight squares in each of two rows of a window, from this row and column on.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub row: usize,
    pub column: usize,
}

impl Block {
    /// From the first square of the middle tile to its own.
    pub fn offset_from_tile(self) -> Offset {
        let from_tile = |at: usize| at.cast_signed() as i64 - MARGIN.cast_signed() as i64;
        Offset { x: from_tile(self.column), y: from_tile(self.row) }
    }

    /// Takes a bit for each square of the window, and gives one for each square of the block.
    pub fn squares_in(self, window: &[u32; WINDOW]) -> u64 {
        let part = |row: usize| u64::from(window[row] >> self.column & 0xFF);
        part(self.row) | part(self.row + 1) << 8
    }

    /// Takes a bit for each square of the block, and gives one for each of their rows in their own tile.
    pub fn tile_rows_of(self, squares: u64) -> u16 {
        let has_first = squares & 0xFF != 0;
        let has_second = squares >> 8 != 0;
        let first_row = (self.row + SIDE - MARGIN) % SIDE;
        (u16::from(has_first) | u16::from(has_second) << 1) << first_row
    }
}

/// The part of a window's margin that belongs to one of the tiles around it.
#[derive(Debug)]
pub struct Neighbour {
    /// Its place in [`AROUND`].
    pub number: usize,
    /// A bit for each row and column of the window in which one of its blocks starts.
    first_rows: u64,
    first_columns: u64,
    /// Where it can take labels from in the middle tile, as offsets in the window.
    pub inputs: Vec<isize>,
}

impl Neighbour {
    /// `None` if it can take no label from the middle tile.
    pub fn new(number: usize, inputs: &[Offset]) -> Option<Self> {
        const FIRST_ROWS: [u64; 3] = [0x0000_0055, 0x0055_5500, 0x5500_0000];
        const FIRST_COLUMNS: [u64; 3] = [0x0000_0001, 0x0001_0100, 0x0100_0000];
        let tiles = AROUND[number];
        let points_back = |tiles: i64, input: i64| tiles == 0 || tiles == -input.signum();
        let inputs: Vec<_> = (inputs.iter().copied())
            .filter(|input| points_back(tiles.x, input.x) && points_back(tiles.y, input.y))
            .map(in_window)
            .collect();
        if number == MIDDLE || inputs.is_empty() {
            return None;
        }
        let first_rows = FIRST_ROWS[number / 3];
        let first_columns = FIRST_COLUMNS[number % 3];
        Some(Self { number, first_rows, first_columns, inputs })
    }

    /// Its blocks that have one of these rows of the window.
    pub fn blocks_in(&self, rows: u64) -> impl Iterator<Item = Block> {
        let first_rows = self.first_rows & (rows | rows >> 1);
        set_bits(first_rows).flat_map(|row| {
            let block = move |column: u8| Block { row: row.into(), column: column.into() };
            set_bits(self.first_columns).map(block)
        })
    }
}

pub fn columns_and_rows(Offset { x, y }: Offset) -> [isize; 2] {
    [x, y].map(|it| isize::try_from(it).expect("moves are short"))
}

pub fn in_window(offset: Offset) -> isize {
    let [x, y] = columns_and_rows(offset);
    y * WINDOW.cast_signed() + x
}
