//! The first reading: every row has the same layout around and between its cells.

use super::canvas::{Canvas, Reading};
use super::layout::{Layout, Separator, is_drawn};
use super::repeat::Repeat;
use super::rows::{OPENING, Rows};
use super::text::Fault;
use crate::query::read::cell::{has_leading_zero, starts_with_number, why_no_cell};

/// What stands for a run of cells in a row's outline.
const RUN: char = '\0';
const UNLIKE: &str = "is not laid out like the first row. Rows must be equally long, with the same layout around and between their cells, and a grid holds nothing but rows.";
const UNSURE: &str = "has spaces or punctuation that may be layout or squares. If they are squares, make all rows equally long.";

pub fn read<'t>(rows: &Rows<'t>) -> Reading<'t> {
    let layout = &rows.layout;
    let first = rows.with_cells().next().ok_or_else(Fault::empty)?;
    let delimiter = rows.delimiter(first.trim());
    let blank_after = delimiter.filter(|&it| it != '|');
    let mut outline = String::new();
    split(first, layout, delimiter, &mut outline, |_| Ok(()))?;
    if blank_after.is_some_and(|it| has_blank_cell(&outline, it)) {
        return Err(Fault::at(first, "has a blank cell, which only CSV can have."));
    }
    let expected = without_brackets(&outline, delimiter).to_owned();
    let runs = expected.matches(RUN).count();
    let starts = || rows.with_cells().map(|row| row.trim_start_matches(|it| layout.has(it)));
    let has_numbers = starts().take(2).all(starts_with_number);
    // A lone run is a character a square, but for a column of numbers: `[5]` above `[12]`.
    let is_free_digit = |it: char| it.is_ascii_digit() && !layout.legend.lists(it);
    let is_digit = |run: &str| run.parse().is_ok_and(is_free_digit) && !first.ends_with(run);
    let is_column = has_numbers && layout.runs(first).all(is_digit);
    let is_separated = runs > 1 || is_column || layout.separator != Separator::Inferred;
    let may_be_picture = !is_separated || !(has_numbers || delimiter.is_some());
    let must_line_up =
        may_be_picture && outline.trim_start_matches(OPENING).chars().all(|it| it == RUN);

    let mut canvas = Canvas::new(layout.legend, rows.text.len(), |it| layout.has(it));
    let mut repeat = Repeat::default();
    let mut lines_up = true;
    for row in rows.trimmed(|row| layout.fills(row)) {
        if layout.fills(row) {
            let is_blank = |it| row.contains(it) && row.trim_matches([it, '"', ' ']).is_empty();
            if blank_after.is_some_and(is_blank) {
                return Err(Fault::at(row, "is a row of blank cells."));
            }
            lines_up &= !must_line_up || !row.trim().is_empty();
        } else if !repeat.add(row, &mut canvas, |it| layout.has(it))? {
            split(row, layout, delimiter, &mut outline, |run| match is_separated {
                true if has_leading_zero(run) => Err(Fault::at(run, why_no_cell(run))),
                true => canvas.push(run, run),
                false => Ok(()),
            })?;
            if is_separated {
                canvas.end_row(row)?;
            }
            if without_brackets(&outline, delimiter) != expected {
                return Err(Fault::at(row, UNLIKE));
            }
            if !is_separated {
                canvas.add_characters(row.trim_matches(|it| layout.has(it)))?;
            }
            lines_up = lines_up && (!must_line_up || line_up([first, row], runs, layout));
        }
    }
    let has_rules = || rows.iter().any(|row| !row.trim().is_empty() && layout.fills(row));
    let floor = canvas.floor_squares();
    let lacks_floor = floor == 0 && (may_be_picture || has_rules());
    // Uneven spaces are the floor if they make a rectangle, or if there is no more than a start and a goal.
    if lacks_floor || (!lines_up && (floor < 3 || rows.is_rectangle())) {
        return Err(Fault::Misfit(0, UNSURE.to_owned()));
    }
    Ok(canvas)
}

/// Calls `each` with the runs of the row. `outline` becomes its layout without white space, with a [`RUN`] for each.
fn split(
    row: &str,
    layout: &Layout<'_>,
    delimiter: Option<char>,
    outline: &mut String,
    mut each: impl FnMut(&str) -> Result<(), Fault>,
) -> Result<(), Fault> {
    outline.clear();
    let mut rest = row;
    while let Some(character) = rest.chars().next() {
        let mut length = character.len_utf8();
        if !layout.has(character) {
            length = rest.find(|it| layout.has(it)).unwrap_or(rest.len());
            outline.push(RUN);
            each(&rest[..length])?;
        } else if !character.is_whitespace() || (character == '\t' && delimiter == Some('\t')) {
            outline.push(if is_drawn(character) { '|' } else { character });
        }
        rest = &rest[length..];
    }
    Ok(())
}

/// The first and the last row of a list have more brackets than the others, and the last has no comma.
fn without_brackets(outline: &str, delimiter: Option<char>) -> &str {
    let [first, last] = [outline.find(RUN), outline.rfind(RUN)].map(Option::unwrap_or_default);
    let start = outline[..first].rfind(OPENING).map_or(0, |at| at + 1);
    let end = outline[last..].find([']', '}', ')', '>']).map_or(outline.len(), |at| last + at);
    outline[start..end].trim_end_matches([',', ';', delimiter.unwrap_or(',')])
}

/// A row may end in a delimiter.
fn has_blank_cell(outline: &str, delimiter: char) -> bool {
    let is_blank =
        |field: &str| matches!(field.trim_matches(['[', ']']), "\"\"" | "''") || field.is_empty();
    outline.split_terminator(delimiter).any(is_blank)
}

/// Whether the same white space stands before each run. Longer numbers need not line up.
fn line_up(rows: [&str; 2], runs: usize, layout: &Layout<'_>) -> bool {
    let [first, second] = rows.map(|row| {
        let gaps = row.split(|it| !layout.has(it)).map(str::len).enumerate();
        gaps.filter(|&(at, length)| at == 0 || length > 0).map(|(_, length)| length).take(runs)
    });
    let is_long = |run: &str| run.len() > 1 && starts_with_number(run);
    first.eq(second) || (runs > 1 && rows.iter().any(|it| layout.runs(it).any(is_long)))
}
