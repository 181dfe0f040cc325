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
    pub fn of(square: Square) -> Self {
        Self { x: square.x >> 3, y: square.y >> 3 }
    }

    /// The square's bit in its tile.
    pub fn bit(square: Square) -> u64 {
        1 << (8 * (square.y & 7) + (square.x & 7))
    }

    /// Turns eight tiles side by side into eight rows of 64 squares: a transpose of their bytes.
    pub fn to_rows(words: &mut [u64; 8]) {
        for (step, mask) in
            [(4, 0x0000_0000_FFFF_FFFF), (2, 0x0000_FFFF_0000_FFFF), (1, 0x00FF_00FF_00FF_00FF)]
        {
            for pair in 0..4 {
                let first = pair + (pair & !(step - 1));
                let swapped = (words[first] >> (8 * step) ^ words[first + step]) & mask;
                words[first] ^= swapped << (8 * step);
                words[first + step] ^= swapped;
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
