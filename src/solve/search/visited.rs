//! The squares that a search from one end has reached, and the step from them to the next.
//!
//! A leaper's graph is bipartite, so the distances of two neighbours differ by exactly one. Of a
//! square's neighbours, those one closer and those one farther therefore differ in bit 1 of their
//! distance, and that bit is all that is stored.

use super::pages::{Page, PageId, Pages};
use crate::board::{Leaper, NearMoves, Octant, Square, Tile, set_bits};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::input::Position;
use crate::solve::paths::Labels;

/// The steps to the next column and row, in a table of a page's tiles with a border of one tile.
/// Were columns adjacent, the compiler would write them in pairs, and the overlapping reads that
/// follow would stall the processor.
const COLUMN: usize = 2;
const ROW: usize = 32;

/// Some squares of one tile.
#[derive(Clone, Copy, Debug)]
pub struct TileBits {
    page: PageId,
    index: usize,
    pub squares: u64,
}

impl TileBits {
    fn on_same_page(&self, other: &Self) -> bool {
        self.page == other.page
    }
}

#[derive(Debug)]
pub struct Visited<'a> {
    leaper: Leaper,
    budget: &'a Budget<'a>,
    pages: Pages<'a>,
    /// Those with pending tiles.
    pending_pages: Vec<PageId>,
    frontier_claim: Claim<'a>,
}

#[inline]
fn bit_one(distance: u64) -> usize {
    usize::from(distance & 2 != 0)
}

impl<'a> Visited<'a> {
    /// Starts with `root` reached at distance 0, and pending.
    pub fn new(position: Position<'a>, root: Square, budget: &'a Budget<'a>) -> Result<Self, Halt> {
        let pages = Pages::new(position, budget);
        let mut visited = Self {
            leaper: position.leaper,
            budget,
            pages,
            pending_pages: Vec::new(),
            frontier_claim: budget.claim(),
        };
        visited.visit(root, 0)?;
        Ok(visited)
    }

    #[inline]
    pub fn tile(&self, bits: TileBits) -> Tile {
        self.pages[bits.page].tile(bits.index)
    }

    /// A square of `tiles` that `other` has reached too.
    pub fn shared_square(&self, tiles: &[TileBits], other: &Self) -> Option<Square> {
        tiles.chunk_by(TileBits::on_same_page).find_map(|on_one_page| {
            let [low, high] = &other.pages[other.pages.find(self.tile(on_one_page[0]))?].reached;
            let shared = |bits: &TileBits| bits.squares & (low[bits.index] | high[bits.index]);
            let bits = on_one_page.iter().find(|bits| shared(bits) != 0)?;
            self.tile(*bits).squares(shared(bits)).next()
        })
    }

    /// Marks `square` as reached and pending, if it is open. Tells whether it was.
    #[inline]
    pub fn visit(&mut self, square: Square, distance: u64) -> Result<bool, Halt> {
        let tile = Tile::of(square);
        let Some(page) = self.pages.find_or_make(tile)? else { return Ok(false) };
        let bits = TileBits { page, index: Page::index(tile), squares: Tile::bit(square) };
        let is_open = self.pages[page].open[bits.index] & bits.squares != 0;
        if is_open {
            self.add_pending(page, [(bits.index, bits.squares)]);
            self.reach(&[bits], distance);
        }
        Ok(is_open)
    }

    #[inline]
    pub fn reach(&mut self, tiles: &[TileBits], distance: u64) {
        for bits in tiles {
            let page = &mut self.pages[bits.page];
            page.open[bits.index] &= !bits.squares;
            page.reached[bit_one(distance)][bits.index] |= bits.squares;
        }
    }

    /// Replaces `tiles` with the pending squares, page by page, and clears the pending set.
    pub fn take_pending(&mut self, tiles: &mut Vec<TileBits>) -> Result<(), Halt> {
        tiles.clear();
        for id in self.pending_pages.drain(..) {
            let page = &mut self.pages[id];
            self.frontier_claim.reserve(tiles, page.pending.len())?;
            let pending = std::mem::take(&mut page.pending_tiles);
            tiles.extend(set_bits(pending).map(|index| TileBits {
                page: id,
                index,
                squares: std::mem::take(&mut page.pending[index]),
            }));
        }
        Ok(())
    }

    /// Replaces `tiles` with the open squares one move away from them.
    pub fn expand(&mut self, tiles: &mut Vec<TileBits>) -> Result<(), Halt> {
        match NearMoves::new(self.leaper) {
            // The same code, compiled with constant shifts.
            _ if self.leaper == Leaper::KNIGHT => {
                self.expand_near(tiles, |bits| NearMoves::KNIGHT.apply(bits))
            }
            Some(expand) => self.expand_near(tiles, |bits| expand.apply(bits)),
            None => self.expand_far(tiles),
        }?;
        self.take_pending(tiles)
    }

    /// Gathers the landings from each page in a scratch table, where a tile's neighbours need no
    /// look-up, and then hands them to the pages they fell on.
    fn expand_near(
        &mut self,
        tiles: &[TileBits],
        moves: impl Fn(u64) -> [u64; 9],
    ) -> Result<(), Halt> {
        let place = |index: usize| ROW * (index / 8 % 8) + COLUMN * (index % 8);
        let beside = |number: usize| ROW * (number / 3) + COLUMN * (number % 3);
        let mut landings = [0_u64; 10 * ROW];
        for on_one_page in tiles.chunk_by(TileBits::on_same_page) {
            self.budget.spend(on_one_page.len() + 4)?;
            let mut occupied = 0;
            for bits in on_one_page {
                occupied |= 1 << bits.index;
                for (number, squares) in moves(bits.squares).into_iter().enumerate() {
                    landings[place(bits.index) + beside(number)] |= squares;
                }
            }
            let from = on_one_page[0].page;
            let around = NearMoves::surroundings(occupied);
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
                    Some(page) => self.add_pending(page, landed),
                    None => landed.for_each(drop),
                }
            }
        }
        Ok(())
    }

    fn expand_far(&mut self, tiles: &[TileBits]) -> Result<(), Halt> {
        for &bits in tiles {
            self.budget.spend(32)?;
            for offset in self.leaper.moves(Octant::ANY) {
                for (tile, squares) in self.tile(bits).shift(bits.squares, offset) {
                    if squares != 0
                        && let Some(page) = self.pages.find_or_make(tile)?
                    {
                        self.add_pending(page, [(Page::index(tile), squares)]);
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds to the pending set those of the given squares that are open.
    #[inline]
    fn add_pending(&mut self, id: PageId, landed: impl IntoIterator<Item = (usize, u64)>) {
        let page = &mut self.pages[id];
        let mut tiles = 0;
        for (index, squares) in landed {
            let open = squares & page.open[index];
            page.pending[index] |= open;
            tiles |= u64::from(open != 0) << index;
        }
        if page.pending_tiles == 0 && tiles != 0 {
            self.pending_pages.push(id);
        }
        page.pending_tiles |= tiles;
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
