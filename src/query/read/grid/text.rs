//! A grid as one text, and its lines.

use std::borrow::Cow;

use crate::query::error::Error;
use crate::query::read::cell::normalised;
use crate::query::read::json::Json;
use crate::solve::Budget;

pub const WANTED: &str = r#"an array of rows such as ["..#", "..."], or one string with line ends"#;
pub const IS_OBJECT: &str = "is a JSON object. Send only its array of rows.";

/// The text of a string, or of an array with a string for each line. `None` if some row is no string.
pub fn read<'t>(json: Json<'t>, budget: &Budget<'_>) -> Result<Option<Cow<'t, str>>, Error> {
    if json.is_string() {
        let text = json.string()?;
        let whole = if text.contains('\n') { text } else { text.replace('\r', "\n").into() };
        return Ok(Some(normalised(whole)));
    }
    if json.is_object() {
        return Err(json.invalid(IS_OBJECT));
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
        // Only an escape can write a line end.
        if matches!(row, Cow::Owned(_)) && line.contains('\n') {
            return Err(item.invalid("has a line end inside it. Send one string a row."));
        }
        whole.extend([line, "\n"]);
    }
    Ok(Some(normalised(whole.into())))
}

/// Splits off the first row, if a row end follows it.
pub type FirstRow = fn(&str) -> Option<(&str, &str)>;

/// For long lines, this is faster than `str::lines`.
pub fn first_line(text: &str) -> Option<(&str, &str)> {
    memchr::memchr(b'\n', text.as_bytes()).map(|end| (&text[..end], &text[end + 1..]))
}

pub fn split_rows(mut rest: &str, first_row: FirstRow) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let row;
        (row, rest) = first_row(rest).unwrap_or((rest, ""));
        Some(row.trim_end_matches('\r'))
    })
}

pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    split_rows(text, first_line)
}

pub fn is_blank(text: &str) -> bool {
    text.trim_start().is_empty()
}
