//! Squares in colour. All those of one shade are one SVG path, with a stroke for each run of them along a row.

use std::fmt::{Display, Write};

use super::{Drawn, Svg};
use crate::board::Square;

/// The strokes of one shade.
#[derive(Clone, Default)]
struct Strokes {
    data: String,
    /// Where the last stroke ended. The next starts relative to it, which takes fewer digits.
    end: [i64; 2],
}

impl Strokes {
    fn add(&mut self, [column, row]: [i64; 2], length: i64) {
        let [last_column, last_row] = std::mem::replace(&mut self.end, [column + length, row]);
        // A large board has a million of these, and `write!` would take most of its time.
        let mut digits = itoa::Buffer::new();
        for (command, number) in [('m', column - last_column), (' ', row - last_row), ('h', length)]
        {
            self.data.push(command);
            self.data += digits.format(number);
        }
    }
}

impl Svg<'_> {
    /// `shade` gives a square's index in `colours`, if it has one. The unit of length is a square.
    pub(super) fn paint(
        &self,
        out: &mut String,
        colours: &[impl Display],
        shade: impl Fn(Square) -> Option<usize>,
    ) -> Drawn {
        let [columns, rows] = self.picture.size();
        let mut all = vec![Strokes::default(); colours.len()];
        let mut shades = Vec::new();
        for row in 0..rows {
            shades.clear();
            shades.extend((0..columns).map(|column| shade(self.picture.square([column, row]))));
            self.budget.spend(shades.len() / 4)?;
            let mut column = 0;
            for run in shades.chunk_by(PartialEq::eq) {
                let length = run.len().cast_signed() as i64;
                if let Some(index) = run[0] {
                    all[index].add([column, row], length);
                }
                column += length;
            }
        }
        for (Strokes { data, .. }, colour) in all.iter().zip(colours) {
            if !data.is_empty() {
                writeln!(out, r#"<path stroke="{colour}" d="M0 .5{data}"/>"#)?;
            }
        }
        Ok(())
    }
}

/// One of `count` colours from light to dark. Dark text can be read on all of them.
pub fn heat(index: usize, count: usize) -> String {
    const STOPS: [[usize; 3]; 5] =
        [[255, 232, 128], [174, 222, 140], [88, 194, 184], [98, 148, 222], [156, 108, 200]];
    let parts = (count - 1).max(1);
    let position = index * (STOPS.len() - 1);
    let stop = (position / parts).min(STOPS.len() - 2);
    let past = position - stop * parts;
    let [red, green, blue] =
        [0, 1, 2].map(|it| (STOPS[stop][it] * (parts - past) + STOPS[stop + 1][it] * past) / parts);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
