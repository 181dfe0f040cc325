//! The second reading: CSV, as in RFC 4180. A blank cell is the space.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::canvas::{Canvas, Reading};
use super::layout::Separator;
use super::rows::Rows;
use super::text::Fault;
use crate::query::read::cell::{has_leading_zero, why_no_cell};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Blanks {
    /// A row may then end in a delimiter.
    Refused,
    Allowed,
}

pub fn read<'t>(rows: &Rows<'t>) -> Reading<'t> {
    let first = rows.with_cells().chain(rows.iter()).next().unwrap_or_default();
    let delimiter = rows.delimiter(first).ok_or_else(Fault::empty)?;
    draw(rows, delimiter, Blanks::Refused).or_else(|fault| match delimiter {
        '|' | ' ' => Err(fault),
        _ => fault.or_try(|| draw(rows, delimiter, Blanks::Allowed)),
    })
}

fn draw<'t>(rows: &Rows<'t>, delimiter: char, blanks: Blanks) -> Reading<'t> {
    let mut canvas = Canvas::new(rows.layout.legend, rows.text.len(), |_| false);
    let byte = u8::try_from(delimiter).ok().filter(u8::is_ascii);
    let mut csv = byte.map(|it| ReaderBuilder::new().delimiter(it).build());
    let is_certain = delimiter == ',' || rows.layout.separator != Separator::Inferred;
    for row in rows.iter().filter(|row| row.contains(delimiter) || !rows.layout.fills(row)) {
        if blanks == Blanks::Allowed
            && let Some(cells) = byte.and_then(|delimiter| short_fields(row, delimiter))
            && canvas.add_bytes(&cells)?
        {
            continue;
        }
        let shortened = row.trim_end_matches(' ').strip_suffix(delimiter);
        let line = shortened.filter(|_| blanks == Blanks::Refused).unwrap_or(row);
        let mut push = |field: &str, place: &str| match field.trim_matches([' ', '\t']) {
            "" if blanks == Blanks::Refused => Err(Fault::empty()),
            "" => canvas.push(" ", place),
            text if !is_certain && has_leading_zero(text) => {
                Err(Fault::at(place, why_no_cell(text)))
            }
            text => canvas.push(text, place),
        };
        // A quote by itself is a cell like any other.
        let is_quoted = |field: &str| field.trim().len() > 1 && field.trim().starts_with('"');
        match csv.as_mut().filter(|_| line.contains('"') && line.split(delimiter).any(is_quoted)) {
            Some(csv) => quoted_fields(csv, line, push)?,
            None => line.split([delimiter]).try_for_each(|field| push(field, field))?,
        }
        canvas.end_row(row)?;
    }
    Ok(canvas)
}

/// The fast path: a byte for each field, if none is longer. It takes no branch, so blanks may lie anywhere.
fn short_fields(row: &str, delimiter: u8) -> Option<Vec<u8>> {
    let mut cells = vec![b' '; row.len() + 1];
    let mut column = 0;
    let mut previous = delimiter;
    let mut has_long_field = false;
    for byte in row.bytes() {
        let is_delimiter = byte == delimiter;
        has_long_field |= !is_delimiter && previous != delimiter;
        column += usize::from(is_delimiter);
        cells[column] = if is_delimiter { b' ' } else { byte };
        previous = byte;
    }
    cells.truncate(column + 1);
    (!has_long_field).then_some(cells)
}

/// Calls `each` with the text of each field, and the rest of the line from there.
fn quoted_fields(
    csv: &mut Reader,
    mut rest: &str,
    mut each: impl FnMut(&str, &str) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut field = [0; 64];
    csv.reset();
    loop {
        // In CSV a quote must come straight after the delimiter.
        rest = rest.trim_start_matches(' ');
        let (result, read, written) = csv.read_field(rest.as_bytes(), &mut field);
        each(&String::from_utf8_lossy(&field[..written]), rest)?;
        match result {
            ReadFieldResult::Field { record_end: false } => rest = &rest[read..],
            _ if read == rest.len() => return Ok(()),
            _ => return Err(Fault::at(rest, why_no_cell(rest))),
        }
    }
}
