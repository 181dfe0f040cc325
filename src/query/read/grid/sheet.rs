//! The second reading: CSV, as in RFC 4180. A blank cell is the space.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::canvas::Reading;
use super::fault::{Fault, FaultKind, Source};
use super::layout::Separator;
use super::rows::Rows;
use crate::query::read::cell::{has_leading_zero, why_no_cell};

/// No cell is written in more.
const MOST_FIELD_BYTES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Blanks {
    /// A row may then end in a delimiter.
    Refused,
    Allowed,
}

pub fn read<'t>(rows: &Rows<'t>) -> Reading<'t> {
    let first = rows.with_cells().chain(rows.iter()).next().unwrap_or_default();
    let delimiter = rows.delimiter(first).ok_or_else(Fault::no_rows)?;
    draw(rows, delimiter, Blanks::Refused).or_else(|fault| match delimiter {
        '|' | ' ' => Err(fault),
        _ => fault.or_try(|| draw(rows, delimiter, Blanks::Allowed)),
    })
}

fn draw<'t>(rows: &Rows<'t>, delimiter: char, blanks: Blanks) -> Reading<'t> {
    let mut canvas = rows.canvas();
    let byte = u8::try_from(delimiter).ok().filter(u8::is_ascii);
    let mut csv = byte.map(|it| ReaderBuilder::new().delimiter(it).build());
    let is_surely_sheet = delimiter == ',' || rows.layout.separator != Separator::Inferred;
    for row in rows.iter().filter(|row| row.contains(delimiter) || !rows.layout.fills(row)) {
        let line = match blanks {
            Blanks::Refused => row.trim_end_matches(' ').strip_suffix(delimiter).unwrap_or(row),
            Blanks::Allowed => row,
        };
        let mut push = |field: &str, place: &str| match field.trim_matches([' ', '\t']) {
            "" if blanks == Blanks::Refused => Err(Fault::no_rows()),
            "" => canvas.push(" ", place),
            text if !is_surely_sheet && has_leading_zero(text) => {
                Err(rows.source.fault(FaultKind::Other, place, why_no_cell(text)))
            }
            text => canvas.push(text, place),
        };
        match &mut csv {
            Some(csv) if has_quoted_field(line, delimiter) => {
                quoted_fields(csv, line, rows.source, push)?;
            }
            _ => line.split([delimiter]).try_for_each(|field| push(field, field))?,
        }
        canvas.end_row(row)?;
    }
    Ok(canvas)
}

/// A quote by itself, as in `.,",#`, is a cell like any other.
fn has_quoted_field(line: &str, delimiter: char) -> bool {
    let is_quoted = |field: &str| field.len() > 1 && field.starts_with('"');
    line.contains('"') && line.split(delimiter).map(str::trim).any(is_quoted)
}

/// Calls `each` with the text of each field, and the rest of the line from there.
fn quoted_fields(
    csv: &mut Reader,
    mut rest: &str,
    source: Source<'_>,
    mut each: impl FnMut(&str, &str) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut field = [0; MOST_FIELD_BYTES];
    csv.reset();
    loop {
        // In CSV a quote must come straight after the delimiter.
        rest = rest.trim_start_matches(' ');
        let (result, read, written) = csv.read_field(rest.as_bytes(), &mut field);
        each(&String::from_utf8_lossy(&field[..written]), rest)?;
        match result {
            ReadFieldResult::Field { record_end: false } => rest = &rest[read..],
            _ if read == rest.len() => return Ok(()),
            _ => return Err(source.fault(FaultKind::Other, rest, why_no_cell(rest))),
        }
    }
}
