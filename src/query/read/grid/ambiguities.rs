//! Text that can be read in two ways, and source code that would be misread. Each check only says that it has a doubt.

use super::fault::{Fault, FaultKind};
use super::layout::{Layout, RULES, Separator, is_drawn};
use super::legend::{CostSource, Others};
use super::rows::Rows;
use super::text::IS_OBJECT;
use super::{labels, table};
use crate::query::read::cell::{characters, starts_with_number};
use crate::query::read::scan::all_bytes;
use crate::solve::Halt;

const LINE: &str = "starts a line that may be a row, or a title or a header of labels: it counts up or down by one, or has letters that no other line has.";
const COLUMN: &str = "starts a column that counts up or down, so it may be an index of labels.";

pub fn check(rows: &Rows<'_>) -> Result<(), Fault> {
    if !are_plain_costs(rows) {
        label_line(rows)?;
        label_column(rows)?;
    }
    punctuation(rows)?;
    frame(rows)
}

/// `112` above `291`, with `"costs": "cells"`. Any digits may stand in such rows, so they are never labels.
fn are_plain_costs(rows: &Rows<'_>) -> bool {
    rows.layout.legend.costs == CostSource::OwnNumber
        && rows.iter().all(|row| all_bytes(row, |it| it.is_ascii_digit()))
}

/// `0 1 2` or `My maze`, as the first or the last line.
fn label_line(rows: &Rows<'_>) -> Result<(), Fault> {
    match labels::lines(rows).into_iter().flatten().next() {
        Some(line) => Err(rows.source.fault(FaultKind::Ambiguous, line, LINE)),
        None => Ok(()),
    }
}

/// `1 ..#` above `2 ...` and `3 #..`.
fn label_column(rows: &Rows<'_>) -> Result<(), Fault> {
    let column = labels::columns(rows).into_iter().flatten().next();
    match column.and_then(|column| labels::labels_in(rows, column).next()) {
        Some(label) => Err(rows.source.fault(FaultKind::Ambiguous, label, COLUMN)),
        None => Ok(()),
    }
}

fn punctuation(rows: &Rows<'_>) -> Result<(), Fault> {
    let Some((separator, place)) = find_separator(rows)? else { return Ok(()) };
    let complaint =
        format!("has '{separator}' between all cells, which may be a square or a `separator`.");
    Err(rows.source.fault(FaultKind::Ambiguous, place, complaint))
}

/// The rows with their punctuation as the separator, if it may be one.
pub fn separated<'t>(rows: &Rows<'t>) -> Result<Option<Rows<'t>>, Halt> {
    Ok(find_separator(rows)?.map(|(separator, _)| rows.separated_by(separator)))
}

/// `.-#-.` or `0/1/0`: one of [`RULES`] between all cells, or any punctuation between all numbers.
/// It comes with the text from its first place.
fn find_separator<'t>(rows: &Rows<'t>) -> Result<Option<(char, &'t str)>, Halt> {
    let layout = &rows.layout;
    let is_inferred = layout.separator == Separator::Inferred;
    let Some(row) = rows.with_cells().next().filter(|_| is_inferred) else { return Ok(None) };
    // A rule at the start may be a separator, as in `:0:1:`, or a cell, as in `_:#`.
    let starts = [
        row.trim_start_matches(|it| layout.has(it) || RULES.contains(&it)),
        layout.trim_start(row),
    ];
    for (separator, place) in starts.into_iter().filter_map(|it| after_first_cell(it, layout)) {
        match table::read(&rows.separated_by(separator)) {
            Ok(canvas) if canvas.floor_squares() > 0 => return Ok(Some((separator, place))),
            Err(Fault::Halted(halt)) => return Err(halt),
            _ => {}
        }
    }
    Ok(None)
}

/// The character after the first cell and the text from there, if it may be a separator.
fn after_first_cell<'t>(cells: &'t str, layout: &Layout<'_>) -> Option<(char, &'t str)> {
    let digits = cells.bytes().take_while(u8::is_ascii_digit).count();
    let after_cell = &cells[digits.max(characters(cells).next()?.len())..];
    let rest = after_cell.trim_start();
    let next = rest.chars().next()?;
    // In `0 -1`, the `-` belongs to the next cell.
    let is_sign = rest != after_cell && starts_with_number(rest);
    if is_sign || cells.starts_with(next) || layout.has(next) || layout.legend.lists(next) {
        return None;
    }
    let is_after_number = digits > 0 && next.is_ascii_punctuation() && !".#".contains(next);
    (RULES.contains(&next) || is_after_number).then_some((next, rest))
}

/// `|..#|` with `free`. Whatever is not listed blocks, so the frame may be meant as a wall.
fn frame(rows: &Rows<'_>) -> Result<(), Fault> {
    let is_inferred = rows.layout.separator == Separator::Inferred;
    if !is_inferred || rows.layout.legend.others != Others::Blocked || !has_frame(rows) {
        return Ok(());
    }
    let first_row = rows.with_cells().next().unwrap_or_default();
    let has_separated_cells = rows.layout.runs(first_row).nth(1).is_some();
    if (has_separated_cells && table::read(rows).is_ok()) || !rows.is_rectangle() {
        return Ok(());
    }
    Err(rows.source.fault(
        FaultKind::Ambiguous,
        rows.text,
        "has a frame, which with `free` may be a wall.",
    ))
}

/// On any side.
fn has_frame(rows: &Rows<'_>) -> bool {
    let layout = &rows.layout;
    let is_side = |it| is_drawn(it) && layout.has(it);
    let is_rule = |it| is_drawn(it) || RULES.contains(&it);
    let unpadded =
        || rows.with_cells().map(|row| row.trim_matches(|it| it == ' ' && layout.has(it)));
    rows.iter().any(|row| layout.fills(row) && row.contains(is_rule))
        || unpadded().all(|row| row.starts_with(is_side))
        || unpadded().all(|row| row.ends_with(is_side))
}

/// Refuses source code whose syntax would become squares.
pub fn check_source_code(rows: &Rows<'_>) -> Result<(), Fault> {
    let Some(first) = rows.with_cells().next() else { return Ok(()) };
    let is_unlisted = |it: char| !rows.layout.legend.lists(it);
    let all_rows = |holds: fn(&str) -> bool| rows.with_cells().map(str::trim).all(holds);
    let is_one_line = rows.with_cells().nth(1).is_none();
    let complaint = if is_unlisted('{') && is_object(rows.text) {
        return Err(Fault::of_whole(FaultKind::Other, IS_OBJECT));
    } else if is_unlisted('[') && is_one_line && all_rows(is_matlab_matrix) {
        "has rows that end in `;`. Write each on a line of its own."
    } else if is_unlisted('-') && all_rows(is_yaml_item) {
        "is an item of a list. Remove the `-` before each row."
    } else if is_unlisted('\\') && all_rows(is_string_literal) {
        r"ends in `\n`. Remove that from each row."
    } else {
        return Ok(());
    };
    Err(rows.source.fault(FaultKind::Other, first, complaint))
}

/// `{"maze": [[0, 1]]}`
fn is_object(text: &str) -> bool {
    let Some(inside) = text.trim_start().strip_prefix('{') else { return false };
    let Some(key) = inside.trim_start().strip_prefix(['"', '\'']) else { return false };
    key.split_once(['"', '\'']).is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// `[0 1; 0 0]`
fn is_matlab_matrix(row: &str) -> bool {
    row.starts_with('[') && row.trim_end_matches(';').contains(';')
}

/// `- [0, 1]`
fn is_yaml_item(row: &str) -> bool {
    row.starts_with("- [") && row.ends_with(']')
}

/// `"..#\n",`
fn is_string_literal(row: &str) -> bool {
    row.trim_end_matches([',', ';', '"', '\'']).ends_with(r"\n")
}
