//! A board drawn as rows, in the forms that people keep them in, read straight into tiles.

use super::json::Json;
use super::legend::{Legend, can_be_square};
use crate::board::{Board, Extent};
use crate::query::error::Error;
use crate::solve::{Budget, Claim, Halt};

/// A comma and a space comes before the comma alone, which is a prefix of it.
const SEPARATORS: [&str; 4] = [", ", ",", " ", "\t"];
const ROWS: &str = r#"an array of rows such as ["..#", "..."], or one string with line ends"#;

pub fn read(json: Json<'_>, walls: Option<Json<'_>>, budget: &Budget<'_>) -> Result<Board, Error> {
    let mut grid = Grid {
        legend: Legend::read(walls)?,
        separator: None,
        width: 0,
        height: 0,
        gap: None,
        cells: Vec::new(),
        tiles: Vec::new(),
        claim: budget.claim(),
        budget,
    };
    if json.is_string() {
        grid.read_lines(json)?;
    } else {
        grid.read_items(json)?;
    }
    let extent = Extent::finite(grid.width, grid.height)
        .ok_or_else(|| json.invalid("needs at least one row."))?;
    grid.tiles.shrink_to_fit();
    Ok(Board::from_tiles(extent, grid.tiles))
}

struct Grid<'a> {
    legend: Legend,
    separator: Option<&'static str>,
    width: usize,
    height: usize,
    /// The error for an empty row, which stands if another row follows it.
    gap: Option<Error>,
    /// The current row without its separators.
    cells: Vec<u8>,
    tiles: Vec<u64>,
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
            self.add_row(row, |complaint| json.invalid(format_args!("at line {line} {complaint}")))
        })
    }

    fn read_items(&mut self, json: Json<'_>) -> Result<(), Error> {
        let mut digits = String::new();
        json.items(ROWS, |row| {
            let blame = |complaint: &str| row.invalid(complaint);
            if row.is_string() {
                return self.add_row(&row.string()?, blame);
            }
            digits.clear();
            row.items("a string, or an array of the integers 0 to 9", |cell| {
                self.budget.spend(1)?;
                digits.push(char::from(b'0' + cell.integer(0..=9)?));
                Ok(())
            })?;
            self.add_row(&digits, blame)
        })
    }

    /// `blame` makes an error from the end of a sentence about this row.
    fn add_row(&mut self, line: &str, blame: impl Fn(&str) -> Error) -> Result<(), Error> {
        let row = line.strip_suffix('\n').unwrap_or(line);
        let row = row.strip_suffix('\r').unwrap_or(row);
        self.budget.spend(1 + row.len() / 64)?;
        if row.is_empty() {
            if self.height > 0 && self.gap.is_none() {
                self.gap = Some(blame("is empty, but more rows follow. Remove it."));
            }
            return Ok(());
        }
        if let Some(gap) = self.gap.take() {
            return Err(gap);
        }
        // A first row of one cell does not show whether the grid has separators.
        if self.width <= 1 && self.separator.is_none() {
            self.separator =
                SEPARATORS.into_iter().find(|it| row.as_bytes()[1..].starts_with(it.as_bytes()));
        }
        let is_drawn = match self.separator {
            None => self.draw(row.as_bytes())?,
            Some(separator) => {
                let mut cells = std::mem::take(&mut self.cells);
                let is_drawn = split(row, separator, &mut cells) && self.draw(&cells)?;
                self.cells = cells;
                is_drawn
            }
        };
        if is_drawn { Ok(()) } else { Err(blame(&self.complaint(row))) }
    }

    /// Tells whether the row has the right length and only known characters.
    fn draw(&mut self, cells: &[u8]) -> Result<bool, Halt> {
        if self.height == 0 {
            self.width = cells.len();
        }
        let (columns, y) = (self.width.div_ceil(8), self.height % 8);
        if y == 0 {
            self.claim.reserve(&mut self.tiles, columns)?;
            self.tiles.resize(self.tiles.len() + columns, 0);
        }
        self.height += 1;
        let band = self.tiles.len() - columns;
        Ok(cells.len() == self.width && self.legend.draw(cells, y, &mut self.tiles[band..]))
    }

    /// What is wrong with a row. A stray character also changes its length, so that comes first.
    fn complaint(&self, row: &str) -> String {
        let separator = self.separator.unwrap_or_default().as_bytes();
        let stride = 1 + separator.len();
        let is_stray =
            |&(column, character): &(usize, char)| match (u8::try_from(character), column % stride)
            {
                (Ok(byte), 0) => !self.legend.knows(byte),
                (byte, place) => place == 0 || byte != Ok(separator[place - 1]),
            };
        let Some((column, character)) = row.char_indices().find(is_stray) else {
            let (length, width) = (row.len().div_ceil(stride), self.width);
            return format!(
                "has {length} squares, but the first row has {width}. Rows must be equally long."
            );
        };
        let advice = match u8::try_from(character) {
            _ if !character.is_ascii() => {
                "Rows are ASCII: use `.` and `#`, or other characters with `walls`."
            }
            Ok(byte) if column % stride == 0 && byte.is_ascii_digit() => {
                r#"Programs differ on which digit is blocked: give it in `walls`, as in "walls": "1"."#
            }
            Ok(byte) if column % stride == 0 && can_be_square(byte) => {
                "Use `.` for free and `#` for blocked, or list the blocked characters in `walls`."
            }
            _ if row.contains(' ') => {
                "A space may be a separator or a free square of a drawn maze. Write free squares as `.`, with one separator between all cells or with none."
            }
            _ => "Write one character a square, with one separator between all cells or with none.",
        };
        format!("has {character:?} at column {column}, counting from 0. {advice}")
    }
}

/// Replaces `cells` with those of `row`. Tells whether `separator` follows each but the last.
fn split(row: &str, separator: &str, cells: &mut Vec<u8>) -> bool {
    cells.clear();
    row.as_bytes().chunks(1 + separator.len()).all(|chunk| {
        cells.push(chunk[0]);
        separator.as_bytes().starts_with(&chunk[1..])
    })
}
