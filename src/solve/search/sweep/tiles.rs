//! The tiles of 16 x 16 squares that a sweep has touched.

use std::cell::Cell;
use std::ops::{Index, IndexMut};

use foldhash::HashMap;

use super::{MARGIN, SIDE, WINDOW};
use crate::board::{Offset, Rectangle, Square, table_entry_bytes};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::{Facet, Length, Position};

const STEPS_PER_TILE: usize = 6;
/// As a length on the board.
const SIDE_LENGTH: i64 = 16;

/// The 3 x 3 tiles centred on one, row by row, in tiles from it.
pub const AROUND: [Offset; 9] = {
    const fn at(x: i64, y: i64) -> Offset {
        Offset { x, y }
    }
    [at(-1, -1), at(0, -1), at(1, -1), at(-1, 0), at(0, 0), at(1, 0), at(-1, 1), at(0, 1), at(1, 1)]
};

/// Ids count up from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileId(pub u32);

impl TileId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The first square of the tile that holds `square`.
pub fn corner_of(square: Square) -> Square {
    Square { x: square.x & -SIDE_LENGTH, y: square.y & -SIDE_LENGTH }
}

/// The square's row and column in its tile.
#[expect(clippy::cast_possible_truncation, reason = "only the low bits are kept")]
pub fn place_of(square: Square) -> [usize; 2] {
    [square.y, square.x].map(|at| at.cast_unsigned() as usize % SIDE)
}

/// The square in this row and column of the tile at `corner`.
#[expect(clippy::cast_possible_wrap, reason = "both are under 16")]
pub fn square_at(corner: Square, [row, column]: [usize; 2]) -> Square {
    corner + Offset { x: column as i64, y: row as i64 }
}

/// The squares of the tile that is `tiles` tiles away from the one at `corner`.
pub fn area_of(corner: Square, tiles: Offset) -> Rectangle {
    let first = corner + tiles * SIDE_LENGTH;
    Rectangle::new(first, first + Offset { x: SIDE_LENGTH - 1, y: SIDE_LENGTH - 1 })
}

#[derive(Debug)]
pub struct Tile {
    pub corner: Square,
    /// The free squares of the tile and its margin, a bit each.
    pub free: [u32; WINDOW],
    /// Those of [`AROUND`] that exist.
    pub around: [Option<TileId>; 9],
    /// A bit for each row whose inputs have changed since it was relaxed.
    pub stale_rows: u16,
    /// Its key, while it is in the queue.
    pub key: Option<Length>,
    /// The one that best bounds the cost between it and the goal, once that is needed.
    pub facet: Option<Facet>,
}

#[derive(Debug)]
pub struct Tiles<'a> {
    position: Position<'a>,
    #[expect(clippy::vec_box, reason = "a list that doubles is charged up to four times its size")]
    all: Vec<Box<Tile>>,
    /// By corner. Callers choose the squares, so the hasher is seeded at random.
    ids: HashMap<Square, TileId>,
    /// Most look-ups are for the tile of the one before.
    recent: Cell<Option<(Square, TileId)>>,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
}

impl<'a> Tiles<'a> {
    pub fn new(position: Position<'a>, budget: &'a Budget<'a>) -> Self {
        Self {
            position,
            all: Vec::new(),
            ids: HashMap::default(),
            recent: Cell::new(None),
            budget,
            claim: budget.claim(),
        }
    }

    /// Each with its corner, by row and then column.
    pub fn in_order(&self) -> Vec<(Square, TileId)> {
        let mut tiles: Vec<_> = self.ids.iter().map(|(&corner, &id)| (corner, id)).collect();
        tiles.sort_unstable_by_key(|(corner, _)| corner.row_major());
        tiles
    }

    /// The tile that holds `square`, if it has been made.
    pub fn find(&self, square: Square) -> Option<TileId> {
        let corner = corner_of(square);
        if let Some((recent, id)) = self.recent.get()
            && recent == corner
        {
            return Some(id);
        }
        let id = *self.ids.get(&corner)?;
        self.recent.set(Some((corner, id)));
        Some(id)
    }

    /// The tile that holds `square`, which is on the board.
    pub fn find_or_make(&mut self, square: Square) -> Result<TileId, Halt> {
        if let Some(id) = self.find(square) {
            return Ok(id);
        }
        self.budget.spend(STEPS_PER_TILE)?;
        self.claim.add(size_of::<Tile>() + table_entry_bytes::<Square, TileId>())?;
        self.claim.reserve(&mut self.all, 1)?;
        let id = TileId(self.all.len().try_into().map_err(|_| Halt::OutOfMemory)?);
        let corner = corner_of(square);
        let free = self.free_around(corner);
        self.all.push(Box::new(Tile {
            corner,
            free,
            around: [None; 9],
            stale_rows: 0,
            key: None,
            facet: None,
        }));
        self.ids.insert(corner, id);
        for (number, tiles) in AROUND.into_iter().enumerate() {
            if let Some(&other) = self.ids.get(&(corner + tiles * SIDE_LENGTH)) {
                self[id].around[number] = Some(other);
                self[other].around[AROUND.len() - 1 - number] = Some(id);
            }
        }
        Ok(id)
    }

    #[expect(clippy::cast_possible_truncation, reason = "a row of the window has 32 bits")]
    fn free_around(&self, corner: Square) -> [u32; WINDOW] {
        let margin = i64::try_from(MARGIN).expect("the margin is small");
        let first = corner + Offset { x: -margin, y: -margin };
        let mut free = self.position.graph.board.free_rows_from(first);
        if let Some(source) = self.position.vacated() {
            let (rows, column) = Rectangle::of(source).clip::<WINDOW>(first);
            for row in &mut free[rows] {
                *row |= column;
            }
        }
        free.map(|row| row as u32)
    }
}

impl Index<TileId> for Tiles<'_> {
    type Output = Tile;

    fn index(&self, id: TileId) -> &Tile {
        &self.all[id.index()]
    }
}

impl IndexMut<TileId> for Tiles<'_> {
    fn index_mut(&mut self, id: TileId) -> &mut Tile {
        &mut self.all[id.index()]
    }
}
