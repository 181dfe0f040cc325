//! The squares that a search from one end has reached, on tiles made on demand.
//!
//! A leaper's graph is bipartite, so the distances of two neighbours differ by exactly one. Of a
//! square's neighbours, those one closer and those one farther therefore differ in bit 1 of their
//! distance, and that bit is all that is stored.

use super::Piece;
use super::budget::{Budget, Claim, Halt};
use super::walk::Labels;
use crate::board::{Heading, Leaper, NearSpread, Square, Tile, TileMap};

/// Where a tile's cell is kept. The default is a cell with no open square, which stands for every
/// tile that has none of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Slot(u32);

impl Slot {
    const ABSENT: Self = Self(0);

    #[inline]
    fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
struct Cell {
    tile: Tile,
    /// Free, and not yet reached.
    open: u64,
    /// Reached, by bit 1 of the distance.
    reached: [u64; 2],
    /// Set aside for the next [`Visited::take_noted`].
    noted: u64,
}

/// Some squares of one tile.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    slot: Slot,
    pub squares: u64,
}

#[derive(Debug)]
pub struct Visited<'a> {
    piece: Piece<'a>,
    budget: &'a Budget<'a>,
    slots: TileMap<Slot>,
    cells: Vec<Cell>,
    /// The first `noted_count` are the cells with noted squares. It is as long as `cells`, so
    /// that noting needs neither a branch nor an allocation.
    noted: Vec<Slot>,
    noted_count: usize,
    slots_claim: Claim<'a>,
    lists_claim: Claim<'a>,
}

#[inline]
fn bit_one(distance: u64) -> usize {
    usize::from(distance & 2 != 0)
}

impl<'a> Visited<'a> {
    /// Starts with `root` reached at distance 0, and noted.
    pub fn new(piece: Piece<'a>, root: Square, budget: &'a Budget<'a>) -> Result<Self, Halt> {
        let mut visited = Self {
            piece,
            budget,
            slots: TileMap::new(piece.board.extent()),
            cells: Vec::new(),
            noted: Vec::new(),
            noted_count: 0,
            slots_claim: budget.claim(),
            lists_claim: budget.claim(),
        };
        visited.push_cell(Tile::of(root), 0)?;
        visited.visit(root, 0)?;
        Ok(visited)
    }

    #[inline]
    pub fn tile(&self, patch: Patch) -> Tile {
        self.cells[patch.slot.index()].tile
    }

    /// The squares of `tile` reached so far.
    #[inline]
    pub fn reached(&self, tile: Tile) -> u64 {
        let [even, odd] = self.cells[self.slots.get(tile).index()].reached;
        even | odd
    }

    /// Reaches and notes `square`, if it is open. Tells whether it was.
    #[inline]
    pub fn visit(&mut self, square: Square, distance: u64) -> Result<bool, Halt> {
        let slot = self.slot(Tile::of(square))?;
        let squares = self.note(slot, Tile::bit(square));
        self.reach(Patch { slot, squares }, distance);
        Ok(squares != 0)
    }

    #[inline]
    pub fn reach(&mut self, patch: Patch, distance: u64) {
        let cell = &mut self.cells[patch.slot.index()];
        cell.open &= !patch.squares;
        cell.reached[bit_one(distance)] |= patch.squares;
    }

    /// Replaces `patches` with the noted squares, and forgets the notes.
    #[inline]
    pub fn take_noted(&mut self, patches: &mut Vec<Patch>) -> Result<(), Halt> {
        patches.clear();
        self.lists_claim.reserve(patches, self.noted_count)?;
        let noted = &self.noted[..std::mem::take(&mut self.noted_count)];
        patches.extend(noted.iter().map(|&slot| Patch {
            slot,
            squares: std::mem::take(&mut self.cells[slot.index()].noted),
        }));
        Ok(())
    }

    /// Replaces `patches` with the open squares one move away from them.
    pub fn spread(&mut self, patches: &mut Vec<Patch>) -> Result<(), Halt> {
        let leaper = self.piece.leaper;
        for some in patches.chunks(4096) {
            match NearSpread::new(leaper) {
                // The same code, compiled with constant shifts.
                _ if leaper == Leaper::KNIGHT => {
                    self.spread_near(some, |bits| NearSpread::KNIGHT.apply(bits))?;
                }
                Some(spread) => self.spread_near(some, |bits| spread.apply(bits))?,
                None => self.spread_far(some)?,
            }
        }
        self.take_noted(patches)
    }

    fn spread_near(
        &mut self,
        patches: &[Patch],
        moves: impl Fn(u64) -> [u64; 9],
    ) -> Result<(), Halt> {
        self.budget.spend(patches.len() + 1)?;
        for &patch in patches {
            let tile = self.tile(patch);
            let landings = moves(patch.squares);
            let mut slots = self.slots.around(tile);
            if slots.contains(&Slot::ABSENT) {
                for index in 0..9 {
                    if slots[index] == Slot::ABSENT && landings[index] != 0 {
                        slots[index] = self.add(tile.neighbour(index))?;
                    }
                }
            }
            for (slot, squares) in slots.into_iter().zip(landings) {
                self.note(slot, squares);
            }
        }
        Ok(())
    }

    fn spread_far(&mut self, patches: &[Patch]) -> Result<(), Halt> {
        self.budget.spend(8 * patches.len())?;
        for &patch in patches {
            for offset in self.piece.leaper.moves(Heading::ANY) {
                for (tile, squares) in self.tile(patch).shift(patch.squares, offset) {
                    if squares != 0 {
                        let slot = self.slot(tile)?;
                        self.note(slot, squares);
                    }
                }
            }
        }
        Ok(())
    }

    /// Notes those of `squares` that are open, and returns them.
    #[inline]
    fn note(&mut self, slot: Slot, squares: u64) -> u64 {
        let cell = &mut self.cells[slot.index()];
        let open = squares & cell.open;
        self.noted[self.noted_count] = slot;
        self.noted_count += usize::from((cell.noted == 0) & (open != 0));
        cell.noted |= open;
        open
    }

    #[inline]
    fn slot(&mut self, tile: Tile) -> Result<Slot, Halt> {
        match self.slots.get(tile) {
            Slot::ABSENT => self.add(tile),
            slot => Ok(slot),
        }
    }

    fn add(&mut self, tile: Tile) -> Result<Slot, Halt> {
        if !self.piece.board.extent().contains(tile.corner()) {
            return Ok(Slot::ABSENT);
        }
        let slot = self.push_cell(tile, self.piece.free_squares(tile))?;
        *self.slots.entry(tile, self.slots_claim.ceiling())? = slot;
        self.slots_claim.resize(self.slots.bytes())?;
        Ok(slot)
    }

    #[inline]
    fn push_cell(&mut self, tile: Tile, open: u64) -> Result<Slot, Halt> {
        let slot = Slot(self.cells.len().try_into().map_err(|_| Halt::OutOfMemory)?);
        self.lists_claim.reserve(&mut self.cells, 1)?;
        self.lists_claim.reserve(&mut self.noted, 1)?;
        self.cells.push(Cell { tile, open, reached: [0; 2], noted: 0 });
        self.noted.push(Slot::ABSENT);
        Ok(slot)
    }
}

impl Labels for Visited<'_> {
    #[inline]
    fn is_at(&self, square: Square, distance: u64) -> bool {
        let cell = &self.cells[self.slots.get(Tile::of(square)).index()];
        cell.reached[bit_one(distance)] & Tile::bit(square) != 0
    }
}
