//! The three readings in their order, and the choice among them when the size is known.

use super::canvas::Reading;
use super::fault::{Fault, FaultKind};
use super::header::Size;
use super::layout::Separator;
use super::rows::Rows;
use super::{ambiguities, by_character, labels, sheet, table};

const SPACED: &str =
    "has only spaces in every second column, which may be squares or stand between the cells.";

/// By the first reading that fits. It takes labels for squares, and may have unknown cells.
pub fn split_into_cells<'t>(rows: &Rows<'t>) -> Reading<'t> {
    let delimited = || table::read(rows).or_else(|fault| fault.or_try(|| sheet::read(rows)));
    let canvas = match rows.layout.separator {
        Separator::Nothing => by_character::read_all(rows),
        Separator::Given(_) => delimited(),
        Separator::Inferred => {
            delimited().or_else(|fault| fault.or_try(|| by_character::read(rows)))
        }
    }?;
    canvas.not_empty()
}

/// Refuses text that can be read in two ways.
pub fn read_unambiguous<'t>(rows: &Rows<'t>) -> Reading<'t> {
    if let Some(cells) = labels::without_sheet_index(rows) {
        return split_into_cells(&cells)?.known();
    }
    ambiguities::check(rows)?;
    let canvas = split_into_cells(rows)?;
    match by_character::spaced_row(rows, canvas.width) {
        Some(row) => Err(rows.source.fault(FaultKind::Ambiguous, row, SPACED)),
        None => canvas.known(),
    }
}

/// The first reading of all the rows that has a fitting size. It tries with as little as possible taken for squares first.
pub fn read_fitting<'t>(rows: &Rows<'t>, fits: impl Fn(Size) -> bool) -> Reading<'t> {
    let attempt = |rows: &Rows<'t>| {
        let canvas = split_into_cells(rows)?;
        if fits(canvas.size()) { canvas.known() } else { Err(canvas.wrong_size()) }
    };
    // `0-1-2` shows as labels only once its punctuation is the separator.
    let separated = ambiguities::separated(rows)?;
    let without_labels = separated.iter().chain([rows]).flat_map(labels::ways_to_remove);
    let mut last_fault = Fault::no_rows();
    for rows in without_labels.chain([*rows]) {
        for rows in ambiguities::separated(&rows)?.into_iter().chain([rows]) {
            match attempt(&rows) {
                Err(fault) if fault.kind() == Some(FaultKind::UnknownCell) => return Err(fault),
                Err(fault @ Fault::Misfit { .. }) => last_fault = fault,
                reading => return reading,
            }
        }
    }
    Err(last_fault)
}
