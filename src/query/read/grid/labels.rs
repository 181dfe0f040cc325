//! Lines and columns at a grid's edge that may be labels or a title.

use super::layout::Layout;
use super::rows::{Column, Rows};
use super::text::Fault;
use crate::query::read::cell::{Cell, characters};

const LINE: &str = "starts a line that may be a row, or a title or a header of labels: it counts up or down by one, or has letters that no other line has";
const COLUMN: &str = "starts a column that counts up or down, so it may be an index of labels";

/// The rows without the header and the index, if they are a sheet with a blank corner.
pub fn without_sheet_index<'t>(rows: &Rows<'t>) -> Option<Rows<'t>> {
    let has_blank_corner =
        |row: &&str| row.trim_start_matches(['"', ' ']).starts_with([',', ';', '\t']);
    let first = rows.with_cells().next().filter(has_blank_corner)?;
    let [_, mut below] = rows.around(first);
    below.columns[0] = Some(column(&below, Column::Left, 2)?);
    let is_name = |it: &str| it.starts_with(char::is_alphabetic) && Cell::parse(it).is_none();
    (counts(rows.layout.runs(first), 1) || rows.layout.runs(first).all(is_name)).then_some(below)
}

/// The rows without a first or a last line that may be labels or a title.
pub fn in_lines<'t>(rows: &Rows<'t>) -> Option<(Rows<'t>, Fault)> {
    let mut with_cells = rows.with_cells();
    let [first, last] = [with_cells.next()?, with_cells.last()?];
    let is_suspect = |line: &str, others: &Rows<'_>| {
        let cells = || cells(line, &rows.layout);
        let has_corner = counts(cells().skip(1), 3) && column(others, Column::Left, 3).is_some();
        has_corner || (counts(cells(), 3) && !are_listed(cells(), rows)) || is_title(line, others)
    };
    let ([_, below], [above, _]) = (rows.around(first), rows.around(last));
    match [is_suspect(first, &below), is_suspect(last, &above)] {
        [true, true] => Some((above.around(first)[1], Fault::ambiguous(first, LINE))),
        [true, false] => Some((below, Fault::ambiguous(first, LINE))),
        [false, true] => Some((above, Fault::ambiguous(last, LINE))),
        [false, false] => None,
    }
}

/// The rows without a first or a last column that may be labels.
pub fn in_columns<'t>(rows: &Rows<'t>) -> Option<(Rows<'t>, Fault)> {
    let is_suspect = |&it: &Column| !are_listed(labels_of(rows, it), rows);
    let mut inner = *rows;
    inner.columns = [Column::Left, Column::Right].map(|it| column(rows, it, 3).filter(is_suspect));
    let label = labels_of(rows, inner.columns[0].or(inner.columns[1])?).next()?;
    Some((inner, Fault::ambiguous(label, COLUMN)))
}

/// The runs of a line, or the characters of its only run.
fn cells<'r>(line: &'r str, layout: &Layout<'_>) -> impl Iterator<Item = &'r str> {
    let core = line.trim_matches(|it| layout.has(it));
    let (runs, run) =
        if core.chars().take(32).any(|it| layout.has(it)) { (core, "") } else { ("", core) };
    layout.runs(runs).chain(characters(run))
}

fn labels_of<'t>(rows: &Rows<'t>, column: Column) -> impl Iterator<Item = &'t str> {
    rows.with_cells().map(move |row| column.split(row, &rows.layout).map_or("", |(label, _)| label))
}

/// The column on this side, if it counts for `fewest` rows or more. In rows of one run, a label may be one digit of several.
fn column(rows: &Rows<'_>, side: fn(usize) -> Column, fewest: usize) -> Option<Column> {
    let is_one_run = |row| rows.layout.runs(row).nth(1).is_none();
    if counts(labels_of(rows, side(1)), fewest) && rows.with_cells().all(is_one_run) {
        return Some(side(1));
    }
    Some(side(usize::MAX)).filter(|&column| counts(labels_of(rows, column), fewest))
}

/// Whether `fewest` cells or more go up or down by one, as numbers or as letters. Ten digits or more may start again.
fn counts<'c>(cells: impl Iterator<Item = &'c str>, fewest: usize) -> bool {
    let mut values = cells.map(|it| Cell::parse(it)?.ordinal());
    let mut last = values.next().flatten();
    let mut count = usize::from(last.is_some());
    let mut step = None;
    let goes_on = |value: Option<i64>| {
        let Some((before, value)) = std::mem::replace(&mut last, value).zip(value) else {
            return false;
        };
        let step = *step.get_or_insert(value - before);
        count += 1;
        step.abs() == 1 && (value - before == step || (count > 9 && value - before == -9 * step))
    };
    values.all(goes_on) && count >= fewest
}

fn are_listed<'c>(cells: impl Iterator<Item = &'c str>, rows: &Rows<'_>) -> bool {
    cells.filter_map(Cell::parse).all(|cell| rows.layout.legend.lists(cell))
}

/// Whether the line is mostly unlisted letters that no other line has. Fewer than three, or scattered ones, are marks.
fn is_title(line: &str, others: &Rows<'_>) -> bool {
    let layout = &others.layout;
    let text: Vec<_> = line.chars().filter(|&it| !layout.has(it)).take(60).collect();
    let is_new =
        |&it: &char| it.is_alphabetic() && !layout.legend.lists(it) && !others.text.contains(it);
    let mut new: Vec<_> = text.iter().copied().filter(is_new).collect();
    let is_most = 2 * new.len() >= text.len() && !text.contains(&'.') && !text.contains(&'#');
    new.sort_unstable();
    new.dedup();
    let runs = |row| layout.runs(row).count();
    // One word among as many cells as the other rows have is a bad cell, such as `inf`.
    let has_one_word =
        || layout.runs(line).filter(|run| run.contains(|it| is_new(&it))).count() == 1;
    let is_row = || runs(line) > 2 && others.with_cells().all(|row| runs(row) == runs(line));
    is_most
        && new.len() >= 3
        && !(has_one_word() && is_row())
        && (runs(line) < text.len() || others.with_cells().all(|row| runs(row) == text.len()))
}
