//! The size that is meant, and the lines before the first row that may give it.

use super::text::Fault;

const MISFIT: &str = "does not fit a Moving AI header, whose lines are like `type octile`, `height 2`, `width 3` and `map`.";

#[derive(Clone, Copy)]
pub enum Size {
    /// A width and a height.
    Exactly((i64, i64)),
    /// As contest inputs start with: either side, or both in either order.
    Line(i64, Option<i64>),
}

impl Size {
    pub fn of_line(line: &str) -> Option<Self> {
        let mut numbers =
            line.split([' ', '\t', ',', ';']).filter(|it| !it.is_empty()).map(str::parse);
        let size = Self::Line(numbers.next()?.ok()?, numbers.next().transpose().ok()?);
        numbers.next().is_none().then_some(size)
    }

    pub fn has_side(self, side: usize) -> bool {
        matches!(self, Self::Line(a, b) if [Some(a), b].contains(&side.try_into().ok()))
    }

    pub fn fits(self, columns: usize, rows: usize) -> bool {
        let [width, height] = [columns, rows].map(|side| side.try_into().unwrap_or(i64::MAX));
        match self {
            Self::Exactly(sides) => sides == (width, height),
            Self::Line(side, None) => side == width || side == height,
            Self::Line(a, Some(b)) => (a, b) == (width, height) || (b, a) == (width, height),
        }
    }
}

/// The size in the four lines that start a Moving AI `.map` file, if the text is one, and the rest of it.
pub fn moving_ai(text: &str) -> Result<(Option<Size>, &str), Fault> {
    let Some(rest) = text.trim_start().strip_prefix("type ") else { return Ok((None, text)) };
    let mut width = None;
    let mut height = None;
    for line in rest.lines().skip(1) {
        let number = |text: &str| text.parse().map_err(|_| Fault::at(line, MISFIT));
        match (&line.split_ascii_whitespace().take(3).collect::<Vec<_>>()[..], width.zip(height)) {
            ([], _) => {}
            (["width", text], _) if width.is_none() => width = Some(number(text)?),
            (["height", text], _) if height.is_none() => height = Some(number(text)?),
            (["map"], Some(sides)) => {
                let end = line.as_ptr().addr() + line.len() - text.as_ptr().addr();
                return Ok((Some(Size::Exactly(sides)), &text[end..]));
            }
            _ => return Err(Fault::at(line, MISFIT)),
        }
    }
    Err(Fault::at(text, MISFIT))
}
