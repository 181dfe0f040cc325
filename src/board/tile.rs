//! How blocked squares are stored: 8 x 8 in one `u64`, which is compact for a board of any shape.
//!
//! ```text
//!  0  1  2 ...  7     bit = 8 * row + column
//!  8  9 10 ... 15
//!  :
//! 56 57 58 ... 63
//! ```

use super::square::Square;

/// Where a tile lies, counted in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub x: i64,
    pub y: i64,
}

impl Tile {
    /// The only one of a chessboard.
    pub const FIRST: Self = Self { x: 0, y: 0 };

    /// The square that has this bit in [`Self::FIRST`].
    pub fn square_in_first(bit: u8) -> Square {
        Square { x: (bit % 8).into(), y: (bit / 8).into() }
    }

    pub fn of(square: Square) -> Self {
        Self { x: square.x >> 3, y: square.y >> 3 }
    }

    /// The square's bit in its tile.
    pub fn bit(square: Square) -> u64 {
        1 << (8 * (square.y & 7) + (square.x & 7))
    }

    /// Writes row `y` of tiles side by side, which is empty, from a flag for each square: 1 if it is
    /// blocked and 0 if not. If there is any other flag, it leaves the row empty and returns `false`.
    pub fn set_row<T: Copy>(
        tiles: &mut [u64],
        y: usize,
        squares: &[T],
        flag_of: impl Fn(T) -> u8,
    ) -> bool {
        const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
        let (whole, rest) = squares.as_chunks::<8>();
        let last = std::array::from_fn(|index| rest.get(index).map_or(0, |&it| flag_of(it)));
        let mut all = 0;
        let mut set = |tile: &mut u64, flags| {
            let flags = u64::from_le_bytes(flags);
            all |= flags;
            // The product gathers the low bit of each byte in its top byte.
            *tile |= (flags & EACH_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * y);
        };
        for (tile, squares) in tiles.iter_mut().zip(whole) {
            set(tile, squares.map(&flag_of));
        }
        if let Some(tile) = tiles.get_mut(whole.len()) {
            set(tile, last);
        }
        let is_valid = all & !EACH_BYTE == 0;
        if !is_valid {
            for tile in tiles {
                *tile &= !(0xFF << (8 * y));
            }
        }
        is_valid
    }

    /// Turns eight tiles side by side into eight rows of 64 squares: a transpose of their bytes.
    pub fn to_rows(words: &mut [u64; 8]) {
        for (stride, mask) in
            [(4, 0x0000_0000_FFFF_FFFF), (2, 0x0000_FFFF_0000_FFFF), (1, 0x00FF_00FF_00FF_00FF)]
        {
            for pair in 0..4 {
                let first = pair + (pair & !(stride - 1));
                let swapped = (words[first] >> (8 * stride) ^ words[first + stride]) & mask;
                words[first] ^= swapped << (8 * stride);
                words[first + stride] ^= swapped;
            }
        }
    }
}

/// The numbers of the bits that are set, lowest first.
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let number = u8::try_from(bits.trailing_zeros()).ok().filter(|_| bits != 0)?;
        bits &= bits - 1;
        Some(number)
    })
}
