//! A map's `path_counts`. They can be far larger than the board, so their size is claimed before they are written.

use super::context::Context;
use super::error::{Error, Kind};
use crate::solve::{Claim, DistanceMap};

/// A cell's quotes, and the comma or the bracket after them.
const CELL_BYTES: usize = 3;
/// A row's opening bracket, and the comma or the bracket after the row.
const ROW_BYTES: usize = 2;

/// For a packed layer.
pub fn as_integers(map: &DistanceMap, context: &Context<'_>) -> Result<Vec<i64>, Error> {
    let mut counts = vec![0; map.window.cell_count()];
    let counted = map.count_paths(&context.budget, |cell, count| {
        counts[cell] = count.to_i64().ok_or_else(|| {
            let detail = "`/packed` takes numbers of 64 bits, but `path_counts` has a larger one. Leave it out.";
            Error::new(Kind::InvalidRequest, detail).at("/packed")
        })?;
        Ok(())
    });
    counted.map_err(|error| explain(error, context))?;
    Ok(counts)
}

/// The rows of decimal strings, once they are measured.
pub struct CountsText<'a> {
    map: &'a DistanceMap,
    context: &'a Context<'a>,
    /// For each cell, the number of its digits.
    lengths: Vec<usize>,
    pub bytes: usize,
    _claim: Claim<'a>,
}

impl<'a> CountsText<'a> {
    /// It counts once to learn the lengths. Keeping the counts instead would take half as much memory again.
    pub fn measure(map: &'a DistanceMap, context: &'a Context<'a>) -> Result<Self, Error> {
        let squares = map.window.cell_count();
        let mut claim = context.budget.claim();
        let mut lengths = Vec::new();
        let mut bytes = 1 + map.window.height * ROW_BYTES + squares * (CELL_BYTES + 1);
        let mut measure = || {
            claim.add(bytes)?;
            claim.lengthen(&mut lengths, squares, || 1)?;
            map.count_paths(&context.budget, |cell, count| {
                lengths[cell] = count.digit_count();
                bytes += lengths[cell] - 1;
                claim.add(lengths[cell] - 1)
            })
        };
        measure().map_err(|halt| explain(halt.into(), context))?;
        Ok(Self { map, context, lengths, bytes, _claim: claim })
    }

    /// It lays the rows out with zeros for digits, and then counts again to fill those in.
    pub fn write(self, out: &mut Vec<u8>) -> Result<(), Error> {
        let Self { map, context, lengths: mut starts, .. } = self;
        for (row, cells) in starts.chunks_mut(map.window.width).enumerate() {
            out.push(if row == 0 { b'[' } else { b',' });
            for (column, cell) in cells.iter_mut().enumerate() {
                out.extend([if column == 0 { b'[' } else { b',' }, b'"']);
                let length = std::mem::replace(cell, out.len());
                out.resize(out.len() + length, b'0');
                out.push(b'"');
            }
            out.push(b']');
        }
        out.push(b']');
        let counted = map.count_paths(&context.budget, |cell, count| {
            count.write(&mut out[starts[cell]..][..count.digit_count()]);
            Ok(())
        });
        counted.map_err(|error| explain(error, context))
    }
}

fn explain(error: Error, context: &Context<'_>) -> Error {
    if !matches!(error.kind(), Kind::Halted(_)) {
        return error;
    }
    let advice = "Bound the map with `max_distance` or `max_cost`, or ask /knight/batch for the counts of the squares that you need.";
    context.limits.explain(error, "The map's counts", advice).at("/count_paths")
}
