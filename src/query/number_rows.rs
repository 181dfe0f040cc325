//! Rows of numbers as JSON, for the large grids of a map.

use std::io::Write;

/// A number and its comma are copied as a whole cell, and then cut to length. That is in the last byte.
const CELL_BYTES: usize = 8;
/// Only the numbers below this have a cell. More cells would not stay in the cache.
const MOST_WITH_CELL: i64 = 100_000;
/// The digits of any number, and a comma.
const LONGEST_TEXT: usize = 21;

/// From -1 up, row by row.
#[derive(Clone, Copy)]
pub enum Numbers<'n> {
    Narrow(&'n [i32]),
    Wide(&'n [i64]),
}

impl Numbers<'_> {
    fn len(self) -> usize {
        match self {
            Self::Narrow(numbers) => numbers.len(),
            Self::Wide(numbers) => numbers.len(),
        }
    }
}

/// Writes numbers, each times a factor. A -1 stays -1.
///
/// A map has far more squares than different numbers, so each small number is formatted only once.
pub struct NumberRows<'n> {
    numbers: Numbers<'n>,
    greatest: i64,
    factor: i64,
    /// From -1 up.
    cells: Vec<[u8; CELL_BYTES]>,
}

impl<'n> NumberRows<'n> {
    /// None of the numbers is above `greatest`.
    pub fn new(numbers: Numbers<'n>, greatest: i64, factor: u64) -> Self {
        let factor = factor.cast_signed();
        let likely = (0..=greatest).take(numbers.len()).map(|number| number * factor);
        let small = likely.take_while(|&number| number < MOST_WITH_CELL);
        Self { numbers, greatest, factor, cells: [-1].into_iter().chain(small).map(cell).collect() }
    }

    /// The most that [`Self::write`] adds.
    pub fn most_bytes(&self, width: usize) -> usize {
        let length = |number| usize::from(format(number, &mut [0; LONGEST_TEXT]));
        let longest = length(self.greatest * self.factor).max(length(-1));
        let rows = self.numbers.len() / width;
        self.numbers.len() * longest + rows * "[]".len() + "]".len()
    }

    /// Adds the numbers to `out` as an array of arrays.
    pub fn write(&self, out: &mut Vec<u8>, width: usize) {
        match self.numbers {
            Numbers::Narrow(numbers) => self.write_rows(out, numbers, width),
            Numbers::Wide(numbers) => self.write_rows(out, numbers, width),
        }
    }

    fn write_rows<T: Copy + Into<i64>>(&self, out: &mut Vec<u8>, numbers: &[T], width: usize) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_bytes_are_those_of_the_longest_numbers() {
        for (number, factor) in [(-1, 1), (10, 1), (7, 100), (99_999, 1), (1 << 40, 10_000)] {
            let numbers = [number; 6];
            let rows = NumberRows::new(Numbers::Wide(&numbers), number.max(0), factor);
            let mut out = Vec::new();
            rows.write(&mut out, 3);
            let written = number * factor.cast_signed();
            assert_eq!(out, serde_json::to_vec(&[[written; 3]; 2]).unwrap());
            assert_eq!(rows.most_bytes(3), out.len());
        }
    }
}
