//! The distance to every square: one BFS, its layers written into a window.

use crate::board::{Offset, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Position};
use crate::solve::search::Bfs;

/// The part of a board that a map covers.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub corner: Square,
    pub width: usize,
    pub height: usize,
    max_distance: Option<u64>,
}

impl Window {
    /// All that `max_distance` moves could reach, unless that is more than `max_squares`.
    pub fn new(
        position: Position<'_>,
        max_distance: Option<u64>,
        max_squares: usize,
    ) -> Option<Self> {
        let reach = max_distance
            .and_then(|moves| moves.checked_mul(position.graph.piece.longest())?.try_into().ok())
            .unwrap_or(i64::MAX);
        let span = |centre: i64, side: Option<i64>| {
            let (low, high) = side.map_or((i64::MIN, i64::MAX), |side| (0, side - 1));
            let first = centre.saturating_sub(reach).max(low);
            let last = centre.saturating_add(reach).min(high);
            Some((first, usize::try_from(last.abs_diff(first)).ok()?.checked_add(1)?))
        };
        let (width, height) = position.graph.board.extent().sides().unzip();
        let ((x, width), (y, height)) =
            (span(position.source.x, width)?, span(position.source.y, height)?);
        let window = Self { corner: Square { x, y }, width, height, max_distance };
        (width.checked_mul(height)? <= max_squares).then_some(window)
    }

    fn index(self, square: Square) -> usize {
        let Offset { x, y } = square - self.corner;
        let inside = |length| usize::try_from(length).expect("the window holds all within reach");
        inside(y) * self.width + inside(x)
    }
}

#[derive(Debug)]
pub struct DistanceMap {
    /// Row by row, with [`Self::UNREACHED`] for blocked, cut off or too far.
    pub distances: Vec<i32>,
    /// The number of squares at each distance.
    pub counts: Vec<u32>,
    /// The squares at the greatest distance, by row and then column.
    pub farthest: Vec<Square>,
}

impl DistanceMap {
    pub const UNREACHED: i32 = -1;

    pub fn compute(
        position: Position<'_>,
        window: Window,
        budget: &Budget<'_>,
    ) -> Result<Self, Halt> {
        let (mut distances, mut counts, mut farthest) = (Vec::new(), Vec::new(), Vec::new());
        let mut claim = budget.claim();
        let squares = window.width * window.height;
        budget.spend(squares)?;
        claim.reserve(&mut distances, squares)?;
        distances.resize(squares, Self::UNREACHED);
        let mut bfs = Bfs::new(position, &[position.source], Direction::Forward, budget)?;
        loop {
            let distance = i32::try_from(bfs.depth).map_err(|_| Halt::OutOfMemory)?;
            farthest.clear();
            bfs.for_each_in_frontier(|square| {
                distances[window.index(square)] = distance;
                claim.reserve(&mut farthest, 1).map(|()| farthest.push(square))
            })?;
            claim.reserve(&mut counts, 1)?;
            counts.push(u32::try_from(farthest.len()).map_err(|_| Halt::OutOfMemory)?);
            if window.max_distance == Some(bfs.depth) || !bfs.advance()? {
                farthest.sort_unstable_by_key(|square| (square.y, square.x));
                return Ok(Self { distances, counts, farthest });
            }
        }
    }
}
