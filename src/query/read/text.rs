//! A body's encoding, and what to say when its text is not JSON.

use std::borrow::Cow;

use crate::query::error::{Error, Kind};

/// UTF-8 with or without a byte-order mark, or UTF-16 with one.
pub fn decode(body: &[u8]) -> Result<Cow<'_, str>, Error> {
    match body {
        [0x1F, 0x8B, ..] => Err(unreadable("", "it is compressed with gzip. Send it uncompressed")),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            Err(unreadable("", "it is UTF-32. Save it as UTF-8"))
        }
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes).map(Cow::Owned),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes).map(Cow::Owned),
        [0, ..] | [_, 0, ..] => {
            Err(unreadable("", "it looks like UTF-16 with no byte-order mark. Save it as UTF-8"))
        }
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => {
            str::from_utf8(rest).map(Cow::Borrowed).map_err(|_| {
                let valid = rest.utf8_chunks().next().map_or("", |chunk| chunk.valid());
                unreadable(valid, "a byte is not UTF-8. Save it as UTF-8")
            })
        }
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (units, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(units.len());
    for character in char::decode_utf16(units.iter().copied().map(unit)) {
        text.push(
            character.map_err(|_| unreadable(&text, "its UTF-16 is broken. Save it as UTF-8"))?,
        );
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(unreadable(&text, "its UTF-16 is cut short")) }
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

pub fn empty(example: &str) -> Error {
    unreadable("", &format!("it is empty. POST a JSON object, such as {example} with `curl -d`"))
}

/// Explains a syntax error, with the likely reason where the character at fault gives it away.
pub fn malformed(text: &str, error: &serde_json::Error) -> Error {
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
        Some('/' | '#') => ". JSON has no comments",
        Some('\u{A0}' | '\u{200B}' | '\u{202F}' | '\u{FEFF}' | '\u{1A}' | '\0') => {
            ". Remove the invisible character there"
        }
        Some('a'..='z') if before.trim_end().ends_with(['{', ',']) => {
            ". Names need double quotes; if a shell removed them, send a file with `curl -d @request.json`"
        }
        _ => "",
    };
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    unreadable(before, &format!("{cause}{advice}"))
}
