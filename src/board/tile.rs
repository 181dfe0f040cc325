//! 8 x 8 squares in one `u64`, so that one shift moves them all.
//!
//! ```text
//!  0  1  2 ...  7     bit = 8 * row + column
//!  8  9 10 ... 15
//!  :
//! 56 57 58 ... 63
//! ```

use super::{Leaper, Offset, Square};

/// Where a tile lies, counted in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub x: i64,
    pub y: i64,
}

impl Tile {
    #[inline]
    pub fn of(square: Square) -> Self {
        Self { x: square.x >> 3, y: square.y >> 3 }
    }

    /// The square's bit in its tile.
    #[inline]
    pub fn bit(square: Square) -> u64 {
        1 << (8 * (square.y & 7) + (square.x & 7))
    }

    #[inline]
    pub fn first_columns(count: i64) -> u64 {
        ((1 << count.clamp(0, 8)) - 1) * 0x0101_0101_0101_0101
    }

    #[inline]
    pub fn first_rows(count: i64) -> u64 {
        if count >= 8 { u64::MAX } else { (1 << (8 * count.max(0))) - 1 }
    }

    pub fn corner(self) -> Square {
        Square { x: 8 * self.x, y: 8 * self.y }
    }

    /// The squares that `bits` stands for in this tile.
    pub fn squares(self, bits: u64) -> impl Iterator<Item = Square> {
        set_bits(bits).map(move |bit| {
            let bit = bit.cast_signed() as i64;
            self.corner() + Offset { x: bit % 8, y: bit / 8 }
        })
    }

    /// Moves `bits` by any offset. They land on up to four tiles.
    pub fn shift(self, bits: u64, offset: Offset) -> [(Self, u64); 4] {
        let Self { x, y } = Self::of(self.corner() + offset);
        let (columns, rows) = (offset.x & 7, offset.y & 7);
        let staying = Self::first_columns(8 - columns);
        let (left, right) = ((bits & staying) << columns, (bits & !staying) >> (8 - columns));
        [
            (Self { x, y }, left << (8 * rows)),
            (Self { x: x + 1, y }, right << (8 * rows)),
            (Self { x, y: y + 1 }, left >> 8 >> (56 - 8 * rows)),
            (Self { x: x + 1, y: y + 1 }, right >> 8 >> (56 - 8 * rows)),
        ]
    }
}

/// All moves at once, for a leaper that cannot jump over a whole tile.
#[derive(Clone, Copy, Debug)]
pub struct NearMoves {
    short: i64,
    long: i64,
}

impl NearMoves {
    pub const KNIGHT: Self = Self { short: 1, long: 2 };

    pub fn new(leaper: Leaper) -> Option<Self> {
        (leaper.long() < 8)
            .then(|| Self { short: leaper.short().into(), long: leaper.long().into() })
    }

    /// The squares one move from `bits`, on the 3 x 3 tiles around theirs, row by row.
    #[inline]
    pub fn apply(self, bits: u64) -> [u64; 9] {
        let (by_short, by_long) = (sideways(bits, self.short), sideways(bits, self.long));
        let mut reached = [0; 9];
        for column in 0..3 {
            let first = upright(by_short[column], self.long);
            let second = upright(by_long[column], self.short);
            for row in 0..3 {
                reached[3 * row + column] = first[row] | second[row];
            }
        }
        reached
    }

    /// `bits` and all that touch them, laid out as by [`Self::apply`].
    #[inline]
    pub fn surroundings(bits: u64) -> [u64; 9] {
        let [left, beside, right] = sideways(bits, 1);
        let rows = [left, beside | bits, right].map(|column| {
            let [above, beside, below] = upright(column, 1);
            [above, beside | column, below]
        });
        std::array::from_fn(|number| rows[number % 3][number / 3])
    }
}

/// The numbers of the bits that are set, lowest first.
#[inline]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let number = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(number)
    })
}

/// `bits` moved both left and right: on the tile to the left, this one, and the one to the right.
#[inline]
fn sideways(bits: u64, columns: i64) -> [u64; 3] {
    let (leaving_left, staying_right) =
        (Tile::first_columns(columns), Tile::first_columns(8 - columns));
    [
        (bits & leaving_left) << (8 - columns),
        (bits & !leaving_left) >> columns | (bits & staying_right) << columns,
        (bits & !staying_right) >> (8 - columns),
    ]
}

/// `bits` moved both up and down: on the tile above, this one, and the one below.
#[inline]
fn upright(bits: u64, rows: i64) -> [u64; 3] {
    let shift = 8 * rows;
    // Two shifts each, since one of 64 would overflow when `rows` is 0.
    [bits << 8 << (56 - shift), bits >> shift | bits << shift, bits >> 8 >> (56 - shift)]
}
