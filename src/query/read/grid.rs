//! A board drawn as rows of text, read straight into tiles.

use super::json::Json;
use crate::board::{Board, Extent};
use crate::query::error::Error;
use crate::solve::Budget;

const FREE: u8 = 0;
const WALL: u8 = 1;
const REFUSED: u8 = 2;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// What each byte of a row stands for.
struct Legend([u8; 256]);

/// Spaces, commas and control characters may be separators, so they never stand for a square.
fn can_be_square(byte: u8) -> bool {
    byte.is_ascii_graphic() && byte != b','
}

impl Legend {
    fn read(walls: Option<Json<'_>>) -> Result<Self, Error> {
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
    fn draw(&self, row: &[u8], y: usize, band: &mut [u64]) -> bool {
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
}

pub fn read(grid: Json<'_>, walls: Option<Json<'_>>, budget: &Budget<'_>) -> Result<Board, Error> {
    let legend = Legend::read(walls)?;
    let (mut claim, mut tiles) = (budget.claim(), Vec::new());
    let (mut width, mut height) = (0, 0_usize);
    grid.items("an array of rows, such as [\"..#\", \"...\"]", |json| {
        let line = json.string()?;
        let row = line.strip_suffix('\n').unwrap_or(&line);
        let row = row.strip_suffix('\r').unwrap_or(row);
        budget.spend(1 + row.len() / 64)?;
        if height == 0 {
            width = row.len();
        }
        let columns = width.div_ceil(8);
        if height % 8 == 0 {
            claim.reserve(&mut tiles, columns)?;
            tiles.resize(tiles.len() + columns, 0);
        }
        let band = tiles.len() - columns;
        if row.is_empty()
            || row.len() != width
            || !legend.draw(row.as_bytes(), height % 8, &mut tiles[band..])
        {
            return Err(bad_row(&legend, json, row, width));
        }
        height += 1;
        Ok(())
    })?;
    let extent =
        Extent::finite(width, height).ok_or_else(|| grid.invalid("needs at least one row."))?;
    tiles.shrink_to_fit();
    Ok(Board::from_tiles(extent, tiles))
}

/// A stray character also makes a row the wrong length, so it is named first.
fn bad_row(legend: &Legend, json: Json<'_>, row: &str, width: usize) -> Error {
    let is_refused = |byte: u8| legend.0[usize::from(byte)] == REFUSED;
    let Some((column, character)) = (row.bytes().position(is_refused))
        .and_then(|column| Some((column, row.get(column..)?.chars().next()?)))
    else {
        return match row.len() {
            0 => json.invalid("is empty. Remove it: each row needs at least one square."),
            length => json.invalid(format_args!(
                "has {length} squares, but the first row has {width}. Rows must be equally long."
            )),
        };
    };
    let advice = match u8::try_from(character) {
        Ok(byte) if can_be_square(byte) => {
            "Use `.` for free and `#` for blocked, or list the blocked characters in `walls`."
        }
        _ if character.is_ascii() => {
            "It may be a separator: write one character a square, with nothing between."
        }
        _ => "Rows are ASCII: use `.` and `#`, or other characters with `walls`.",
    };
    json.invalid(format_args!("has {character:?} at column {column}, counting from 0. {advice}"))
}
