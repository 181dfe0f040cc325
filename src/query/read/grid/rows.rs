//! The rows of a grid's text. They are gone through several times, and never copied.

use super::canvas::Canvas;
use super::fault::Source;
use super::layout::{Layout, Separator};
use super::text::{FirstRow, first_line, is_blank, split_rows};
use crate::query::read::cell::characters;

pub const OPENING: [char; 4] = ['[', '{', '(', '<'];

#[derive(Clone, Copy)]
pub struct Rows<'t> {
    /// The part of the source that has them.
    pub text: &'t str,
    pub source: Source<'t>,
    pub layout: Layout<'t>,
    /// They are left out of each row.
    label_columns: [Option<Column>; 2],
    first_row: FirstRow,
}

impl<'t> Rows<'t> {
    pub fn new(text: &'t str, source: Source<'t>, layout: Layout<'t>) -> Self {
        let first_row = if is_list_of_lists(text, &layout) { first_list } else { first_line };
        Self { text, source, layout, label_columns: [None; 2], first_row }
    }

    pub fn iter(&self) -> impl Iterator<Item = &'t str> {
        split_rows(self.text, self.first_row).map(move |mut row| {
            for column in self.label_columns.iter().flatten() {
                row = column.split(row, &self.layout).map_or(row, |(_, rest)| rest);
            }
            row
        })
    }

    pub fn without(&self, label_columns: [Option<Column>; 2]) -> Self {
        Self { label_columns, ..*self }
    }

    pub fn separated_by(mut self, separator: char) -> Self {
        self.layout.separator = Separator::Given(separator);
        self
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
        match self.layout.separator {
            Separator::Given(separator) => Some(separator),
            _ => [',', ';', '\t', '|']
                .into_iter()
                .find(|&it| self.layout.has(it) && row.contains(it)),
        }
    }

    /// Whether they are equally long, apart from blank ones at either end.
    pub fn is_rectangle(&self) -> bool {
        let mut lengths = self.trimmed(is_blank).map(|row| characters(row).count());
        lengths.next().is_some_and(|first| lengths.all(|length| length == first))
    }

    /// Whether one is a line of spaces as long as all the others. It is then a row, and spaces are squares.
    pub fn have_row_of_spaces(&self) -> bool {
        let is_spaces = |row: &&str| !row.is_empty() && row.bytes().all(|byte| byte == b' ');
        let Some(spaces) = self.iter().find(is_spaces) else { return false };
        let is_as_long = |row| characters(row).count() == spaces.len();
        self.layout.has(' ') && self.trimmed(str::is_empty).all(is_as_long)
    }

    /// The rows before and after this one of them.
    pub fn around(self, row: &str) -> [Self; 2] {
        let (before, rest) = self.text.split_at(self.offset_of(row));
        [Self { text: before, ..self }, Self::new(&rest[row.len()..], self.source, self.layout)]
    }

    /// The text from one of its lines to another.
    pub fn spanning(&self, [first, last]: [&str; 2], layout: Layout<'t>) -> Self {
        let text = &self.text[self.offset_of(first)..self.offset_of(last) + last.len()];
        Self::new(text, self.source, layout)
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub fn canvas(&self) -> Canvas<'t> {
        Canvas::new(self.layout.legend, self.source, self.text.len())
    }
}

/// In `[[0, 1], [0, 0]]`, brackets end the rows and line ends do not. `[.], [#]` above another such line is one row.
fn is_list_of_lists(text: &str, layout: &Layout<'_>) -> bool {
    let leading_layout = &text[..text.len() - layout.trim_start(text).len()];
    let depth = leading_layout.matches(OPENING).count();
    if depth == 0 {
        return false;
    }
    let Some((list, rest)) = first_list(text) else { return false };
    let ends_a_line = text[..text.len() - rest.len()].contains('\n');
    let has_several_cells = layout.runs(list).nth(1).is_some();
    let is_last_line = !rest.trim().contains('\n');
    (has_several_cells || is_last_line) && (depth > 1 || !ends_a_line)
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

/// A column of labels at one end of the rows.
#[derive(Clone, Copy)]
pub enum Column {
    Left(LabelWidth),
    Right(LabelWidth),
}

/// A label is a letter, or digits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LabelWidth {
    /// As `3` in `30110`. A space beside it is a square.
    OneCharacter,
    /// As `12` in `12 0 1`.
    AllDigits,
}

impl Column {
    /// The row's label and the rest of it. A quote or a colon, a space and a delimiter go with the label.
    pub fn split<'r>(self, row: &'r str, layout: &Layout<'_>) -> Option<(&'r str, &'r str)> {
        let (Self::Left(width) | Self::Right(width)) = self;
        let space: &[char] = if width == LabelWidth::AllDigits { &[' '] } else { &[] };
        let after_label = [&['"', '\'', ':'], space, &[',', ';', '\t']];
        let label;
        let mut rest;
        match self {
            Self::Left(_) => {
                let row = layout.trim_start(row);
                (label, rest) = row.split_at(width.length_in(row.bytes())?);
                for optional in after_label {
                    rest = rest.strip_prefix(optional).unwrap_or(rest);
                }
            }
            Self::Right(_) => {
                let row = row.trim_end_matches(|it| layout.has(it));
                (rest, label) = row.split_at(row.len() - width.length_in(row.bytes().rev())?);
                for optional in after_label {
                    rest = rest.strip_suffix(optional).unwrap_or(rest);
                }
            }
        }
        (!rest.is_empty()).then_some((label, rest))
    }
}

impl LabelWidth {
    /// Of the label that these bytes start with.
    fn length_in(self, mut bytes: impl Iterator<Item = u8>) -> Option<usize> {
        /// No count of rows has more, and it spares a long row of digits from being read to its end.
        const MOST_DIGITS: usize = 10;
        let first = bytes.next().filter(u8::is_ascii_alphanumeric)?;
        match self {
            Self::AllDigits if first.is_ascii_digit() => {
                Some(1 + bytes.take(MOST_DIGITS).take_while(u8::is_ascii_digit).count())
            }
            _ => Some(1),
        }
    }
}
