//! Which squares a map has cells for, and where those cells lie.

use super::MapEnds;
use crate::board::{Offset, Rectangle, Square};
use crate::solve::graph::{Graph, Length};

/// The part of a board that a map covers.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub corner: Square,
    pub width: usize,
    pub height: usize,
    pub(in crate::solve) max: Option<Length>,
}

impl Window {
    /// All that could lie within `max`, unless that is more than `max_squares`.
    pub fn new(
        graph: &Graph<'_>,
        ends: MapEnds<'_>,
        max: Option<Length>,
        max_squares: usize,
    ) -> Option<Self> {
        let reach = i64::try_from(graph.radius_of(max)).unwrap_or(i64::MAX);
        let span = |low: i64, high: i64, side: Option<i64>| {
            let (lowest, highest) = side.map_or((i64::MIN, i64::MAX), |side| (0, side - 1));
            let first = low.saturating_sub(reach).max(lowest);
            let last = high.saturating_add(reach).min(highest);
            Some((first, usize::try_from(last.abs_diff(first)).ok()?.checked_add(1)?))
        };
        let [low, .., high] = Rectangle::around(ends.squares()).corners();
        let (width, height) = graph.board.extent().sides().unzip();
        let (x, width) = span(low.x, high.x, width)?;
        let (y, height) = span(low.y, high.y, height)?;
        let window = Self { corner: Square { x, y }, width, height, max };
        (width.checked_mul(height)? <= max_squares).then_some(window)
    }

    /// `None` if a side is too long to count.
    pub(super) fn over(area: Rectangle) -> Option<Self> {
        let Offset { x, y } = area.diagonal();
        let (width, height) = ((x + 1).try_into().ok()?, (y + 1).try_into().ok()?);
        Some(Self { corner: area.corners()[0], width, height, max: None })
    }

    pub fn squares(self) -> usize {
        self.width * self.height
    }

    pub(super) fn contains(self, square: Square) -> bool {
        let Offset { x, y } = square - self.corner;
        let is_within = |at: i64, side| usize::try_from(at).is_ok_and(|at| at < side);
        is_within(x, self.width) && is_within(y, self.height)
    }

    /// The reverse of [`Self::index`].
    pub(super) fn square(self, index: usize) -> Square {
        let [x, y] = [index % self.width, index / self.width].map(|it| it.cast_signed() as i64);
        self.corner + Offset { x, y }
    }

    pub(super) fn index(self, square: Square) -> usize {
        let [column, row] = column_and_row(square - self.corner);
        row * self.width + column
    }

    /// Writes the part of the area at `corner` that lies in the window into its `cells`.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is compiled for the sweep's instruction set")]
    pub(super) fn copy_area<T: Copy, const SIDE: usize>(
        self,
        corner: Square,
        area: &[[T; SIDE]; SIDE],
        cells: &mut [T],
    ) {
        let first = Square { x: corner.x.max(self.corner.x), y: corner.y.max(self.corner.y) };
        let [first_column, first_row] = column_and_row(first - corner);
        let [x, y] = column_and_row(first - self.corner);
        let columns = (SIDE - first_column).min(self.width - x);
        let rows = cells[y * self.width..].chunks_mut(self.width);
        for (from, into) in area[first_row..].iter().zip(rows) {
            if columns == SIDE {
                // With a known length it needs no call.
                into[x..][..SIDE].copy_from_slice(from);
            } else {
                into[x..][..columns].copy_from_slice(&from[first_column..][..columns]);
            }
        }
    }
}

/// Takes the offset of a square from the corner of a window or an area that holds it.
fn column_and_row(Offset { x, y }: Offset) -> [usize; 2] {
    [x, y].map(|length| usize::try_from(length).expect("the window holds all within reach"))
}
