//! A rectangle of squares that each have a cell in a list, row by row.

use super::{Offset, Rectangle, Square};

#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub corner: Square,
    pub width: usize,
    pub height: usize,
}

impl Window {
    /// `None` if a side is too long to count.
    pub fn over(area: Rectangle) -> Option<Self> {
        let Offset { x, y } = area.diagonal();
        let (width, height) = ((x + 1).try_into().ok()?, (y + 1).try_into().ok()?);
        Some(Self { corner: area.corners()[0], width, height })
    }

    /// It saturates, so that any window can be held against a limit.
    pub fn cell_count(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    pub fn contains(self, square: Square) -> bool {
        let Offset { x, y } = square - self.corner;
        let is_within = |at: i64, side| usize::try_from(at).is_ok_and(|at| at < side);
        is_within(x, self.width) && is_within(y, self.height)
    }

    /// By row and then column.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let row = move |y| (self.corner.x..).take(self.width).map(move |x| Square { x, y });
        (self.corner.y..).take(self.height).flat_map(row)
    }

    /// The reverse of [`Self::index`].
    pub fn square(self, index: usize) -> Square {
        let [x, y] = [index % self.width, index / self.width].map(|it| it.cast_signed() as i64);
        self.corner + Offset { x, y }
    }

    pub fn index(self, square: Square) -> usize {
        let [column, row] = column_and_row(square - self.corner);
        row * self.width + column
    }

    /// Writes the part of the area at `corner` that lies in the window into its `cells`.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is compiled for the sweep's instruction set")]
    pub fn copy_area<T: Copy, const SIDE: usize>(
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
    [x, y].map(|length| usize::try_from(length).expect("the window holds the square"))
}
