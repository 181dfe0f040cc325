//! One cell of a grid.

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use unicode_segmentation::UnicodeSegmentation;

use super::json::Json;
use super::number;
use crate::query::error::Error;

/// Wide enough for the tile ids of Tiled, whose high bits are flags.
const NUMBERS: RangeInclusive<i64> = -(1 << 32)..=1 << 32;
const TILE_BITS: u32 = 28;

/// A digit is a number, never a character.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Number(i64),
    Character(char),
    /// A character of several code points, as many emoji are.
    Cluster(Box<str>),
}

impl Cell {
    /// One character, an integer, or nothing for the space. As in JSON, `8.0` and `8e0` are integers too.
    pub fn parse(text: &str) -> Option<Self> {
        let as_float = || text.parse::<f64>().ok().and_then(|_| number::integer(text).ok());
        if let Some(number) = text.parse().ok().or_else(as_float) {
            return NUMBERS.contains(&number).then_some(Self::Number(number));
        }
        let mut code_points = text.chars();
        match (code_points.next(), code_points.next()) {
            (None, _) => Some(Self::Character(' ')),
            (Some(first), _) if first.is_control() => None,
            (Some(only), None) => Some(Self::Character(only)),
            _ => text.graphemes(true).nth(1).is_none().then(|| Self::Cluster(text.into())),
        }
    }

    /// The cell that an item of an array is, as text: an integer, a string, or a boolean for 1 or 0.
    pub fn text_of(json: Json<'_>) -> Result<Cow<'_, str>, Error> {
        if json.is_string() {
            return json.string().map(normalised);
        }
        if let Some(boolean) = json.as_boolean() {
            return Ok(if boolean { "1" } else { "0" }.into());
        }
        let number: i64 = json.integer(NUMBERS).map_err(|error| json.advise_on_fraction(error))?;
        Ok(number.to_string().into())
    }

    pub fn is_ascii_letter(&self) -> bool {
        matches!(self, Self::Character(letter) if letter.is_ascii_alphabetic())
    }

    /// Its place among the numbers, where letters follow the digits.
    pub fn ordinal(&self) -> Option<i64> {
        if let Self::Character(letter) = self {
            letter.to_digit(36).map(i64::from)
        } else {
            self.number()
        }
    }

    /// The plain tile, if this is a flipped one. Tiled keeps flips in the top bits of 32, and may write them as a sign.
    pub fn unflipped(&self) -> Option<Self> {
        let signed = || self.number().filter(|&it: &i32| it < -1).map(i32::cast_unsigned);
        let bits = self.number::<u32>().or_else(signed).filter(|it| it >> TILE_BITS > 0)?;
        Some(Self::Number((bits % (1 << TILE_BITS)).into()))
    }

    /// Its number, if that fits `T`.
    pub fn number<T: TryFrom<i64>>(&self) -> Option<T> {
        if let Self::Number(number) = *self { number.try_into().ok() } else { None }
    }
}

impl From<char> for Cell {
    fn from(character: char) -> Self {
        character.to_digit(10).map_or(Self::Character(character), |it| Self::Number(it.into()))
    }
}

impl Display for Cell {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Character(character) => write!(out, "{character:?}"),
            Self::Cluster(cluster) => write!(out, "'{cluster:.20}'"),
        }
    }
}

pub fn starts_with_number(text: &str) -> bool {
    text.strip_prefix('-').unwrap_or(text).starts_with(|first: char| first.is_ascii_digit())
}

/// Unless a comma or a given separator follows it, `010` is more likely three squares than one.
pub fn has_leading_zero(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// The rest of a sentence about a place that has this text.
pub fn why_no_cell(text: &str) -> String {
    let advice = match text.parse::<f64>() {
        Ok(number) if number.fract().abs() > 0.0 => {
            "Cells are whole numbers. If they are costs, multiply all costs by one factor that makes them whole."
        }
        Ok(_) if starts_with_number(text) && !text.starts_with('0') => "Numbers lie within ±2^32.",
        _ => {
            "Write one character or integer a square, with the same separator between all cells or with none."
        }
    };
    let start: String = text.chars().take(20).collect();
    format!("has '{}', which is no cell. {advice}", start.escape_debug())
}

/// The grapheme clusters.
#[inline]
pub fn characters(mut text: &str) -> impl Iterator<Item = &str> {
    // Latin letters, symbols and plain emoji never join each other. Knowing that spares them the full rules.
    let stands_alone = |it| matches!(it, ..'\u{300}' | '\u{2100}'..'\u{2C00}' | '\u{1F300}'..'\u{1F3FB}' | '\u{1F400}'..'\u{1FB00}');
    std::iter::from_fn(move || {
        let mut code_points = text.chars();
        let first = code_points.next()?;
        let is_alone = stands_alone(first) && code_points.next().is_none_or(stands_alone);
        let length = if is_alone { first.len_utf8() } else { text.graphemes(true).next()?.len() };
        let (character, rest) = text.split_at(length);
        text = rest;
        Some(character)
    })
}

/// Drops byte-order marks, zero-width spaces and variation selectors, and makes a no-break space a plain one.
pub fn normalised(text: Cow<'_, str>) -> Cow<'_, str> {
    // Each of those characters has one of these bytes.
    if memchr::memchr3(0xEF, 0x8B, 0xA0, text.as_bytes()).is_none() {
        return text;
    }
    let is_invisible = |it| matches!(it, '\u{FEFF}' | '\u{200B}' | '\u{FE00}'..='\u{FE0F}');
    text.replace(is_invisible, "").replace('\u{A0}', " ").into()
}
