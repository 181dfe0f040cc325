//! The blocked squares, in memory that follows how many tiles have any.

use foldhash::HashMap;

use super::extent::Extent;
use super::hash_table::table_bytes;
use super::rectangle::Rectangle;
use super::tile::Tile;

/// A flat table is quicker than a hash table, but must be zeroed first. It is used once it would
/// have at most this many entries for each tile with a blocked square.
const FLAT_TILES_PER_TILE_IN_USE: usize = 512;
/// A flat table chosen for speed may take the free memory divided by this.
const FLAT_SHARE: usize = 8;
/// What a hash table starts with, so that a chessboard's pieces never make it grow.
const FIRST_CAPACITY: usize = 28;

/// Growing would pass the memory allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory;

/// Starts as a hash table, and turns flat once that pays.
#[derive(Debug)]
pub enum BlockedTiles {
    /// Callers choose the tiles, so the hasher is seeded at random.
    Hashed(HashMap<Tile, u64>),
    /// Every tile of the board, row by row.
    Flat { columns: usize, tiles: Vec<u64>, in_use: usize },
}

#[expect(clippy::cast_possible_truncation, reason = "the tile is in a table that fits in memory")]
fn flat_index(tile: Tile, columns: usize) -> usize {
    tile.y.cast_unsigned() as usize * columns + tile.x.cast_unsigned() as usize
}

impl BlockedTiles {
    pub fn none() -> Self {
        Self::Hashed(HashMap::default())
    }

    pub fn flat(columns: usize, tiles: Vec<u64>) -> Self {
        let in_use = tiles.iter().filter(|&&squares| squares != 0).count();
        if in_use == 0 { Self::none() } else { Self::Flat { columns, tiles, in_use } }
    }

    /// How many tiles have a blocked square.
    pub fn len(&self) -> usize {
        match self {
            Self::Hashed(map) => map.len(),
            Self::Flat { in_use, .. } => *in_use,
        }
    }

    pub fn count_squares(&self) -> usize {
        let count = |squares: &u64| squares.count_ones() as usize;
        match self {
            Self::Hashed(map) => map.values().map(count).sum(),
            Self::Flat { tiles, .. } => tiles.iter().map(count).sum(),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Hashed(map) => table_bytes::<Tile, u64>(map.capacity()),
            Self::Flat { tiles, .. } => size_of_val(tiles.as_slice()),
        }
    }

    /// The blocked squares of a tile on the board.
    pub fn get(&self, tile: Tile) -> u64 {
        match self {
            Self::Hashed(map) => map.get(&tile).copied().unwrap_or(0),
            Self::Flat { columns, tiles, .. } => tiles[flat_index(tile, *columns)],
        }
    }

    /// The blocked squares of tiles on the board, from `first` rightwards.
    pub fn copy(&self, first: Tile, into: &mut [u64]) {
        match self {
            Self::Hashed(_) => into
                .iter_mut()
                .zip(first.x..)
                .for_each(|(squares, x)| *squares = self.get(Tile { x, ..first })),
            Self::Flat { columns, tiles, .. } => {
                into.copy_from_slice(&tiles[flat_index(first, *columns)..][..into.len()]);
            }
        }
    }

    /// The area of every tile that has a blocked square, in no particular order.
    pub fn areas(&self) -> Vec<Rectangle> {
        let mut areas = Vec::with_capacity(self.len());
        match self {
            Self::Hashed(map) => areas.extend(map.keys().copied().map(Rectangle::of_tile)),
            Self::Flat { columns, tiles, .. } => {
                for (row, y) in tiles.chunks(*columns).zip(0..) {
                    let blocked = row.iter().zip(0..).filter(|&(&squares, _)| squares != 0);
                    areas.extend(blocked.map(|(_, x)| Rectangle::of_tile(Tile { x, y })));
                }
            }
        }
        areas
    }

    /// Adds squares of a tile on the board. The table stays within `max_bytes`, even while it grows.
    pub fn add(
        &mut self,
        tile: Tile,
        squares: u64,
        extent: Extent,
        max_bytes: usize,
    ) -> Result<(), OutOfMemory> {
        if let Self::Hashed(map) = &*self
            && map.len() == map.capacity()
            && !map.contains_key(&tile)
        {
            self.grow(extent, max_bytes)?;
        }
        match self {
            Self::Hashed(map) => *map.entry(tile).or_default() |= squares,
            Self::Flat { columns, tiles, in_use } => {
                let blocked = &mut tiles[flat_index(tile, *columns)];
                *in_use += usize::from(*blocked == 0);
                *blocked |= squares;
            }
        }
        Ok(())
    }

    pub fn remove(&mut self, tile: Tile, squares: u64) {
        let before = self.get(tile);
        let after = self.get(tile) & !squares;
        match self {
            Self::Hashed(map) if after == 0 => {
                map.remove(&tile);
            }
            Self::Hashed(map) => {
                map.insert(tile, after);
            }
            Self::Flat { columns, tiles, in_use } => {
                tiles[flat_index(tile, *columns)] = after;
                *in_use -= usize::from(before != 0 && after == 0);
            }
        }
    }

    /// Makes room for one more tile.
    #[cold]
    fn grow(&mut self, extent: Extent, max_bytes: usize) -> Result<(), OutOfMemory> {
        let room = max_bytes.saturating_sub(self.bytes());
        let Self::Hashed(map) = self else { return Ok(()) };
        let wanted = map.len() + 1;
        let wanted_capacity = wanted.max(FIRST_CAPACITY);
        let grown_bytes = table_bytes::<Tile, u64>(wanted_capacity);
        let worthwhile =
            FLAT_TILES_PER_TILE_IN_USE.saturating_mul(wanted).min(room / 8 / FLAT_SHARE);
        let most_flat_tiles = worthwhile.max(grown_bytes / 8).min(room / 8);
        match extent.tiles() {
            Some((columns, rows)) if columns.saturating_mul(rows) <= most_flat_tiles => {
                let mut tiles = vec![0; columns * rows];
                for (&tile, &squares) in &*map {
                    tiles[flat_index(tile, columns)] = squares;
                }
                *self = Self::Flat { columns, tiles, in_use: map.len() };
            }
            _ if grown_bytes <= room => map.reserve(wanted_capacity - map.len()),
            _ => return Err(OutOfMemory),
        }
        Ok(())
    }
}
