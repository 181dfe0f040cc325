//! Checked types for a board, its squares and the piece that moves on it.

mod extent;
mod leaper;
mod name;
mod obstacles;
mod square;
mod tile;

pub use extent::{Extent, MAX_COORDINATE};
pub use leaper::{Leaper, Octant};
pub use name::Name;
use obstacles::Obstacles;
pub use obstacles::OutOfMemory;
pub use square::{Offset, Square};
pub use tile::{NearMoves, Tile, set_bits};

/// An extent, and the squares in it that cannot be landed on.
#[derive(Debug)]
pub struct Board {
    extent: Extent,
    blocked: Obstacles,
}

impl Board {
    pub fn open(extent: Extent) -> Self {
        Self { extent, blocked: Obstacles::none() }
    }

    /// Takes the blocked squares of every tile of a finite `extent`, row by row.
    pub fn from_tiles(extent: Extent, tiles: Vec<u64>) -> Self {
        let (columns, rows) = extent.tiles().unwrap_or_default();
        assert_eq!(tiles.len(), columns * rows, "one set of squares for each tile");
        if tiles.iter().all(|&squares| squares == 0) {
            return Self::open(extent);
        }
        Self { extent, blocked: Obstacles::Flat { columns, tiles } }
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
    pub fn block(&mut self, square: Square, max_bytes: usize) -> Result<(), OutOfMemory> {
        self.blocked.add(Tile::of(square), Tile::bit(square), self.extent, max_bytes)
    }

    pub fn is_free(&self, square: Square) -> bool {
        self.extent.contains(square) && self.blocked.get(Tile::of(square)) & Tile::bit(square) == 0
    }

    /// Writes the free squares of the tiles from `first` rightwards, as far as the board goes.
    #[inline]
    pub fn copy_free_squares(&self, first: Tile, row: &mut [u64]) {
        for (free, x) in row.iter_mut().zip(first.x..) {
            let tile = Tile { x, ..first };
            match self.extent.squares_of(tile) {
                0 => return,
                squares => *free = squares & !self.blocked.get(tile),
            }
        }
    }
}
