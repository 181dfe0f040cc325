//! A value for each tile, in memory that follows the tiles in use.

use foldhash::HashMap;

use super::{Extent, Tile};

/// A flat table is quicker than a hash table, but must be zeroed first. Each tile in use
/// justifies about this many bytes of that.
const FLAT_BYTES_PER_TILE_IN_USE: usize = 4096;
/// A flat table is only a shortcut, so it may take no more than one part in this many of the room.
const FLAT_SHARE: usize = 8;
const FIRST_BUCKETS: usize = 32;

/// Growing would pass the memory allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoRoom;

/// Starts as a hash table and turns flat once that pays. Absent tiles hold `V::default()`.
#[derive(Debug)]
pub struct TileMap<V> {
    /// Columns and rows of tiles, if a flat table of them can be indexed at all.
    shape: Option<(usize, usize)>,
    store: Store<V>,
}

#[derive(Debug)]
enum Store<V> {
    /// Callers choose the tiles, so the hasher is seeded at random.
    Hashed(HashMap<Tile, V>),
    Flat(Flat<V>),
}

#[derive(Debug)]
struct Flat<V> {
    columns: usize,
    rows: usize,
    values: Vec<V>,
}

impl<V> Flat<V> {
    #[inline]
    fn place(&self, tile: Tile) -> Option<(usize, usize)> {
        let (x, y) = (usize::try_from(tile.x).ok()?, usize::try_from(tile.y).ok()?);
        (x < self.columns && y < self.rows).then_some((x, y))
    }

    #[inline]
    fn index(&self, tile: Tile) -> Option<usize> {
        self.place(tile).map(|(x, y)| y * self.columns + x)
    }
}

impl<V: Copy + Default> TileMap<V> {
    const BUCKET_BYTES: usize = size_of::<(Tile, V)>() + 1;

    pub fn new(extent: Extent) -> Self {
        let shape = extent
            .tiles()
            .and_then(|(columns, rows)| Some((columns.try_into().ok()?, rows.try_into().ok()?)));
        Self { shape, store: Store::Hashed(HashMap::default()) }
    }

    /// Takes a value for every tile of a finite `extent`, row by row.
    pub fn flat(extent: Extent, values: Vec<V>) -> Self {
        let shape = Self::new(extent).shape;
        let (columns, rows) = shape.unwrap_or_default();
        assert_eq!(values.len(), columns * rows, "one value for each tile");
        Self { shape, store: Store::Flat(Flat { columns, rows, values }) }
    }

    pub fn is_empty(&self) -> bool {
        matches!(&self.store, Store::Hashed(map) if map.is_empty())
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        match &self.store {
            // The standard table fills seven eighths of its buckets.
            Store::Hashed(map) => map.capacity() / 7 * 8 * Self::BUCKET_BYTES,
            Store::Flat(flat) => flat.values.len() * size_of::<V>(),
        }
    }

    #[inline]
    pub fn get(&self, tile: Tile) -> V {
        match &self.store {
            Store::Hashed(map) => map.get(&tile).copied().unwrap_or_default(),
            Store::Flat(flat) => flat.index(tile).map(|at| flat.values[at]).unwrap_or_default(),
        }
    }

    /// The value of each [`Tile::neighbour`].
    #[inline]
    pub fn around(&self, tile: Tile) -> [V; 9] {
        if let Store::Flat(flat) = &self.store
            && let Some((x, y)) = flat.place(tile)
            && (1..flat.columns - 1).contains(&x)
            && (1..flat.rows - 1).contains(&y)
        {
            let row = |y: usize| &flat.values[y * flat.columns + x - 1..][..3];
            let rows = [row(y - 1), row(y), row(y + 1)];
            return std::array::from_fn(|index| rows[index / 3][index % 3]);
        }
        std::array::from_fn(|index| self.get(tile.neighbour(index)))
    }

    /// The value of a tile on the board. The map stays within `max_bytes`, even while it grows.
    #[inline]
    pub fn entry(&mut self, tile: Tile, max_bytes: usize) -> Result<&mut V, NoRoom> {
        if matches!(&self.store, Store::Hashed(map) if map.len() == map.capacity()) {
            self.grow(max_bytes)?;
        }
        match &mut self.store {
            Store::Hashed(map) => Ok(map.entry(tile).or_default()),
            Store::Flat(flat) => flat.index(tile).map(|at| &mut flat.values[at]).ok_or(NoRoom),
        }
    }

    #[cold]
    fn grow(&mut self, max_bytes: usize) -> Result<(), NoRoom> {
        let room = max_bytes.saturating_sub(self.bytes());
        let grown_bytes = (2 * self.bytes()).max(FIRST_BUCKETS * Self::BUCKET_BYTES);
        let Store::Hashed(map) = &mut self.store else { return Ok(()) };
        let worthwhile = (FLAT_BYTES_PER_TILE_IN_USE * (map.len() + 1)).min(room / FLAT_SHARE);
        let most_flat_values = worthwhile.max(grown_bytes).min(room) / size_of::<V>();
        match self.shape {
            Some((columns, rows)) if columns.saturating_mul(rows) <= most_flat_values => {
                let mut flat = Flat { columns, rows, values: vec![V::default(); columns * rows] };
                for (&tile, &value) in &*map {
                    let at = flat.index(tile).ok_or(NoRoom)?;
                    flat.values[at] = value;
                }
                self.store = Store::Flat(flat);
            }
            _ if grown_bytes <= room => map.reserve(map.len().max(FIRST_BUCKETS / 8 * 7)),
            _ => return Err(NoRoom),
        }
        Ok(())
    }
}
