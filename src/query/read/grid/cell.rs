//! One cell of a grid.

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use crate::query::error::Error;
use crate::query::read::json::Json;
use crate::query::read::number;

/// Wide enough for the tile ids of Tiled, whose high bits are flags.
const NUMBERS: RangeInclusive<i64> = -(1 << 32)..=1 << 32;

/// A digit is a number, never a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Number(i64),
    Character(char),
}

impl Cell {
    pub const SPACE: Self = Self::Character(' ');

    /// A control character never stands for a square.
    pub fn of_character(character: char) -> Option<Self> {
        match character.to_digit(10) {
            Some(digit) => Some(Self::Number(digit.into())),
            None => (!character.is_control()).then_some(Self::Character(character)),
        }
    }

    /// One character, an integer, or nothing for the space. As in JSON, `8.0` and `8e0` are integers too.
    pub fn parse(text: &str) -> Option<Self> {
        let mut characters = text.chars();
        match (characters.next(), characters.next()) {
            (None, _) => return Some(Self::SPACE),
            (Some(only), None) => return Self::of_character(only),
            _ => {}
        }
        let as_float = || text.parse::<f64>().ok().and_then(|_| number::integer(text).ok());
        let number = text.parse().ok().or_else(as_float)?;
        NUMBERS.contains(&number).then_some(Self::Number(number))
    }

    /// An item of an array: an integer, a string, or a boolean for 1 or 0.
    pub fn read(json: Json<'_>) -> Result<Self, Error> {
        if json.is_string() {
            let cell = Self::parse(&without_invisibles(&json.string()?));
            return cell.ok_or_else(|| json.expected("one character or an integer"));
        }
        match json.as_boolean() {
            Some(boolean) => Ok(Self::Number(boolean.into())),
            None => json
                .integer(NUMBERS)
                .map(Self::Number)
                .map_err(|error| json.advise_on_fraction(error)),
        }
    }

    /// Its number, if that fits `T`.
    pub fn number<T: TryFrom<i64>>(self) -> Option<T> {
        match self {
            Self::Number(number) => number.try_into().ok(),
            Self::Character(_) => None,
        }
    }
}

impl Display for Cell {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Character(character) => write!(out, "{character:?}"),
        }
    }
}

pub fn starts_with_number(text: &str) -> bool {
    text.strip_prefix('-').unwrap_or(text).starts_with(|first: char| first.is_ascii_digit())
}

/// Drops byte-order marks and variation selectors.
pub fn without_invisibles(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.replace(|it| matches!(it, '\u{FEFF}' | '\u{FE00}'..='\u{FE0F}'), ""))
}
