//! What is given to be drawn: a board, the squares of a question, and what was found.

use crate::board::{Board, Placement, Square};
use crate::solve::DistanceMap;

pub struct Scene<'s> {
    pub board: &'s Board,
    pub placement: Option<&'s Placement>,
    pub coordinates: Coordinates,
    pub sources: &'s [Square],
    pub stops: &'s [Square],
    pub destinations: &'s [Square],
    pub finding: Finding<'s>,
    /// For screen readers.
    pub title: String,
    /// It stands below the board.
    pub caption: String,
    pub options: Options,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coordinates {
    /// As on a chessboard, with rank 1 at the bottom.
    Names,
    /// Counted from this number, with the first row at the top.
    NumbersFrom(i64),
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Turns the board round, for Black's side.
    pub flip: bool,
    /// Whether squares have numbers. By default they do where those can be read.
    pub numbers: Option<bool>,
}

#[derive(Clone, Copy)]
pub enum Finding<'s> {
    /// The picture is of the puzzle alone.
    Hidden,
    Path(&'s [Square]),
    /// With the path to the closest square, if that was asked for.
    NoPath(&'s [Square]),
    Map(&'s DistanceMap),
}

impl<'s> Finding<'s> {
    pub fn path(self) -> &'s [Square] {
        match self {
            Self::Path(path) | Self::NoPath(path) => path,
            Self::Hidden | Self::Map(_) => &[],
        }
    }
}
