//! BFS for a piece with listed moves, a square at a time.
//!
//! Its moves are one-way, so a neighbour can be any number of moves farther. Each square therefore
//! keeps its whole distance.

use foldhash::HashMap;

use super::pages::{Pages, row_and_bit};
use crate::board::{MoveList, Square, Tile, table_entry_bytes};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::{Direction, Position};

const UNREACHED: u32 = u32::MAX;
const TILE_BYTES: usize = size_of::<[u32; 64]>() + table_entry_bytes::<Tile, Box<u32>>();

#[derive(Debug)]
pub struct QueueBfs<'a> {
    position: Position<'a>,
    budget: &'a Budget<'a>,
    moves: &'a MoveList,
    /// Their first plane tells which squares are open, far more quickly than `distances` could.
    pages: Pages<'a>,
    distances: HashMap<Tile, Box<[u32; 64]>>,
    /// Squares from which the piece's cone misses this one are left out.
    pub goal: Option<Square>,
    pub frontier: Vec<Square>,
    /// The previous frontier, kept for its memory.
    spare: Vec<Square>,
    claim: Claim<'a>,
}

#[inline]
fn index(square: Square) -> usize {
    Tile::bit(square).trailing_zeros() as usize
}

impl<'a> QueueBfs<'a> {
    pub fn new(
        position: Position<'a>,
        moves: &'a MoveList,
        roots: &[Square],
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let (frontier, spare) = (Vec::new(), Vec::new());
        let mut search = Self {
            position,
            budget,
            moves,
            pages: Pages::new(position, budget),
            distances: HashMap::default(),
            goal: None,
            frontier,
            spare,
            claim: budget.claim(),
        };
        budget.spend(roots.len())?;
        roots.iter().try_for_each(|&root| search.visit(root, 0))?;
        Ok(search)
    }

    /// Replaces the frontier with the squares at `distance`.
    pub fn advance(&mut self, direction: Direction, distance: u64) -> Result<(), Halt> {
        let distance =
            u32::try_from(distance).ok().filter(|&it| it < UNREACHED).ok_or(Halt::OutOfMemory)?;
        let mut previous = std::mem::replace(&mut self.frontier, std::mem::take(&mut self.spare));
        let (position, moves) = (self.position, self.moves.moves());
        let is_forward = direction == Direction::Forward;
        for square in previous.drain(..) {
            self.budget.spend(1 + moves.len() / 4)?;
            for step in moves {
                let next = square + if is_forward { step.by } else { -step.by };
                let Some(page) = self.pages.find_or_make(next)? else { continue };
                let (row, bit) = row_and_bit(next);
                if self.pages[page].planes.0[0][row] & bit != 0
                    && position.is_clear(step, if is_forward { square } else { next })
                    && self.goal.is_none_or(|goal| {
                        let [from, to] = direction.order([next, goal]);
                        position.graph.cone.contains(to - from)
                    })
                {
                    self.visit(next, distance)?;
                }
            }
        }
        self.spare = previous;
        Ok(())
    }

    #[inline]
    fn visit(&mut self, square: Square, distance: u32) -> Result<(), Halt> {
        if let Some(page) = self.pages.find_or_make(square)? {
            let (row, bit) = row_and_bit(square);
            self.pages[page].planes.0[0][row] &= !bit;
        }
        let tile = if let Some(tile) = self.distances.get_mut(&Tile::of(square)) {
            tile
        } else {
            self.claim.add(TILE_BYTES)?;
            self.distances.entry(Tile::of(square)).or_insert(Box::new([UNREACHED; 64]))
        };
        tile[index(square)] = distance;
        self.claim.reserve(&mut self.frontier, 1)?;
        self.frontier.push(square);
        Ok(())
    }

    #[inline]
    pub fn distance(&self, square: Square) -> Option<u64> {
        let distance = self.distances.get(&Tile::of(square))?[index(square)];
        (distance != UNREACHED).then_some(distance.into())
    }
}
