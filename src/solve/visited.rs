//! The squares that a search from one end has reached, and the step from them to the next.
//!
//! A leaper's graph is bipartite, so the distances of two neighbours differ by exactly one. Of a
//! square's neighbours, those one closer and those one farther therefore differ in bit 1 of their
//! distance, and that bit is all that is stored.

use super::Piece;
use super::budget::{Budget, Claim, Halt};
use super::pages::{Page, PageId, Pages};
use super::walk::Labels;
use crate::board::{Heading, Leaper, NearSpread, Square, Tile, set_bits};

/// The steps to the next column and row, in a table of a page's tiles with a border of one tile.
/// Were columns adjacent, the compiler would write them in pairs, and the overlapping reads that
/// follow would stall the processor.
const COLUMN: usize = 2;
const ROW: usize = 32;

/// Some squares of one tile.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    page: PageId,
    index: usize,
    pub squares: u64,
}

impl Patch {
    fn on_same_page(&self, other: &Self) -> bool {
        self.page == other.page
    }
}

#[derive(Debug)]
pub struct Visited<'a> {
    leaper: Leaper,
    budget: &'a Budget<'a>,
    pages: Pages<'a>,
    /// Those with noted tiles.
    noted_pages: Vec<PageId>,
    patches_claim: Claim<'a>,
}

#[inline]
fn bit_one(distance: u64) -> usize {
    usize::from(distance & 2 != 0)
}

impl<'a> Visited<'a> {
    /// Starts with `root` reached at distance 0, and noted.
    pub fn new(piece: Piece<'a>, root: Square, budget: &'a Budget<'a>) -> Result<Self, Halt> {
        let pages = Pages::new(piece, budget);
        let mut visited = Self {
            leaper: piece.leaper,
            budget,
            pages,
            noted_pages: Vec::new(),
            patches_claim: budget.claim(),
        };
        visited.visit(root, 0)?;
        Ok(visited)
    }

    #[inline]
    pub fn tile(&self, patch: Patch) -> Tile {
        self.pages[patch.page].tile(patch.index)
    }

    /// A square of `patches` that `other` has reached too.
    pub fn shared_square(&self, patches: &[Patch], other: &Self) -> Option<Square> {
        patches.chunk_by(Patch::on_same_page).find_map(|on_one_page| {
            let [low, high] = &other.pages[other.pages.find(self.tile(on_one_page[0]))?].reached;
            let shared = |patch: &Patch| patch.squares & (low[patch.index] | high[patch.index]);
            let patch = on_one_page.iter().find(|patch| shared(patch) != 0)?;
            self.tile(*patch).squares(shared(patch)).next()
        })
    }

    /// Reaches and notes `square`, if it is open. Tells whether it was.
    #[inline]
    pub fn visit(&mut self, square: Square, distance: u64) -> Result<bool, Halt> {
        let tile = Tile::of(square);
        let Some(page) = self.pages.find_or_make(tile)? else { return Ok(false) };
        let patch = Patch { page, index: Page::index(tile), squares: Tile::bit(square) };
        let is_open = self.pages[page].open[patch.index] & patch.squares != 0;
        if is_open {
            self.note(page, [(patch.index, patch.squares)]);
            self.reach(&[patch], distance);
        }
        Ok(is_open)
    }

    #[inline]
    pub fn reach(&mut self, patches: &[Patch], distance: u64) {
        for patch in patches {
            let page = &mut self.pages[patch.page];
            page.open[patch.index] &= !patch.squares;
            page.reached[bit_one(distance)][patch.index] |= patch.squares;
        }
    }

    /// Replaces `patches` with the noted squares, page by page, and forgets the notes.
    pub fn take_noted(&mut self, patches: &mut Vec<Patch>) -> Result<(), Halt> {
        patches.clear();
        for id in self.noted_pages.drain(..) {
            let page = &mut self.pages[id];
            self.patches_claim.reserve(patches, page.noted.len())?;
            let tiles = std::mem::take(&mut page.noted_tiles);
            patches.extend(set_bits(tiles).map(|index| Patch {
                page: id,
                index,
                squares: std::mem::take(&mut page.noted[index]),
            }));
        }
        Ok(())
    }

    /// Replaces `patches` with the open squares one move away from them.
    pub fn spread(&mut self, patches: &mut Vec<Patch>) -> Result<(), Halt> {
        match NearSpread::new(self.leaper) {
            // The same code, compiled with constant shifts.
            _ if self.leaper == Leaper::KNIGHT => {
                self.spread_near(patches, |bits| NearSpread::KNIGHT.apply(bits))
            }
            Some(spread) => self.spread_near(patches, |bits| spread.apply(bits)),
            None => self.spread_far(patches),
        }?;
        self.take_noted(patches)
    }

    /// Gathers the landings from each page in a scratch table, where a tile's neighbours need no
    /// look-up, and then hands them to the pages they fell on.
    fn spread_near(
        &mut self,
        patches: &[Patch],
        moves: impl Fn(u64) -> [u64; 9],
    ) -> Result<(), Halt> {
        let place = |index: usize| ROW * (index / 8 % 8) + COLUMN * (index % 8);
        let beside = |number: usize| ROW * (number / 3) + COLUMN * (number % 3);
        let mut landings = [0_u64; 10 * ROW];
        for on_one_page in patches.chunk_by(Patch::on_same_page) {
            self.budget.spend(on_one_page.len() + 4)?;
            let mut tiles = 0;
            for patch in on_one_page {
                tiles |= 1 << patch.index;
                for (number, squares) in moves(patch.squares).into_iter().enumerate() {
                    landings[place(patch.index) + beside(number)] |= squares;
                }
            }
            let from = on_one_page[0].page;
            let around = NearSpread::surroundings(tiles);
            let touched =
                (0..9).fold(0, |set, number| set | u64::from(around[number] != 0) << number);
            for number in set_bits(touched) {
                let tiles = around[number];
                // The neighbour's first tile lies 8 tiles on for each page, less the 7 that the
                // table leaves out above and to the left.
                let scratch = |index| place(index) + 8 * beside(number) - 7 * (ROW + COLUMN);
                let landed = set_bits(tiles)
                    .map(|index| (index, std::mem::take(&mut landings[scratch(index)])));
                match self.pages.neighbour(from, number)? {
                    Some(page) => self.note(page, landed),
                    None => landed.for_each(drop),
                }
            }
        }
        Ok(())
    }

    fn spread_far(&mut self, patches: &[Patch]) -> Result<(), Halt> {
        for &patch in patches {
            self.budget.spend(32)?;
            for offset in self.leaper.moves(Heading::ANY) {
                for (tile, squares) in self.tile(patch).shift(patch.squares, offset) {
                    if squares != 0
                        && let Some(page) = self.pages.find_or_make(tile)?
                    {
                        self.note(page, [(Page::index(tile), squares)]);
                    }
                }
            }
        }
        Ok(())
    }

    /// Notes the open ones among the squares given for some tiles of a page.
    #[inline]
    fn note(&mut self, id: PageId, landed: impl IntoIterator<Item = (usize, u64)>) {
        let page = &mut self.pages[id];
        let mut tiles = 0;
        for (index, squares) in landed {
            let open = squares & page.open[index];
            page.noted[index] |= open;
            tiles |= u64::from(open != 0) << index;
        }
        if page.noted_tiles == 0 && tiles != 0 {
            self.noted_pages.push(id);
        }
        page.noted_tiles |= tiles;
    }
}

impl Labels for Visited<'_> {
    #[inline]
    fn is_at(&self, square: Square, distance: u64) -> bool {
        let tile = Tile::of(square);
        let reached = |page| self.pages[page].reached[bit_one(distance)][Page::index(tile)];
        self.pages.find(tile).is_some_and(|page| reached(page) & Tile::bit(square) != 0)
    }
}
