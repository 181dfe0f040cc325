//! The length of the best path to every square, written into a window.

use super::flood::Flood;
use crate::board::{Offset, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::Position;
use crate::solve::length::Length;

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

    #[inline]
    fn index(self, square: Square) -> usize {
        let Offset { x, y } = square - self.corner;
        let inside = |length| usize::try_from(length).expect("the window holds all within reach");
        inside(y) * self.width + inside(x)
    }
}

pub struct DistanceMap<'a> {
    /// Row by row, with [`Self::UNREACHED`] for blocked, cut off or too far.
    pub distances: Vec<i32>,
    /// The number of squares at each distance.
    pub counts: Vec<u32>,
    /// The squares at the greatest distance, by row and then column.
    pub farthest: Vec<Square>,
    window: Window,
    /// It keeps the costs, unless every move costs 1.
    flood: Option<Flood<'a>>,
}

impl<'a> DistanceMap<'a> {
    pub const UNREACHED: i32 = -1;

    pub fn compute(
        position: Position<'a>,
        window: Window,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let (mut distances, mut counts, mut farthest) = (Vec::new(), Vec::new(), Vec::new());
        let mut claim = budget.claim();
        let squares = window.width * window.height;
        budget.spend(squares)?;
        claim.reserve(&mut distances, squares)?;
        distances.resize(squares, Self::UNREACHED);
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
                    distances[window.index(square)] = distance.cast_signed();
                });
                counts[distance as usize] += count;
                Ok(())
            })?;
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
        let flood = position.graph.has_costs().then_some(flood);
        Ok(Self { distances, counts, farthest, window, flood })
    }

    /// Row by row, the length of each square that has a distance.
    pub fn lengths(&self) -> impl Iterator<Item = impl Iterator<Item = Option<Length>>> {
        let Window { corner, width, .. } = self.window;
        self.distances.chunks(width).zip(corner.y..).map(move |(row, y)| {
            row.iter().zip(corner.x..).map(move |(&distance, x)| {
                let moves = distance.try_into().ok()?;
                let flood = self.flood.as_ref();
                flood.map_or(Some(Length::unit(moves)), |flood| flood.length(Square { x, y }))
            })
        })
    }
}
