//! Which page or sector of a search holds a square.

use std::cell::Cell;

use foldhash::HashMap;

use crate::board::{Extent, Square, table_entry_bytes};

/// The ids of areas of `SIDE` x `SIDE` squares. `SIDE` is a power of two.
#[derive(Debug)]
pub enum Directory<Id: Copy, const SIDE: i64> {
    /// For a board with few areas: how many it has across, and the ids of all, row by row.
    Flat { columns: usize, ids: Vec<Option<Id>> },
    Hashed {
        /// By corner. Callers choose the squares, so the hasher is seeded at random.
        ids: HashMap<Square, Id>,
        /// Most look-ups are for the area of the one before.
        recent: Cell<Option<(Square, Id)>>,
    },
}

impl<Id: Copy, const SIDE: i64> Directory<Id, SIDE> {
    /// What each id takes, at most.
    pub const ENTRY_BYTES: usize = table_entry_bytes::<Square, Id>();

    /// It is flat if the board has at most `most_flat` areas.
    pub fn new(extent: Extent, most_flat: usize) -> Self {
        if let Some((width, height)) = extent.sides() {
            let [last_column, last_row] =
                Self::column_and_row(Square { x: width - 1, y: height - 1 });
            let columns = last_column.saturating_add(1);
            let areas = columns.saturating_mul(last_row.saturating_add(1));
            if areas <= most_flat {
                return Self::Flat { columns, ids: vec![None; areas] };
            }
        }
        Self::Hashed { ids: HashMap::default(), recent: Cell::new(None) }
    }

    /// The first square of the area that holds `square`.
    pub fn corner_of(square: Square) -> Square {
        Square { x: square.x & -SIDE, y: square.y & -SIDE }
    }

    /// That of the area that holds `square`.
    pub fn find(&self, square: Square) -> Option<Id> {
        match self {
            Self::Flat { columns, ids } => *ids.get(Self::flat_index(square, *columns)?)?,
            Self::Hashed { ids, recent } => match recent.get() {
                Some((corner, id)) if corner == Self::corner_of(square) => Some(id),
                _ => Self::look_up(ids, recent, Self::corner_of(square)),
            },
        }
    }

    /// The corner is on the board.
    pub fn insert(&mut self, corner: Square, id: Id) {
        match self {
            Self::Flat { columns, ids } => {
                let [column, row] = Self::column_and_row(corner);
                ids[row * *columns + column] = Some(id);
            }
            Self::Hashed { ids, recent } => {
                ids.insert(corner, id);
                recent.set(Some((corner, id)));
            }
        }
    }

    #[inline(never)]
    fn look_up(
        ids: &HashMap<Square, Id>,
        recent: &Cell<Option<(Square, Id)>>,
        corner: Square,
    ) -> Option<Id> {
        let id = *ids.get(&corner)?;
        recent.set(Some((corner, id)));
        Some(id)
    }

    fn flat_index(square: Square, columns: usize) -> Option<usize> {
        let [column, row] = Self::column_and_row(square);
        (column < columns).then(|| row.saturating_mul(columns).saturating_add(column))
    }

    /// A negative coordinate becomes a huge one, which is in no table.
    fn column_and_row(Square { x, y }: Square) -> [usize; 2] {
        [x, y].map(|at| {
            usize::try_from(at.cast_unsigned() / SIDE.cast_unsigned()).unwrap_or(usize::MAX)
        })
    }
}
