//! The length of the best path to every square, written into a window.

use super::flood::Flood;
use crate::board::{Offset, Rectangle, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::Position;
use crate::solve::length::{Cost, Length};

/// The part of a board that a map covers.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub corner: Square,
    pub width: usize,
    pub height: usize,
    max: Option<Length>,
}

impl Window {
    /// All that could lie within `max`, unless that is more than `max_squares`.
    pub fn new(position: Position<'_>, max: Option<Length>, max_squares: usize) -> Option<Self> {
        let reach = (max.and_then(|max| max.cost.0.checked_div(position.graph.cheapest_move.0)))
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
        let window = Self { corner: Square { x, y }, width, height, max };
        (width.checked_mul(height)? <= max_squares).then_some(window)
    }

    fn area(self) -> Rectangle {
        let [x, y] = [self.width, self.height].map(|side| i64::try_from(side - 1).unwrap_or(0));
        Rectangle::new(self.corner, self.corner + Offset { x, y })
    }

    #[inline]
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
    /// For the same squares. It is empty if every move costs 1.
    costs: Vec<Cost>,
    /// The number of squares at each distance.
    pub counts: Vec<u32>,
    /// The squares at the greatest distance, by row and then column.
    pub farthest: Vec<Square>,
}

impl DistanceMap {
    pub const UNREACHED: i32 = -1;

    pub fn compute<'a>(
        position: Position<'a>,
        window: Window,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let (mut distances, mut costs, mut counts, mut farthest) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut claim = budget.claim();
        let squares = window.width * window.height;
        budget.spend(squares)?;
        claim.reserve(&mut distances, squares)?;
        distances.resize(squares, Self::UNREACHED);
        let has_costs = position.graph.has_costs();
        let flood =
            Flood::for_each_within(position, window.max, budget, |flood, Length { moves, .. }| {
                let distance = u32::try_from(moves).map_err(|_| Halt::OutOfMemory)?;
                // A square comes after its predecessor, so no distance is skipped.
                if distance as usize == counts.len() {
                    claim.reserve(&mut counts, 1)?;
                    counts.push(0);
                }
                let mut count = 0;
                flood.for_each_in_frontier(|square| {
                    count += 1;
                    if !has_costs {
                        distances[window.index(square)] = distance.cast_signed();
                    }
                });
                counts[distance as usize] += count;
                Ok(())
            })?;
        // With costs a frontier is scattered over the window, so it is quicker to go by tiles afterwards.
        if has_costs {
            claim.reserve(&mut costs, squares)?;
            costs.resize(squares, Cost(0));
            for (tile, squares) in window.area().tiles() {
                for square in tile.squares(squares) {
                    if let Some(length) =
                        flood.length(square).filter(|&it| window.max.is_none_or(|max| it <= max))
                    {
                        let index = window.index(square);
                        (distances[index], costs[index]) =
                            (length.moves.try_into().unwrap_or(i32::MAX), length.cost);
                    }
                }
            }
        }
        let greatest = i32::try_from(counts.len() - 1).map_err(|_| Halt::OutOfMemory)?;
        claim.reserve(&mut farthest, counts[counts.len() - 1] as usize)?;
        for (row, y) in distances
            .chunks(window.width)
            .zip(window.corner.y..)
            .filter(|(row, _)| row.contains(&greatest))
        {
            let squares = row.iter().zip(window.corner.x..).filter(|&(&it, _)| it == greatest);
            farthest.extend(squares.map(|(_, x)| Square { x, y }));
        }
        Ok(Self { distances, costs, counts, farthest })
    }

    /// For an index of [`Self::distances`].
    pub fn length(&self, index: usize) -> Option<Length> {
        let moves = self.distances[index].try_into().ok()?;
        Some(Length { cost: self.costs.get(index).copied().unwrap_or(Cost(moves)), moves })
    }
}
