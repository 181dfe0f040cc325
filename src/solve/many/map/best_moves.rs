//! The moves of all the best paths of a map.
//!
//! A move is on a best path if it adds just its own length to the label of the square before.
//! It then adds one to the distance, whatever it costs.

use fearless_simd::dispatch;

use super::DistanceMap;
use super::rows::{RowMoves, RowWay};
use crate::board::set_bits;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Graph};
use crate::solve::search::simd::best_level;
use crate::solve::search::spec::SearchSpec;

/// For each cell, a bit for each move by which a best path joins it to a square one move nearer to the roots.
#[derive(Default)]
pub struct BestMoves {
    /// Each has the bits of eight moves.
    planes: Vec<Vec<u8>>,
    /// For each move, how many cells on that neighbour lies.
    strides: Vec<isize>,
}

impl BestMoves {
    pub fn bytes_per_square(graph: &Graph<'_>) -> usize {
        graph.piece.moves.len().div_ceil(8)
    }

    /// `spec` is that of the map's search.
    pub fn find<'a>(
        map: &DistanceMap,
        spec: &SearchSpec<'a, '_>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let graph = spec.position.graph;
        let ways = RowWay::all(spec);
        let mut rows = RowMoves::new(spec, map.window, &ways, budget)?;
        let mut planes = vec![vec![0; map.distances.len()]; Self::bytes_per_square(graph)];
        for row in 0..map.window.height {
            budget.spend(rows.steps_per_row)?;
            dispatch!(best_level(), _simd => for way in &ways {
                mark_row(map, &mut rows, row, way, &mut planes[way.number / 8]);
            });
        }
        let sign = if spec.direction == Direction::Forward { -1 } else { 1 };
        let width = map.window.width.cast_signed() as i64;
        let strides = graph.piece.offsets().map(|by| isize::try_from(sign * (by.y * width + by.x)));
        Ok(Self {
            planes,
            strides: strides.collect::<Result<_, _>>().map_err(|_| Halt::OutOfMemory)?,
        })
    }

    /// A bit for each number among [`crate::board::Piece::offsets`].
    pub fn of(&self, cell: usize) -> u64 {
        self.planes.iter().rev().fold(0, |bits, plane| bits << 8 | u64::from(plane[cell]))
    }

    /// The cells that those moves join it to.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        set_bits(self.of(cell))
            .map(move |it| cell.wrapping_add_signed(self.strides[usize::from(it)]))
    }
}

/// Sets the move's bit in `plane` for the squares of a row that a best path joins in this way.
#[inline(always)]
#[expect(clippy::inline_always, reason = "it is compiled for its caller's instruction set")]
fn mark_row(
    map: &DistanceMap,
    rows: &mut RowMoves<'_>,
    row: usize,
    way: &RowWay,
    plane: &mut [u8],
) {
    let first = row * map.window.width;
    let Some(span) = rows.span(map.window.square(first).y, way) else { return };
    let cells = first + span.columns.start..first + span.columns.end;
    let shift = way.number % 8;
    let distances =
        map.distances[cells.clone()].iter().zip(&map.distances[span.neighbours.clone()]);
    let one_move_on = distances.zip(span.clear).map(|((&here, &before), &is_clear)| {
        u8::from(here > 0) & u8::from(here == before + 1) & is_clear
    });
    let marks = plane[cells.clone()].iter_mut().zip(one_move_on);
    if map.costs.is_empty() {
        for (bits, is_best) in marks {
            *bits |= is_best << shift;
        }
        return;
    }
    let costs = map.costs[cells].iter().zip(&map.costs[span.neighbours]).zip(span.landings);
    for ((bits, is_one_move_on), ((&here, &before), &landing)) in marks.zip(costs) {
        let cost = u32::from(way.cost) * u32::from(landing);
        *bits |= (is_one_move_on & u8::from(here == before + i64::from(cost))) << shift;
    }
}
