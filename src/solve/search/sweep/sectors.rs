//! The sectors that a sweep has touched, and the queue of those that wait for a visit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use super::{MARGIN, PADDED_SIDE, SIDE};
use crate::board::{Offset, Rectangle, Square};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::{Cost, Facet, Length, Position};
use crate::solve::search::directory::{AreaId, Directory};

const STEPS_PER_SECTOR: usize = 6;
/// As a length on the board.
const SIDE_LENGTH: i64 = 16;

/// The 3 x 3 sectors centred on one, row by row, in sectors from it.
pub const AROUND: [Offset; 9] = {
    const fn at(x: i64, y: i64) -> Offset {
        Offset { x, y }
    }
    [at(-1, -1), at(0, -1), at(1, -1), at(-1, 0), at(0, 0), at(1, 0), at(-1, 1), at(0, 1), at(1, 1)]
};

/// The sector itself, in [`AROUND`].
pub const MIDDLE: usize = 4;

pub type SectorId = AreaId;

type SectorDirectory = Directory<SIDE_LENGTH>;

/// The first square of the sector that holds `square`.
pub fn corner_of(square: Square) -> Square {
    SectorDirectory::corner_of(square)
}

/// The square's row and column in its sector.
#[expect(clippy::cast_possible_truncation, reason = "only the low bits are kept")]
pub fn place_of(square: Square) -> [usize; 2] {
    [square.y, square.x].map(|at| at.cast_unsigned() as usize % SIDE)
}

/// The squares of the sector that is `sectors` sectors away from the one at `corner`.
pub fn area_of(corner: Square, sectors: Offset) -> Rectangle {
    let first = corner + sectors * SIDE_LENGTH;
    Rectangle::new(first, first + Offset { x: SIDE_LENGTH - 1, y: SIDE_LENGTH - 1 })
}

#[derive(Debug)]
pub struct Sector {
    pub corner: Square,
    /// The free squares of the sector and its margin, a bit each.
    pub free: [u32; PADDED_SIDE],
    /// Those of [`AROUND`] that exist.
    pub around: [Option<SectorId>; 9],
    /// A bit for each row whose inputs have changed since it was relaxed.
    pub stale_rows: u16,
    /// A bit for each group of the stencil that may be made in it.
    pub usable_groups: u64,
    /// Its key, while it is in the queue.
    pub key: Option<Length>,
    /// The one that best bounds the cost between it and the goal, once that is needed.
    pub facet: Option<Facet>,
}

impl Sector {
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
pub struct Sectors<'a> {
    position: Position<'a>,
    #[expect(clippy::vec_box, reason = "a list that doubles is charged up to four times its size")]
    all: Vec<Box<Sector>>,
    ids: SectorDirectory,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
}

impl<'a> Sectors<'a> {
    pub fn new(position: Position<'a>, budget: &'a Budget<'a>) -> Self {
        Self {
            position,
            all: Vec::new(),
            ids: SectorDirectory::default(),
            budget,
            claim: budget.claim(),
        }
    }

    /// Each with its corner, by row and then column.
    pub fn in_order(&self) -> Vec<(Square, SectorId)> {
        let mut sectors: Vec<_> = self
            .all
            .iter()
            .filter_map(|sector| Some((sector.corner, sector.around[MIDDLE]?)))
            .collect();
        sectors.sort_unstable_by_key(|(corner, _)| corner.row_major());
        sectors
    }

    /// The sector that holds `square`, if it has been made.
    pub fn find(&self, square: Square) -> Option<SectorId> {
        self.ids.find(square)
    }

    /// Makes the sector that holds `square`, which is on the board and in no sector yet.
    pub fn make(&mut self, square: Square) -> Result<SectorId, Halt> {
        self.budget.spend(STEPS_PER_SECTOR)?;
        self.claim.add(size_of::<Sector>() + SectorDirectory::ENTRY_BYTES)?;
        self.claim.reserve(&mut self.all, 1)?;
        let corner = corner_of(square);
        let free = self.free_around(corner);
        self.all.push(Box::new(Sector {
            corner,
            free,
            around: [None; 9],
            stale_rows: 0,
            usable_groups: 0,
            key: None,
            facet: None,
        }));
        let id = self.ids.add(corner)?;
        for (number, sectors) in AROUND.into_iter().enumerate() {
            if let Some(other) = self.find(corner + sectors * SIDE_LENGTH) {
                self[id].around[number] = Some(other);
                self[other].around[AROUND.len() - 1 - number] = Some(id);
            }
        }
        Ok(id)
    }

    #[expect(clippy::cast_possible_truncation, reason = "a row of the padded sector has 32 bits")]
    fn free_around(&self, corner: Square) -> [u32; PADDED_SIDE] {
        let margin = i64::try_from(MARGIN).expect("the margin is small");
        let first = corner + Offset { x: -margin, y: -margin };
        let mut free = self.position.graph.board.free_rows(first);
        if let Some(source) = self.position.vacated() {
            let (rows, column) = Rectangle::of(source).clip::<PADDED_SIDE>(first);
            for row in &mut free[rows] {
                *row |= column;
            }
        }
        free.map(|row| row as u32)
    }
}

impl Index<SectorId> for Sectors<'_> {
    type Output = Sector;

    fn index(&self, id: SectorId) -> &Sector {
        &self.all[id.index()]
    }
}

impl IndexMut<SectorId> for Sectors<'_> {
    fn index_mut(&mut self, id: SectorId) -> &mut Sector {
        &mut self.all[id.index()]
    }
}

/// A key's cost and moves, and a sector's id. As one integer they compare without a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct QueuedSector(u128);

impl QueuedSector {
    /// No weight has more than 32 bits of moves.
    fn new(key: Length, id: SectorId) -> Self {
        Self(u128::from(key.cost.0) << 64 | u128::from(key.moves) << 32 | u128::from(id.0.get()))
    }

    #[expect(clippy::cast_possible_truncation, reason = "each cast takes out one field")]
    fn parts(self) -> (Length, SectorId) {
        let key = Length { cost: Cost((self.0 >> 64) as u64), moves: self.0 as u64 >> 32 };
        (key, AreaId(NonZeroU32::new(self.0 as u32).unwrap_or(NonZeroU32::MIN)))
    }
}

#[derive(Debug)]
pub struct SectorQueue<'a> {
    /// An entry is stale unless its sector has the same key. The first never is.
    heap: BinaryHeap<Reverse<QueuedSector>>,
    claim: Claim<'a>,
}

impl<'a> SectorQueue<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { heap: BinaryHeap::new(), claim: budget.claim() }
    }

    /// Does nothing if the sector waits already, under a key that is no greater.
    pub fn push(
        &mut self,
        key: Length,
        id: SectorId,
        sectors: &mut Sectors<'_>,
    ) -> Result<(), Halt> {
        if sectors[id].key.is_some_and(|known| known <= key) {
            return Ok(());
        }
        sectors[id].key = Some(key);
        self.claim.push(&mut self.heap, Reverse(QueuedSector::new(key, id)))
    }

    pub fn pop(&mut self, sectors: &mut Sectors<'_>) -> Option<SectorId> {
        let (_, least) = self.heap.pop()?.0.parts();
        sectors[least].key = None;
        while let Some((key, id)) = self.heap.peek().map(|entry| entry.0.parts())
            && sectors[id].key != Some(key)
        {
            self.heap.pop();
        }
        Some(least)
    }

    pub fn least_key(&self) -> Option<Length> {
        self.heap.peek().map(|entry| entry.0.parts().0)
    }
}
