//! Where a board ends, if it does.

use super::square::Square;

/// The longest side, and the farthest that a caller's square may lie from the origin.
/// JavaScript holds such numbers exactly, and sums of them stay far inside `i64`.
pub const MAX_COORDINATE: i64 = 1_000_000_000_000_000;

/// A width or a height: 1 to [`MAX_COORDINATE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideLength(i64);

impl SideLength {
    pub fn new(length: impl TryInto<i64>) -> Option<Self> {
        let length = length.try_into().ok()?;
        (1..=MAX_COORDINATE).contains(&length).then_some(Self(length))
    }

    fn tiles(self) -> usize {
        self.0.cast_unsigned().div_ceil(8).try_into().unwrap_or(usize::MAX)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Finite { width: SideLength, height: SideLength },
    Infinite,
}

impl Extent {
    pub const CHESSBOARD: Self = Self::Finite { width: SideLength(8), height: SideLength(8) };

    pub fn finite(width: impl TryInto<i64>, height: impl TryInto<i64>) -> Option<Self> {
        Some(Self::Finite { width: SideLength::new(width)?, height: SideLength::new(height)? })
    }

    /// Width and height.
    pub fn sides(self) -> Option<(i64, i64)> {
        match self {
            Self::Finite { width, height } => Some((width.0, height.0)),
            Self::Infinite => None,
        }
    }

    /// Columns and rows of tiles.
    pub fn tiles(self) -> Option<(usize, usize)> {
        match self {
            Self::Finite { width, height } => Some((width.tiles(), height.tiles())),
            Self::Infinite => None,
        }
    }

    pub fn contains(self, square: Square) -> bool {
        self.sides().is_none_or(|(width, height)| {
            (0..width).contains(&square.x) && (0..height).contains(&square.y)
        })
    }
}
