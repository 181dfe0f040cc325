//! Checked types for a board, its squares and the piece that moves on it.

mod blocked_rectangles;
mod blocked_tiles;
mod extent;
mod hash_table;
mod leaper;
mod name;
mod octagon;
mod piece;
mod placement;
mod rectangle;
mod rectangle_tree;
mod square;
mod terrain;
mod tile;
mod window;

pub use blocked_rectangles::BlockedRectangles;
use blocked_rectangles::MOST_COUNTED_TILES;
pub use blocked_tiles::{BlockedTiles, OutOfMemory};
pub use extent::{Extent, MAX_COORDINATE};
pub use hash_table::table_entry_bytes;
pub use leaper::{Leaper, Octant};
pub use name::Name;
pub use octagon::Octagon;
pub use piece::{Move, Piece, Way};
pub use placement::{Occupant, Placement};
pub use rectangle::Rectangle;
pub use rectangle_tree::RectangleTree;
pub use square::{Offset, Square, gcd};
pub use terrain::{MAX_COST, Terrain};
pub use tile::{Tile, set_bits};
pub use window::Window;

/// An extent, the squares in it that cannot be landed on, and what landing on the others costs.
#[derive(Debug)]
pub struct Board {
    extent: Extent,
    blocked: BlockedTiles,
    rectangles: BlockedRectangles,
    terrain: Option<Terrain>,
    /// On a chessboard, the squares that are blocked because landing there is not safe.
    unsafe_squares: u64,
    /// Those of them that are empty, and so can be `via` squares.
    unsafe_empty_squares: u64,
}

impl Board {
    pub fn open(extent: Extent) -> Self {
        Self {
            extent,
            blocked: BlockedTiles::none(),
            rectangles: BlockedRectangles::default(),
            terrain: None,
            unsafe_squares: 0,
            unsafe_empty_squares: 0,
        }
    }

    /// Takes the blocked squares of every tile of a finite `extent`, row by row.
    pub fn from_tiles(extent: Extent, tiles: Vec<u64>, terrain: Option<Terrain>) -> Self {
        let (columns, rows) = extent.tiles().unwrap_or_default();
        assert_eq!(tiles.len(), columns * rows, "one set of squares for each tile");
        Self { blocked: BlockedTiles::flat(columns, tiles), terrain, ..Self::open(extent) }
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    pub fn is_open(&self) -> bool {
        self.blocked.len() == 0 && self.rectangles.is_empty()
    }

    /// Whether no square is blocked, except perhaps this one.
    pub fn is_open_but_for(&self, square: Square) -> bool {
        self.is_open()
            || (self.blocked.len() == 1
                && self.rectangles.is_empty()
                && self.blocked.get(Tile::of(square)) == Tile::bit(square))
    }

    /// How many tiles have a blocked square, however those were written. Past a few thousand, it is `usize::MAX`.
    pub fn count_blocked_tiles(&self) -> usize {
        let Some(covered) = self.rectangles.tiles() else { return usize::MAX };
        let only_covered = covered.into_iter().filter(|&tile| self.blocked.get(tile) == 0).count();
        let count = self.blocked.len() + only_covered;
        if count > MOST_COUNTED_TILES { usize::MAX } else { count }
    }

    /// Whether it is within 8 x 8. There BFS is the quickest, and the closed forms have exceptions.
    pub fn is_small(&self) -> bool {
        self.extent.tiles() == Some((1, 1))
    }

    /// The blocked squares, apart from those of [`Self::rectangles`].
    pub fn tiles(&self) -> &BlockedTiles {
        &self.blocked
    }

    pub fn rectangles(&self) -> &BlockedRectangles {
        &self.rectangles
    }

    pub fn terrain(&self) -> Option<&Terrain> {
        self.terrain.as_ref()
    }

    pub fn bytes(&self) -> usize {
        self.blocked.bytes() + self.rectangles.bytes() + self.terrain().map_or(0, Terrain::bytes)
    }

    /// Blocks a square of the board, keeping its tiles within `max_bytes`.
    pub fn block(&mut self, square: Square, max_bytes: usize) -> Result<(), OutOfMemory> {
        self.block_tile(Tile::of(square), Tile::bit(square), max_bytes)
    }

    /// As [`Self::block`], for some squares of a tile.
    pub fn block_tile(
        &mut self,
        tile: Tile,
        squares: u64,
        max_bytes: usize,
    ) -> Result<(), OutOfMemory> {
        self.blocked.add(tile, squares, self.extent, max_bytes)
    }

    /// Sets all the blocked rectangles that are too large to be written into tiles.
    pub fn set_rectangles(&mut self, rectangles: Vec<Rectangle>) {
        self.rectangles = BlockedRectangles::new(rectangles);
    }

    /// On a chessboard, blocks squares as unsafe. Those that were free can still be passed.
    pub fn block_as_unsafe(&mut self, squares: u64, max_bytes: usize) -> Result<(), OutOfMemory> {
        let free = set_bits(squares).map(Tile::square_in_first).filter(|&it| self.is_free(it));
        self.unsafe_empty_squares = free.fold(0, |all, square| all | Tile::bit(square));
        self.unsafe_squares = squares;
        if squares == 0 { Ok(()) } else { self.block_tile(Tile::FIRST, squares, max_bytes) }
    }

    pub fn is_unsafe(&self, square: Square) -> bool {
        self.unsafe_squares & Tile::bit(square) != 0 && self.extent.contains(square)
    }

    /// The squares of a chessboard that can be passed, but not landed on.
    pub fn unsafe_empty_squares(&self) -> impl Iterator<Item = Square> {
        set_bits(self.unsafe_empty_squares).map(Tile::square_in_first)
    }

    /// Whether it can be a `via` square.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs as much as the look-up")]
    pub fn is_passable(&self, square: Square) -> bool {
        self.is_free(square)
            || (self.unsafe_empty_squares & Tile::bit(square) != 0 && self.extent.contains(square))
    }

    /// Only one square may be unblocked. If it was blocked, landing on it then costs 1.
    /// An unsafe square becomes empty, and stays unsafe.
    pub fn unblock(&mut self, square: Square) {
        if self.is_unsafe(square) {
            self.unsafe_empty_squares |= Tile::bit(square);
            return;
        }
        if self.is_free(square) {
            return;
        }
        self.terrain.iter_mut().for_each(|terrain| terrain.set(square, 1));
        self.blocked.remove(Tile::of(square), Tile::bit(square));
        self.rectangles.except = Some(square);
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs as much as the look-up")]
    pub fn is_free(&self, square: Square) -> bool {
        // The test that cannot be predicted comes last, where it needs no branch.
        self.extent.contains(square)
            && !self.rectangles.contains(square)
            && self.blocked.get(Tile::of(square)) & Tile::bit(square) == 0
    }

    /// The free squares among the `SIDE` x `SIDE` from `corner`. Bit 0 is the first column. `SIDE` is at most 64.
    /// It and `corner`, which may be off the board, are multiples of 8.
    pub fn free_rows<const SIDE: usize>(&self, corner: Square) -> [u64; SIDE] {
        let offset =
            |x: usize, y: usize| Offset { x: x.cast_signed() as i64, y: y.cast_signed() as i64 };
        let area = Rectangle::new(corner, corner + offset(SIDE - 1, SIDE - 1));
        let (on_board, columns) = area.clipped_to(self.extent).clip::<SIDE>(corner);
        let mut rows = [0; SIDE];
        if self.blocked.len() > 0 && columns != 0 {
            let tiles = columns.trailing_zeros() as usize / 8..columns.ilog2() as usize / 8 + 1;
            for band in on_board.start / 8..on_board.end.div_ceil(8) {
                let first = Tile::of(corner + offset(8 * tiles.start, 8 * band));
                let words = &mut rows.as_chunks_mut().0[band];
                self.blocked.copy(first, &mut words[tiles.clone()]);
                Tile::to_rows(words);
            }
        }
        for row in &mut rows[on_board] {
            *row ^= columns;
        }
        if !self.rectangles.is_empty() {
            self.rectangles.clear(corner, &mut rows);
        }
        rows
    }
}
