//! The tiles of 16 x 16 squares that a sweep has touched.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use super::{MARGIN, SIDE, WINDOW};
use crate::board::{Offset, Rectangle, Square};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::{Facet, Length, Position};
use crate::solve::search::directory::Directory;

const STEPS_PER_TILE: usize = 6;
/// A table of this many ids is zeroed as quickly as one tile is made.
const MOST_FLAT_TILES: usize = 4096;
/// As a length on the board.
const SIDE_LENGTH: i64 = 16;

/// The 3 x 3 tiles centred on one, row by row, in tiles from it.
pub const AROUND: [Offset; 9] = {
    const fn at(x: i64, y: i64) -> Offset {
        Offset { x, y }
    }
    [at(-1, -1), at(0, -1), at(1, -1), at(-1, 0), at(0, 0), at(1, 0), at(-1, 1), at(0, 1), at(1, 1)]
};

/// The tile itself, in [`AROUND`].
pub const MIDDLE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileId(pub NonZeroU32);

impl TileId {
    /// Ids count from 1, so that an `Option` of one takes no more room.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

type Ids = Directory<TileId, SIDE_LENGTH>;

/// The first square of the tile that holds `square`.
pub fn corner_of(square: Square) -> Square {
    Ids::corner_of(square)
}

/// The square's row and column in its tile.
#[expect(clippy::cast_possible_truncation, reason = "only the low bits are kept")]
pub fn place_of(square: Square) -> [usize; 2] {
    [square.y, square.x].map(|at| at.cast_unsigned() as usize % SIDE)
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
    /// A bit for each step of the stencil that may be made in it.
    pub usable_steps: u64,
    /// Its key, while it is in the queue.
    pub key: Option<Length>,
    /// The one that best bounds the cost between it and the goal, once that is needed.
    pub facet: Option<Facet>,
}

impl Tile {
    /// For each row, a bit for each square from which the one at this offset is free.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is compiled for its caller's instruction set")]
    #[expect(clippy::cast_possible_truncation, reason = "the offset is within the margin")]
    pub fn free_rows(&self, Offset { x, y }: Offset) -> [u32; SIDE] {
        let [first_row, first_column] = [y, x].map(|it| MARGIN.wrapping_add_signed(it as isize));
        let rows = &self.free[first_row..][..SIDE];
        std::array::from_fn(|row| rows[row] >> first_column)
    }
}

#[derive(Debug)]
pub struct Tiles<'a> {
    position: Position<'a>,
    #[expect(clippy::vec_box, reason = "a list that doubles is charged up to four times its size")]
    all: Vec<Box<Tile>>,
    ids: Ids,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
}

impl<'a> Tiles<'a> {
    pub fn new(position: Position<'a>, budget: &'a Budget<'a>) -> Self {
        Self {
            position,
            all: Vec::new(),
            ids: Ids::new(position.graph.board.extent(), MOST_FLAT_TILES),
            budget,
            claim: budget.claim(),
        }
    }

    /// Each with its corner, by row and then column.
    pub fn in_order(&self) -> Vec<(Square, TileId)> {
        let mut tiles: Vec<_> =
            self.all.iter().filter_map(|tile| Some((tile.corner, tile.around[MIDDLE]?))).collect();
        tiles.sort_unstable_by_key(|(corner, _)| corner.row_major());
        tiles
    }

    /// The tile that holds `square`, if it has been made.
    pub fn find(&self, square: Square) -> Option<TileId> {
        self.ids.find(square)
    }

    /// Makes the tile that holds `square`, which is on the board and in no tile yet.
    pub fn make(&mut self, square: Square) -> Result<TileId, Halt> {
        self.budget.spend(STEPS_PER_TILE)?;
        self.claim.add(size_of::<Tile>() + Ids::ENTRY_BYTES)?;
        self.claim.reserve(&mut self.all, 1)?;
        let id = u32::try_from(self.all.len() + 1).ok().and_then(NonZeroU32::new);
        let id = TileId(id.ok_or(Halt::OutOfMemory)?);
        let corner = corner_of(square);
        let free = self.free_around(corner);
        self.all.push(Box::new(Tile {
            corner,
            free,
            around: [None; 9],
            stale_rows: 0,
            usable_steps: 0,
            key: None,
            facet: None,
        }));
        self.ids.insert(corner, id);
        for (number, tiles) in AROUND.into_iter().enumerate() {
            if let Some(other) = self.find(corner + tiles * SIDE_LENGTH) {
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
