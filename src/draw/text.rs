//! A picture as lines of text.

use foldhash::HashMap;

use super::NoPicture;
use super::picture::{End, Ground, Picture, SideLimits};
use super::scene::Finding;
use crate::board::Square;

pub const SIDE_LIMITS: SideLimits = SideLimits { whole: 32, most: 120 };
/// A longer line does not fit a terminal.
const MOST_CHARACTERS: usize = 240;

/// The last line is the caption.
pub fn draw(picture: &Picture<'_>) -> Result<String, NoPicture> {
    let mut ends = HashMap::default();
    // Beside a path's numbers, the ends that it did not choose would only confuse.
    if !matches!(picture.scene.finding, Finding::Path(_)) {
        for (end, squares) in picture.ends().into_iter().rev() {
            ends.extend(squares.iter().map(|&square| (square, end)));
        }
    }
    let [columns, rows] = picture.size();
    let line = |row| {
        let squares = (0..columns).map(|column| picture.square([column, row]));
        let cells = squares.map(|square| cell(picture, square, ends.get(&square).copied()));
        (picture.row_label(row), cells.collect())
    };
    let mut lines: Vec<(String, Vec<String>)> = (0..rows).map(line).collect();
    let column_labels = (0..columns).map(|column| picture.column_label(column)).collect();
    lines.insert(
        if picture.is_chessboard() { lines.len() } else { 0 },
        (String::new(), column_labels),
    );

    let label_width = lines.iter().map(|(label, _)| label.len()).fold(0, usize::max);
    let cell_width =
        1 + lines.iter().flat_map(|(_, cells)| cells).map(String::len).fold(2, usize::max);
    let mut text = String::new();
    for (label, cells) in lines {
        let cells = cells.iter().map(|cell| format!("{cell:>cell_width$}"));
        let line = format!("{label:>label_width$}{}\n", cells.collect::<Vec<_>>().concat());
        if line.len() > MOST_CHARACTERS {
            return Err(NoPicture::TooLarge);
        }
        text += &line;
    }
    Ok(text + &picture.scene.caption)
}

fn cell(picture: &Picture<'_>, square: Square, end: Option<End>) -> String {
    if let Some(number) = picture.number(square) {
        return number.to_string();
    }
    let symbol = match (end, picture.piece(square), picture.ground(square)) {
        (Some(End::Source), ..) => '0',
        (Some(End::Stop | End::Destination), ..) => '*',
        (_, Some(letter), _) => letter,
        (.., Ground::Attacked) => 'x',
        (.., Ground::Blocked) => '#',
        (.., Ground::Free(cost)) if picture.costs.first().is_some_and(|&least| cost > least) => '~',
        (.., Ground::Free(_)) => '.',
    };
    symbol.to_string()
}
