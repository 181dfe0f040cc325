//! A grid as one text, and where in it a reading fails.

use std::borrow::Cow;
use std::fmt::Display;

use crate::query::error::Error;
use crate::query::read::cell::{characters, normalised};
use crate::query::read::json::Json;
use crate::solve::{Budget, Halt};

pub const WANTED: &str = r#"an array of rows such as ["..#", "..."], or one string with line ends"#;
const SEND_SIZE: &str = "Send the board's `width` and `height`, which settle it.";

pub struct Text<'t> {
    /// A string, or an array of one string for each line.
    json: Json<'t>,
    pub whole: Cow<'t, str>,
}

impl<'t> Text<'t> {
    /// `None` if some row is no string.
    pub fn read(json: Json<'t>, budget: &Budget<'_>) -> Result<Option<Self>, Error> {
        if json.is_string() {
            let text = json.string()?;
            let whole = if text.contains('\n') { text } else { text.replace('\r', "\n").into() };
            return Ok(Some(Self { json, whole: normalised(whole) }));
        }
        if !json.is_array() {
            return Err(json.expected(WANTED));
        }
        let mut whole = String::with_capacity(json.bytes());
        for item in json.each_item() {
            budget.spend(1)?;
            if !item.is_string() {
                return Ok(None);
            }
            let row = item.string()?;
            let line = row.trim_end_matches(['\r', '\n']);
            if matches!(row, Cow::Owned(_)) && line.contains('\n') {
                return Err(item.invalid("has a line end inside it. Send one string a row."));
            }
            whole.extend([line, "\n"]);
        }
        Ok(Some(Self { json, whole: normalised(whole.into()) }))
    }

    pub fn blame(&self, fault: Fault) -> Error {
        let before = self.whole.get(..fault.place().wrapping_sub(self.whole.as_ptr().addr()));
        let (Some(before), Fault::Misfit(_, complaint)) = (before, &fault) else {
            return fault.about(self.json);
        };
        let line = before.matches('\n').count();
        let column = characters(before.rsplit('\n').next().unwrap_or_default()).count();
        let row = self.json.is_array().then(|| self.json.each_item().nth(line)).flatten();
        let sentence = format!("at line {}, column {} {complaint}", line + 1, column + 1);
        row.unwrap_or(self.json).invalid(sentence)
    }
}

/// Splits off the first row, if a row end follows it.
pub type FirstRow = fn(&str) -> Option<(&str, &str)>;

/// For long lines, this is several times as fast as `str::lines`.
pub fn first_line(text: &str) -> Option<(&str, &str)> {
    memchr::memchr(b'\n', text.as_bytes()).map(|end| (&text[..end], &text[end + 1..]))
}

pub fn split_rows(mut rest: &str, first_row: FirstRow) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let row;
        (row, rest) = first_row(rest).or((!rest.is_empty()).then_some((rest, "")))?;
        Some(row.trim_end_matches('\r'))
    })
}

pub enum Fault {
    /// The address of the text to blame, or 0 for all of it, and the rest of a sentence about it.
    Misfit(usize, String),
    Halted(Halt),
}

impl Fault {
    /// `part` is a slice of the grid's text.
    pub fn at(part: &str, complaint: impl Display) -> Self {
        Self::Misfit(part.as_ptr().addr(), complaint.to_string())
    }

    pub fn empty() -> Self {
        Self::Misfit(0, "needs at least one row.".to_owned())
    }

    pub fn ambiguous(part: &str, fact: &str) -> Self {
        Self::at(part, format!("{fact}. {SEND_SIZE}"))
    }

    pub fn place(&self) -> usize {
        if let Self::Misfit(place, _) = self { *place } else { usize::MAX }
    }

    pub fn about(self, json: Json<'_>) -> Error {
        match self {
            Self::Misfit(_, complaint) => json.invalid(complaint),
            Self::Halted(halt) => halt.into(),
        }
    }

    /// Tries the next reading. If that fails too, the fault is that of the one that got farther, or would fit with a size.
    pub fn or_try<T>(self, next: impl FnOnce() -> Result<T, Self>) -> Result<T, Self> {
        if matches!(self, Self::Halted(_)) {
            return Err(self);
        }
        let fits = |it: &Self| matches!(it, Self::Misfit(_, text) if text.ends_with(SEND_SIZE));
        next().map_err(
            |other| if other.place() > self.place() || fits(&other) { other } else { self },
        )
    }
}

impl From<Halt> for Fault {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}
