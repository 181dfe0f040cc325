//! Which page or sector of a search holds a square.

use std::cell::Cell;
use std::num::NonZeroU32;

use foldhash::HashMap;

use crate::board::{Square, table_entry_bytes};
use crate::solve::Halt;

/// The number of a page or a sector. It counts from 1, so that an `Option` of one takes no more room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AreaId(pub NonZeroU32);

impl AreaId {
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// The ids of areas of `SIDE` x `SIDE` squares. `SIDE` is a power of two.
#[derive(Debug, Default)]
pub struct Directory<const SIDE: i64> {
    /// By corner.
    ids: HashMap<Square, AreaId>,
    /// Most look-ups are for the area of the one before.
    recent: Cell<Option<(Square, AreaId)>>,
}

impl<const SIDE: i64> Directory<SIDE> {
    /// What each id takes, at most.
    pub const ENTRY_BYTES: usize = table_entry_bytes::<Square, AreaId>();

    /// The first square of the area that holds `square`.
    pub fn corner_of(square: Square) -> Square {
        Square { x: square.x & -SIDE, y: square.y & -SIDE }
    }

    /// That of the area that holds `square`.
    pub fn find(&self, square: Square) -> Option<AreaId> {
        match self.recent.get() {
            Some((corner, id)) if corner == Self::corner_of(square) => Some(id),
            _ => self.look_up(Self::corner_of(square)),
        }
    }

    /// Gives a new area the next id.
    pub fn add(&mut self, corner: Square) -> Result<AreaId, Halt> {
        let number = u32::try_from(self.ids.len() + 1).ok().and_then(NonZeroU32::new);
        let id = AreaId(number.ok_or(Halt::OutOfMemory)?);
        self.ids.insert(corner, id);
        Ok(id)
    }

    #[inline(never)]
    fn look_up(&self, corner: Square) -> Option<AreaId> {
        let id = *self.ids.get(&corner)?;
        self.recent.set(Some((corner, id)));
        Some(id)
    }
}
