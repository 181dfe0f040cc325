//! The third reading: a character a square, spaces and punctuation too.

use foldhash::HashMap;

use super::canvas::{Canvas, Reading};
use super::layout::Layout;
use super::legend::Others;
use super::rows::Rows;
use super::text::Fault;
use crate::query::read::cell::characters;

const SAMPLE: usize = 2000;
const UNSURE: &str = "with no wall and no floor. Remove it if it is a frame, a size or labels, and write each cell as one character. Or it may be squares";

pub fn read<'t>(rows: &Rows<'t>) -> Reading<'t> {
    let layout = &rows.layout;
    let is_numbers = |row| layout.runs(row).all(|run| run.parse::<f64>().is_ok());
    let is_free_digit = |it: char| it.is_ascii_digit() && !layout.legend.lists(it);
    // Among numbers, layout is never the floor.
    let has_numbers = rows.iter().all(is_numbers) && rows.text.contains(is_free_digit);
    if has_numbers || rows.text.contains('\t') {
        return Err(Fault::empty());
    }
    let first = rows.with_cells().next().unwrap_or_default();
    let width = characters(first).count();
    let sides = sides(first, layout)
        .filter(|&it| rows.with_cells().all(|row| between(row, it, layout).is_some()));
    let inside = |row| sides.map_or(Some(row), |sides| between(row, sides, layout));
    let floor = floor(rows.with_cells().filter_map(inside), layout);
    let is_rule = |it: &str| !it.trim().is_empty() && !it.contains(floor);
    let is_margin =
        |row| is_padding(row, width) || (layout.fills(row) && inside(row).is_none_or(is_rule));
    let framed = draw(rows, || rows.trimmed(is_margin).map(|row| inside(row).unwrap_or(row)));
    // Rows with a delimiter are more likely a sheet with a slip.
    let has_delimiter = first.trim_end_matches(',').contains([',', ';']);
    if has_delimiter && matches!(framed, Err(Fault::Misfit(..))) {
        return Err(Fault::empty());
    }
    // If there is no floor inside, what seemed a frame is the floor.
    let framed = Some(framed?).filter(|canvas| canvas.floor_squares() > 0);
    framed.map_or_else(|| draw(rows, || rows.trimmed(|row| is_padding(row, width))), Ok)
}

/// Every character, with no check that it belongs to the board.
pub fn read_all<'t>(rows: &Rows<'t>) -> Reading<'t> {
    let width =
        rows.iter().find(|row| !row.trim().is_empty()).map_or(0, |it| characters(it).count());
    let mut canvas = Canvas::new(rows.layout.legend, rows.text.len(), |_| false);
    rows.trimmed(|row| is_padding(row, width)).try_for_each(|row| canvas.add_characters(row))?;
    Ok(canvas)
}

/// White space is a row only if it is as long as the others.
fn is_padding(row: &str, width: usize) -> bool {
    row.is_empty() || (width > 0 && row.len() != width && row.trim().is_empty())
}

/// The bars, quotes or brackets that a row stands between.
fn sides(row: &str, layout: &Layout<'_>) -> Option<[char; 2]> {
    let left = row.split(|it| !layout.has(it)).next()?.trim_end().chars().next_back()?;
    Some([left, row.rsplit(|it| !layout.has(it)).next()?.trim_start().chars().next()?])
}

fn between<'r>(row: &'r str, sides: [char; 2], layout: &Layout<'_>) -> Option<&'r str> {
    let (before, rest) = row.split_once(sides[0])?;
    let (inside, after) = rest.rsplit_once(sides[1])?;
    let has_side = inside.contains(sides[0]) || inside.contains(sides[1]);
    (layout.fills(before) && layout.fills(after) && !has_side).then_some(inside)
}

/// `.`, or else the commonest character that is not listed. The start of a large board is enough to tell.
fn floor<'r>(rows: impl Iterator<Item = &'r str>, layout: &Layout<'_>) -> char {
    let mut counts = HashMap::<char, usize>::default();
    rows.flat_map(str::chars).take(SAMPLE).for_each(|it| *counts.entry(it).or_default() += 1);
    counts.retain(|&it, _| it == '.' || (it != '#' && !layout.legend.lists(it)));
    let best = counts.into_iter().max_by_key(|&(it, count)| (it == '.', count, it == ' ', it));
    best.map_or(' ', |(it, _)| it)
}

/// Draws the lines, unless a row or a column has only layout or labels.
fn draw<'t, I: Iterator<Item = &'t str>>(rows: &Rows<'t>, lines: impl Fn() -> I) -> Reading<'t> {
    let layout = &rows.layout;
    let mut canvas = Canvas::new(layout.legend, rows.text.len(), |_| false);
    lines().try_for_each(|row| canvas.add_characters(row))?;
    let floor = floor(lines(), layout);
    let is_label = |it: char| it.is_ascii_digit() && !layout.legend.lists(it) && canvas.height > 2;
    let is_square =
        |it: &str| it.starts_with(floor) || !(layout.fills(it) || it.starts_with(is_label));
    let is_number = |it: &str| it.starts_with(is_label) && it.parse::<u32>().is_ok();
    // The same unlisted character all the way down may be part of a label, or stand between cells.
    let is_unexplained = |it: &str| {
        let is_known = it.starts_with([floor, '#']) || it.chars().any(|it| layout.legend.lists(it));
        layout.legend.others == Others::Free && canvas.height > 2 && !is_known && it.is_ascii()
    };
    // A column is in doubt until it has a square. In a single row, a space is one.
    let top = characters(lines().next().unwrap_or_default());
    let mut doubts: Vec<_> = top.map(|it| (canvas.height > 1 || it != " ").then_some(it)).collect();
    for row in lines() {
        let is_size = row.trim().split_once(' ').is_some_and(|(a, b)| is_number(a) && is_number(b));
        if canvas.width > 2 && (is_size || !characters(row).any(is_square)) {
            return Err(Fault::ambiguous(row, &format!("starts a line {UNSURE}")));
        }
        for (doubt, it) in doubts.iter_mut().zip(characters(row)) {
            doubt.take_if(|top| is_square(it) && !(it == *top && is_unexplained(it)));
        }
        doubts.truncate(doubts.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
    }
    let column = doubts.into_iter().flatten().next();
    column.map_or(Ok(canvas), |it| Err(Fault::ambiguous(it, &format!("starts a column {UNSURE}"))))
}
