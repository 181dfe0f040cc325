//! A square of a search in four bytes: its page's id, then its row and its column in six bits each.

use std::num::NonZeroU32;

use super::{PAGE_SIDE, PageId};
use crate::board::{Offset, Square};
use crate::solve::search::directory::AreaId;

#[derive(Clone, Copy, Debug)]
pub struct Spot(u32);

#[expect(clippy::cast_possible_truncation, reason = "the values are under 4096")]
impl Spot {
    /// So that a page's id fits. That many pages take over a gibibyte.
    pub(super) const MOST_PAGES: usize = (1 << 20) - 1;

    pub fn new(page: PageId, Square { x, y }: Square) -> Self {
        Self(page.0.get() << 12 | ((y & 63) << 6 | x & 63).cast_unsigned() as u32)
    }

    pub fn page(self) -> PageId {
        AreaId(NonZeroU32::new(self.0 >> 12).unwrap_or(NonZeroU32::MIN))
    }

    pub(super) fn in_page(self) -> Offset {
        Offset { x: (self.0 & 63).into(), y: (self.0 >> 6 & 63).into() }
    }

    pub(super) fn row_and_bit(self) -> (usize, u64) {
        ((self.0 >> 6 & 63) as usize, 1 << (self.0 & 63))
    }

    /// Whether all squares within `margin` of it are on its page.
    pub fn is_inside(self, margin: i64) -> bool {
        let Offset { x, y } = self.in_page();
        x.min(y) >= margin && x.max(y) < PAGE_SIDE - margin
    }

    /// The move stays on the page.
    pub fn moved(self, Offset { x, y }: Offset) -> Self {
        Self(self.0.wrapping_add_signed((y * PAGE_SIDE + x) as i32))
    }

    /// Its row and its column on its page.
    pub fn row_and_column(self) -> [usize; 2] {
        [self.0 >> 6 & 63, self.0 & 63].map(|it| it as usize)
    }
}
