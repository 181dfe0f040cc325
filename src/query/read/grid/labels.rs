//! Lines and columns at a grid's edge that may be labels or a title.

use super::layout::Layout;
use super::rows::{Column, LabelWidth, Rows};
use crate::query::read::cell::{Cell, characters};

/// Two cells that differ by one are common on any board.
const FEWEST_LABELS: usize = 3;
/// A start and a goal are two letters that no other line has.
const FEWEST_TITLE_LETTERS: usize = 3;
/// The start of a long line is enough to tell what it is.
const SAMPLED_CHARACTERS: usize = 60;

/// The rows without the header and the index, if they are a sheet with a blank corner: `,0,1` above `0,.,#` and `1,.,.`.
pub fn without_sheet_index<'t>(rows: &Rows<'t>) -> Option<Rows<'t>> {
    let layout = &rows.layout;
    let header = rows.with_cells().next()?;
    if !header.trim_start_matches(['"', ' ']).starts_with([',', ';', '\t']) {
        return None;
    }
    let is_name = |it: &str| it.starts_with(char::is_alphabetic) && Cell::parse(it).is_none();
    if count_of(layout.runs(header)).is_none() && !layout.runs(header).all(is_name) {
        return None;
    }
    let [_, below] = rows.around(header);
    let (index, count) = counting_column(&below, Column::Left)?;
    (count > 1).then(|| below.without([Some(index), None]))
}

/// Whether this one of the rows may be a header or a title.
pub fn is_label_line(line: &str, rows: &Rows<'_>) -> bool {
    let layout = &rows.layout;
    let others = rows.around(line);
    are_labels(|| cells(line, layout), layout)
        || is_header_with_corner(line, &others)
        || is_title(line, &others)
}

/// The first and the last line, where they may be a header or a title.
pub fn lines<'t>(rows: &Rows<'t>) -> [Option<&'t str>; 2] {
    let mut lines = rows.with_cells();
    let (Some(first), Some(last)) = (lines.next(), lines.last()) else { return [None; 2] };
    [first, last].map(|line| is_label_line(line, rows).then_some(line))
}

/// The first and the last column, where they may be labels.
pub fn columns(rows: &Rows<'_>) -> [Option<Column>; 2] {
    [Column::Left, Column::Right].map(|side| {
        let (column, _) = counting_column(rows, side)?;
        are_labels(|| labels_in(rows, column), &rows.layout).then_some(column)
    })
}

/// The rows without what may be labels: without both lines and columns, without lines, and without columns.
pub fn ways_to_remove<'t>(rows: &Rows<'t>) -> Vec<Rows<'t>> {
    if let Some(cells) = without_sheet_index(rows) {
        return vec![cells];
    }
    let without_columns = |rows: &Rows<'t>| {
        let label_columns = columns(rows);
        label_columns.iter().any(Option::is_some).then(|| rows.without(label_columns))
    };
    let [first, last] = lines(rows);
    let above_last = last.map(|last| rows.around(last)[0]);
    let below_first = first.map(|first| above_last.unwrap_or(*rows).around(first)[1]);
    let without_lines = below_first.or(above_last);
    let without_both = without_lines.as_ref().and_then(without_columns);
    [without_both, without_lines, without_columns(rows)].into_iter().flatten().collect()
}

/// The rows without a first column that counts: `0 #` above `1# `. Even two such labels are enough.
pub fn without_adjoining_labels<'t>(rows: &Rows<'t>) -> Option<Rows<'t>> {
    let column = Column::Left(LabelWidth::OneCharacter);
    let count = count_of(labels_in(rows, column))?;
    (count > 1).then(|| rows.without([Some(column), None]))
}

/// The label of each row, or nothing for a row that has none.
pub fn labels_in<'t>(rows: &Rows<'t>, column: Column) -> impl Iterator<Item = &'t str> {
    rows.with_cells().map(move |row| column.split(row, &rows.layout).map_or("", |(label, _)| label))
}

/// Whether enough cells count, and the legend does not list them all: `1 2 3`, or `c b a`.
fn are_labels<'c, I>(cells: impl Fn() -> I, layout: &Layout<'_>) -> bool
where
    I: Iterator<Item = &'c str>,
{
    let is_listed = |cell| layout.legend.lists(cell);
    are_enough(count_of(cells())) && !cells().filter_map(Cell::parse).all(is_listed)
}

fn are_enough(count: Option<usize>) -> bool {
    count.is_some_and(|count| count >= FEWEST_LABELS)
}

/// `x 0 1 2`, beside rows that start with `0`, `1` and `2`.
fn is_header_with_corner(line: &str, others: &[Rows<'_>; 2]) -> bool {
    let has_index = |rows| are_enough(counting_column(rows, Column::Left).map(|(_, count)| count));
    are_enough(count_of(cells(line, &others[0].layout).skip(1))) && others.iter().any(has_index)
}

/// The runs of `0 1 2`, or the characters of `012`.
fn cells<'r>(line: &'r str, layout: &Layout<'_>) -> impl Iterator<Item = &'r str> {
    let inside = layout.trim(line);
    let is_separated = inside.chars().take(SAMPLED_CHARACTERS).any(|it| layout.has(it));
    let (separated, unseparated) = if is_separated { (inside, "") } else { ("", inside) };
    layout.runs(separated).chain(characters(unseparated))
}

/// The column on this side and its length, if it counts.
fn counting_column(rows: &Rows<'_>, side: fn(LabelWidth) -> Column) -> Option<(Column, usize)> {
    let layout = &rows.layout;
    let counted = |column| Some((column, count_of(labels_in(rows, column))?));
    let are_unseparated = || rows.with_cells().all(|row| layout.runs(row).nth(1).is_none());
    match counted(side(LabelWidth::OneCharacter)) {
        Some(column) if are_unseparated() => Some(column),
        _ => counted(side(LabelWidth::AllDigits)),
    }
}

/// How many cells there are, if each is one more than the one before, or each one less.
/// Letters count too, and after ten digits the count may start again, as in `01234567890123`.
fn count_of<'c>(cells: impl Iterator<Item = &'c str>) -> Option<usize> {
    const DIGITS: usize = 10;
    let mut values = cells.map(|it| Cell::parse(it)?.ordinal());
    let mut previous = values.next()??;
    let mut direction = None;
    let mut count = 1;
    for value in values {
        let difference = value? - previous;
        let direction = *direction.get_or_insert(difference);
        count += 1;
        let starts_again = count >= DIGITS && difference == -9 * direction;
        if direction.abs() != 1 || (difference != direction && !starts_again) {
            return None;
        }
        previous = value?;
    }
    Some(count)
}

/// Whether the line is mostly unlisted letters that no other line has: `My maze`.
fn is_title(line: &str, others: &[Rows<'_>; 2]) -> bool {
    let layout = &others[0].layout;
    let text: Vec<_> =
        line.chars().filter(|&it| !layout.has(it)).take(SAMPLED_CHARACTERS).collect();
    if text.contains(&'.') || text.contains(&'#') {
        return false;
    }
    let is_new = |it: char| {
        it.is_alphabetic()
            && !layout.legend.lists(it)
            && !others.iter().any(|rows| rows.text.contains(it))
    };
    let mut new_letters: Vec<_> = text.iter().copied().filter(|&it| is_new(it)).collect();
    if 2 * new_letters.len() < text.len() {
        return false;
    }
    new_letters.sort_unstable();
    new_letters.dedup();
    if new_letters.len() < FEWEST_TITLE_LETTERS {
        return false;
    }
    let others_have_runs = |count| {
        others.iter().flat_map(Rows::with_cells).all(|row| layout.runs(row).count() == count)
    };
    let run_count = layout.runs(line).count();
    if run_count >= text.len() {
        // Single letters, such as `S G T`, are a header only if the rows have as many cells.
        return others_have_runs(text.len());
    }
    // One word among as many cells as the other rows have, such as `0 inf 1`, is a bad cell.
    let word_count = layout.runs(line).filter(|run| run.contains(&new_letters[..])).count();
    let is_bad_cell = word_count == 1 && run_count > 2 && others_have_runs(run_count);
    !is_bad_cell
}
