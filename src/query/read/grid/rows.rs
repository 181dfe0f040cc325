//! The rows of a grid's text. They are gone through several times, and never copied.

use super::layout::{Layout, Separator};
use super::text::{FirstRow, first_line, split_rows};
use crate::query::read::cell::characters;

pub const OPENING: [char; 4] = ['[', '{', '(', '<'];

#[derive(Clone, Copy)]
pub struct Rows<'t> {
    pub text: &'t str,
    pub layout: Layout<'t>,
    /// The labels that are left out of each row.
    pub columns: [Option<Column>; 2],
    split: FirstRow,
}

impl<'t> Rows<'t> {
    pub fn new(text: &'t str, layout: Layout<'t>) -> Self {
        // In a list of lists, brackets end the rows and line ends do not. `[.], [#]` may be a row by itself.
        let start = text.split(|it| !layout.has(it)).next().unwrap_or_default();
        let is_nested = start.contains(OPENING)
            && first_list(text).is_some_and(|(row, rest)| {
                let ends_line = text[..text.len() - rest.len()].contains('\n');
                let is_row = layout.runs(row).nth(1).is_some() || !rest.trim().contains('\n');
                is_row && start.matches(OPENING).count() > usize::from(ends_line)
            });
        let split = if is_nested { first_list } else { first_line };
        Self { text, layout, columns: [None; 2], split }
    }

    pub fn iter(&self) -> impl Iterator<Item = &'t str> {
        let without = |row, column: &Column| column.split(row, &self.layout).map_or(row, |it| it.1);
        split_rows(self.text, self.split)
            .map(move |row| self.columns.iter().flatten().fold(row, without))
    }

    /// Those that have more than layout.
    pub fn with_cells(&self) -> impl Iterator<Item = &'t str> {
        self.iter().filter(|row| !self.layout.fills(row))
    }

    /// Without those at either end for which `is_margin` holds.
    pub fn trimmed(&self, is_margin: impl Fn(&'t str) -> bool) -> impl Iterator<Item = &'t str> {
        let last = self.iter().zip(1..).filter(|(row, _)| !is_margin(row)).last();
        self.iter().take(last.map_or(0, |(_, count)| count)).skip_while(move |row| is_margin(row))
    }

    /// The separator that was given, or else the first of the usual ones that this row has.
    pub fn delimiter(&self, row: &str) -> Option<char> {
        let is_in_row = |&it: &char| self.layout.has(it) && row.contains(it);
        match self.layout.separator {
            Separator::Given(separator) => Some(separator),
            _ => [',', ';', '\t', '|'].into_iter().find(is_in_row),
        }
    }

    pub fn with_separator(mut self, separator: Separator) -> Self {
        self.layout.separator = separator;
        self
    }

    pub fn is_rectangle(&self) -> bool {
        let mut lengths =
            self.trimmed(|row| row.trim().is_empty()).map(|row| characters(row).count());
        lengths.next().is_some_and(|first| lengths.all(|length| length == first))
    }

    /// The rows before and after this one of them.
    pub fn around(self, row: &str) -> [Self; 2] {
        let (before, rest) = self.text.split_at(row.as_ptr().addr() - self.text.as_ptr().addr());
        [Self { text: before, ..self }, Self::new(&rest[row.len()..], self.layout)]
    }
}

/// It ends where a comma or a line end stands between a closing bracket and an opening one.
fn first_list(text: &str) -> Option<(&str, &str)> {
    memchr::memchr3_iter(b']', b'}', b')', text.as_bytes()).find_map(|end| {
        let rest = text[end + 1..].trim_start_matches([',', ' ', '\t', '\r', '\n']);
        let row = &text[..text.len() - rest.len()];
        let is_end = rest.starts_with(OPENING) && row[end..].contains([',', '\n']);
        is_end.then(|| (row.trim_end(), rest))
    })
}

/// A label at one end of each row: one letter, or up to this many digits.
#[derive(Clone, Copy)]
pub enum Column {
    Left(usize),
    Right(usize),
}

impl Column {
    /// The row's label and the rest of it. A quote or a colon, a space and a delimiter go with the label.
    pub fn split<'r>(self, row: &'r str, layout: &Layout<'_>) -> Option<(&'r str, &'r str)> {
        const GLUE: [&[char]; 3] = [&['"', '\'', ':'], &[' '], &[',', ';', '\t']];
        let (label, rest) = match self {
            Self::Left(digits) => {
                let row = row.trim_start_matches(|it| layout.has(it));
                let (label, rest) = row.split_at(label_length(row.bytes().take(digits))?);
                (label, GLUE.iter().fold(rest, |rest, &it| rest.strip_prefix(it).unwrap_or(rest)))
            }
            Self::Right(digits) => {
                let row = row.trim_end_matches(|it| layout.has(it));
                let (rest, label) =
                    row.split_at(row.len() - label_length(row.bytes().rev().take(digits))?);
                (label, GLUE.iter().fold(rest, |rest, &it| rest.strip_suffix(it).unwrap_or(rest)))
            }
        };
        (!rest.is_empty()).then_some((label, rest))
    }
}

fn label_length(mut bytes: impl Iterator<Item = u8>) -> Option<usize> {
    match bytes.next()? {
        b'0'..=b'9' => Some(1 + bytes.take_while(u8::is_ascii_digit).count()),
        letter => letter.is_ascii_alphabetic().then_some(1),
    }
}
