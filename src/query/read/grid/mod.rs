//! A board drawn as rows, in the forms that people and their tools keep them in.
//!
//! What only lays the squares out, or labels them, never becomes a square. With no size, a text is [`inferred`]:
//!
//! 1. A [`header`] that gives the size is taken off, and so are the header and index of a sheet.
//! 2. Text with [`ambiguities`] is refused.
//! 3. The first of the [`readings`] that fits splits the text into cells. A [`table`] has the same [`layout`] in every
//!    row. A [`sheet`] is CSV, and may have blank cells. Any other text is read [`by_character`].
//! 4. The [`legend`] says what each cell stands for, and that is drawn on the [`canvas`].
//!
//! A [`sized`] text is searched for the lines that have its size. [`arrays`] take only the last step.

mod ambiguities;
mod arrays;
mod blocks;
mod by_character;
mod canvas;
mod fault;
mod floor;
mod header;
mod inferred;
mod labels;
mod layout;
mod legend;
mod readings;
mod repeat;
mod rows;
mod sheet;
mod sized;
mod table;
mod text;

use super::fen;
use super::json::{Field, Json};
use super::marks::{Marked, Marks};
use crate::board::Board;
use crate::query::error::Error;
use crate::solve::Budget;
use fault::{Fault, Source};
use header::Size;
use layout::Layout;
pub use layout::Separator;
use legend::Legend;
use rows::Rows;

/// Takes the fields `walls`, `free` and `costs`, and the width and height that are meant.
pub fn read<'a>(
    json: Json<'_>,
    fields: [Field<'_>; 3],
    separator: Separator,
    sides: Option<(i64, i64)>,
    marks: &Marks<'_>,
    budget: &'a Budget<'a>,
) -> Result<(Board, Marked<'a>), Error> {
    let blame = |fault: Fault| fault.into_error(json);
    let count = |length: i64| usize::try_from(length).unwrap_or(usize::MAX);
    let size = sides.map(|(width, height)| Size { width: count(width), height: count(height) });
    let Some(text) = text::read(json, budget)? else {
        let legend = Legend::read(fields, None, marks, budget)?;
        return arrays::read(json, &legend)?.with_size(size).map_err(blame)?.finish(budget);
    };
    if separator == Separator::Inferred && fen::is_fen(&text) {
        return Err(json.invalid("looks like a FEN. Send it as `fen`, in place of `grid`."));
    }
    let source = Source(&text);
    let unfenced = header::inside_code_fence(&text).unwrap_or(&text);
    let (header, body) = header::moving_ai(unfenced, source).map_err(blame)?;
    let legend = Legend::read(fields, header, marks, budget)?;
    let rows =
        Rows::new(body, source, Layout::new(&legend, separator).fitted_to(|| text::lines(body)));
    let reading = match header.or(size) {
        Some(size) => sized::read(&rows, size),
        None => inferred::read_without_size(&rows),
    };
    let canvas = reading.and_then(|canvas| canvas.with_size(size)).map_err(blame)?;
    // With no line end it may be a whole board in one line, of a width that nobody gave.
    if size.is_none() && canvas.height == 1 && !text.contains('\n') {
        return Err(json.expected(text::WANTED));
    }
    canvas.finish(budget)
}
