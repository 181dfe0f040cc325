//! Checked types for a board, its squares and the piece that moves on it.

mod extent;
mod leaper;
mod name;
mod square;
mod tile;
mod tile_map;

pub use extent::{Extent, MAX_COORDINATE};
pub use leaper::{Heading, Leaper};
pub use name::Name;
pub use square::{Offset, Square};
pub use tile::{NearSpread, Tile};
pub use tile_map::{NoRoom, TileMap};

/// An extent, and the squares in it that cannot be landed on.
#[derive(Debug)]
pub struct Board {
    extent: Extent,
    blocked: TileMap<u64>,
}

impl Board {
    pub fn open(extent: Extent) -> Self {
        Self { extent, blocked: TileMap::new(extent) }
    }

    /// Takes the blocked squares of every tile of a finite `extent`, row by row.
    pub fn from_tiles(extent: Extent, blocked: Vec<u64>) -> Self {
        if blocked.iter().all(|&squares| squares == 0) {
            return Self::open(extent);
        }
        Self { extent, blocked: TileMap::flat(extent, blocked) }
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    pub fn is_open(&self) -> bool {
        self.blocked.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.blocked.bytes()
    }

    /// Blocks a square of the board, keeping the board within `max_bytes`.
    #[inline]
    pub fn block(&mut self, square: Square, max_bytes: usize) -> Result<(), NoRoom> {
        *self.blocked.entry(Tile::of(square), max_bytes)? |= Tile::bit(square);
        Ok(())
    }

    /// The squares of `tile` that are on the board and not blocked.
    #[inline]
    pub fn free_squares(&self, tile: Tile) -> u64 {
        self.extent.squares_of(tile) & !self.blocked.get(tile)
    }

    pub fn is_free(&self, square: Square) -> bool {
        self.free_squares(Tile::of(square)) & Tile::bit(square) != 0
    }
}
