//! Takes each row through the second and third stage: into cells, and through the legend onto the canvas.

use super::canvas::Canvas;
use super::cell::{Cell, starts_with_number};
use super::form::SPACES_ARE_SQUARES;
use super::legend::{Legend, Meaning};
use super::rows::{Row, Rows, unpadded};
use super::split::{Form, Separator, Splitter, Stray};
use crate::board::{Board, MAX_COST};
use crate::query::error::{Error, Kind};
use crate::query::read::scan::all_bytes;
use crate::solve::{Budget, Claim};

/// The form of the text inside an array of integers.
const ARRAY: Form =
    Form::Separated(Separator { mark: ',', has_blank_cells: false, allows_leading_zeros: true });

pub fn read<'a>(
    rows: &Rows<'_>,
    form: Form,
    legend: &'a Legend<'a>,
    budget: &'a Budget<'a>,
) -> Result<Board, Error> {
    let mut reader = Reader {
        form,
        width: rows.first(|_, text| text.chars().count())?,
        splitter: Splitter::default(),
        row: Meanings { legend, all: Vec::new(), of_numbers: Vec::new(), claim: budget.claim() },
        canvas: Canvas::new(legend, rows.json.bytes(), budget),
        gap: None,
        budget,
    };
    rows.for_each(|row| reader.add(row))?;
    reader.canvas.finish().ok_or_else(|| rows.json.invalid("needs at least one row."))
}

struct Reader<'a> {
    form: Form,
    /// The characters in the first row that has more than white space.
    width: Option<usize>,
    splitter: Splitter,
    row: Meanings<'a>,
    canvas: Canvas<'a>,
    /// The error for an empty row, which stands if another row follows it.
    gap: Option<Error>,
    budget: &'a Budget<'a>,
}

impl Reader<'_> {
    fn add(&mut self, row: Row<'_>) -> Result<(), Error> {
        // Empty rows before the first and after the last are dropped.
        if self.is_empty(row) {
            if self.canvas.height > 0 && self.gap.is_none() {
                self.gap = Some(self.with_advice_on_spaces(
                    row.invalid("is empty, but more rows follow. Remove it."),
                    row,
                ));
            }
            return Ok(());
        }
        if let Some(error) = self.gap.take() {
            return Err(error);
        }
        match row.text {
            Some(text) => self.add_text(row, text, self.form),
            None => self.add_array(row),
        }
    }

    /// White space is a row only if it can stand for cells.
    fn is_empty(&self, row: Row<'_>) -> bool {
        let Some(text) = row.text else {
            return row.json.inside().is_some_and(|inside| inside.trim_ascii().is_empty());
        };
        let has_cells = match self.form {
            Form::PaddedCharacters => false,
            Form::Characters => {
                !text.is_empty() && self.width.is_none_or(|width| width == text.len())
            }
            Form::Separated(separator) => {
                separator.has_blank_cells && text.contains(separator.mark)
            }
        };
        unpadded(text).is_empty() && !has_cells
    }

    fn add_text(&mut self, row: Row<'_>, text: &str, form: Form) -> Result<(), Error> {
        self.budget.spend(text.len() / 64)?;
        if let Some(bytes) = self.splitter.bytes(text, form)
            && self.canvas.draw_bytes(bytes, self.row.legend)?
        {
            return Ok(());
        }
        // The row has longer cells, or a fault that going through it cell by cell will name.
        self.budget.spend(text.len() / 8)?;
        self.row.all.clear();
        let split = self.splitter.cells(text, form, |cell| match cell {
            Ok(cell) => self.row.add(cell, row),
            Err(Stray(stray)) => {
                Err(self.row.blame(row, &format!("'{}'", stray.escape_debug()), advice_on(&stray)))
            }
        });
        split.map_err(|error| self.with_advice_on_spaces(error, row))?;
        self.draw(row)
    }

    fn add_array(&mut self, row: Row<'_>) -> Result<(), Error> {
        self.budget.spend(row.json.bytes() / 8)?;
        // Plain numbers are as quick to read as the same row in text. Going through the items names a fault better.
        let is_plain =
            |byte: u8| byte.is_ascii_digit() || byte == b',' || byte == b' ' || byte == b'-';
        if let Some(inside) = row.json.inside().filter(|inside| all_bytes(inside, is_plain)) {
            match self.add_text(row, inside, ARRAY) {
                Err(error) if error.kind() == Kind::InvalidRequest => {}
                result => return result,
            }
        }
        self.row.all.clear();
        row.json.items("a string, or an array of the cells in a row", |item| {
            self.row.add(Cell::read(item)?, row)
        })?;
        self.draw(row)
    }

    fn draw(&mut self, row: Row<'_>) -> Result<(), Error> {
        if self.canvas.draw_meanings(&self.row.all)? {
            return Ok(());
        }
        let length = self.row.all.len();
        let width = self.canvas.width;
        let error = row.invalid(&format!(
            "has {length} squares, but the first row has {width}. Rows must be equally long, with one separator between all cells or with none."
        ));
        Err(self.with_advice_on_spaces(error, row))
    }

    /// If the row's spaces were not taken for squares, says how to make them so.
    fn with_advice_on_spaces(&self, error: Error, row: Row<'_>) -> Error {
        let reading = match self.form {
            Form::PaddedCharacters => "padding",
            Form::Separated(Separator { mark: ' ', .. }) => "separators",
            _ => return error,
        };
        if !row.text.is_some_and(|text| text.contains(' ')) {
            return error;
        }
        error
            .and(&format!("Spaces were read as {reading}: for a drawn maze, {SPACES_ARE_SQUARES}."))
    }
}

/// The cells of one row, as the legend explains them.
struct Meanings<'a> {
    legend: &'a Legend<'a>,
    all: Vec<Meaning>,
    /// Those of the numbers up to [`MAX_COST`] that have been met. The others are refused here.
    of_numbers: Vec<Meaning>,
    claim: Claim<'a>,
}

impl Meanings<'_> {
    #[inline]
    fn add(&mut self, cell: Cell, row: Row<'_>) -> Result<(), Error> {
        let known = match cell {
            Cell::Number(_) => cell.number().and_then(|it: usize| self.of_numbers.get(it)),
            Cell::Character(character) => self.legend.bytes.get(character as usize),
        };
        let meaning = match known {
            Some(&meaning) if meaning != Meaning::REFUSED => meaning,
            _ => self.look_up(cell, row)?,
        };
        self.claim.reserve(&mut self.all, 1)?;
        self.all.push(meaning);
        Ok(())
    }

    #[inline(never)]
    fn look_up(&mut self, cell: Cell, row: Row<'_>) -> Result<Meaning, Error> {
        if let (Cell::Number(..0 | 10..), Some(error)) = (cell, &self.legend.ambiguity) {
            return Err(error.clone());
        }
        let meaning = self
            .legend
            .explain(cell)
            .map_err(|advice| self.blame(row, &cell.to_string(), advice))?;
        if let Some(number) = cell.number().filter(|&it: &u16| it <= MAX_COST).map(usize::from) {
            if number >= self.of_numbers.len() {
                self.of_numbers.resize(number + 1, Meaning::REFUSED);
            }
            self.of_numbers[number] = meaning;
        }
        Ok(meaning)
    }

    /// For the next cell of the row.
    fn blame(&self, row: Row<'_>, cell: &str, advice: &str) -> Error {
        row.invalid(&format!("has {cell} at column {}, counting from 0. {advice}", self.all.len()))
    }
}

/// For text that is no cell.
fn advice_on(text: &str) -> &'static str {
    match text.parse::<f64>() {
        Ok(number) if number.fract().abs() > 0.0 => {
            "Cells are whole numbers. If they are costs, multiply all costs by one factor that makes them whole."
        }
        Ok(_) if starts_with_number(text) && !text.starts_with('0') => "Numbers lie within ±2^32.",
        _ => {
            "Write one character or integer a square, with one separator between all cells; or one character a square, with none."
        }
    }
}
