//! Large blocked rectangles, in memory that follows their number and not their area.

use foldhash::HashMap;

use super::rectangle::Rectangle;
use super::rectangle_tree::RectangleTree;
use super::square::Square;
use super::tile::{Tile, set_bits};

/// No method's choice depends on a number of blocked tiles above this, so they are counted no further.
pub const MOST_COUNTED_TILES: usize = 4096;

#[derive(Debug, Default)]
pub struct BlockedRectangles {
    tree: RectangleTree,
    /// A square that is free even if a rectangle holds it.
    pub except: Option<Square>,
}

impl BlockedRectangles {
    pub fn new(rectangles: Vec<Rectangle>) -> Self {
        Self { tree: RectangleTree::new(rectangles), except: None }
    }

    pub fn is_empty(&self) -> bool {
        self.tree.rectangles().is_empty()
    }

    /// The different tiles that they cover. `None` if there are more than [`MOST_COUNTED_TILES`].
    pub fn tiles(&self) -> Option<Vec<Tile>> {
        // Each tile is taken as a square of a smaller board, so that a word holds 8 x 8 of them.
        let mut covered: HashMap<Tile, u64> = HashMap::default();
        let mut tiles = Vec::new();
        for rectangle in self.tree.rectangles() {
            let [first, .., last] =
                rectangle.corners().map(Tile::of).map(|Tile { x, y }| Square { x, y });
            for (block, bits) in Rectangle::new(first, last).tiles() {
                let known = covered.entry(block).or_default();
                for bit in set_bits(bits & !*known).map(i64::from) {
                    tiles.push(Tile { x: 8 * block.x + bit % 8, y: 8 * block.y + bit / 8 });
                }
                *known |= bits;
                if tiles.len() > MOST_COUNTED_TILES {
                    return None;
                }
            }
        }
        Some(tiles)
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes()
    }

    /// The work of a look-up grows with this.
    pub fn levels(&self) -> usize {
        self.tree.rectangles().len().checked_ilog2().map_or(0, |log| 1 + log as usize)
    }

    pub fn contains(&self, square: Square) -> bool {
        !self.is_empty() && self.holding(square).is_some() && self.except != Some(square)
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
