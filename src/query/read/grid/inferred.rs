//! The board that a text has, going by the text alone.

use super::canvas::{Canvas, Reading};
use super::fault::{Fault, FaultKind};
use super::floor::is_floor_of_spaces;
use super::header::SizeLine;
use super::layout::{Layout, Separator, has_opening};
use super::readings::{read_fitting, read_unambiguous, split_into_cells};
use super::rows::Rows;
use super::{ambiguities, by_character};
use crate::query::read::cell::characters;

const SEND_SIZE: &str = "Send the board's `width` and `height`, which settle it.";
const SEND_SIZE_FOR_EXTRA_LINES: &str =
    "To have the lines before or after the rows dropped, send `width` and `height`.";
const SEND_SIZE_FOR_SPACES: &str =
    "If spaces were lost or added at the ends of lines, send `width` and `height`.";
const ODD_FIRST_LINE: &str = "is unlike the rows below it. If it is a row, make it like them. If it is a title, a header or another size, remove it, and any labels beside the rows.";

/// For a request that gives no size.
pub fn read_without_size<'t>(rows: &Rows<'t>) -> Reading<'t> {
    if rows.layout.separator == Separator::Inferred {
        ambiguities::check_source_code(rows)?;
    }
    read(rows).map_err(|fault| with_advice(fault, rows))
}

/// A first line that gives the size of the others is dropped, unless it could be one more row of numbers.
fn read<'t>(rows: &Rows<'t>) -> Reading<'t> {
    let whole = read_unambiguous(rows);
    let Some(first) = rows.with_cells().next() else { return whole };
    let [_, rest] = rows.around(first);
    let Some(size) = SizeLine::parse(first) else { return blame_first_line(whole, first, &rest) };
    match &whole {
        Ok(canvas) if is_row_of_numbers(first, canvas.width, rows) => return whole,
        Err(Fault::Halted(_)) => return whole,
        Err(fault)
            if fault.kind() != Some(FaultKind::UnknownCell) && is_like_next(first, &rest) =>
        {
            return whole;
        }
        _ => {}
    }
    match read_fitting(&rest, |it| size.fits(it)) {
        Ok(canvas) => Ok(canvas),
        Err(halt @ Fault::Halted(_)) => Err(halt),
        Err(fault) if whole.is_err() && is_in_rows_of(size, &fault, &rest) => Err(fault),
        _ => blame_first_line(whole, first, &rest),
    }
}

/// `3 2 0` above rows of three cells, or `10` above rows of two digits.
fn is_row_of_numbers(line: &str, width: usize, rows: &Rows<'_>) -> bool {
    let numbers = || rows.layout.runs(line);
    numbers().all(|run| run.parse::<f64>().is_ok()) && [1, width].contains(&numbers().count())
}

/// Whether the line has more than a size, and as many cells as the next: `6 10 7` above `5 7 7`.
fn is_like_next(line: &str, rest: &Rows<'_>) -> bool {
    let cell_count = |line| rest.layout.runs(line).count();
    cell_count(line) > 2 && rest.with_cells().next().map(cell_count) == Some(cell_count(line))
}

/// The size line has the number of rows, so the fault lies in one of those.
fn is_in_rows_of(size: SizeLine, fault: &Fault, rows: &Rows<'_>) -> bool {
    let height = rows.with_cells().count();
    fault.location().is_some() && height > 1 && size.has_side(height)
}

/// A second line that is unlike the first is not to blame if all later lines are like it.
fn blame_first_line<'t>(whole: Reading<'t>, first: &str, rest: &Rows<'t>) -> Reading<'t> {
    let Err(fault) = &whole else { return whole };
    let mut others = rest.with_cells();
    let (Some(second), Some(_)) = (others.next(), others.next()) else { return whole };
    let blames_second = fault.location() == rest.source.locate(second);
    if blames_second
        && fault.kind() != Some(FaultKind::UnknownCell)
        && split_into_cells(rest).is_ok()
    {
        return Err(rest.source.fault(FaultKind::Uneven, first, ODD_FIRST_LINE));
    }
    whole
}

/// Offers `walls` or a size, where one of them can help.
fn with_advice(fault: Fault, rows: &Rows<'_>) -> Fault {
    match fault.kind() {
        Some(FaultKind::Ambiguous) if lacks_walls(rows) => explain_rectangle(rows),
        Some(FaultKind::Ambiguous) => fault.and(SEND_SIZE),
        Some(FaultKind::Uneven | FaultKind::NoRows) if are_equally_long_characters(rows) => {
            explain_rectangle(rows)
        }
        Some(FaultKind::Other)
            if fault.location().is_none() && are_equally_long_characters(rows) =>
        {
            explain_rectangle(rows)
        }
        Some(FaultKind::Uneven | FaultKind::Other) if may_have_lost_spaces(rows) => {
            fault.and(SEND_SIZE_FOR_SPACES)
        }
        Some(FaultKind::Uneven | FaultKind::Other) if has_extra_lines(&fault, rows) => {
            fault.and(SEND_SIZE_FOR_EXTRA_LINES)
        }
        _ => fault,
    }
}

/// Whether the text is a rectangle that no size would make a board, since its walls are drawn with layout.
fn lacks_walls(rows: &Rows<'_>) -> bool {
    let layout = Layout::new(rows.layout.legend, rows.layout.separator);
    let is_mark = |it: char| layout.legend.mark(&it.into()).is_some();
    let has_only_layout = rows.text.split(is_mark).all(|part| layout.fills(part));
    let is_maze_row = |row: &str| row.contains('+') && layout.fills(row) && has_opening(row);
    (has_only_layout || rows.iter().any(is_maze_row)) && are_equally_long_characters(rows)
}

/// A reader would then count characters, and see nothing uneven.
fn are_equally_long_characters(rows: &Rows<'_>) -> bool {
    rows.layout.separator == Separator::Inferred
        && !rows.text.contains([',', ';', '\t'])
        && rows.is_rectangle()
}

/// For a rectangle of characters that no reading takes, such as a maze of `+--+` and `|` with no `walls`.
fn explain_rectangle(rows: &Rows<'_>) -> Fault {
    if let Err(fault) = by_character::read_all(rows).and_then(Canvas::known) {
        return fault;
    }
    let complaint = "has spaces or punctuation that may be layout or squares.";
    Fault::of_whole(FaultKind::Ambiguous, complaint).and(SEND_SIZE)
}

fn may_have_lost_spaces(rows: &Rows<'_>) -> bool {
    let has_inner_space = rows.iter().any(|row| row.trim_end().contains(' '));
    has_inner_space && is_floor_of_spaces(rows.text, rows.layout.legend)
}

/// Whether the fault lies before or after all the lines that are as long as the middle one, which are likely the rows.
fn has_extra_lines(fault: &Fault, rows: &Rows<'_>) -> bool {
    let Some(location) = fault.location() else { return false };
    let length = |row| characters(row).count();
    let Some(middle) = rows.with_cells().nth(rows.with_cells().count() / 2) else { return false };
    let row_length = length(middle);
    let mut likely_rows = rows.with_cells().filter(|row| length(row) == row_length);
    let line_of = |row| rows.source.locate(row).map(|it| it.line);
    let (Some(first), Some(last)) = (likely_rows.next(), likely_rows.last()) else { return false };
    let starts_late = rows.with_cells().next().and_then(line_of) < line_of(first);
    (starts_late && Some(location.line) <= line_of(first)) || Some(location.line) > line_of(last)
}
