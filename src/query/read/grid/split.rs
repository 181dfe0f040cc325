//! The second stage: a row of text into its cells.

use super::cell::Cell;
use super::rows::unpadded;
use crate::query::read::number;

/// How a grid's text is split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A character a square, without the white space around the row.
    PaddedCharacters,
    /// A character a square, spaces too.
    Characters,
    Separated(Separator),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Separator {
    pub mark: char,
    /// If so, the last mark of a row is followed by a cell too. If not, a row may end in a mark.
    pub has_blank_cells: bool,
    /// Unless the mark is certain, `010` is more likely three squares than one.
    pub allows_leading_zeros: bool,
}

/// Text that stands where a cell should, and is none.
pub struct Stray(pub String);

/// It keeps its buffers from row to row.
#[derive(Default)]
pub struct Splitter {
    bytes: Vec<u8>,
    quotes: Option<(u8, csv_core::Reader)>,
}

impl Splitter {
    /// The fast path: the row's cells, if each is one byte. A byte that is no cell may be among them.
    pub fn bytes<'s>(&'s mut self, row: &'s str, form: Form) -> Option<&'s [u8]> {
        let separator = match form {
            Form::PaddedCharacters => return Some(unpadded(row).as_bytes()),
            Form::Characters => return Some(row.as_bytes()),
            Form::Separated(separator) => separator,
        };
        let mark = u8::try_from(separator.mark).ok().filter(u8::is_ascii)?;
        let is_split = match row.as_bytes() {
            _ if separator.has_blank_cells
                && row.trim_end_matches(' ').ends_with(separator.mark) =>
            {
                false
            }
            [] => false,
            row @ [_, _, b' ', ..] => every_nth_byte(row, [0, mark, b' '], &mut self.bytes),
            row => every_nth_byte(row, [0, mark], &mut self.bytes),
        };
        is_split.then_some(&self.bytes)
    }

    /// Calls `each` with every cell of `row`.
    pub fn cells<E>(
        &mut self,
        row: &str,
        form: Form,
        mut each: impl FnMut(Result<Cell, Stray>) -> Result<(), E>,
    ) -> Result<(), E> {
        let row = match form {
            Form::PaddedCharacters => unpadded(row),
            Form::Characters => row,
            Form::Separated(separator) if has_quoted_cell(row, separator.mark) => {
                return self.quoted_cells(row, separator, each);
            }
            Form::Separated(separator) => return separator.cells(row, each),
        };
        row.chars().try_for_each(|it| each(Cell::of_character(it).ok_or_else(|| Stray(it.into()))))
    }

    fn quoted_cells<E>(
        &mut self,
        row: &str,
        separator: Separator,
        mut each: impl FnMut(Result<Cell, Stray>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Ok(mark) = u8::try_from(separator.mark) else { return separator.cells(row, each) };
        self.quotes.take_if(|(known, _)| *known != mark);
        let (_, reader) = self
            .quotes
            .get_or_insert_with(|| (mark, csv_core::ReaderBuilder::new().delimiter(mark).build()));
        reader.reset();
        // In CSV a quote must come straight after the separator.
        let line = row
            .trim_matches(' ')
            .replace(&format!("{} \"", separator.mark), &format!("{}\"", separator.mark));
        let mut rest = line.as_bytes();
        self.bytes.resize(line.len() + 1, 0);
        let mut length = 0;
        loop {
            let is_at_end = rest.is_empty();
            let (result, read, written) = reader.read_field(rest, &mut self.bytes[length..]);
            rest = &rest[read..];
            length += written;
            match result {
                csv_core::ReadFieldResult::Field { .. } => {
                    let is_after_last_mark = is_at_end && line.ends_with(separator.mark);
                    if !is_after_last_mark || separator.has_blank_cells {
                        each(separator.cell(&String::from_utf8_lossy(&self.bytes[..length])))?;
                    }
                    length = 0;
                }
                csv_core::ReadFieldResult::InputEmpty => {}
                csv_core::ReadFieldResult::OutputFull | csv_core::ReadFieldResult::End => {
                    return Ok(());
                }
            }
        }
    }
}

impl Separator {
    fn cells<E>(
        self,
        row: &str,
        mut each: impl FnMut(Result<Cell, Stray>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut rest = row;
        loop {
            while let Some(after) = rest.strip_prefix(' ') {
                rest = after;
            }
            if let Some((cell, length)) = self.short_cell(rest.as_bytes()) {
                each(Ok(cell))?;
                rest = &rest[length + 1..];
            } else if let Some((text, after)) = rest.split_once(self.mark) {
                each(self.cell(text))?;
                rest = after;
            } else if rest.is_empty() && !self.has_blank_cells {
                return Ok(());
            } else {
                return each(self.cell(rest));
            }
        }
    }

    /// Up to seven digits or one symbol, and then the mark: nearly every cell of a large grid. Returns its length too.
    #[inline]
    fn short_cell(self, rest: &[u8]) -> Option<(Cell, usize)> {
        let &bytes = rest.first_chunk::<8>()?;
        let is_mark = |byte: u8| byte.is_ascii() && char::from(byte) == self.mark;
        let digits = number::leading_digits(bytes);
        if digits == 0 {
            let is_cell = bytes[0].is_ascii_graphic() && !is_mark(bytes[0]) && is_mark(bytes[1]);
            return is_cell.then_some((Cell::Character(bytes[0].into()), 1));
        }
        let is_cell = is_mark(*bytes.get(digits)?) && (bytes[0] != b'0' || digits == 1);
        is_cell.then(|| (Cell::Number(number::value_of_digits(bytes, digits)), digits))
    }

    fn cell(self, text: &str) -> Result<Cell, Stray> {
        let text = unpadded(text);
        let has_leading_zero = text.len() > 1 && text.starts_with('0') && !text.contains('.');
        let is_refused = (has_leading_zero && !self.allows_leading_zeros)
            || (text.is_empty() && !self.has_blank_cells);
        Cell::parse(text)
            .filter(|_| !is_refused)
            .ok_or_else(|| Stray(text.chars().take(20).collect()))
    }
}

/// A quote by itself is a cell like any other.
fn has_quoted_cell(row: &str, mark: char) -> bool {
    let is_quoted = |text: &str| text.len() > 1 && text.starts_with('"');
    mark.is_ascii() && row.contains('"') && row.split(mark).map(unpadded).any(is_quoted)
}

/// Replaces `cells` with the first byte of every `N`. Tells whether the others are as in `pattern`, and no cell is blank.
fn every_nth_byte<const N: usize>(row: &[u8], pattern: [u8; N], cells: &mut Vec<u8>) -> bool {
    let (whole, rest) = row.as_chunks::<N>();
    // As arithmetic with no early exit, these tests compile to vector instructions.
    let word = |chunk: &[u8; N]| {
        let mut bytes = [0; 4];
        bytes[..N].copy_from_slice(chunk);
        u32::from_le_bytes(bytes)
    };
    let differs = |chunks: &[[u8; N]]| {
        chunks.iter().fold(0, |any, it| any | (word(it) ^ word(&pattern))) >> 8 != 0
    };
    let start = &whole[..whole.len().min(4)];
    if differs(start)
        || !pattern[1..].starts_with(rest.get(1..).unwrap_or_default())
        || differs(whole)
    {
        return false;
    }
    cells.clear();
    cells.extend(whole.iter().map(|chunk| chunk[0]));
    cells.extend(rest.first());
    let least = cells.iter().fold(u8::MAX, |least, &byte| least.min(byte));
    least > b' ' && !cells.contains(&pattern[1])
}
