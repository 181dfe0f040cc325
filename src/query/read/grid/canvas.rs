//! The board that a grid's rows are drawn on: its walls as tiles, its costs and its marks.

use foldhash::HashMap;

use super::fault::{Fault, FaultKind, Source};
use super::header::Size;
use super::legend::{CostSource, Legend, Meaning};
use crate::board::{Board, Extent, MAX_COST, Terrain, Tile};
use crate::query::error::Error;
use crate::query::read::cell::{Cell, characters, why_no_cell};
use crate::query::read::marks::{Marked, MarkedSquare};
use crate::solve::{Budget, Claim, Halt};

const UNEVEN: &str = "Rows must be equally long, and a grid holds nothing but rows.";

pub type Reading<'a> = Result<Canvas<'a>, Fault>;

pub struct Canvas<'a> {
    pub width: usize,
    pub height: usize,
    /// The first cell that the legend does not explain. It counts only if the reading fits.
    unknown: Option<Fault>,
    legend: &'a Legend<'a>,
    source: Source<'a>,
    /// The [`flags`] of each byte, for the fast path.
    flags: [u8; 256],
    /// The meanings of the cells that have been met, by their [`key`].
    known: HashMap<u64, Meaning>,
    row: Vec<Meaning>,
    tiles: Vec<u64>,
    costs: Option<Vec<u16>>,
    marked: Vec<MarkedSquare>,
    free_marks: usize,
    /// No grid of this text has more cells.
    most_cells: usize,
    claim: Claim<'a>,
}

/// One byte for a cell: 1 for a wall, 2 if it needs a closer look, and 0 if it is free.
fn flags(meaning: Meaning) -> u8 {
    u8::from(meaning == Meaning::WALL) | u8::from(meaning == Meaning::UNDECIDED) << 1
}

/// The bytes of a short cell as a number, the first in the lowest bits, and then a 1.
fn key(text: &str) -> Option<u64> {
    (text.len() < 8).then(|| text.bytes().rev().fold(1, |key, byte| key << 8 | u64::from(byte)))
}

impl<'a> Canvas<'a> {
    /// It has room for one cell more than `bytes`.
    pub fn new(legend: &'a Legend<'a>, source: Source<'a>, bytes: usize) -> Self {
        Self {
            width: 0,
            height: 0,
            unknown: None,
            legend,
            source,
            flags: legend.bytes.map(flags),
            known: HashMap::default(),
            row: Vec::new(),
            tiles: Vec::new(),
            costs: (legend.costs != CostSource::None).then(Vec::new),
            marked: Vec::new(),
            free_marks: 0,
            most_cells: bytes + 1,
            claim: legend.budget.claim(),
        }
    }

    /// Makes [`Self::add_bytes`] refuse the characters for which `is_layout` holds.
    pub fn without_fast_path_for(mut self, is_layout: impl Fn(char) -> bool) -> Self {
        for byte in (0..0x80_u8).filter(|&byte| is_layout(byte.into())) {
            self.flags[usize::from(byte)] = flags(Meaning::UNDECIDED);
        }
        self
    }

    /// The fast path: adds a row of cells of one byte each, unless one needs a closer look. Tells whether it did.
    pub fn add_bytes(&mut self, cells: &[u8]) -> Result<bool, Halt> {
        self.legend.budget.spend(1 + cells.len() / 64)?;
        let (flags, meanings) = (self.flags, &self.legend.bytes);
        let meaning_of = |byte: u8| meanings[usize::from(byte)];
        // The usual grid has only these two. Comparing with them compiles to vector instructions, which a table cannot.
        let difference = |byte: u8| (byte ^ b'.').min(byte ^ b'#');
        let has_usual_meanings = [b'.', b'#'].map(|byte| flags[usize::from(byte)]) == [0, 1];
        if has_usual_meanings && cells.iter().fold(0, |any, &byte| any | difference(byte)) == 0 {
            // Of the two, only `#` is odd.
            return self.draw(cells, |byte| byte & 1, meaning_of);
        }
        self.draw(cells, |byte| flags[usize::from(byte)], meaning_of)
    }

    /// The same, for the [`key`] of each cell. They must have been met before.
    pub fn add_keys(&mut self, mut keys: impl Iterator<Item = u64>) -> Result<bool, Halt> {
        self.row.extend(keys.by_ref().take(self.width).map_while(|key| self.known.get(&key)));
        if keys.next().is_some() {
            self.row.clear();
        }
        self.draw_row()
    }

    /// Adds a row of a character a square.
    pub fn add_characters(&mut self, row: &str) -> Result<(), Fault> {
        if self.add_bytes(row.as_bytes())? {
            return Ok(());
        }
        characters(row).try_for_each(|character| self.push(character, character))?;
        self.end_row(row)
    }

    /// Adds a cell to the current row. `place` is the part of the grid's text that has it.
    #[inline]
    pub fn push(&mut self, text: &str, place: &str) -> Result<(), Fault> {
        let known = key(text).and_then(|key| self.known.get(&key)).copied();
        let meaning = known.map_or_else(|| self.look_up(text, place), Ok)?;
        self.claim.reserve(&mut self.row, 1)?;
        self.row.push(meaning);
        Ok(())
    }

    #[inline(never)]
    fn look_up(&mut self, text: &str, place: &str) -> Result<Meaning, Fault> {
        self.legend.budget.spend(1)?;
        let source = self.source;
        let cell = Cell::parse(text)
            .ok_or_else(|| source.fault(FaultKind::Other, place, why_no_cell(text)))?;
        let meaning = self.legend.explain(&cell).unwrap_or_else(|advice| {
            let fault =
                || source.fault(FaultKind::UnknownCell, place, format!("has {cell}. {advice}"));
            self.unknown.get_or_insert_with(fault);
            Meaning(1)
        });
        if let Some(mark) = self.legend.mark(&cell) {
            self.claim.reserve(&mut self.marked, 1)?;
            self.marked.push(MarkedSquare::new(mark, self.row.len(), self.height)?);
            self.free_marks += usize::from(meaning != Meaning::WALL);
        } else if let Some(key) = key(text).filter(|_| self.known.len() <= MAX_COST.into()) {
            self.known.insert(key, meaning);
        }
        Ok(meaning)
    }

    /// Adds the row of the cells that were pushed.
    pub fn end_row(&mut self, place: &str) -> Result<(), Fault> {
        let length = self.row.len();
        if self.draw_row()? {
            return Ok(());
        }
        let fact = format!("has {length} squares, but the first row has {}. {UNEVEN}", self.width);
        Err(self.source.fault(FaultKind::Uneven, place, fact))
    }

    fn draw_row(&mut self) -> Result<bool, Halt> {
        let mut row = std::mem::take(&mut self.row);
        self.legend.budget.spend(1 + row.len() / 4)?;
        let is_drawn = self.draw(&row, flags, |meaning| meaning);
        row.clear();
        self.row = row;
        is_drawn
    }

    /// Adds a row, if it has the right length and every cell is decided. Tells whether it did.
    fn draw<T: Copy>(
        &mut self,
        cells: &[T],
        flags_of: impl Fn(T) -> u8,
        meaning_of: impl Fn(T) -> Meaning,
    ) -> Result<bool, Halt> {
        if self.height > 0 && cells.len() != self.width {
            return Ok(false);
        }
        self.width = cells.len();
        let columns = self.width.div_ceil(8);
        let first = self.height / 8 * columns;
        if self.height.is_multiple_of(8) {
            self.tiles.truncate(first);
            self.claim.reserve(&mut self.tiles, columns)?;
            self.tiles.resize(first + columns, 0);
        }
        if !Tile::set_row(&mut self.tiles[first..], self.height % 8, cells, flags_of) {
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

    /// How many squares are free and no mark.
    pub fn floor_squares(&self) -> usize {
        let walls: usize = self.tiles.iter().map(|tile| tile.count_ones() as usize).sum();
        self.width * self.height - walls - self.free_marks
    }

    /// It, unless it has an unknown cell.
    pub fn known(mut self) -> Result<Self, Fault> {
        self.unknown.take().map_or(Ok(self), Err)
    }

    /// It, unless it has no row.
    pub fn not_empty(self) -> Result<Self, Fault> {
        if self.height == 0 { Err(Fault::no_rows()) } else { Ok(self) }
    }

    pub fn size(&self) -> Size {
        Size { width: self.width, height: self.height }
    }

    /// It, unless it is empty or another size is meant.
    pub fn with_size(self, size: Option<Size>) -> Result<Self, Fault> {
        let canvas = self.not_empty()?;
        if size.is_some_and(|size| size != canvas.size()) {
            return Err(canvas.wrong_size());
        }
        Ok(canvas)
    }

    pub fn wrong_size(self) -> Fault {
        Fault::of_whole(FaultKind::WrongSize, format!("has {}, not the given size.", self.size()))
    }

    /// Whether the other, of the same size, has the same walls, costs and marks.
    pub fn has_board_of(&self, other: &Self) -> bool {
        self.tiles == other.tiles && self.costs == other.costs && self.marked == other.marked
    }

    pub fn finish<'b>(mut self, budget: &'b Budget<'b>) -> Result<(Board, Marked<'b>), Error> {
        let extent = Extent::finite(self.width, self.height).ok_or_else(Error::internal)?;
        self.tiles.shrink_to_fit();
        self.costs.iter_mut().for_each(Vec::shrink_to_fit);
        let terrain = self.costs.map(|costs| Terrain::new(costs, self.width));
        drop(self.claim);
        Ok((Board::from_tiles(extent, self.tiles, terrain), Marked::new(self.marked, budget)?))
    }
}
