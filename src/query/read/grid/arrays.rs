//! A grid as an array of arrays, which is taken as it stands.

use super::canvas::Canvas;
use super::fault::Source;
use super::legend::Legend;
use super::repeat::Repeat;
use crate::query::error::Error;
use crate::query::read::cell::Cell;
use crate::query::read::json::Json;

pub fn read<'a>(json: Json<'_>, legend: &'a Legend<'a>) -> Result<Canvas<'a>, Error> {
    let is_layout = |it: char| it.is_ascii_whitespace() || [',', '"', '\\'].contains(&it);
    let mut canvas =
        Canvas::new(legend, Source::NONE, json.bytes()).without_fast_path_for(is_layout);
    let mut repeat = Repeat::default();
    for row in json.each_item() {
        let inside = row.inside().unwrap_or_default().trim_ascii();
        if row.is_string() {
            canvas.add_characters(&row.string()?).map_err(|fault| fault.into_error(row))?;
        } else if !row.is_array() {
            return Err(row.expected("a string, or an array of the cells in a row"));
        } else if !inside.is_empty() && !repeat.add(inside, &mut canvas, is_layout)? {
            row.items("", |item| {
                canvas.push(&Cell::text_of(item)?, "").map_err(|it| it.into_error(item))
            })?;
            canvas.end_row(inside).map_err(|fault| fault.into_error(row))?;
        }
        canvas = canvas.known().map_err(|fault| fault.into_error(row))?;
    }
    Ok(canvas)
}
