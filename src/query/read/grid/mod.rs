//! A board drawn as rows, in the forms that people and their tools keep them in.
//!
//! What only lays the squares out, or labels them, never becomes a square. Any text is read so:
//!
//! 1. A [`header`] that gives the size is taken off, and so are the header and index of a sheet.
//! 2. Text that has one of four [`ambiguities`] is refused, unless the size that is meant settles it. So is some source code.
//! 3. The first reading that fits splits the text into cells. A [`table`] has the same [`layout`] in every
//!    row. A [`sheet`] is CSV, and may have blank cells. A [`picture`] has a character a square.
//! 4. The [`legend`] says what each cell stands for, and that is drawn on the [`canvas`].
//!
//! If no reading fits, the error is that of the one that got the farthest. [`arrays`] take only the last step.

mod ambiguities;
mod arrays;
mod canvas;
mod header;
mod labels;
mod layout;
mod legend;
mod picture;
mod repeat;
mod rows;
mod sheet;
mod table;
mod text;

use super::fen;
use super::json::{Field, Json};
use super::marks::{Marked, Marks};
use crate::board::Board;
use crate::query::error::Error;
use crate::solve::Budget;
use ambiguities::Check;
use canvas::Reading;
use header::Size;
use layout::Layout;
pub use layout::Separator;
use legend::Legend;
use rows::Rows;
use text::{Fault, Text};

const ODD_FIRST_LINE: &str = "is unlike the rows below it. If it is a row, make it like them. If it is a title, a header or another size, remove it, and any labels beside the rows.";

/// Takes the fields `walls`, `free` and `costs`, and the width and height that are meant.
pub fn read<'a>(
    json: Json<'_>,
    fields: [Field<'_>; 3],
    separator: Separator,
    sides: Option<(i64, i64)>,
    marks: &Marks<'_>,
    budget: &'a Budget<'a>,
) -> Result<(Board, Marked<'a>), Error> {
    let size = sides.map(Size::Exactly);
    let Some(text) = Text::read(json, budget)? else {
        let legend = Legend::read(fields, None, marks, budget)?;
        let canvas = arrays::read(json, &legend)?.with_size(size);
        return canvas.map_err(|fault| fault.about(json))?.finish(budget);
    };
    if matches!(separator, Separator::Inferred) && fen::is_fen(&text.whole) {
        return Err(json.invalid("looks like a FEN. Send it as `fen`, in place of `grid`."));
    }
    let blame = |fault| text.blame(fault);
    let (header, body) = header::moving_ai(&text.whole).map_err(blame)?;
    let legend = Legend::read(fields, header, marks, budget)?;
    let rows = Rows::new(body, Layout::new(&legend, separator, body));
    if separator == Separator::Inferred && size.is_none() {
        ambiguities::source_code(&rows).map_err(blame)?;
    }
    let canvas = read_rows(rows, header.or(size)).or_else(|it| without_first_line(rows, size, it));
    let canvas = canvas.and_then(|it| it.with_size(size)).map_err(blame)?;
    // With no line end it may be a whole board in one line, of a width that nobody gave.
    if size.is_none() && canvas.height == 1 && !text.whole.contains('\n') {
        return Err(json.expected(text::WANTED));
    }
    canvas.finish(budget)
}

fn read_rows(rows: Rows<'_>, size: Option<Size>) -> Reading<'_> {
    match labels::without_sheet_index(&rows) {
        Some(inner) => settle(inner, size, &[])?.known(),
        None => settle(rows, size, &ambiguities::ALL)?.known(),
    }
}

/// The rows were not read, for this `fault`. Their first line is dropped if it gives the size of the others.
fn without_first_line(rows: Rows<'_>, size: Option<Size>, fault: Fault) -> Reading<'_> {
    let (Fault::Misfit(place, _), Some(first)) = (&fault, rows.with_cells().next()) else {
        return Err(fault);
    };
    let [_, rest] = rows.around(first);
    let line = Size::of_line(first);
    let height = rest.with_cells().count();
    let blames_second = rest.with_cells().next().is_some_and(|it| it.as_ptr().addr() == *place);
    match read_rows(rest, size.or(line)) {
        Ok(canvas) if line.is_some_and(|it| it.fits(canvas.width, canvas.height)) => Ok(canvas),
        Err(halt @ Fault::Halted(_)) => Err(halt),
        // The line gives the number of rows, so the fault is in one of those.
        Err(other)
            if other.place() > 0 && height > 1 && line.is_some_and(|it| it.has_side(height)) =>
        {
            Err(other)
        }
        _ if blames_second && height > 1 && settle(rest, None, &[]).is_ok() => {
            Err(Fault::at(first, ODD_FIRST_LINE))
        }
        _ => Err(fault),
    }
}

/// Where a check finds two ways to read the rows, it takes the one that has the size.
fn settle<'t>(rows: Rows<'t>, size: Option<Size>, checks: &[Check]) -> Reading<'t> {
    let [check, others @ ..] = checks else { return read_cells(&rows, size)?.with_size(size) };
    match check(&rows) {
        None => settle(rows, size, others),
        Some((_, fault)) if size.is_none() => Err(fault),
        Some((other, _)) => {
            settle(other, size, others).or_else(|fault| fault.or_try(|| settle(rows, size, others)))
        }
    }
}

fn read_cells<'t>(rows: &Rows<'t>, size: Option<Size>) -> Reading<'t> {
    let delimited = || table::read(rows).or_else(|fault| fault.or_try(|| sheet::read(rows)));
    let any = || delimited().or_else(|fault| fault.or_try(|| picture::read(rows)));
    match (rows.layout.separator, size) {
        (Separator::Nothing, _) => picture::read_all(rows),
        (Separator::Given(_), _) => delimited(),
        (Separator::Inferred, None) => any(),
        // If no reading fits, a rectangle of characters that has the size is a picture.
        _ => any().or_else(|fault| fault.or_try(|| picture::read_all(rows)?.with_size(size))),
    }
}
