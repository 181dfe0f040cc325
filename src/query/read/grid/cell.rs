//! One cell of a grid, and how cells are written in a row of text.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use crate::query::read::number;

/// Wide enough for the tile ids of Tiled, whose high bits are flags.
pub const NUMBERS: RangeInclusive<i64> = -(1 << 32)..=1 << 32;

/// A digit is a number, never a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Number(i64),
    Character(u8),
}

impl Cell {
    /// Spaces, commas and control characters may be separators, so they never stand for a square.
    #[inline]
    pub fn of_byte(byte: u8) -> Option<Self> {
        match byte {
            b'0'..=b'9' => Some(Self::Number((byte - b'0').into())),
            _ => (byte.is_ascii_graphic() && byte != b',').then_some(Self::Character(byte)),
        }
    }

    /// Its number, if that fits `T`.
    #[inline]
    pub fn number<T: TryFrom<i64>>(self) -> Option<T> {
        if let Self::Number(number) = self { number.try_into().ok() } else { None }
    }

    /// One character, or an integer. As in JSON, `8.0` and `8e0` are integers too.
    #[inline]
    pub fn parse(text: &str) -> Option<Self> {
        if let &[byte] = text.as_bytes() {
            return Self::of_byte(byte);
        }
        let number = text
            .parse()
            .ok()
            .or_else(|| text.parse::<f64>().ok().and_then(|_| number::integer(text).ok()));
        number.filter(|number| NUMBERS.contains(number)).map(Self::Number)
    }
}

impl Display for Cell {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Character(byte) => write!(out, "{:?}", char::from(byte)),
        }
    }
}

pub fn starts_with_number(text: &str) -> bool {
    text.strip_prefix('-').unwrap_or(text).starts_with(|first: char| first.is_ascii_digit())
}
