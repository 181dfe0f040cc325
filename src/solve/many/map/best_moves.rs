//! The moves of all the best paths of a map.
//!
//! A move is on a best path if it adds just its own length to the label of the square before.
//! It then adds one to the distance, whatever it costs.

use crate::board::{Window, set_bits};
use crate::solve::budget::Halt;
use crate::solve::graph::{Direction, Graph};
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

    /// With no move marked yet. `spec` is that of the map's search.
    pub fn new(window: Window, spec: &SearchSpec<'_, '_>) -> Result<Self, Halt> {
        let graph = spec.position.graph;
        let planes = vec![vec![0; window.cell_count()]; Self::bytes_per_square(graph)];
        let sign = if spec.direction == Direction::Forward { -1 } else { 1 };
        let width = window.width.cast_signed() as i64;
        let strides = graph.piece.offsets().map(|by| isize::try_from(sign * (by.y * width + by.x)));
        Ok(Self {
            planes,
            strides: strides.collect::<Result<_, _>>().map_err(|_| Halt::OutOfMemory)?,
        })
    }

    /// Marks the move with this number for each of the cells from `first` on that `is_best` says.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is compiled for its caller's instruction set")]
    pub fn mark(&mut self, number: usize, first: usize, is_best: impl Iterator<Item = bool>) {
        for (bits, is_best) in self.planes[number / 8][first..].iter_mut().zip(is_best) {
            *bits |= u8::from(is_best) << (number % 8);
        }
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
