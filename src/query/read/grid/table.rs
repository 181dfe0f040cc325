//! The first reading: every row has the same layout around and between its cells.

use std::fmt::Display;

use super::canvas::{Canvas, Reading};
use super::fault::{Fault, FaultKind};
use super::layout::{Layout, Separator, is_drawn};
use super::repeat::Repeat;
use super::rows::{OPENING, Rows};
use super::text::is_blank;
use crate::query::read::cell::{has_leading_zero, starts_with_number, why_no_cell};

const CLOSING: [char; 4] = [']', '}', ')', '>'];
/// What stands for a run of cells in a row's outline.
const RUN: char = '\0';
/// With fewer free squares, those may be a start and a goal on a floor of spaces.
const FEWEST_FLOOR_SQUARES: usize = 3;
const UNLIKE: &str = "is not laid out like the first row. Rows must be equally long, with the same layout around and between their cells, and a grid holds nothing but rows.";
const UNSURE: &str = "has spaces or punctuation that may be layout or squares. If they are squares, make all rows equally long.";

/// What the runs between a row's layout are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Runs {
    /// `| 0 | 12 |`
    OneCellEach,
    /// `|..#|`
    CharacterASquare,
}

/// The rows, and what the first of them says about all.
struct Table<'r, 't> {
    rows: &'r Rows<'t>,
    layout: &'r Layout<'t>,
    first: &'t str,
    delimiter: Option<char>,
    /// See [`outline`].
    outline: String,
    runs: Runs,
}

pub fn read<'t>(rows: &Rows<'t>) -> Reading<'t> {
    let table = Table::new(rows)?;
    table.refuse_blank_cell()?;
    let canvas = table.draw()?;
    if table.lacks_floor(&canvas) || table.has_spaces_as_squares(&canvas) {
        return Err(Fault::of_whole(FaultKind::Other, UNSURE));
    }
    Ok(canvas)
}

impl<'r, 't> Table<'r, 't> {
    fn new(rows: &'r Rows<'t>) -> Result<Self, Fault> {
        let layout = &rows.layout;
        let first = rows.with_cells().next().ok_or_else(Fault::no_rows)?;
        let delimiter = rows.delimiter(first.trim());
        let outline = outline(first, layout, delimiter);
        let is_separated = layout.separator != Separator::Inferred
            || outline.matches(RUN).nth(1).is_some()
            || is_column_of_numbers(first, rows);
        let runs = if is_separated { Runs::OneCellEach } else { Runs::CharacterASquare };
        Ok(Self { rows, layout, first, delimiter, outline, runs })
    }

    /// The delimiter, if it is one that a sheet may have blank cells between.
    fn sheet_delimiter(&self) -> Option<char> {
        self.delimiter.filter(|&it| it != '|')
    }

    /// `0,,1` is for the reading of sheets. A row may end in a delimiter.
    fn refuse_blank_cell(&self) -> Result<(), Fault> {
        let Some(delimiter) = self.sheet_delimiter() else { return Ok(()) };
        let is_blank_field =
            |it: &str| it.is_empty() || matches!(it.trim_matches(['[', ']']), "\"\"" | "''");
        if self.outline.split_terminator(delimiter).any(is_blank_field) {
            return Err(self.fault(
                FaultKind::Other,
                self.first,
                "has a blank cell, which only CSV can have.",
            ));
        }
        Ok(())
    }

    /// So is `,,` between other rows.
    fn refuse_blank_row(&self, row: &str) -> Result<(), Fault> {
        let Some(delimiter) = self.sheet_delimiter() else { return Ok(()) };
        if row.contains(delimiter) && row.trim_matches([delimiter, '"', ' ']).is_empty() {
            return Err(self.fault(FaultKind::Other, row, "is a row of blank cells."));
        }
        Ok(())
    }

    fn draw(&self) -> Reading<'t> {
        let is_layout = |it| self.layout.has(it);
        let mut canvas = self.rows.canvas().without_fast_path_for(is_layout);
        let mut repeat = Repeat::default();
        for row in self.rows.trimmed(|row| self.layout.fills(row)) {
            if self.layout.fills(row) {
                self.refuse_blank_row(row)?;
            } else if !repeat.add(row, &mut canvas, is_layout)? {
                self.add_row(row, &mut canvas)?;
            }
        }
        Ok(canvas)
    }

    fn add_row(&self, row: &str, canvas: &mut Canvas<'_>) -> Result<(), Fault> {
        match self.runs {
            Runs::OneCellEach => {
                for run in self.layout.runs(row) {
                    if has_leading_zero(run) {
                        return Err(self.fault(FaultKind::Other, run, why_no_cell(run)));
                    }
                    canvas.push(run, run)?;
                }
                canvas.end_row(row)?;
                self.check_outline(row)
            }
            Runs::CharacterASquare => {
                self.check_outline(row)?;
                canvas.add_characters(self.layout.trim(row))
            }
        }
    }

    fn check_outline(&self, row: &str) -> Result<(), Fault> {
        let own = outline(row, self.layout, self.delimiter);
        if without_brackets(&own, self.delimiter) == without_brackets(&self.outline, self.delimiter)
        {
            return Ok(());
        }
        Err(self.fault(FaultKind::Uneven, row, UNLIKE))
    }

    /// In `# # #` the spaces may be squares. In `0 1 0` and `#,#,#` the layout is surely none.
    fn may_have_layout_as_squares(&self) -> bool {
        self.runs == Runs::CharacterASquare
            || !(self.delimiter.is_some() || starts_with_numbers(self.rows))
    }

    /// `# # #` above `# S #`: with no other floor, the layout is the floor.
    fn lacks_floor(&self, canvas: &Canvas<'_>) -> bool {
        let has_rule_line = || self.rows.iter().any(|row| !is_blank(row) && self.layout.fills(row));
        canvas.floor_squares() == 0 && (self.may_have_layout_as_squares() || has_rule_line())
    }

    /// `.  #` above `. # `, or `    ` above `..#.`: spaces that differ between equally long rows are squares.
    fn has_spaces_as_squares(&self, canvas: &Canvas<'_>) -> bool {
        let has_only_spaces = self.outline.trim_start_matches(OPENING).chars().all(|it| it == RUN);
        if !has_only_spaces || !self.may_have_layout_as_squares() {
            return false;
        }
        if self.rows.have_row_of_spaces() {
            return true;
        }
        let mut rows = self.rows.trimmed(|row| self.layout.fills(row));
        if rows.all(|row| self.lines_up(row)) {
            return false;
        }
        canvas.floor_squares() < FEWEST_FLOOR_SQUARES || self.rows.is_rectangle()
    }

    /// Whether the same white space stands before each run as in the first row. Numbers such as `5` above `12` need not line up.
    fn lines_up(&self, row: &str) -> bool {
        if self.layout.fills(row) {
            return !is_blank(row);
        }
        if self.runs == Runs::CharacterASquare {
            let indent = |row: &str| row.len() - self.layout.trim_start(row).len();
            return indent(row) == indent(self.first);
        }
        let is_long_number = |run: &str| run.len() > 1 && starts_with_number(run);
        let has_long_number = |row| self.layout.runs(row).any(is_long_number);
        has_same_spaces(row, self.first)
            || gaps(row, self.layout).eq(gaps(self.first, self.layout))
            || has_long_number(row)
            || has_long_number(self.first)
    }

    fn fault(&self, kind: FaultKind, part: &str, complaint: impl Display) -> Fault {
        self.rows.source.fault(kind, part, complaint)
    }
}

/// Whether the first two rows do.
fn starts_with_numbers(rows: &Rows<'_>) -> bool {
    rows.with_cells().take(2).all(|row| starts_with_number(rows.layout.trim_start(row)))
}

/// `[5]` above `[12]`. A lone run is otherwise a character a square.
fn is_column_of_numbers(first: &str, rows: &Rows<'_>) -> bool {
    let run = rows.layout.trim(first);
    let is_one_digit = run.parse().is_ok_and(|it| rows.layout.is_unlisted_digit(it));
    is_one_digit && !first.ends_with(run) && starts_with_numbers(rows)
}

/// The row's layout without white space, with a [`RUN`] for each run, and a bar for any box drawing.
fn outline(row: &str, layout: &Layout<'_>, delimiter: Option<char>) -> String {
    let mut outline = String::new();
    let mut is_in_run = false;
    for character in row.chars() {
        let starts_run = !is_in_run;
        is_in_run = !layout.has(character);
        if is_in_run {
            outline.extend(starts_run.then_some(RUN));
        } else if is_drawn(character) {
            outline.push('|');
        } else if !character.is_whitespace() || (character == '\t' && delimiter == Some('\t')) {
            outline.push(character);
        }
    }
    outline
}

/// The first and the last row of a list have more brackets than the others, and the last has no comma.
fn without_brackets(outline: &str, delimiter: Option<char>) -> &str {
    let first_run = outline.find(RUN).unwrap_or_default();
    let last_run = outline.rfind(RUN).unwrap_or_default();
    let start = outline[..first_run].rfind(OPENING).map_or(0, |at| at + 1);
    let end = outline[last_run..].find(CLOSING).map_or(outline.len(), |at| last_run + at);
    outline[start..end].trim_end_matches([',', ';', delimiter.unwrap_or(',')])
}

/// The usual case, which needs no look at each gap.
fn has_same_spaces(row: &str, other: &str) -> bool {
    let pairs = row.bytes().zip(other.bytes());
    row.len() == other.len() && pairs.filter(|&(a, b)| (a == b' ') != (b == b' ')).count() == 0
}

/// The length of the layout before each run.
fn gaps(row: &str, layout: &Layout<'_>) -> impl Iterator<Item = usize> {
    let mut rest = row;
    std::iter::from_fn(move || {
        let from_run = layout.trim_start(rest);
        let gap = rest.len() - from_run.len();
        rest = from_run.trim_start_matches(|it| !layout.has(it));
        (!from_run.is_empty()).then_some(gap)
    })
}
