//! The board that a grid's rows are drawn on: its walls as tiles, and its costs.

use super::legend::{Legend, Meaning};
use crate::board::{Board, Extent, Terrain};
use crate::solve::{Budget, Claim, Halt};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

pub struct Canvas<'a> {
    pub width: usize,
    pub height: usize,
    /// The [`mark`] of each byte.
    marks: [u8; 256],
    tiles: Vec<u64>,
    costs: Option<Vec<u16>>,
    /// No grid of this text has more cells.
    most_cells: usize,
    claim: Claim<'a>,
}

/// One byte for a cell: 1 for a wall, 2 if it is refused, and 0 if it is free.
fn mark(meaning: Meaning) -> u8 {
    u8::from(meaning == Meaning::WALL) | u8::from(meaning == Meaning::REFUSED) << 1
}

impl<'a> Canvas<'a> {
    pub fn new(legend: &Legend<'_>, text_bytes: usize, budget: &'a Budget<'a>) -> Self {
        let costs = legend.gives_costs().then(Vec::new);
        Self {
            width: 0,
            height: 0,
            marks: legend.bytes.map(mark),
            tiles: Vec::new(),
            costs,
            most_cells: text_bytes,
            claim: budget.claim(),
        }
    }

    /// Adds a row, if it has the right length and no refused cell. Tells whether it has.
    pub fn draw_meanings(&mut self, cells: &[Meaning]) -> Result<bool, Halt> {
        self.draw(cells, mark, |meaning| meaning)
    }

    /// The same, for cells of one byte each.
    pub fn draw_bytes(&mut self, cells: &[u8], legend: &Legend<'_>) -> Result<bool, Halt> {
        // The usual grid has only these two. Comparing with them compiles to vector instructions, which a table cannot.
        let difference = |byte: u8| (byte ^ b'.').min(byte ^ b'#');
        let has_usual_meanings = [b'.', b'#'].map(|byte| self.marks[usize::from(byte)]) == [0, 1];
        if has_usual_meanings && cells.iter().fold(0, |any, &byte| any | difference(byte)) == 0 {
            // Of the two, only `#` is odd.
            return self.draw(cells, |byte| byte & 1, |byte| legend.bytes[usize::from(byte)]);
        }
        let marks = self.marks;
        self.draw(cells, |byte| marks[usize::from(byte)], |byte| legend.bytes[usize::from(byte)])
    }

    fn draw<T: Copy>(
        &mut self,
        cells: &[T],
        mark_of: impl Fn(T) -> u8,
        meaning_of: impl Fn(T) -> Meaning,
    ) -> Result<bool, Halt> {
        if self.height > 0 && cells.len() != self.width {
            return Ok(false);
        }
        self.width = cells.len();
        let columns = self.width.div_ceil(8);
        let y = self.height % 8;
        let first = self.height / 8 * columns;
        if y == 0 {
            self.tiles.truncate(first);
            self.claim.reserve(&mut self.tiles, columns)?;
            self.tiles.resize(first + columns, 0);
        }
        let (whole, rest) = cells.as_chunks::<8>();
        let last = std::array::from_fn(|index| rest.get(index).map_or(0, |&cell| mark_of(cell)));
        let mut all = 0;
        let mut draw = |tile: &mut u64, marks| {
            let marks = u64::from_le_bytes(marks);
            all |= marks;
            // The product gathers the low bit of each byte in its top byte.
            *tile |= (marks & EACH_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * y);
        };
        for (tile, cells) in self.tiles[first..].iter_mut().zip(whole) {
            draw(tile, cells.map(&mark_of));
        }
        if let Some(tile) = self.tiles.get_mut(first + whole.len()) {
            draw(tile, last);
        }
        if all & !EACH_BYTE != 0 {
            for tile in &mut self.tiles[first..] {
                *tile &= !(0xFF << (8 * y));
            }
            return Ok(false);
        }
        self.height += 1;
        if let Some(costs) = &mut self.costs {
            // One allocation for all rows: a list that doubled would need three times the memory.
            self.claim.reserve(costs, self.most_cells - costs.len())?;
            costs.extend(cells.iter().map(|&cell| meaning_of(cell).0));
        }
        Ok(true)
    }

    /// `None` if there is no row.
    pub fn finish(mut self) -> Option<Board> {
        let extent = Extent::finite(self.width, self.height)?;
        self.tiles.shrink_to_fit();
        let terrain = self.costs.map(|mut costs| {
            costs.shrink_to_fit();
            Terrain::new(costs, self.width)
        });
        Some(Board::from_tiles(extent, self.tiles, terrain))
    }
}
