//! The rows of a grid as they were sent. They are gone through several times, and never copied.

use std::ops::ControlFlow;

use super::cell::without_invisibles;
use crate::query::error::Error;
use crate::query::read::json::Json;
use crate::solve::Budget;

pub const WANTED: &str = r#"an array of rows such as ["..#", "..."], or one string with line ends"#;

#[derive(Clone, Copy)]
pub struct Rows<'r> {
    pub json: Json<'r>,
    /// The text and its line end, if the grid is one string.
    lines: Option<(&'r str, char)>,
    /// How many rows at the start are left out.
    skipped: usize,
    budget: &'r Budget<'r>,
}

#[derive(Clone, Copy)]
pub struct Row<'r> {
    /// Without its line end. `None` if the row is no string.
    pub text: Option<&'r str>,
    /// The row's own value, or the string that it is a line of.
    pub json: Json<'r>,
    pub index: usize,
    is_line: bool,
}

impl Row<'_> {
    /// `complaint` completes a sentence about the row.
    pub fn invalid(self, complaint: &str) -> Error {
        if self.is_line {
            self.json.invalid(format_args!("at line {} {complaint}", self.index + 1))
        } else {
            self.json.invalid(complaint)
        }
    }
}

impl<'r> Rows<'r> {
    /// `text` is that of `json`, if it is a string.
    pub fn new(
        json: Json<'r>,
        text: Option<&'r str>,
        budget: &'r Budget<'r>,
    ) -> Result<Self, Error> {
        let mut lines = None;
        if let Some(text) = text {
            // With no line end it may be a whole board in one line, of a width that nobody gave.
            let line_end = ['\n', '\r'].into_iter().find(|&end| text.contains(end));
            lines = Some((text, line_end.ok_or_else(|| json.expected(WANTED))?));
        } else if !json.is_array() {
            return Err(json.expected(WANTED));
        }
        Ok(Self { json, lines, skipped: 0, budget })
    }

    /// The rows after the one with this index.
    pub fn after(self, index: usize) -> Self {
        Self { skipped: index + 1, ..self }
    }

    /// Calls `each` with one row after another, until it breaks with a value.
    pub fn find_map<T>(
        &self,
        mut each: impl FnMut(Row<'_>) -> Result<ControlFlow<T>, Error>,
    ) -> Result<Option<T>, Error> {
        let mut visit = |json: Json<'_>, text: Option<&str>, index| {
            self.budget.spend(1 + text.map_or(0, str::len) / 256)?;
            let text = text.map(|text| without_invisibles(text.trim_end_matches(['\r', '\n'])));
            each(Row { text: text.as_deref(), json, index, is_line: self.lines.is_some() })
        };
        if let Some((text, line_end)) = self.lines {
            for (index, line) in text.split(line_end).enumerate().skip(self.skipped) {
                if let ControlFlow::Break(found) = visit(self.json, Some(line), index)? {
                    return Ok(Some(found));
                }
            }
            return Ok(None);
        }
        for (index, item) in self.json.each_item().enumerate().skip(self.skipped) {
            let text = if item.is_string() { Some(item.string()?) } else { None };
            if let ControlFlow::Break(found) = visit(item, text.as_deref(), index)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    pub fn for_each(
        &self,
        mut each: impl FnMut(Row<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.find_map(|row| each(row).map(ControlFlow::<()>::Continue)).map(drop)
    }

    /// Whether `holds` for the text of every row that has more than white space.
    pub fn all(&self, mut holds: impl FnMut(&str) -> bool) -> Result<bool, Error> {
        let exception = self.find_map(|row| match row.text {
            Some(text) if !unpadded(text).is_empty() && !holds(text) => Ok(ControlFlow::Break(())),
            _ => Ok(ControlFlow::Continue(())),
        })?;
        Ok(exception.is_none())
    }

    /// As [`Self::all`], for some row.
    pub fn any(&self, mut holds: impl FnMut(&str) -> bool) -> Result<bool, Error> {
        Ok(!self.all(|text| !holds(text))?)
    }

    /// What `read` makes of the first row that has more than white space, if that is text.
    pub fn first<T>(&self, mut read: impl FnMut(Row<'_>, &str) -> T) -> Result<Option<T>, Error> {
        let first = self.find_map(|row| match row.text {
            Some(text) if unpadded(text).is_empty() => Ok(ControlFlow::Continue(())),
            text => Ok(ControlFlow::Break(text.map(|text| read(row, text)))),
        })?;
        Ok(first.flatten())
    }
}

pub fn unpadded(text: &str) -> &str {
    text.trim_matches([' ', '\t'])
}
