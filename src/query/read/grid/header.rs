//! What may come before the first row: a line with the size, or the four lines of a Moving AI `.map` file.
//!
//! ```text
//! type octile
//! height 2
//! width 3
//! map
//! ```

use std::ops::ControlFlow;

use super::rows::Rows;
use crate::board::Board;
use crate::query::error::Error;

const MISFIT: &str = "does not fit a Moving AI header, whose lines are like `type octile`, `height 2`, `width 3` and `map`.";

#[derive(Clone, Copy)]
pub struct MovingAi {
    width: i64,
    height: i64,
    /// The index of its last line.
    pub end: usize,
}

impl MovingAi {
    /// `None` if the rows do not start with one.
    pub fn read(rows: &Rows<'_>) -> Result<Option<Self>, Error> {
        let start =
            rows.first(|row, text| matches!(words(text)[..], ["type", _]).then_some(row.index))?;
        let Some(start) = start.flatten() else { return Ok(None) };
        let mut width = None;
        let mut height = None;
        let header = rows.after(start).find_map(|row| {
            let number = |text: &str| text.parse().map_err(|_| row.invalid(MISFIT));
            match (&words(row.text.ok_or_else(|| row.invalid(MISFIT))?)[..], width, height) {
                ([], ..) => {}
                (["width", text], None, _) => width = Some(number(text)?),
                (["height", text], _, None) => height = Some(number(text)?),
                (["map"], Some(width), Some(height)) => {
                    return Ok(ControlFlow::Break(Self { width, height, end: row.index }));
                }
                _ => return Err(row.invalid(MISFIT)),
            }
            Ok(ControlFlow::Continue(()))
        })?;
        header.map(Some).ok_or_else(|| rows.json.invalid(MISFIT))
    }

    /// What is wrong, if the board does not have the header's size.
    pub fn complaint(self, board: &Board) -> Option<String> {
        let Self { width, height, .. } = self;
        let (columns, rows) = board.extent().sides()?;
        ((width, height) != (columns, rows)).then(|| {
            format!("has a header with height {height} and width {width}, but {rows} rows of {columns} squares.")
        })
    }
}

fn words(line: &str) -> Vec<&str> {
    line.split_ascii_whitespace().take(3).collect()
}

/// A line of one or two numbers, as contest inputs start with.
#[derive(Clone, Copy)]
pub struct SizeLine(i64, Option<i64>);

impl SizeLine {
    pub fn parse(line: &str) -> Option<Self> {
        let mut numbers =
            line.split([' ', '\t', ',', ';']).filter(|it| !it.is_empty()).map(str::parse);
        let size = Self(numbers.next()?.ok()?, numbers.next().transpose().ok()?);
        numbers.next().is_none().then_some(size)
    }

    /// Two numbers are the sides in either order, and one is either side.
    pub fn fits(self, board: &Board) -> bool {
        board.extent().sides().is_some_and(|(width, height)| match self {
            Self(side, None) => side == width || side == height,
            Self(a, Some(b)) => (a, b) == (width, height) || (b, a) == (width, height),
        })
    }
}
