//! The squares that a search has reached, each with enough of its distance to walk back.

use fearless_simd::{Level, dispatch};

use super::distances::Distances;
use super::expand::{Expansion, Moves};
use super::frontier::{FrontierBuilder, PageSquares};
use super::listed::ListedMoves;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Length, Position};
use crate::solve::paths::Labels;
use crate::solve::search::pages::{Access, Bitmap, PageId, Pages, row_and_bit};
use crate::solve::search::simd::best_level;

/// An open square has its bit set in both bitmaps of its page. Each label clears it in the bitmaps given here.
/// Label 2 clears both, as a blocked square has them, so only the board can tell those two apart.
const CLEARED: [[u64; 2]; 3] = [[u64::MAX, 0], [0, u64::MAX], [u64::MAX, u64::MAX]];

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Paths,
    /// Only which squares it reaches, and in which layer, as it goes.
    Squares,
}

#[derive(Debug)]
enum Labelling<'a> {
    /// For a leaper's moves and their reverses, from one root, neighbours differ in distance by exactly one. So bit 1 of the distance is enough.
    Alternating,
    /// If moves can be reversed, neighbours differ by one at most.
    ModuloThree,
    /// Otherwise a square may have a predecessor at any greater distance. All squares have label 0.
    Whole(Distances<'a>),
    /// All squares have label 0.
    None,
}

#[derive(Debug)]
pub struct Visited<'a> {
    position: Position<'a>,
    level: Level,
    root: (Square, Direction),
    labelling: Labelling<'a>,
    moves: Moves<'a>,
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
        purpose: Purpose,
        budget: &'a Budget<'a>,
    ) -> Result<(Self, Vec<PageSquares>), Halt> {
        let piece = position.graph.piece;
        let labelling = match piece.bounding_leaper {
            _ if purpose == Purpose::Squares => Labelling::None,
            _ if !piece.is_reversible => Labelling::Whole(Distances::new(budget)),
            Some(_) if roots.len() == 1 => Labelling::Alternating,
            _ => Labelling::ModuloThree,
        };
        let moves = match piece.leaper {
            Some(leaper) => Moves::Leaper(leaper),
            None => Moves::Listed(ListedMoves::new(position, direction, budget).into()),
        };
        let mut visited = Self {
            position,
            level: best_level(),
            root: (roots[0], direction),
            labelling,
            moves,
            budget,
            pages: Pages::new(position, Access::ByRow, budget),
            next: FrontierBuilder::new(budget),
        };
        let mut frontier = Vec::new();
        visited.add_roots(roots, &mut frontier)?;
        visited.record(&frontier, 0)?;
        Ok((visited, frontier))
    }

    /// Gives them label 0, and adds them to `frontier`.
    pub fn add_roots(
        &mut self,
        roots: &[Square],
        frontier: &mut Vec<PageSquares>,
    ) -> Result<(), Halt> {
        self.next.resume(&mut self.pages, frontier);
        for &root in roots {
            self.budget.spend(1)?;
            let page = self.pages.find_or_make(root)?.expect("a root is on the board");
            let (row, bit) = row_and_bit(root);
            // The label is set outright, since a root may be blocked.
            let [low, high] = &mut self.pages[page].bitmaps.0;
            low[row] &= !bit;
            high[row] |= bit;
            self.next.entry(&mut self.pages, page)?.insert(row, bit);
        }
        self.next.finish(frontier);
        Ok(())
    }

    fn label(&self, distance: u64) -> usize {
        match self.labelling {
            Labelling::Alternating => usize::from(distance & 2 != 0),
            Labelling::ModuloThree => (distance % 3) as usize,
            Labelling::Whole(_) | Labelling::None => 0,
        }
    }

    fn record(&mut self, frontier: &[PageSquares], distance: u64) -> Result<(), Halt> {
        let Labelling::Whole(distances) = &mut self.labelling else { return Ok(()) };
        dispatch!(self.level, _simd => {
            for squares in frontier {
                // With only label 0, the first bitmap has just the open squares.
                let [open, _] = &self.pages[squares.page].bitmaps.0;
                let rows = squares.rows().iter().zip(open).map(|(new, open)| new | open);
                distances.set(squares.page, &rows, distance)?;
            }
            Ok(())
        })
    }

    /// Only a search for paths, by a piece that is not reversible, keeps whole distances.
    pub fn distance(&self, square: Square) -> Option<u64> {
        let Labelling::Whole(distances) = &self.labelling else { return None };
        let page = self.pages.find(square)?;
        let (row, bit) = row_and_bit(square);
        let [low, high] = &self.pages[page].bitmaps.0;
        (high[row] & !low[row] & bit != 0).then(|| distances.get(page, square))
    }

    /// The two bitmaps of the page that holds `square`, if it has been made.
    pub fn bitmaps(&self, square: Square) -> Option<&[Bitmap; 2]> {
        Some(&self.pages[self.pages.find(square)?].bitmaps.0)
    }

    pub fn corner(&self, page: PageId) -> Square {
        self.pages[page].corner
    }

    /// Marks `square` as reached if it is open, and then returns its page.
    /// For a piece that is not reversible, `distance` is no less than in the last call.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs as much as the visit")]
    pub fn visit(&mut self, square: Square, distance: u64) -> Result<Option<PageId>, Halt> {
        let Some(page) = self.pages.find_or_make(square)? else { return Ok(None) };
        let (row, bit) = row_and_bit(square);
        let clear = CLEARED[self.label(distance)];
        let [low, high] = &mut self.pages[page].bitmaps.0;
        if low[row] & high[row] & bit == 0 {
            return Ok(None);
        }
        if let Labelling::Whole(distances) = &mut self.labelling {
            distances.set_open(page, low, distance)?;
        }
        low[row] ^= bit & clear[0];
        high[row] ^= bit & clear[1];
        Ok(Some(page))
    }

    /// Replaces `frontier` with the open squares one move from it, and marks them as reached.
    pub fn advance(&mut self, frontier: &mut Vec<PageSquares>, distance: u64) -> Result<(), Halt> {
        self.expand(frontier, CLEARED[self.label(distance)])?;
        self.record(frontier, distance)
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
        expansion.run(self.level, &mut self.moves, frontier)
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
        if matches!(self.labelling, Labelling::Whole(_)) {
            return self.distance(square) == Some(length.moves);
        }
        let Some(page) = self.pages.find(square) else { return false };
        let (row, bit) = row_and_bit(square);
        let label = self.label(length.moves);
        let [low, high] = &self.pages[page].bitmaps.0;
        let clear = CLEARED[label];
        (low[row] ^ clear[0]) & (high[row] ^ clear[1]) & bit != 0
            && (label < 2 || self.position.is_free(square))
    }
}
