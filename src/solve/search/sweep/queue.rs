//! The sectors that wait for a visit, the least key first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::num::NonZeroU32;

use super::sectors::{SectorId, Sectors};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::{Cost, Length};

/// A key's cost and moves, and a sector's id. As one integer they compare without a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u128);

impl Entry {
    /// No weight has more than 32 bits of moves.
    fn new(key: Length, id: SectorId) -> Self {
        Self(u128::from(key.cost.0) << 64 | u128::from(key.moves) << 32 | u128::from(id.0.get()))
    }

    #[expect(clippy::cast_possible_truncation, reason = "each cast takes out one field")]
    fn parts(self) -> (Length, SectorId) {
        let key = Length { cost: Cost((self.0 >> 64) as u64), moves: self.0 as u64 >> 32 };
        (key, SectorId(NonZeroU32::new(self.0 as u32).unwrap_or(NonZeroU32::MIN)))
    }
}

#[derive(Debug)]
pub struct Queue<'a> {
    /// An entry is stale unless its sector has the same key. The first never is.
    heap: BinaryHeap<Reverse<Entry>>,
    claim: Claim<'a>,
}

impl<'a> Queue<'a> {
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
        self.heap.push(Reverse(Entry::new(key, id)));
        self.claim.resize(self.heap.capacity() * size_of::<Entry>())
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
