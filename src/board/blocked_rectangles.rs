//! Large blocked rectangles, in memory that follows their number and not their area.

use super::rectangle::Rectangle;
use super::rectangle_tree::RectangleTree;
use super::square::Square;

#[derive(Debug, Default)]
pub struct BlockedRectangles {
    tree: RectangleTree,
    /// The tiles that they cover. Where they overlap, a tile counts more than once.
    pub tiles: usize,
    /// A square that is free even if a rectangle holds it.
    pub except: Option<Square>,
}

impl BlockedRectangles {
    pub fn new(rectangles: Vec<Rectangle>) -> Self {
        let tiles = rectangles.iter().map(|it| it.tile_count()).fold(0, usize::saturating_add);
        Self { tree: RectangleTree::new(rectangles), tiles, except: None }
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes()
    }

    /// The work of a look-up grows with this.
    pub fn levels(&self) -> usize {
        self.tree.len().checked_ilog2().map_or(0, |log| 1 + log as usize)
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.tiles > 0 && self.holding(square).is_some() && self.except != Some(square)
    }

    /// One of the rectangles that hold `square`.
    #[inline(never)]
    pub fn holding(&self, square: Square) -> Option<Rectangle> {
        self.tree.overlapping(Rectangle::of(square))
    }

    /// Whether they cover any part of a tile that `area` overlaps.
    pub fn touch_tiles_of(&self, area: Rectangle) -> bool {
        self.tree.overlaps(area.in_whole_tiles())
    }

    /// Clears their squares in `free`: `SIDE` rows of `SIDE` bits from `corner`, with bit 0 for the first column.
    #[inline]
    pub fn clear<const SIDE: usize>(&self, corner: Square, free: &mut [u64; SIDE]) {
        let before = *free;
        // Skipping what covers no free square keeps piles of overlapping rectangles cheap.
        let covers_any = |free: &[u64; SIDE], area: Rectangle| {
            let (rows, columns) = area.clip::<SIDE>(corner);
            columns != 0 && free[rows].iter().fold(0, |all, row| all | row) & columns != 0
        };
        self.tree.search(free, &covers_any, &|free, area| {
            let (rows, columns) = area.clip::<SIDE>(corner);
            free[rows].iter_mut().for_each(|row| *row &= !columns);
        });
        if let Some(square) = self.except {
            let (rows, column) = Rectangle::of(square).clip::<SIDE>(corner);
            rows.for_each(|row| free[row] |= before[row] & column);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Offset;

    #[test]
    fn a_page_and_its_squares_agree_with_the_list() {
        let rng = &mut fastrand::Rng::with_seed(0);
        for _ in 0..100 {
            let mut corners = || {
                let low = Square { x: rng.i64(-150..100), y: rng.i64(-150..100) };
                [
                    low,
                    low + Offset {
                        x: rng.i64(0..90) >> rng.u8(..5),
                        y: rng.i64(0..90) >> rng.u8(..5),
                    },
                ]
            };
            let list: Vec<_> = (0..100).map(|_| corners()).collect();
            let mut rectangles =
                BlockedRectangles::new(list.iter().map(|&[a, b]| Rectangle::new(a, b)).collect());
            rectangles.except = Some(list[0][1]);
            let (corner, mut free) = (Square { x: -64, y: -64 }, [u64::MAX; 64]);
            rectangles.clear(corner, &mut free);
            for (row, y) in free.into_iter().zip(0..) {
                for x in 0..64 {
                    let at = corner + Offset { x, y };
                    let holds = |[a, b]: &[Square; 2]| {
                        (a.x..=b.x).contains(&at.x) && (a.y..=b.y).contains(&at.y)
                    };
                    let is_blocked = list.iter().any(holds) && at != list[0][1];
                    assert_eq!([rectangles.contains(at), row >> x & 1 == 0], [is_blocked; 2]);
                }
            }
        }
    }
}
