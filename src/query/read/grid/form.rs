//! The first stage: how a grid's text is split, as settled by all its rows.
//!
//! A character that the legend lists is a cell. Of the others, a comma or a tab always separates. A
//! semicolon, a bar or a space does if it splits every row into equally many cells.

use std::convert::Infallible;
use std::ops::ControlFlow;

use super::cell::{Cell, starts_with_number};
use super::header::SizeLine;
use super::legend::{Legend, Meaning};
use super::rows::{Row, Rows, unpadded};
use super::split::{Form, Separator, Splitter};
use crate::query::error::Error;
use crate::query::read::json::Json;
use crate::query::read::scan::all_bytes;

/// The field `separator`.
#[derive(Clone, Copy)]
pub enum Given {
    NoSeparator,
    Mark(char),
}

impl Given {
    pub fn read(json: Json<'_>) -> Result<Self, Error> {
        let text = json.string()?;
        let mut characters = text.chars();
        match (characters.next(), characters.next()) {
            (None, _) => Ok(Self::NoSeparator),
            (Some(mark), None) if !mark.is_ascii_digit() && !['"', '\n', '\r'].contains(&mark) => Ok(Self::Mark(mark)),
            _ => Err(json.expected(r#"one character such as ";", other than a digit, a quote or a line end; or "" for a character a square"#)),
        }
    }
}

pub fn settle(rows: &Rows<'_>, legend: &Legend<'_>, given: Option<Given>) -> Result<Form, Error> {
    let mut text = Text { rows, legend, splitter: Splitter::default() };
    match given {
        Some(Given::NoSeparator) => Ok(Form::Characters),
        Some(Given::Mark(mark)) => {
            Ok(Form::Separated(Separator { allows_leading_zeros: true, ..text.separator(mark)? }))
        }
        None => text.infer(),
    }
}

struct Text<'t> {
    rows: &'t Rows<'t>,
    legend: &'t Legend<'t>,
    splitter: Splitter,
}

impl Text<'_> {
    fn infer(&mut self) -> Result<Form, Error> {
        let is_plain = self.rows.all(|row| all_bytes(row, |byte| byte > b' ' && byte != b','))?;
        if !is_plain && let Some(separator) = self.comma_or_tab()? {
            self.refuse_index_header(separator)?;
            return Ok(Form::Separated(separator));
        }
        for mark in [' ', '\t'] {
            if self.ends_single_column(mark)? {
                return self.separator(mark).map(Form::Separated);
            }
        }
        for mark in [';', '|'] {
            if let Some(separator) = self.between_all_cells(mark)? {
                self.refuse_index_header(separator)?;
                return Ok(Form::Separated(separator));
            }
        }
        self.refuse_punctuation_between_digits()?;
        if self.is_listed(' ') {
            Ok(Form::Characters)
        } else if is_plain {
            Ok(Form::PaddedCharacters)
        } else if self.rows.any(|row| unpadded(row).contains(' '))? {
            self.with_spaces_between_cells()
        } else {
            self.with_spaces_around_rows()
        }
    }

    fn comma_or_tab(&mut self) -> Result<Option<Separator>, Error> {
        for mark in [',', '\t'] {
            if !self.is_listed(mark) && self.rows.any(|row| unpadded(row).contains(mark))? {
                return self.separator(mark).map(Some);
            }
        }
        // Tabs around a row are padding, or else blank cells around the only one that is filled.
        let Some(tabs) = self.between_all_cells('\t')?.filter(|it| it.has_blank_cells) else {
            return Ok(None);
        };
        if self.rows.any(|row| row.ends_with('\t'))? {
            return Ok(Some(tabs));
        }
        Err(self.ambiguous(
            "starts its rows with tabs, which may be indentation or blank cells",
            r"\t",
            "remove them",
        ))
    }

    /// Whether each row is one cell, and some end in this separator.
    fn ends_single_column(&self, mark: char) -> Result<bool, Error> {
        // Under a first row of several digits, `10 ` is more likely two squares than one.
        let starts_narrow = self.rows.first(|_, row| unpadded(row).chars().count() == 1)?;
        if starts_narrow != Some(true) || self.is_listed(mark) {
            return Ok(false);
        }
        let is_one_cell = |row: &str| {
            let cell = row.strip_suffix(mark).unwrap_or(row);
            let is_character = cell.len() == 1 && cell != " ";
            is_character || cell.trim_matches(' ').parse::<i64>().is_ok()
        };
        let exception = self.rows.find_map(|row| match row.text {
            Some(text) if !text.is_empty() && !is_one_cell(text) => Ok(ControlFlow::Break(())),
            _ => Ok(ControlFlow::Continue(())),
        })?;
        Ok(exception.is_none() && self.rows.any(|row| row.ends_with(mark))?)
    }

    fn with_spaces_between_cells(&mut self) -> Result<Form, Error> {
        let spaces = self.separator(' ')?;
        let is_digits = |row: &str| all_bytes(row, |byte| byte.is_ascii_digit() || byte == b' ');
        let is_numbers =
            |row: &str| is_digits(row) || row.split_ascii_whitespace().all(starts_with_number);
        // Among numbers they are never taken for squares. If they do not separate either, reading the rows says so.
        if self.rows.all(is_numbers)? {
            return Ok(Form::Separated(spaces));
        }
        if self.splits_evenly(spaces)? && self.gaps_only_align_numbers()? {
            let is_padded = |row: &str| {
                let is_indented = row.starts_with(' ') && !starts_with_number(unpadded(row));
                is_indented
                    || (row.ends_with("  ")
                        && !unpadded(row).ends_with(|it: char| it.is_ascii_digit()))
            };
            if !self.rows.any(is_padded)? || self.has_free_cell()? {
                return Ok(Form::Separated(spaces));
            }
            return Err(self.ambiguous(
                "has spaces that may separate its walls, or be squares",
                " ",
                SPACES_ARE_SQUARES,
            ));
        }
        self.refuse_title()?;
        Ok(Form::Characters)
    }

    /// In a maze, `#   #` is five squares. In a table, `1   2` is two.
    fn gaps_only_align_numbers(&self) -> Result<bool, Error> {
        let has_long_cell = |row: &str| row.split(' ').any(|cell| cell.chars().nth(1).is_some());
        let pads_only_numbers = |row: &str| {
            unpadded(row)
                .split("  ")
                .skip(1)
                .map(unpadded)
                .all(|it| it.is_empty() || starts_with_number(it))
        };
        Ok(self.rows.all(pads_only_numbers)? || self.rows.any(has_long_cell)?)
    }

    fn with_spaces_around_rows(&self) -> Result<Form, Error> {
        let is_rectangle = self.is_same_in_all(|row| row.chars().count())?;
        let is_padded_alike =
            self.is_same_in_all(|row| (row.find(|it| it != ' '), unpadded(row).chars().count()))?;
        if is_rectangle && !is_padded_alike {
            if self.rows.all(|row| unpadded(row).bytes().all(|byte| byte.is_ascii_digit()))? {
                return Err(self.ambiguous(
                    "has spaces among digits, which may pad numbers or be squares",
                    " ",
                    SPACES_ARE_SQUARES,
                ));
            }
            return Ok(Form::Characters);
        }
        if !self.has_free_cell()? {
            let complaint = format!(
                "has nothing but walls, and spaces that may be padding or squares. Remove them, or {SPACES_ARE_SQUARES}."
            );
            return Err(self.rows.json.invalid(complaint));
        }
        Ok(Form::PaddedCharacters)
    }

    fn separator(&self, mark: char) -> Result<Separator, Error> {
        let may_be_blank = ![' ', '|'].contains(&mark);
        let has_blank_cells = may_be_blank && self.rows.any(|row| has_blank_cell(row, mark))?;
        Ok(Separator { mark, has_blank_cells, allows_leading_zeros: mark == ',' })
    }

    fn between_all_cells(&mut self, mark: char) -> Result<Option<Separator>, Error> {
        if self.is_listed(mark) || self.rows.first(|_, row| row.contains(mark))? != Some(true) {
            return Ok(None);
        }
        let separator = self.separator(mark)?;
        // One at the end of a row stands between no cells.
        let is_inside = |row: &str| row.strip_suffix(mark).unwrap_or(row).contains(mark);
        Ok((self.rows.all(is_inside)? && self.splits_evenly(separator)?).then_some(separator))
    }

    /// Whether every row is split into cells, and all into equally many.
    fn splits_evenly(&mut self, separator: Separator) -> Result<bool, Error> {
        let form = Form::Separated(separator);
        let mut first = None;
        self.rows.all(|row| {
            let mut count = 0;
            if let Some(bytes) = self.splitter.bytes(row, form) {
                count = bytes.len();
            } else if self.splitter.cells(row, form, |cell| cell.map(|_| count += 1)).is_err() {
                return false;
            }
            *first.get_or_insert(count) == count
        })
    }

    fn is_same_in_all<T: PartialEq + Copy>(
        &self,
        measure: impl Fn(&str) -> T,
    ) -> Result<bool, Error> {
        let mut first = None;
        self.rows.all(|row| *first.get_or_insert(measure(row)) == measure(row))
    }

    fn is_listed(&self, character: char) -> bool {
        self.legend.lists(Cell::Character(character))
    }

    /// Apart from the space.
    fn has_free_cell(&self) -> Result<bool, Error> {
        let is_free = |cell| cell != Cell::SPACE && self.legend.explain(cell) != Ok(Meaning::WALL);
        self.rows.any(|row| row.chars().filter_map(Cell::of_character).any(is_free))
    }

    fn refuse_punctuation_between_digits(&mut self) -> Result<(), Error> {
        let after_digits =
            |_: Row<'_>, row: &str| unpadded(row).chars().find(|it| !it.is_ascii_digit());
        let Some(mark) = self.rows.first(after_digits)?.flatten() else { return Ok(()) };
        if !mark.is_ascii_punctuation() || ['.', '#'].contains(&mark) || self.is_listed(mark) {
            return Ok(());
        }
        let is_number =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let is_digits =
            |row: &str| row.contains(mark) && unpadded(row).split_terminator(mark).all(is_number);
        if !self.rows.all(is_digits)? {
            return Ok(());
        }
        // A semicolon is so likely a separator that rows which it splits unevenly are more likely a slip.
        if mark == ';' || self.between_all_cells(mark)?.is_some() {
            let fact = format!(
                "has '{mark}' between the digits of every row, which may be a separator or a square"
            );
            return Err(self.ambiguous(
                &fact,
                &mark.escape_default().to_string(),
                r#"send "separator": "" for a character a square"#,
            ));
        }
        Ok(())
    }

    /// A line of words or a size could pass for a row once its spaces are squares.
    fn refuse_title(&self) -> Result<(), Error> {
        let first = self.rows.first(|row, text| {
            let is_title = unpadded(text).contains(' ')
                && text.contains(char::is_alphanumeric)
                && (SizeLine::parse(text).is_some() || !self.rows.after(row.index).any(|it| it.contains(' '))?);
            if is_title { Err(row.invalid(&format!("has spaces, and looks like no row of the grid. If it is one, {SPACES_ARE_SQUARES}."))) } else { Ok(()) }
        })?;
        first.unwrap_or(Ok(()))
    }

    /// Data frames and spreadsheets save a blank cell, and then the numbers or letters of the columns.
    fn refuse_index_header(&mut self, separator: Separator) -> Result<(), Error> {
        const HEADERS: [&str; 3] = [" 0123456789", " 123456789", " ABCDEFGHIJ"];
        let first = self.rows.first(|row, text| {
            let mut cells = Vec::new();
            let Ok(()) = self.splitter.cells(text, Form::Separated(separator), |cell| {
                if cells.len() < HEADERS[1].len() {
                    cells.push(cell.ok());
                }
                Ok::<_, Infallible>(())
            });
            let starts_like = |header: &&str| header.chars().map(Cell::of_character).take(cells.len()).eq(cells.iter().copied());
            if cells.len() > 2 && HEADERS.iter().any(starts_like) {
                return Err(row.invalid("looks like a header above an index column. Save the grid without both; or if it is a row, send its `separator`."));
            }
            Ok(())
        })?;
        first.unwrap_or(Ok(()))
    }

    fn ambiguous(&self, fact: &str, separator: &str, otherwise: &str) -> Error {
        self.rows.json.invalid(format_args!(
            r#"{fact}. Send "separator": "{separator}" if it separates cells, or else {otherwise}."#
        ))
    }
}

pub const SPACES_ARE_SQUARES: &str = r#"send "separator": "" to make each space a square"#;

/// Whether nothing but spaces stands before a mark: at the start of the row, or after another.
#[expect(
    clippy::needless_bitwise_bool,
    reason = "with no branch, the loop compiles to vector instructions"
)]
fn has_blank_cell(row: &str, mark: char) -> bool {
    // That is rare, so a quick test comes first.
    let first_byte = mark.encode_utf8(&mut [0; 4]).as_bytes()[0];
    let is_suspect = |(before, byte): (u8, u8)| {
        (byte == first_byte) & ((before == byte) | (before == b' ') | !before.is_ascii())
    };
    let may_have = row
        .bytes()
        .zip(row.bytes().skip(1))
        .fold(row.starts_with(mark), |any, pair| any | is_suspect(pair));
    may_have && row.split(mark).rev().skip(1).any(|cell| unpadded(cell).is_empty())
}
