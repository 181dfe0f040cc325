//! Rows of text with a separator between their cells.

use super::cell::{Cell, starts_with_number};

/// A comma and a space comes before the comma alone, which is a prefix of it.
const SEPARATORS: [&str; 4] = [", ", ",", " ", "\t"];
const ONE_SEPARATOR: &str = "Write one character or integer a square, with one separator between all cells; or one character a square, with none.";

#[derive(Clone, Copy, Debug)]
pub struct Separator(&'static str);

/// What is wrong at a column of a row: the text there, and advice.
pub struct Stray<'r>(pub usize, pub &'r str, pub &'static str);

impl Separator {
    /// The one that follows the row's first cell.
    pub fn of(row: &str) -> Option<Self> {
        let unpadded = row.trim_start_matches(' ');
        let (first, rest) = if starts_with_number(unpadded) {
            unpadded.split_at(unpadded.find([',', ' ', '\t'])?)
        } else {
            row.split_at_checked(1)?
        };
        // Digits with only space after them are more likely a drawn row than one number.
        let is_drawn = first.len() > 1 && rest.trim_ascii().is_empty();
        SEPARATORS.into_iter().find(|&it| rest.starts_with(it) && !is_drawn).map(Self)
    }

    /// Replaces `bytes` with the cells of `row`. Tells whether each is one character.
    pub fn split_bytes(self, row: &str, bytes: &mut Vec<u8>) -> bool {
        #[expect(
            clippy::needless_bitwise_bool,
            reason = "with no early exit, the loops compile to vector instructions"
        )]
        fn split<const N: usize>(row: &[u8], separator: &[u8], bytes: &mut Vec<u8>) -> bool {
            let (whole, rest) = row.as_chunks::<N>();
            bytes.clear();
            bytes.extend(whole.iter().map(|chunk| chunk[0]).chain(rest.first().copied()));
            let is_separated = |chunk: &[u8; N]| {
                (1..N).fold(true, |all, at| all & (chunk[at] == separator[at - 1]))
            };
            whole.iter().fold(true, |all, chunk| all & is_separated(chunk))
                && separator.starts_with(rest.get(1..).unwrap_or_default())
                && bytes.iter().fold(true, |all, &byte| all & (byte > b' '))
        }
        match self.0.as_bytes() {
            separator @ [_] => split::<2>(row.as_bytes(), separator, bytes),
            separator => split::<3>(row.as_bytes(), separator, bytes),
        }
    }

    /// Each cell of `row`, with its column. Spaces may pad an integer.
    pub fn split(self, row: &str) -> impl Iterator<Item = Result<(usize, Cell), Stray<'_>>> {
        let (mark, mut rest, mut after_number) = (self.0.as_bytes()[0], row, false);
        std::iter::from_fn(move || {
            let unpadded = rest.trim_start_matches(' ');
            if starts_with_number(unpadded) || (after_number && unpadded.is_empty()) {
                rest = unpadded;
            }
            let (column, length) =
                (row.len() - rest.len(), rest.bytes().position(|byte| byte == mark));
            let (text, after) = rest.split_at(length.unwrap_or(rest.len()));
            if rest.is_empty() {
                return None;
            }
            rest = after.strip_prefix(self.0).or(after.get(1..)).unwrap_or_default();
            after_number = starts_with_number(text);
            let text = if after_number { text.trim_end_matches(' ') } else { text };
            let is_drawn =
                mark != b',' && text.len() > 1 && text.starts_with('0') && !text.contains('.');
            let cell = Cell::parse(text).filter(|_| !is_drawn);
            Some(cell.map(|cell| (column, cell)).ok_or_else(|| {
                let text = if text.is_empty() { &after[..1] } else { text };
                Stray(column, text, advice(text, row))
            }))
        })
    }
}

/// For `text` in `row` that is no cell.
pub fn advice(text: &str, row: &str) -> &'static str {
    match text.parse::<f64>() {
        _ if !text.is_ascii() => {
            "Rows are ASCII: use `.` and `#`, or other characters with `walls`."
        }
        Ok(number) if number.fract().abs() > 0.0 => {
            "Cells are whole numbers. If they are costs, multiply all costs by one factor that makes them whole."
        }
        Ok(_) if starts_with_number(text) && !text.starts_with('0') => "Numbers lie within ±2^32.",
        _ if row.contains(' ') => {
            "A space may be a separator or a free square of a drawn maze. Write free squares as `.`, with one separator between all cells or with none."
        }
        _ => ONE_SEPARATOR,
    }
}
