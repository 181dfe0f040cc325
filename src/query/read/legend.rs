//! Which characters of a grid are free and which are blocked.

use super::json::Json;
use crate::query::error::Error;

const FREE: u8 = 0;
const WALL: u8 = 1;
const REFUSED: u8 = 2;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// What each byte of a row stands for.
pub struct Legend([u8; 256]);

/// Spaces, commas and control characters may be separators, so they never stand for a square.
pub fn can_be_square(byte: u8) -> bool {
    byte.is_ascii_graphic() && byte != b','
}

impl Legend {
    pub fn read(walls: Option<Json<'_>>) -> Result<Self, Error> {
        let mut legend = [REFUSED; 256];
        let Some(walls) = walls else {
            (legend[usize::from(b'.')], legend[usize::from(b'#')]) = (FREE, WALL);
            return Ok(Self(legend));
        };
        for byte in (0..=u8::MAX).filter(|&byte| can_be_square(byte)) {
            legend[usize::from(byte)] = FREE;
        }
        for byte in walls.string()?.bytes() {
            if !can_be_square(byte) {
                return Err(
                    walls.expected("ASCII characters with no space or comma, such as \"X*\"")
                );
            }
            legend[usize::from(byte)] = WALL;
        }
        Ok(Self(legend))
    }

    /// Adds the walls of `row` to row `y` of each tile in `band`. Tells whether it knew every byte.
    pub fn draw(&self, row: &[u8], y: usize, band: &mut [u64]) -> bool {
        let meaning = |byte: u8| self.0[usize::from(byte)];
        let (whole, rest) = row.as_chunks::<8>();
        let last = std::array::from_fn(|index| rest.get(index).map_or(FREE, |&byte| meaning(byte)));
        let mut all = 0;
        let mut draw = |tile: &mut u64, meanings| {
            let meanings = u64::from_le_bytes(meanings);
            all |= meanings;
            // The product gathers the low bit of each byte in its top byte.
            *tile |= (meanings & EACH_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * y);
        };
        for (tile, bytes) in band.iter_mut().zip(whole) {
            draw(tile, bytes.map(meaning));
        }
        if let Some(tile) = band.get_mut(whole.len()) {
            draw(tile, last);
        }
        all & !EACH_BYTE == 0
    }

    pub fn knows(&self, byte: u8) -> bool {
        self.0[usize::from(byte)] != REFUSED
    }
}
