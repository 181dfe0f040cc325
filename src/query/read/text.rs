//! A body's encoding, and what to say when its text is not JSON.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::scan::{Document, Span};
use crate::query::error::{Error, Kind};

/// UTF-8 with or without a byte-order mark, or UTF-16 with one.
pub fn decode(body: &[u8]) -> Result<Cow<'_, str>, Error> {
    let (text, encoding, is_broken) = encoding_rs::UTF_8.decode(body);
    if !is_broken {
        return Ok(text);
    }
    let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
    let advice = "Save it as UTF-8, and send it without gzip or other compression";
    Err(unreadable(before, &format!("a byte is not {}. {advice}", encoding.name())))
}

/// `example` is a body that would work.
pub fn parse<'a>(text: &'a str, example: &str) -> Result<(Document<'a>, Span), Error> {
    Document::new(text).ok_or_else(|| match serde_json::from_str::<IgnoredAny>(text) {
        _ if text.trim_ascii().is_empty() => unreadable(
            "",
            &format!("it is empty. POST a JSON object, such as {example} with `curl -d`"),
        ),
        Err(error) => malformed(text, &error),
        Ok(_) => Error::internal(),
    })
}

/// `before` is the text up to the fault.
fn unreadable(before: &str, cause: &str) -> Error {
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
    Error::new(
        Kind::MalformedJson,
        format!("The body is not JSON at line {line} column {column}: {cause}."),
    )
}

/// Explains a syntax error, with the likely reason where the character at fault gives it away.
fn malformed(text: &str, error: &serde_json::Error) -> Error {
    let line_start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let last_read = (line_start + error.column()).saturating_sub(1).min(text.len());
    let fault = if error.is_eof() { text.len() } else { last_read };
    let (before, after) =
        text.split_at((0..=fault).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0));
    let advice = match after.chars().next() {
        Some(']' | '}') if before.trim_end().ends_with(',') => ". Remove the comma before it",
        Some('\'' | '“' | '”' | '‘' | '’' | '„') => {
            ". JSON takes only straight double quotes"
        }
        Some('`') => ". Remove the Markdown fence",
        Some('N' | 'I') if after.starts_with("NaN") || after.starts_with("Inf") => {
            ". JSON has no NaN or Infinity"
        }
        Some('T' | 'F' | 'N') => {
            ". Write true, false or null in lower case, and text in double quotes"
        }
        Some('/' | '#') if text.contains('{') => ". JSON has no comments",
        Some('\u{A0}' | '\u{200B}' | '\u{202F}' | '\u{FEFF}' | '\u{1A}') => {
            ". Remove the invisible character there"
        }
        Some('\0') => ". It may be UTF-32, or UTF-16 with no byte-order mark: save it as UTF-8",
        Some('a'..='z') if before.trim_end().ends_with(['{', ',']) => {
            ". Names need double quotes; if a shell removed them, send a file, as with `curl -d @request.json`"
        }
        _ => "",
    };
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    unreadable(before, &format!("{cause}{advice}"))
}
