//! The third reading: a character a square, spaces and punctuation too.

use super::canvas::{Canvas, Reading};
use super::fault::{Fault, FaultKind};
use super::floor::floor_of;
use super::layout::{Layout, Separator};
use super::legend::Others;
use super::rows::Rows;
use super::text::is_blank;
use crate::query::read::cell::characters;

/// A shorter row or column may lack both walls and floor by chance.
const SHORTEST_JUDGED: usize = 3;
const UNSURE: &str = "with no wall and no floor. Remove it if it is a frame, a size or labels, and write each cell as one character. Or it may be squares.";

pub fn read<'t>(rows: &Rows<'t>) -> Reading<'t> {
    if rows.text.contains('\t') || are_numbers(rows) {
        return Err(Fault::no_rows());
    }
    let first = rows.with_cells().next().unwrap_or_default();
    let frame = Frame::find(first, rows);
    match draw(rows, || frame.inside(rows)) {
        Ok(canvas) if canvas.floor_squares() > 0 => Ok(canvas),
        // With no floor inside it, what seemed a frame is the floor.
        Ok(_) => draw(rows, || without_padding(rows, frame.width)),
        Err(halt @ Fault::Halted(_)) => Err(halt),
        // Rows with a delimiter are more likely a sheet with a slip.
        Err(_) if first.trim_end_matches(',').contains([',', ';']) => Err(Fault::no_rows()),
        Err(fault) => Err(fault),
    }
}

/// Every character, with no check that it belongs to the board.
pub fn read_all<'t>(rows: &Rows<'t>) -> Reading<'t> {
    let first = rows.iter().find(|row| !is_blank(row)).unwrap_or_default();
    draw_unchecked(rows, without_padding(rows, characters(first).count()))
}

/// `0 12` above `1  0`. Among numbers, layout is never the floor.
fn are_numbers(rows: &Rows<'_>) -> bool {
    let layout = &rows.layout;
    rows.iter().flat_map(|row| layout.runs(row)).all(|run| run.parse::<f64>().is_ok())
        && rows.text.contains(|it| layout.is_unlisted_digit(it))
}

fn without_padding<'t>(rows: &Rows<'t>, width: usize) -> impl Iterator<Item = &'t str> {
    rows.trimmed(move |row| is_padding(row, width))
}

/// White space is a row only if it is as long as the others. A `width` of 0 stands for any.
fn is_padding(row: &str, width: usize) -> bool {
    row.is_empty() || (width > 0 && row.len() != width && is_blank(row))
}

/// What stands round the squares: bars, quotes or brackets at the sides, and lines such as `+---+` above and below.
struct Frame {
    sides: Option<[char; 2]>,
    /// Of the first row, with its sides.
    width: usize,
    floor: char,
}

impl Frame {
    fn find(first: &str, rows: &Rows<'_>) -> Self {
        let layout = &rows.layout;
        let all_have = |sides| rows.with_cells().all(|row| between(row, sides, layout).is_some());
        let sides = sides_of(first, layout).filter(|&sides| all_have(sides));
        let insides = rows.with_cells().filter_map(|row| inside_of(row, sides, layout));
        Self { sides, width: characters(first).count(), floor: floor_of(insides, layout.legend) }
    }

    fn inside<'t>(&self, rows: &Rows<'t>) -> impl Iterator<Item = &'t str> {
        let layout = &rows.layout;
        let is_margin = |row| is_padding(row, self.width) || self.is_top_or_bottom(row, layout);
        rows.trimmed(is_margin).map(|row| inside_of(row, self.sides, layout).unwrap_or(row))
    }

    /// `+---+` and `|---|` are. `|   |` is a row.
    fn is_top_or_bottom(&self, row: &str, layout: &Layout<'_>) -> bool {
        let has_no_floor = |inside: &str| !is_blank(inside) && !inside.contains(self.floor);
        layout.fills(row) && inside_of(row, self.sides, layout).is_none_or(has_no_floor)
    }
}

/// The layout nearest to the row's cells on each side, apart from white space: both quotes in `  "# #",`.
fn sides_of(row: &str, layout: &Layout<'_>) -> Option<[char; 2]> {
    let before = row.split(|it| !layout.has(it)).next()?;
    let after = row.rsplit(|it| !layout.has(it)).next()?;
    Some([before.trim_end().chars().next_back()?, after.trim_start().chars().next()?])
}

fn inside_of<'r>(row: &'r str, sides: Option<[char; 2]>, layout: &Layout<'_>) -> Option<&'r str> {
    match sides {
        Some(sides) => between(row, sides, layout),
        None => Some(row),
    }
}

/// The text between the sides, if only layout is outside them.
fn between<'r>(row: &'r str, sides: [char; 2], layout: &Layout<'_>) -> Option<&'r str> {
    let (before, rest) = row.split_once(sides[0])?;
    let (inside, after) = rest.rsplit_once(sides[1])?;
    (layout.fills(before) && layout.fills(after) && !inside.contains(sides)).then_some(inside)
}

fn draw_unchecked<'t>(rows: &Rows<'t>, lines: impl Iterator<Item = &'t str>) -> Reading<'t> {
    let mut canvas = rows.canvas();
    for line in lines {
        canvas.add_characters(line)?;
    }
    Ok(canvas)
}

/// Draws the lines, unless a row or a column may be layout or labels.
fn draw<'t, I: Iterator<Item = &'t str>>(rows: &Rows<'t>, lines: impl Fn() -> I) -> Reading<'t> {
    let canvas = draw_unchecked(rows, lines())?;
    let judge = Judge {
        layout: &rows.layout,
        canvas: &canvas,
        floor: floor_of(lines(), rows.layout.legend),
        has_row_of_spaces: rows.have_row_of_spaces(),
    };
    let ambiguous = |part, complaint| Err(rows.source.fault(FaultKind::Ambiguous, part, complaint));
    if let Some(line) = lines().find(|line| judge.doubts_row(line)) {
        return ambiguous(line, format!("starts a line {UNSURE}"));
    }
    if let Some(top) = judge.doubted_column(&lines)? {
        return ambiguous(top, format!("starts a column {UNSURE}"));
    }
    Ok(canvas)
}

/// Tells the characters that are surely squares from those that may be layout or labels.
struct Judge<'j> {
    layout: &'j Layout<'j>,
    canvas: &'j Canvas<'j>,
    floor: char,
    has_row_of_spaces: bool,
}

impl Judge<'_> {
    fn may_be_label(&self, character: &str) -> bool {
        self.canvas.height >= SHORTEST_JUDGED
            && character.starts_with(|it| self.layout.is_unlisted_digit(it))
    }

    fn is_square(&self, character: &str) -> bool {
        character.starts_with(self.floor)
            || (character == " " && self.has_row_of_spaces)
            || !(self.layout.fills(character) || self.may_be_label(character))
    }

    /// `-----` or `12345` among rows of `.` and `#`, or a size such as `40 41`.
    fn doubts_row(&self, row: &str) -> bool {
        let is_number = |it: &str| self.may_be_label(it) && it.parse::<u32>().is_ok();
        let is_size = row.trim().split_once(' ').is_some_and(|(a, b)| is_number(a) && is_number(b));
        self.canvas.width >= SHORTEST_JUDGED
            && (is_size || !characters(row).any(|it| self.is_square(it)))
    }

    /// With `walls` alone any other character is free, so `&` all the way down `0 & 1` would become squares.
    fn may_stand_between_cells(&self, character: &str) -> bool {
        let legend = self.layout.legend;
        let is_known = character.starts_with([self.floor, '#'])
            || (character == " " && self.has_row_of_spaces)
            || character.chars().any(|it| legend.lists(it));
        legend.others == Others::Free
            && self.canvas.height >= SHORTEST_JUDGED
            && character.is_ascii()
            && !is_known
    }

    /// The top of the first column that has no square, or repeats a character that may stand between cells.
    fn doubted_column<'t, I>(&self, lines: impl Fn() -> I) -> Result<Option<&'t str>, Fault>
    where
        I: Iterator<Item = &'t str>,
    {
        let budget = self.layout.legend.budget;
        let top_row = lines().next().unwrap_or_default();
        let mut claim = budget.claim();
        claim.add(self.canvas.width)?;
        // In a single row, a space is a square.
        let is_doubted_at_first = |top| self.canvas.height > 1 || top != " ";
        let mut is_doubted: Vec<_> = characters(top_row).map(is_doubted_at_first).collect();
        for row in lines() {
            budget.spend(is_doubted.len() / 4)?;
            let columns = is_doubted.iter_mut().zip(characters(top_row).zip(characters(row)));
            for (is_doubted, (top, character)) in columns.filter(|(is_doubted, _)| **is_doubted) {
                let repeats_top = character == top && self.may_stand_between_cells(character);
                *is_doubted = repeats_top || !self.is_square(character);
            }
            // Later rows are read only as far as the last column that is still in doubt.
            while is_doubted.last() == Some(&false) {
                is_doubted.pop();
            }
        }
        Ok(characters(top_row)
            .zip(is_doubted)
            .find_map(|(top, is_doubted)| is_doubted.then_some(top)))
    }
}

/// A row such as `x x x x x`, if every second column is blank and another row has blank cells: `x S     x`.
/// The rows were read as `width` squares each.
pub fn spaced_row<'t>(rows: &Rows<'t>, width: usize) -> Option<&'t str> {
    let layout = &rows.layout;
    let first = rows.with_cells().next()?;
    if layout.separator != Separator::Inferred || !layout.has(' ') || !first.contains(' ') {
        return None;
    }
    let frame = Frame::find(first, rows);
    let lines = || frame.inside(rows);
    if characters(lines().next()?).count() != width {
        return None;
    }
    let indent = lines().find_map(|line| line.find(|it| it != ' '))?;
    let columns = |line, first: usize| characters(line).skip(first % 2).step_by(2);
    if !lines().all(|line| columns(line, indent + 1).all(|it| it == " ")) {
        return None;
    }
    let cell_count = |line| columns(line, indent).filter(|&it| it != " ").count();
    let fullest = lines().max_by_key(|line| cell_count(line))?;
    let most_cells = cell_count(fullest);
    let is_full = most_cells >= SHORTEST_JUDGED && !fullest.trim().contains("  ");
    (is_full && lines().any(|line| cell_count(line) < most_cells)).then_some(fullest)
}
