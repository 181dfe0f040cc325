//! Rows of numbers as JSON, for the large grids of a map.

use std::io::Write;

/// A number and its comma are copied as a whole cell, and then cut to length. That is in the last byte.
const CELL_BYTES: usize = 8;
/// Only the numbers below this have a cell. More cells would not stay in the cache.
const MOST_WITH_CELL: i64 = 100_000;
/// The digits of any number, and a comma.
const LONGEST_TEXT: usize = 21;

/// Writes numbers from -1 up, each times a factor. A -1 stays -1.
///
/// A map has far more squares than different numbers, so each small number is formatted only once.
pub struct NumberRows {
    factor: i64,
    /// From -1 up.
    cells: Vec<[u8; CELL_BYTES]>,
}

impl NumberRows {
    /// Prepares for the numbers below `expected`.
    pub fn new(expected: usize, factor: u64) -> Self {
        let factor = factor.cast_signed();
        let numbers = (0..).take(expected).map(|number| number * factor);
        let small = numbers.take_while(|&number| number < MOST_WITH_CELL);
        Self { factor, cells: [-1].into_iter().chain(small).map(cell).collect() }
    }

    /// Adds `numbers` to `out` as an array of arrays.
    pub fn write<T: Copy + Into<i64>>(&self, out: &mut Vec<u8>, numbers: &[T], width: usize) {
        let mut text = vec![0; width * LONGEST_TEXT];
        for (index, row) in numbers.chunks(width).enumerate() {
            let end = self.write_row(row, &mut text);
            out.extend(if index == 0 { b"[[" } else { b",[" });
            out.extend(&text[..end - 1]);
            out.push(b']');
        }
        out.push(b']');
    }

    /// Returns the length of the text.
    #[inline(never)]
    fn write_row<T: Copy + Into<i64>>(&self, row: &[T], text: &mut [u8]) -> usize {
        let mut end = 0;
        for &number in row {
            let place = usize::try_from((number.into() + 1).cast_unsigned()).unwrap_or(usize::MAX);
            let length = match self.cells.get(place) {
                Some(&cell) => {
                    text[end..end + CELL_BYTES].copy_from_slice(&cell);
                    cell[CELL_BYTES - 1]
                }
                None => format(number.into() * self.factor, &mut text[end..]),
            };
            end += usize::from(length);
        }
        end
    }
}

fn cell(number: i64) -> [u8; CELL_BYTES] {
    let mut cell = [0; CELL_BYTES];
    cell[CELL_BYTES - 1] = format(number, &mut cell);
    cell
}

/// Writes the number and a comma at the start of `text`, and returns their length.
#[cold]
fn format(number: i64, mut text: &mut [u8]) -> u8 {
    let room = text.len();
    serde_json::to_writer(&mut text, &number).expect("there is room for the number");
    text.write_all(b",").expect("there is room for the comma");
    u8::try_from(room - text.len()).expect("a number is short")
}
