//! Which character most free squares of a grid have.

use foldhash::HashMap;

use super::legend::{CostSource, Legend, Meaning};
use super::text::lines;

/// The start of a large board is enough to tell.
const SAMPLED_CHARACTERS: usize = 2000;

/// `.` if the rows have it, or else the commonest character that is not `#` and not listed, or else the space.
pub fn floor_of<'r>(rows: impl Iterator<Item = &'r str>, legend: &Legend<'_>) -> char {
    let mut counts = HashMap::<char, usize>::default();
    for character in rows.flat_map(str::chars).take(SAMPLED_CHARACTERS) {
        *counts.entry(character).or_default() += 1;
    }
    if counts.contains_key(&'.') {
        return '.';
    }
    counts.retain(|&it, _| it != '#' && !legend.lists(it));
    // The space wins a tie. The character itself settles any other, so that the table's order never does.
    let commonest = counts.into_iter().max_by_key(|&(it, count)| (count, it == ' ', it));
    commonest.map_or(' ', |(it, _)| it)
}

/// If so, an editor may have taken squares off the ends of the lines.
pub fn is_floor_of_spaces(text: &str, legend: &Legend<'_>) -> bool {
    // The floor may then be a cell that `costs` lists.
    if legend.costs != CostSource::None && !text.contains(' ') {
        return false;
    }
    let is_free = legend.explain(&' '.into()).is_ok_and(|meaning| meaning != Meaning::WALL);
    is_free && (legend.lists(' ') || floor_of(lines(text), legend) == ' ')
}
