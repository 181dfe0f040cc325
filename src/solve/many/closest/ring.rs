//! The squares of a set that lie nearest to a centre, in a straight line.
//!
//! Rectangles wait in a queue, the nearest first. One is cut in two until it lies on one page, whose
//! bits are then scanned. A blocked rectangle of any size is cut out of it whole.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::board::{Board, Offset, Rectangle, Square, set_bits};
use crate::solve::budget::{Budget, Halt};
use crate::solve::search::pages::{Bitmap, corner_of};

const STEPS_PER_RECTANGLE: usize = 2;
const STEPS_PER_PAGE: usize = 16;

/// Equally close squares, by row and then column.
pub type Ring = Vec<Square>;

pub trait Set {
    /// `false` only if it has no square there. For one square of a [`Self::page`], `true` is exact too.
    fn may_have(&self, area: Rectangle) -> bool;

    /// Its squares on the page at `corner`, and perhaps other free ones.
    fn page(&self, corner: Square) -> Bitmap;
}

/// The squares of `set` that are nearest to `centre`, if their squared distance is less than `below`.
pub fn nearest(
    board: &Board,
    set: &impl Set,
    centre: Square,
    below: u128,
    budget: &Budget<'_>,
) -> Result<Ring, Halt> {
    let entry =
        |area: Rectangle| Reverse(((centre - area.nearest_to(centre)).squared_length(), area));
    let mut waiting = BinaryHeap::new();
    let mut claim = budget.claim();
    claim.push(&mut waiting, entry(around(centre, below).clipped_to(board.extent())))?;
    let mut best = NearestSquares { centre, below, ring: Ring::new() };
    while let Some(Reverse((_, area))) = waiting.pop().filter(|it| it.0.0 < best.below) {
        budget.spend(STEPS_PER_RECTANGLE)?;
        if !set.may_have(area) {
            continue;
        }
        if let Some(lake) = board.rectangles().holding(area.nearest_to(centre)) {
            area.without(lake).try_for_each(|part| claim.push(&mut waiting, entry(part)))?;
        } else if let Some(parts) = cut_between_pages(area) {
            parts.into_iter().try_for_each(|part| claim.push(&mut waiting, entry(part)))?;
        } else {
            budget.spend(best.scan(set, area))?;
        }
    }
    best.ring.sort_unstable_by_key(|square| square.row_major());
    Ok(best.ring)
}

/// It holds the squares whose squared distance from `centre` is less than `below`.
pub fn around(centre: Square, below: u128) -> Rectangle {
    let radius = i64::try_from(below.isqrt()).expect("it is a distance between two squares");
    Rectangle::of(centre).grown(Offset { x: radius, y: radius })
}

/// Near the middle of its longer side. `None` if it lies on one page.
fn cut_between_pages(area: Rectangle) -> Option<[Rectangle; 2]> {
    let [low, .., high] = area.corners();
    let pages = Rectangle::new(corner_of(low), corner_of(high));
    let size = Some(pages.diagonal()).filter(|&it| it != Offset::ZERO)?;
    let Square { x, y } = corner_of(pages.centre() + Offset { x: 32, y: 32 });
    let [last, first] = if size.x >= size.y {
        [Square { x: x - 1, ..high }, Square { x, ..low }]
    } else {
        [Square { y: y - 1, ..high }, Square { y, ..low }]
    };
    Some([Rectangle::new(low, last), Rectangle::new(first, high)])
}

struct NearestSquares {
    centre: Square,
    /// A square counts if its squared distance is less.
    below: u128,
    ring: Ring,
}

impl NearestSquares {
    /// Takes the nearest squares of `area`, which lies on one page. Returns the steps that it took.
    fn scan(&mut self, set: &impl Set, area: Rectangle) -> usize {
        let start = area.nearest_to(self.centre);
        let corner = corner_of(start);
        let (rows, columns) = area.clip::<64>(corner);
        let page = set.page(corner);
        let first_row = usize::try_from(start.y - corner.y).unwrap_or_default();
        let mut tests = 0;
        // Rows go outwards, so that the bound soon rules the others out.
        for row in (first_row..rows.end).chain((rows.start..first_row).rev()) {
            let y = corner.y + row.cast_signed() as i64;
            let at = |column: u8| Square { x: corner.x + i64::from(column), y };
            let bits = page[row] & columns;
            if bits == 0
                || !self.is_near(Square { y, ..start })
                || !set.may_have(Rectangle::new(at(0), at(63)))
            {
                continue;
            }
            let from_start = u64::MAX << (start.x - corner.x);
            let before_start = set_bits((bits & !from_start).reverse_bits()).map(|it| at(63 - it));
            tests += self.add_first(set, set_bits(bits & from_start).map(at));
            tests += self.add_first(set, before_start);
        }
        STEPS_PER_PAGE + tests / 4
    }

    /// The squares lie ever farther away. Returns how many it has tested.
    fn add_first(&mut self, set: &impl Set, squares: impl Iterator<Item = Square>) -> usize {
        let mut tests = 0;
        let mut near = squares.take_while(|&it| self.is_near(it)).inspect(|_| tests += 1);
        let first = near.find(|&it| set.may_have(Rectangle::of(it)));
        drop(near);
        if let Some(square) = first {
            let below = (self.centre - square).squared_length() + 1;
            if below < self.below {
                self.ring.clear();
            }
            self.below = below;
            self.ring.push(square);
        }
        tests
    }

    fn is_near(&self, square: Square) -> bool {
        (self.centre - square).squared_length() < self.below
    }
}
