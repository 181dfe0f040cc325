//! A board drawn as rows, in the forms that people and their tools keep them in.

mod canvas;
mod cell;
mod header;
mod legend;
mod separator;

use super::json::{Field, Json};
use crate::board::Board;
use crate::query::error::Error;
use crate::solve::{Budget, Claim};
use canvas::Canvas;
use cell::{Cell, NUMBERS};
use header::Header;
use legend::{Legend, Meaning};
use separator::{Separator, Stray, advice};

const ROWS: &str = r#"an array of rows such as ["..#", "..."], or one string with line ends"#;

/// `legend` is the fields `walls`, `free` and `costs`.
pub fn read<'a>(
    json: Json<'_>,
    legend: [Field<'_>; 3],
    budget: &'a Budget<'a>,
) -> Result<Board, Error> {
    let legend = Legend::read(legend, budget)?;
    let mut grid = Grid {
        canvas: Canvas::new(&legend, json.bytes(), budget),
        legend,
        header: Header::default(),
        separator: None,
        gap: None,
        bytes: Vec::new(),
        meanings: Vec::new(),
        claim: budget.claim(),
        budget,
    };
    if json.is_string() {
        grid.read_lines(json)?;
    } else {
        json.items(ROWS, |row| grid.add_item(row))?;
    }
    if let Some(complaint) = grid.header.complaint(grid.canvas.height, grid.canvas.width) {
        return Err(json.invalid(complaint));
    }
    grid.canvas.finish().ok_or_else(|| json.invalid("needs at least one row."))
}

/// Makes an error from the end of a sentence about a row.
type Blame<'b> = &'b dyn Fn(&str) -> Error;

struct Grid<'a> {
    legend: Legend<'a>,
    canvas: Canvas<'a>,
    header: Header,
    separator: Option<Separator>,
    /// The error for an empty row, which stands if another row follows it.
    gap: Option<Error>,
    /// The current row: without its separators if each cell is one byte, or else cell by cell.
    bytes: Vec<u8>,
    meanings: Vec<Meaning>,
    claim: Claim<'a>,
    budget: &'a Budget<'a>,
}

impl Grid<'_> {
    fn read_lines(&mut self, json: Json<'_>) -> Result<(), Error> {
        let text = json.string()?;
        // With no line end it may be a whole board in one line, of a width that nobody gave.
        let line_end = ['\n', '\r']
            .into_iter()
            .find(|&end| text.contains(end))
            .ok_or_else(|| json.expected(ROWS))?;
        (text.split(line_end).zip(1_u64..)).try_for_each(|(row, line)| {
            self.add_text(row, &|complaint| {
                json.invalid(format_args!("at line {line} {complaint}"))
            })
        })
    }

    fn add_item(&mut self, row: Json<'_>) -> Result<(), Error> {
        let blame = &|complaint: &str| row.invalid(complaint);
        if row.is_string() {
            return self.add_text(&row.string()?, blame);
        }
        self.budget.spend(1 + row.bytes() / 8)?;
        // An array of digits is as quick to draw as the same row in text.
        if let Some(inside) = row.inside()
            && Separator::of(inside).is_some_and(|it| it.split_bytes(inside, &mut self.bytes))
            && self.bytes.iter().fold(true, |all, byte| all & byte.is_ascii_digit())
            && !self.is_gap(false, blame)?
            && self.canvas.draw_bytes(&self.bytes, &self.legend)?
        {
            return Ok(());
        }
        self.meanings.clear();
        row.items("a string, or an array of the integers in a row", |item| {
            let number = item.integer(NUMBERS).map_err(|error| item.advise_on_fraction(error))?;
            self.add_cell(self.meanings.len(), Cell::Number(number), blame)
        })?;
        if self.is_gap(self.meanings.is_empty(), blame)? {
            Ok(())
        } else {
            self.draw_meanings(blame)
        }
    }

    fn add_text(&mut self, line: &str, blame: Blame<'_>) -> Result<(), Error> {
        let row = line.strip_suffix('\n').unwrap_or(line);
        let row = row.strip_suffix('\r').unwrap_or(row);
        self.budget.spend(1 + row.len() / 64)?;
        if self.is_gap(row.is_empty(), blame)?
            || (self.canvas.height == 0 && self.header.take(row).map_err(blame)?)
        {
            return Ok(());
        }
        // A first row of one cell does not show whether the grid has separators.
        if self.canvas.width <= 1 && self.separator.is_none() {
            self.separator = Separator::of(row);
        }
        let bytes = match self.separator {
            None => Some(row.as_bytes()),
            Some(separator) => {
                separator.split_bytes(row, &mut self.bytes).then_some(&self.bytes[..])
            }
        };
        if let Some(bytes) = bytes
            && self.canvas.draw_bytes(bytes, &self.legend)?
        {
            return Ok(());
        }
        // The row has longer cells, or a fault that going through it cell by cell will name.
        self.budget.spend(row.len() / 8)?;
        self.meanings.clear();
        let add = |cell: Result<(usize, Cell), Stray<'_>>, grid: &mut Self| match cell {
            Ok((column, cell)) => grid.add_cell(column, cell, blame),
            Err(Stray(column, text, advice)) => {
                let text: String = text.chars().take(20).flat_map(char::escape_debug).collect();
                Err(blame(&format!("has '{text}' at column {column}, counting from 0. {advice}")))
            }
        };
        match self.separator {
            Some(separator) => separator.split(row).try_for_each(|cell| add(cell, self)),
            None => row.char_indices().try_for_each(|(column, character)| {
                let text = &row[column..][..character.len_utf8()];
                let stray = || Stray(column, text, advice(text, row));
                add(Cell::parse(text).map(|cell| (column, cell)).ok_or_else(stray), self)
            }),
        }?;
        self.draw_meanings(blame)
    }

    /// Empty rows before the first and after the last are dropped.
    fn is_gap(&mut self, is_empty: bool, blame: Blame<'_>) -> Result<bool, Error> {
        if !is_empty {
            return self.gap.take().map_or(Ok(false), Err);
        }
        if self.canvas.height > 0 && self.gap.is_none() {
            self.gap = Some(blame("is empty, but more rows follow. Remove it."));
        }
        Ok(true)
    }

    #[inline]
    fn add_cell(&mut self, column: usize, cell: Cell, blame: Blame<'_>) -> Result<(), Error> {
        let digit = cell.number::<u8>().filter(|&number| number < 10);
        if let (None, Cell::Number(_), Some(error)) = (digit, cell, &self.legend.ambiguity) {
            return Err(error.clone());
        }
        let meaning =
            digit.map_or(Meaning::REFUSED, |digit| self.legend.bytes[usize::from(b'0' + digit)]);
        let meaning =
            if meaning == Meaning::REFUSED { self.legend.explain(cell) } else { Ok(meaning) };
        let meaning = meaning.map_err(|advice| {
            blame(&format!("has {cell} at column {column}, counting from 0. {advice}"))
        })?;
        self.claim.reserve(&mut self.meanings, 1)?;
        self.meanings.push(meaning);
        Ok(())
    }

    fn draw_meanings(&mut self, blame: Blame<'_>) -> Result<(), Error> {
        if self.canvas.draw_meanings(&self.meanings)? {
            return Ok(());
        }
        let (length, width) = (self.meanings.len(), self.canvas.width);
        Err(blame(&format!(
            "has {length} squares, but the first row has {width}. Rows must be equally long, with one separator between all cells or with none."
        )))
    }
}
