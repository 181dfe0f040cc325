//! The squares that a search has reached, each with enough of its distance to walk back.
//!
//! Moves can be reversed, so neighbours differ in distance by one at most, and the distance modulo 3
//! is enough. For a leaper from one root they differ by exactly one, and bit 1 of the distance is.

use fearless_simd::Level;

use super::expand::Expansion;
use super::frontier::{FrontierBuilder, PageSquares};
use crate::board::{Piece, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Length, Position};
use crate::solve::paths::Labels;
use crate::solve::search::pages::{Access, PageId, Pages, Spot, row_and_bit};
use crate::solve::search::simd::best_level;

/// An open square has its bit set in both bitmaps of its page. Each label clears it in the bitmaps given here.
/// Label 2 clears both, as a blocked square has them, so only the board can tell those two apart.
const CLEARED: [[u64; 2]; 3] = [[u64::MAX, 0], [0, u64::MAX], [u64::MAX, u64::MAX]];

#[derive(Debug)]
pub struct Visited<'a> {
    position: Position<'a>,
    level: Level,
    root: (Square, Direction),
    alternates: bool,
    budget: &'a Budget<'a>,
    pages: Pages<'a>,
    next: FrontierBuilder<'a>,
}

impl<'a> Visited<'a> {
    /// Starts with `roots` at distance 0, and returns them as the first frontier.
    pub fn new(
        position: Position<'a>,
        roots: &[Square],
        direction: Direction,
        budget: &'a Budget<'a>,
    ) -> Result<(Self, Vec<PageSquares>), Halt> {
        let mut pages = Pages::new(position, Access::ByRow, budget);
        let mut next = FrontierBuilder::new(budget);
        for &root in roots {
            budget.spend(1)?;
            let page = pages.find_or_make(root)?.expect("a root is on the board");
            let (row, bit) = row_and_bit(root);
            // The label is set outright, since a root may be blocked.
            let [low, high] = &mut pages[page].bitmaps.0;
            low[row] &= !bit;
            high[row] |= bit;
            next.entry(&mut pages, page)?.insert(row, bit);
        }
        let mut frontier = Vec::new();
        next.finish(&mut frontier);
        let level = best_level();
        let root = (roots[0], direction);
        let alternates = roots.len() == 1 && matches!(position.graph.piece, Piece::Leaper(_));
        Ok((Self { position, level, root, alternates, budget, pages, next }, frontier))
    }

    fn label(&self, distance: u64) -> usize {
        if self.alternates { usize::from(distance & 2 != 0) } else { (distance % 3) as usize }
    }

    pub fn corner(&self, page: PageId) -> Square {
        self.pages[page].corner
    }

    /// The page of `square`, if it also holds all squares within `margin` of that.
    pub fn page_around(&self, square: Square, margin: i64) -> Option<PageId> {
        self.pages.find(square).filter(|&page| Spot::new(page, square).is_inside(margin))
    }

    /// Whether a square of `page` is free and not yet reached.
    pub fn is_open(&self, page: PageId, square: Square) -> bool {
        let [low, high] = &self.pages[page].bitmaps.0;
        let (row, bit) = row_and_bit(square);
        low[row] & high[row] & bit != 0
    }

    /// Marks `square` as reached if it is open, and then returns its page. `page` is that, if it is known.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs as much as the visit")]
    pub fn visit(
        &mut self,
        page: Option<PageId>,
        square: Square,
        distance: u64,
    ) -> Result<Option<PageId>, Halt> {
        let page = if page.is_some() { page } else { self.pages.find_or_make(square)? };
        let Some(page) = page else { return Ok(None) };
        let (row, bit) = row_and_bit(square);
        let clear = CLEARED[self.label(distance)];
        let [low, high] = &mut self.pages[page].bitmaps.0;
        if low[row] & high[row] & bit == 0 {
            return Ok(None);
        }
        low[row] ^= bit & clear[0];
        high[row] ^= bit & clear[1];
        Ok(Some(page))
    }

    /// Replaces `frontier` with the open squares one move from it, and marks them as reached.
    pub fn advance(&mut self, frontier: &mut Vec<PageSquares>, distance: u64) -> Result<(), Halt> {
        self.expand(frontier, CLEARED[self.label(distance)])
    }

    /// The open squares one move from any that has been reached on `pages`, from one root.
    pub fn open_neighbours(&mut self, pages: &[PageId]) -> Result<Vec<PageSquares>, Halt> {
        for &page in pages {
            let reached = self.next.entry(&mut self.pages, page)?;
            if reached.occupied_rows == 0 {
                let [low, high] = &self.pages[page].bitmaps.0;
                for row in 0..64 {
                    reached.insert(row, low[row] ^ high[row]);
                }
            }
        }
        let mut frontier = Vec::new();
        self.next.finish(&mut frontier);
        self.expand(&mut frontier, [0; 2])?;
        Ok(frontier)
    }

    pub fn recycle(&mut self, squares: PageSquares) {
        self.next.recycle(squares);
    }

    fn expand(&mut self, frontier: &mut Vec<PageSquares>, clear: [u64; 2]) -> Result<(), Halt> {
        let expansion =
            Expansion { pages: &mut self.pages, next: &mut self.next, budget: self.budget, clear };
        expansion.run(self.level, self.position.graph.piece, frontier)
    }

    /// The squares of `frontier` that `other` has reached too. Those squares are free, so it is
    /// enough that one is no longer open.
    pub fn shared_squares(
        &self,
        frontier: &[PageSquares],
        other: &Self,
    ) -> impl Iterator<Item = Square> {
        let on_page = |entry| {
            let entry: &PageSquares = entry;
            let corner = self.corner(entry.page);
            let [low, high] = &other.pages[other.pages.find(corner)?].bitmaps.0;
            let reached = |row: usize| !(low[row] & high[row]);
            // Nearly always there is none, which this loop finds without a branch.
            let any = entry.row_range().fold(0, |any, row| any | entry.rows()[row] & reached(row));
            (any != 0).then(|| entry.squares(corner, reached))
        };
        frontier.iter().filter_map(on_page).flatten()
    }
}

impl Labels for Visited<'_> {
    fn root(&self) -> (Square, Direction) {
        self.root
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a walk asks this of every neighbour")]
    fn is_at(&self, square: Square, length: Length) -> bool {
        let Some(page) = self.pages.find(square) else { return false };
        let (row, bit) = row_and_bit(square);
        let label = self.label(length.moves);
        let [low, high] = &self.pages[page].bitmaps.0;
        let clear = CLEARED[label];
        (low[row] ^ clear[0]) & (high[row] ^ clear[1]) & bit != 0
            && (label < 2 || self.position.is_free(square))
    }
}
