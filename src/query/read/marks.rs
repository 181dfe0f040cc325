//! Marks: the cells of a `grid`, or the letters of a `fen`, that a request writes in place of squares, as in `"source": "S"`.

use foldhash::HashMap;

use super::cell::{Cell, normalised};
use super::json::Json;
use crate::board::{Square, table_entry_bytes};
use crate::query::error::Error;
use crate::solve::{Budget, Claim, Halt};

/// No cell is written in more.
const MOST_NAME_BYTES: usize = 64;

/// The marks of a request. They are gathered before the grid is read, since they count as listed.
pub struct Marks<'a> {
    indexes: HashMap<Cell, u32>,
    /// Each as it was first written.
    names: Vec<String>,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
}

impl<'a> Marks<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { indexes: HashMap::default(), names: Vec::new(), budget, claim: budget.claim() }
    }

    /// Takes the values that hold squares, at any depth. Each string in them that is a cell may be a mark.
    pub fn gather<'j>(
        &mut self,
        values: impl Iterator<Item = Json<'j>>,
        is_mark: fn(&Cell) -> bool,
    ) -> Result<(), Error> {
        for string in values.flat_map(Json::strings) {
            self.budget.spend(1)?;
            let Some(cell) =
                cell_of(string).filter(|it| is_mark(it) && !self.indexes.contains_key(it))
            else {
                continue;
            };
            self.claim.add(table_entry_bytes::<Cell, u32>() + 2 * MOST_NAME_BYTES)?;
            self.indexes.insert(cell, self.names.len().try_into().map_err(|_| Halt::OutOfMemory)?);
            self.names.push(string.string()?.into_owned());
        }
        Ok(())
    }

    pub fn index(&self, cell: &Cell) -> Option<u32> {
        self.indexes.get(cell).copied()
    }

    /// The index of the mark that this value is.
    pub fn find(&self, json: Json<'_>) -> Option<u32> {
        self.index(&cell_of(json)?)
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }
}

fn cell_of(json: Json<'_>) -> Option<Cell> {
    let is_short_string = json.is_string() && json.bytes() <= 6 * MOST_NAME_BYTES;
    let text = normalised(is_short_string.then(|| json.string().ok()).flatten()?);
    Cell::parse(&text).filter(|_| (1..=MOST_NAME_BYTES).contains(&text.len()))
}

/// They are ordered by mark, row and column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct MarkedSquare {
    mark: u32,
    y: u32,
    x: u32,
}

impl MarkedSquare {
    pub fn new<T: TryInto<u32>>(mark: u32, x: T, y: T) -> Result<Self, Halt> {
        let narrow = |at: T| at.try_into().map_err(|_| Halt::OutOfMemory);
        Ok(Self { mark, y: narrow(y)?, x: narrow(x)? })
    }
}

/// Where a board has the marks.
pub struct Marked<'a> {
    squares: Vec<MarkedSquare>,
    _claim: Claim<'a>,
}

impl<'a> Marked<'a> {
    pub fn new(mut squares: Vec<MarkedSquare>, budget: &'a Budget<'a>) -> Result<Self, Halt> {
        budget.spend(squares.len())?;
        squares.sort_unstable();
        squares.shrink_to_fit();
        let mut claim = budget.claim();
        claim.add(size_of_val(squares.as_slice()))?;
        Ok(Self { squares, _claim: claim })
    }

    /// By row and then column.
    pub fn squares(&self, mark: u32) -> impl ExactSizeIterator<Item = Square> {
        let start = self.squares.partition_point(|it| it.mark < mark);
        let end = self.squares.partition_point(|it| it.mark <= mark);
        self.squares[start..end].iter().map(|it| Square { x: it.x.into(), y: it.y.into() })
    }
}
