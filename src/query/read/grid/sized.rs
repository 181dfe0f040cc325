//! The board of a known size that a text has.
//!
//! These are tried in turn. The first that finds a board decides, and two different boards are an error.
//!
//! 1. The whole text, as it is read with no size. The size settles its ambiguities.
//! 2. Any `height` lines in a row that split in one plain way.
//! 3. All the lines, with spaces added or taken off at their ends.
//! 4. The text without a few first and last lines, as in step 1. This finds a table with a frame or with labels.
//!
//! Lines that may be labels, a title or a frame are taken for rows only if none of these finds another board.

use super::blocks::{Blocks, Split};
use super::canvas::{Canvas, Reading};
use super::fault::{Fault, FaultKind};
use super::floor::is_floor_of_spaces;
use super::header::{FENCE, Size, SizeLine};
use super::layout::{Layout, Separator};
use super::readings::read_fitting;
use super::rows::Rows;
use super::text::is_blank;
use super::{ambiguities, by_character, labels};

/// Each block is drawn in full, so a text with more is refused. It has far more lines than its board.
const MOST_BLOCKS: usize = 256;
/// In step 4, at each end. The whole text is read for each choice of ends.
const MOST_EXTRA_LINES: usize = 8;
const TOO_MANY_LINES: &str =
    "has many more lines than the given size. Remove those that are no rows, or correct the size.";

pub fn read<'t>(rows: &Rows<'t>, size: Size) -> Reading<'t> {
    let fault = match read_fitting(rows, |it| it == size) {
        Err(fault @ Fault::Misfit { .. }) => fault,
        reading => return reading,
    };
    if let Some(first) = rows.with_cells().next()
        && SizeLine::parse(first).is_some_and(|line| line.fits(size))
    {
        match read_fitting(&rows.around(first)[1], |it| it == size) {
            Err(Fault::Misfit { .. }) => {}
            reading => return reading,
        }
    }
    // Each square takes a byte, but for lost spaces. A row that lost them all still has its line end.
    if size.height == 0 || size.width.max(size.height) > rows.text.len() {
        return Err(explain(fault, rows, size));
    }
    let mut search = SizeSearch {
        rows,
        size,
        blocks: &Blocks::new(rows, size)?,
        found: None,
        unknown_cell: None,
    };
    let steps = [SizeSearch::plain_blocks, SizeSearch::padded_lines, SizeSearch::inner_text];
    for doubtful in [Doubtful::Skipped, Doubtful::Taken] {
        for step in steps {
            step(&mut search, doubtful)?;
            if let Some(found) = search.found {
                return Ok(found.canvas);
            }
        }
    }
    Err(search.unknown_cell.unwrap_or_else(|| explain(fault, rows, size)))
}

/// Takes the fault of step 1, when no other step has found a board.
fn explain(fault: Fault, rows: &Rows<'_>, size: Size) -> Fault {
    if let Err(source_code) = ambiguities::check_source_code(rows) {
        return source_code;
    }
    let Size { width, height } = size;
    let no_block = format!("no {height} lines in a row that split into {width} cells each");
    match fault.kind() {
        Some(FaultKind::UnknownCell | FaultKind::WrongSize) => fault,
        Some(FaultKind::Uneven | FaultKind::Other) if fault.location().is_some() => {
            fault.and(format_args!("For the given size, it has {no_block}."))
        }
        _ => Fault::of_whole(
            FaultKind::WrongSize,
            format!("does not have the given size: it has {no_block}."),
        ),
    }
}

/// What becomes of a block if one of its lines may be labels, a title or a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Doubtful {
    Skipped,
    Taken,
}

struct FoundBoard<'t> {
    canvas: Canvas<'t>,
    /// The first and the last line that it was read from.
    ends: [&'t str; 2],
}

struct SizeSearch<'s, 't> {
    rows: &'s Rows<'t>,
    size: Size,
    blocks: &'s Blocks<'t>,
    found: Option<FoundBoard<'t>>,
    /// From the first lines that would be a board if the legend explained their cells.
    unknown_cell: Option<Fault>,
}

impl<'t> SizeSearch<'_, 't> {
    /// Step 2.
    fn plain_blocks(&mut self, doubtful: Doubtful) -> Result<(), Fault> {
        let splits = match self.rows.layout.separator {
            Separator::Nothing => &[Split::Characters][..],
            Separator::Given(separator) => &[Split::Delimiter(separator)],
            Separator::Inferred => &[
                Split::Characters,
                Split::EverySecondCharacter,
                Split::WhiteSpace,
                Split::Delimiter(','),
                Split::Delimiter(';'),
                Split::Delimiter('\t'),
            ],
        };
        for &split in splits {
            self.draw_blocks(split, doubtful, |_| true)?;
        }
        Ok(())
    }

    /// Step 3. Any line could be a padded row, so only blank ones may be left out.
    fn padded_lines(&mut self, doubtful: Doubtful) -> Result<(), Fault> {
        let Layout { separator, legend, .. } = self.rows.layout;
        let lines = &self.blocks.lines;
        if matches!(separator, Separator::Given(_)) || !is_floor_of_spaces(self.rows.text, legend) {
            return Ok(());
        }
        let with_text = |lines: &[&str]| lines.iter().filter(|line| !is_blank(line)).count();
        let all_with_text = with_text(lines);
        if all_with_text > self.size.height {
            return Ok(());
        }
        // The label would otherwise become a square, in place of a space that is taken off the end.
        if let Some(unlabelled) = labels::without_adjoining_labels(self.rows) {
            let size = self.size;
            self.add(
                by_character::read_all(&unlabelled)
                    .and_then(|it| it.with_size(Some(size))?.known()),
                lines,
            )?;
            if self.found.is_some() {
                return Ok(());
            }
        }
        self.draw_blocks(Split::Padded, doubtful, |block| with_text(block) == all_with_text)
    }

    fn draw_blocks(
        &mut self,
        split: Split,
        doubtful: Doubtful,
        is_wanted: impl Fn(&[&'t str]) -> bool,
    ) -> Result<(), Fault> {
        let mut start = 0;
        for _ in 0..MOST_BLOCKS {
            let Some(block) = self.blocks.next(split, &mut start)? else { return Ok(()) };
            if is_wanted(block) && (doubtful == Doubtful::Taken || !self.is_doubtful(block)) {
                self.add(self.blocks.draw(block, split), block)?;
            }
        }
        Err(Fault::of_whole(FaultKind::WrongSize, TOO_MANY_LINES))
    }

    fn is_doubtful(&self, block: &[&'t str]) -> bool {
        let layout = self.layout_of(block);
        let is_no_row = |line: &str| line.trim() == FENCE || labels::is_label_line(line, self.rows);
        ends_of(block).into_iter().any(is_no_row)
            || block.iter().any(|line| layout.is_rule_line(line))
    }

    /// Step 4.
    fn inner_text(&mut self, doubtful: Doubtful) -> Result<(), Fault> {
        let lines = &self.blocks.lines;
        let size = self.size;
        for first in 0..lines.len().min(MOST_EXTRA_LINES + 1) {
            for end in (first + 1..=lines.len()).rev().take(MOST_EXTRA_LINES + 1) {
                let inner = &lines[first..end];
                let rows = self.rows.spanning(ends_of(inner), self.layout_of(inner));
                rows.layout.legend.budget.spend(inner.len())?;
                // A header and a footer may be among the rows with cells, and a blank row is not.
                let fewest_rows = rows.with_cells().count().saturating_sub(2);
                let may_have_height = (fewest_rows..=rows.iter().count()).contains(&size.height);
                if may_have_height
                    && (doubtful == Doubtful::Taken || labels::lines(&rows) == [None; 2])
                {
                    self.add(read_fitting(&rows, |it| it == size), inner)?;
                }
            }
        }
        Ok(())
    }

    /// Other lines may have a rule among their words, which says nothing about these.
    fn layout_of(&self, lines: &[&'t str]) -> Layout<'t> {
        let Layout { legend, separator, .. } = self.rows.layout;
        Layout::new(legend, separator).fitted_to(|| lines.iter().copied())
    }

    fn add(&mut self, reading: Reading<'t>, lines: &[&'t str]) -> Result<(), Fault> {
        let ends = ends_of(lines);
        match (reading, &self.found) {
            (Ok(canvas), None) => self.found = Some(FoundBoard { canvas, ends }),
            (Ok(canvas), Some(first)) if !canvas.has_board_of(&first.canvas) => {
                return Err(self.two_boards([first.ends, ends]));
            }
            (Err(halt @ Fault::Halted(_)), _) => return Err(halt),
            (Err(fault), _) if fault.kind() == Some(FaultKind::UnknownCell) => {
                self.unknown_cell.get_or_insert(fault);
            }
            _ => {}
        }
        Ok(())
    }

    fn two_boards(&self, ends: [[&str; 2]; 2]) -> Fault {
        let line_of = |line| self.rows.source.locate(line).map_or(0, |location| location.line);
        let [first, second] =
            ends.map(|[start, end]| format!("lines {} to {}", line_of(start), line_of(end)));
        let complaint = if first == second {
            format!("splits in two ways into the given size at {first}. Send its `separator`.")
        } else {
            format!(
                "has two boards of the given size, at {first} and at {second}. Remove the lines that are no rows, or correct the size."
            )
        };
        Fault::of_whole(FaultKind::WrongSize, complaint)
    }
}

fn ends_of<'t>(lines: &[&'t str]) -> [&'t str; 2] {
    [lines.first(), lines.last()].map(|line| line.copied().unwrap_or_default())
}
