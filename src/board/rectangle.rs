//! A rectangle of squares.

use std::cmp::Ordering;
use std::ops::Range;

use super::extent::Extent;
use super::square::{Offset, Square};
use super::tile::Tile;

/// Both corners are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rectangle {
    low: Square,
    high: Square,
}

/// Any fixed order, so that rectangles can break ties in a queue.
impl Ord for Rectangle {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |it: &Self| [it.low, it.high].map(Square::row_major);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Rectangle {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Rectangle {
    /// From two opposite corners, in any order.
    pub fn new(a: Square, b: Square) -> Self {
        Self {
            low: Square { x: a.x.min(b.x), y: a.y.min(b.y) },
            high: Square { x: a.x.max(b.x), y: a.y.max(b.y) },
        }
    }

    pub fn of(square: Square) -> Self {
        Self { low: square, high: square }
    }

    /// The smallest that holds all `squares`, of which there is one at least.
    pub fn around(squares: &[Square]) -> Self {
        squares.iter().copied().map(Self::of).fold(Self::of(squares[0]), Self::union)
    }

    /// The whole board, unless it is infinite.
    pub fn of_extent(extent: Extent) -> Option<Self> {
        let (width, height) = extent.sides()?;
        Some(Self::new(Square { x: 0, y: 0 }, Square { x: width - 1, y: height - 1 }))
    }

    pub fn of_tile(Tile { x, y }: Tile) -> Self {
        let low = Square { x: 8 * x, y: 8 * y };
        Self { low, high: low + Offset { x: 7, y: 7 } }
    }

    /// The smallest that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            low: Self::new(self.low, other.low).low,
            high: Self::new(self.high, other.high).high,
        }
    }

    pub fn in_whole_tiles(self) -> Self {
        Self::of_tile(Tile::of(self.low)).union(Self::of_tile(Tile::of(self.high)))
    }

    /// Its part of the `SIDE` x `SIDE` squares from `corner`: the rows, and a bit for each column.
    pub fn clip<const SIDE: usize>(self, corner: Square) -> (Range<usize>, u64) {
        let within = |at: i64| usize::try_from(at).unwrap_or(0).min(SIDE);
        let bits_before = |column: usize| if column < 64 { (1 << column) - 1 } else { u64::MAX };
        let first = self.low - corner;
        let last = self.high - corner;
        let columns = bits_before(within(last.x + 1)) ^ bits_before(within(first.x));
        (within(first.y)..within(last.y + 1), columns)
    }

    pub fn centre(self) -> Square {
        Square { x: self.low.x.midpoint(self.high.x), y: self.low.y.midpoint(self.high.y) }
    }

    pub fn corners(self) -> [Square; 4] {
        let Self { low, high } = self;
        [low, Square { x: high.x, ..low }, Square { x: low.x, ..high }, high]
    }

    pub fn nearest_to(self, Square { x, y }: Square) -> Square {
        Square { x: x.clamp(self.low.x, self.high.x), y: y.clamp(self.low.y, self.high.y) }
    }

    /// The part of it that lies in `other`, which it overlaps.
    pub fn intersection(self, other: Self) -> Self {
        Self { low: other.nearest_to(self.low), high: other.nearest_to(self.high) }
    }

    /// It overlaps `extent`.
    pub fn clipped_to(self, extent: Extent) -> Self {
        Self::of_extent(extent).map_or(self, |whole| self.intersection(whole))
    }

    /// What is left without `hole`, which overlaps it: the rows before and after, and the two sides.
    pub fn without(self, hole: Self) -> impl Iterator<Item = Self> {
        let Self { low, high } = self;
        let first = self.nearest_to(hole.low);
        let last = self.nearest_to(hole.high);
        let parts = [
            Self { low, high: Square { y: first.y - 1, ..high } },
            Self { low: Square { y: last.y + 1, ..low }, high },
            Self { low: Square { x: low.x, ..first }, high: Square { x: first.x - 1, ..last } },
            Self { low: Square { x: last.x + 1, ..first }, high: Square { x: high.x, ..last } },
        ];
        parts.into_iter().filter(|part| part.low.x <= part.high.x && part.low.y <= part.high.y)
    }

    /// With `margin` added on every side.
    pub fn grown(self, margin: Offset) -> Self {
        Self { low: self.low + -margin, high: self.high + margin }
    }

    pub fn is_within(self, extent: Extent) -> bool {
        extent.contains(self.low) && extent.contains(self.high)
    }

    pub fn overlaps(self, other: Self) -> bool {
        let after = self.high - other.low;
        let before = other.high - self.low;
        (after.x | after.y | before.x | before.y) >= 0
    }

    /// From the first corner to the last.
    pub fn diagonal(self) -> Offset {
        self.high - self.low
    }

    /// The least offset on each axis between a square of this and one of `other`.
    pub fn gap(self, other: Self) -> Offset {
        let after = other.low - self.high;
        let before = self.low - other.high;
        Offset { x: after.x.max(before.x).max(0), y: after.y.max(before.y).max(0) }
    }

    /// The least product of `normal` with an offset from a square of this to one of `other`.
    pub fn least_along(self, normal: Offset, other: Self) -> i128 {
        let least = other.low - self.high;
        let most = other.high - self.low;
        let x = if normal.x >= 0 { least.x } else { most.x };
        let y = if normal.y >= 0 { least.y } else { most.y };
        normal.wide_dot(Offset { x, y })
    }

    pub fn tile_count(self) -> usize {
        let first = Tile::of(self.low);
        let last = Tile::of(self.high);
        let count = |from: i64, to: i64| usize::try_from(to - from + 1).unwrap_or(usize::MAX);
        count(first.x, last.x).saturating_mul(count(first.y, last.y))
    }

    /// Each tile that it overlaps, with its squares there.
    pub fn tiles(self) -> impl Iterator<Item = (Tile, u64)> {
        let first = Tile::of(self.low);
        let last = Tile::of(self.high);
        // The bits of a word for the squares from `low` to `high`, with `stride` bits to each.
        let span = |low: i64, high: i64, stride: i64| {
            u64::MAX << (stride * low.max(0)) & u64::MAX >> (64 - stride * (high.min(7) + 1))
        };
        (first.y..=last.y).flat_map(move |y| {
            let rows = span(self.low.y - 8 * y, self.high.y - 8 * y, 8);
            (first.x..=last.x).map(move |x| {
                let columns = span(self.low.x - 8 * x, self.high.x - 8 * x, 1);
                (Tile { x, y }, rows & (columns * 0x0101_0101_0101_0101))
            })
        })
    }
}
