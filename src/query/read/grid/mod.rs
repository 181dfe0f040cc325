//! A board drawn as rows, in the forms that people and their tools keep them in.
//!
//! It is read in three stages. All the rows settle the [`form`]. Each row is [`split`] into cells.
//! The [`legend`] says what each cell stands for, and that is drawn on the [`canvas`].

mod canvas;
mod cell;
mod form;
mod header;
mod legend;
mod reader;
mod rows;
mod split;

use super::json::{Field, Json};
use crate::board::Board;
use crate::query::error::{Error, Kind};
use crate::solve::Budget;
use form::Given;
use header::{MovingAi, SizeLine};
use legend::Legend;
use rows::Rows;

/// Takes the fields `walls`, `free`, `costs` and `separator`.
pub fn read<'a>(
    json: Json<'_>,
    [walls, free, costs, separator]: [Field<'_>; 4],
    budget: &'a Budget<'a>,
) -> Result<Board, Error> {
    let text = if json.is_string() { Some(json.string()?) } else { None };
    let rows = Rows::new(json, text.as_deref(), budget)?;
    let header = MovingAi::read(&rows)?;
    let legend = Legend::read([walls, free, costs], header, budget)?;
    let given = separator.read(Given::read)?;
    let read = |rows: Rows<'_>| {
        let form = form::settle(&rows, &legend, given)?;
        reader::read(&rows, form, &legend, budget)
    };
    if let Some(header) = header {
        let board = read(rows.after(header.end))?;
        return match header.complaint(&board) {
            Some(complaint) => Err(json.invalid(complaint)),
            None => Ok(board),
        };
    }
    match read(rows) {
        Err(error) if error.kind() == Kind::InvalidRequest => {
            without_first_line(&rows, error, read)
        }
        result => result,
    }
}

/// The rows could not be read, with this `error`. If their first line gives the size of the others, it is dropped.
fn without_first_line(
    rows: &Rows<'_>,
    error: Error,
    read: impl Fn(Rows<'_>) -> Result<Board, Error>,
) -> Result<Board, Error> {
    let Some((index, size)) = rows.first(|row, text| (row.index, SizeLine::parse(text)))? else {
        return Err(error);
    };
    let board = match read(rows.after(index)) {
        Ok(board) => board,
        Err(other) if other.kind() == Kind::InvalidRequest => return Err(error),
        Err(halt) => return Err(halt),
    };
    if size.is_some_and(|size| size.fits(&board)) {
        return Ok(board);
    }
    let (width, height) = board.extent().sides().unwrap_or_default();
    Err(error.and(&format!(
        "Without its first line the grid has {height} rows of {width} squares: if that line is a title, a header or another size, remove it."
    )))
}
