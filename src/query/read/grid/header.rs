//! A board's size, and the lines round the rows that are known to be no rows.

use std::fmt::{self, Display, Formatter};

use super::fault::{Fault, FaultKind, Source};
use crate::query::read::cell::starts_with_number;

const MISFIT: &str = "does not fit a Moving AI header, whose lines are like `type octile`, `height 2`, `width 3` and `map`.";
pub const FENCE: &str = "```";

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Display for Size {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "a height of {} and a width of {}", self.height, self.width)
    }
}

/// The numbers that a first line starts with, which may be the size of the other lines.
#[derive(Clone, Copy)]
pub enum SizeLine {
    /// `8`, alone on its line.
    OneSide(usize),
    /// `26 11 2` or `10x10* o`. Files differ on which comes first.
    BothSides([usize; 2]),
}

impl SizeLine {
    pub fn parse(line: &str) -> Option<Self> {
        let (first, rest) = leading_number(line.trim_start())?;
        let rest = rest.trim_start_matches([' ', '\t', ',', ';']);
        if rest.is_empty() {
            return Some(Self::OneSide(first));
        }
        let rest = rest.strip_prefix(['x', 'X', '×']).unwrap_or(rest);
        let (second, _) = leading_number(rest.trim_start())?;
        Some(Self::BothSides([first, second]))
    }

    pub fn has_side(self, side: usize) -> bool {
        match self {
            Self::OneSide(only) => only == side,
            Self::BothSides(sides) => sides.contains(&side),
        }
    }

    pub fn fits(self, Size { width, height }: Size) -> bool {
        match self {
            Self::OneSide(side) => side == width || side == height,
            Self::BothSides(sides) => sides == [width, height] || sides == [height, width],
        }
    }
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let has_fraction = rest.strip_prefix('.').is_some_and(starts_with_number);
    digits.parse().ok().filter(|_| !has_fraction).map(|number| (number, rest))
}

/// The text inside a Markdown code fence that names its language. A bare fence is layout.
pub fn inside_code_fence(text: &str) -> Option<&str> {
    let (language, rest) = text.trim_start().strip_prefix(FENCE)?.split_once('\n')?;
    let inside = rest.trim_end().strip_suffix(FENCE)?.trim_end_matches(' ');
    let is_named = language.trim_start().starts_with(char::is_alphabetic);
    (is_named && inside.ends_with('\n')).then_some(inside)
}

/// The size in the four lines that start a Moving AI `.map` file, if the text is one, and the rest of it.
pub fn moving_ai<'t>(text: &'t str, source: Source<'_>) -> Result<(Option<Size>, &'t str), Fault> {
    let Some(after_type) = text.trim_start().strip_prefix("type ") else { return Ok((None, text)) };
    let mut width = None;
    let mut height = None;
    let mut rest = after_type.split_once('\n').map_or("", |(_, rest)| rest);
    while let Some((line, after)) = rest.split_once('\n') {
        let misfit = || source.fault(FaultKind::Other, line, MISFIT);
        let number = |text: &str| text.parse().map_err(|_| misfit());
        match (&line.split_ascii_whitespace().take(3).collect::<Vec<_>>()[..], width.zip(height)) {
            ([], _) => {}
            (["width", text], _) if width.is_none() => width = Some(number(text)?),
            (["height", text], _) if height.is_none() => height = Some(number(text)?),
            (["map"], Some((width, height))) => return Ok((Some(Size { width, height }), after)),
            _ => return Err(misfit()),
        }
        rest = after;
    }
    Err(source.fault(FaultKind::Other, text, MISFIT))
}
