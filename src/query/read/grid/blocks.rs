//! Blocks of `height` lines in a row that all split the same plain way into `width` cells.

use super::canvas::{Canvas, Reading};
use super::header::Size;
use super::rows::Rows;
use super::text::lines;
use crate::query::read::cell::characters;
use crate::solve::{Claim, Halt};

#[derive(Clone, Copy)]
pub enum Split {
    /// `#  #`
    Characters,
    /// `x S     x`
    EverySecondCharacter,
    /// `0  12 , -1`, where the comma is a cell.
    WhiteSpace,
    /// `.,,#`
    Delimiter(char),
    /// `#  #` for `#  #  `, and the reverse.
    Padded,
}

impl Split {
    /// The cells of the line, if there are `width` of them. A blank cell is empty, or a space.
    fn cells(self, line: &str, width: usize) -> Option<Vec<&str>> {
        match self {
            Self::Characters => exactly(width, characters(line)),
            Self::EverySecondCharacter => {
                let cells = exactly(width, characters(line).step_by(2))?;
                characters(line).skip(1).step_by(2).all(|it| it == " ").then_some(cells)
            }
            Self::WhiteSpace => exactly(width, line.split_whitespace()),
            Self::Delimiter(delimiter) => exactly(width, line.split(delimiter).map(str::trim)),
            Self::Padded => {
                let trimmed = line.trim_end_matches(' ');
                let missing = width.checked_sub(characters(trimmed).count())?;
                let blank = &trimmed[trimmed.len()..];
                exactly(width, characters(trimmed).chain(std::iter::repeat_n(blank, missing)))
            }
        }
    }
}

fn exactly<'l>(count: usize, cells: impl Iterator<Item = &'l str>) -> Option<Vec<&'l str>> {
    let cells: Vec<_> = cells.take(count + 1).collect();
    (cells.len() == count).then_some(cells)
}

pub struct Blocks<'t> {
    pub lines: Vec<&'t str>,
    rows: Rows<'t>,
    size: Size,
    _claim: Claim<'t>,
}

impl<'t> Blocks<'t> {
    pub fn new(rows: &Rows<'t>, size: Size) -> Result<Self, Halt> {
        let budget = rows.layout.legend.budget;
        let mut claim = budget.claim();
        // The cells of one line, in a list that doubles.
        claim.add(2 * (size.width + 1) * size_of::<&str>())?;
        let mut all = Vec::new();
        for line in lines(rows.text) {
            budget.spend(1)?;
            claim.reserve(&mut all, 1)?;
            all.push(line);
        }
        Ok(Self { lines: all, rows: *rows, size, _claim: claim })
    }

    /// The first block from the line `start` on. It moves `start` past that block's first line.
    pub fn next(&self, split: Split, start: &mut usize) -> Result<Option<&[&'t str]>, Halt> {
        'blocks: while let Some(block) = self.lines.get(*start..*start + self.size.height) {
            // From the last line back, so that one misfit rules out every block that has it.
            for (index, line) in block.iter().enumerate().rev() {
                if self.cells(line, split)?.is_none() {
                    *start += index + 1;
                    continue 'blocks;
                }
            }
            *start += 1;
            return Ok(Some(block));
        }
        Ok(None)
    }

    pub fn draw(&self, block: &[&'t str], split: Split) -> Reading<'t> {
        let squares = self.size.width * self.size.height;
        let mut canvas = Canvas::new(self.rows.layout.legend, self.rows.source, squares);
        for line in block {
            if matches!(split, Split::Characters) {
                canvas.add_characters(line)?;
                continue;
            }
            for cell in self.cells(line, split)?.unwrap_or_default() {
                canvas.push(cell, cell)?;
            }
            canvas.end_row(line)?;
        }
        canvas.known()
    }

    fn cells(&self, line: &'t str, split: Split) -> Result<Option<Vec<&'t str>>, Halt> {
        self.rows.layout.legend.budget.spend(1 + line.len().max(self.size.width) / 8)?;
        Ok(split.cells(line, self.size.width))
    }
}
