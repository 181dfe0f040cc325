//! Algebraic names: `a1`, `h8`, and on past `z` as in a spreadsheet.

use std::fmt::{self, Display, Formatter, Write};

use super::square::Square;

/// A square as letters for its column and a number from 1 for its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name(pub Square);

impl Name {
    /// Takes any letter case and surrounding spaces. A name too long to count
    /// saturates, which puts it off every board.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
        if letters.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let number = |text: &str, base: i64, zero: u8| {
            text.bytes().fold(0_i64, |sum, byte| {
                sum.saturating_mul(base).saturating_add(i64::from(byte.to_ascii_lowercase() - zero))
            })
        };
        Some(Self(Square { x: number(letters, 26, b'a' - 1) - 1, y: number(digits, 10, b'0') - 1 }))
    }
}

impl Display for Name {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write_column(self.0.x, out)?;
        write!(out, "{}", self.0.y + 1)
    }
}

fn write_column(column: i64, out: &mut Formatter<'_>) -> fmt::Result {
    if column >= 26 {
        write_column(column / 26 - 1, out)?;
    }
    let letter = u8::try_from(column % 26).map_err(|_| fmt::Error)?;
    out.write_char(char::from(b'a' + letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_go_on_as_in_a_spreadsheet() {
        for (text, x, y) in [("a1", 0, 0), ("z9", 25, 8), ("aa10", 26, 9), ("aaa1", 702, 0)] {
            let name = Name(Square { x, y });
            assert_eq!(Name::parse(text), Some(name));
            assert_eq!(name.to_string(), text);
        }
    }

    #[test]
    fn only_letters_then_digits_are_a_name() {
        for text in ["", "a", "1", "1a", "a 1", "a-1", "a1b", "é1", "a١"] {
            assert_eq!(Name::parse(text), None, "{text}");
        }
    }
}
