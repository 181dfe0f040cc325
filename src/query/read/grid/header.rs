//! The four lines that start a `.map` file of the Moving AI benchmarks:
//!
//! ```text
//! type octile
//! height 2
//! width 3
//! map
//! ```

const MISFIT: &str = "does not fit a Moving AI header, whose lines are like `type octile`, `height 2`, `width 3` and `map`.";

#[derive(Debug, Default)]
pub struct Header {
    is_open: bool,
    /// The height and the width.
    sides: [Option<usize>; 2],
}

impl Header {
    /// Takes a line before the first row, and tells whether it belongs to a header.
    pub fn take(&mut self, line: &str) -> Result<bool, &'static str> {
        let words: Vec<_> = line.split_ascii_whitespace().take(3).collect();
        match (self.is_open, &words[..], self.sides) {
            (false, ["type", _], [None, None]) => self.is_open = true,
            (false, ..) => return Ok(false),
            (true, ["height", height], [None, _]) => {
                self.sides[0] = Some(height.parse().or(Err(MISFIT))?);
            }
            (true, ["width", width], [_, None]) => {
                self.sides[1] = Some(width.parse().or(Err(MISFIT))?);
            }
            (true, ["map"], [Some(_), Some(_)]) => self.is_open = false,
            _ => return Err(MISFIT),
        }
        Ok(true)
    }

    /// What is wrong, if the rows do not have the header's size.
    pub fn complaint(&self, rows: usize, columns: usize) -> Option<String> {
        let [Some(height), Some(width)] = self.sides else { return None };
        ([height, width] != [rows, columns]).then(|| {
            format!("has a header with height {height} and width {width}, but {rows} rows of {columns} squares.")
        })
    }
}
