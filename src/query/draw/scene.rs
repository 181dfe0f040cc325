//! What a route gives to be drawn: the squares of the request, and what was found.

use crate::board::Square;
use crate::solve::DistanceMap;

pub struct Scene<'s> {
    /// Such as "A trip".
    pub subject: &'static str,
    pub sources: &'s [Square],
    pub stops: &'s [Square],
    pub destinations: &'s [Square],
    /// Whether the request writes its squares as names.
    pub has_names: bool,
    pub finding: Finding<'s>,
    /// In a sentence or two, such as "6 moves."
    pub result: String,
}

pub enum Finding<'s> {
    /// The request wants no path or distances, so the picture is of the puzzle alone.
    Hidden,
    Path(Vec<Square>),
    /// With the path to the closest square, if that was asked for.
    NoPath(Vec<Square>),
    Map(&'s DistanceMap),
}

pub fn counted(count: impl Into<i128>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
