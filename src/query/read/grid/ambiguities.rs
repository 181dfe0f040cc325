//! The four kinds of text that can be read in two ways, and source code that would be misread.

use super::layout::{RULES, Separator, is_drawn};
use super::legend::Others;
use super::rows::Rows;
use super::text::Fault;
use super::{labels, table};
use crate::query::read::cell::{characters, starts_with_number};

/// Finds the other way to read the rows, and the error for a request that gives no size.
pub type Check = for<'t> fn(&Rows<'t>) -> Option<(Rows<'t>, Fault)>;

pub const ALL: [Check; 4] = [labels::in_lines, labels::in_columns, punctuation, frame];

/// Refuses a MATLAB matrix on one line, a YAML list and string literals, whose syntax would become squares.
pub fn source_code(rows: &Rows<'_>) -> Result<(), Fault> {
    let Some(first) = rows.with_cells().next() else { return Ok(()) };
    let refuse = |unlisted: char, is_code: fn(&str) -> bool, complaint: &str| {
        let holds =
            !rows.layout.legend.lists(unlisted) && rows.with_cells().map(str::trim).all(is_code);
        if holds { Err(Fault::at(first, complaint)) } else { Ok(()) }
    };
    let is_matrix = |row: &str| row.starts_with('[') && row.trim_end_matches(';').contains(';');
    let is_item = |row: &str| row.starts_with("- [") && row.ends_with(']');
    let is_literal = |row: &str| row.trim_end_matches([',', ';', '"', '\'']).ends_with(r"\n");
    if rows.with_cells().nth(1).is_none() {
        refuse('[', is_matrix, "has rows that end in `;`. Write each on a line of its own.")?;
    }
    refuse('-', is_item, "is an item of a list. Remove the `-` before each row.")?;
    refuse('\\', is_literal, r"ends in `\n`. Remove that from each row.")
}

/// One of [`RULES`] between all cells, or any punctuation between all numbers.
fn punctuation<'t>(rows: &Rows<'t>) -> Option<(Rows<'t>, Fault)> {
    let layout = Some(&rows.layout).filter(|it| it.separator == Separator::Inferred)?;
    let row =
        rows.with_cells().next()?.trim_start_matches(|it| layout.has(it) || RULES.contains(&it));
    let digits = row.bytes().take_while(u8::is_ascii_digit).count();
    let after_cell = &row[digits.max(characters(row).next()?.len())..];
    let rest = after_cell.trim_start();
    let next = rest.chars().next().filter(|&it| !layout.has(it) && !layout.legend.lists(it))?;
    let is_sign = rest != after_cell && starts_with_number(rest);
    let is_among_numbers = digits > 0 && next.is_ascii_punctuation() && !".#".contains(next);
    if is_sign || !(RULES.contains(&next) || is_among_numbers) {
        return None;
    }
    let separated = rows.with_separator(Separator::Given(next));
    let fact = format!("has '{next}' between all cells, which may be a square or a `separator`");
    match table::read(&separated) {
        Ok(it) if it.floor_squares() > 0 => Some((separated, Fault::ambiguous(rest, &fact))),
        Err(halt @ Fault::Halted(_)) => Some((separated, halt)),
        _ => None,
    }
}

/// With `free`, whatever is not listed blocks. So a frame round a character a square may be meant as a wall.
fn frame<'t>(rows: &Rows<'t>) -> Option<(Rows<'t>, Fault)> {
    let layout = Some(&rows.layout).filter(|it| it.separator == Separator::Inferred)?;
    let is_side = |it| is_drawn(it) && layout.has(it);
    let is_padding = |it| it == ' ' && layout.has(it);
    let is_rule = |it| is_drawn(it) || RULES.contains(&it);
    let is_framed = layout.legend.others == Others::Blocked
        && (rows.iter().any(|row| layout.fills(row) && row.contains(is_rule))
            || rows.with_cells().all(|row| row.trim_matches(is_padding).starts_with(is_side))
            || rows.with_cells().all(|row| row.trim_matches(is_padding).ends_with(is_side)));
    let has_runs = || rows.with_cells().take(1).any(|row| layout.runs(row).nth(1).is_some());
    let is_picture = || !has_runs() || matches!(table::read(rows), Err(Fault::Misfit(..)));
    let fact = "has a frame, which with `free` may be a wall";
    let doubt = || (rows.with_separator(Separator::Nothing), Fault::ambiguous(rows.text, fact));
    (is_framed && is_picture() && rows.is_rectangle()).then(doubt)
}
