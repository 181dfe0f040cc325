//! Memory that is charged before it is allocated.

use std::cell::Cell;
use std::collections::BinaryHeap;

use super::halt::Halt;

/// What a list starts with, so that a small search grows none.
const FIRST_BYTES: usize = 512;
/// When a list of this size grows, the allocator keeps its old memory for a while, so it stays charged.
const RETAINED_BYTES: usize = 256 << 10;

/// Memory taken from a budget, and given back on drop.
#[derive(Debug)]
pub struct Claim<'a> {
    spare: &'a Cell<usize>,
    withheld: usize,
    held: usize,
}

impl<'a> Claim<'a> {
    pub(super) fn new(spare: &'a Cell<usize>, withheld: usize) -> Self {
        Self { spare, withheld, held: 0 }
    }

    pub fn resize(&mut self, bytes: usize) -> Result<(), Halt> {
        let spare = (self.held + self.spare.get()).checked_sub(bytes).ok_or(Halt::OutOfMemory)?;
        if spare < self.withheld {
            return Err(Halt::OutgrewTrial);
        }
        self.spare.set(spare);
        self.held = bytes;
        Ok(())
    }

    pub fn add(&mut self, bytes: usize) -> Result<(), Halt> {
        self.resize(self.held.saturating_add(bytes))
    }

    /// Holds the memory for the rest of the request.
    pub fn keep(self) {
        std::mem::forget(self);
    }

    pub fn release(&mut self, bytes: usize) {
        self.spare.update(|spare| spare + bytes);
        self.held -= bytes;
    }

    /// Makes room for `more` items in `list`, and charges the budget first. Only this claim may
    /// have grown the list.
    pub fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Halt> {
        if list.capacity() - list.len() >= more { Ok(()) } else { self.grow(list, more) }
    }

    /// Adds copies of `item` until `list` has `length` at least, and charges the budget first as [`Self::reserve`] does.
    #[inline]
    pub fn lengthen<T: Clone>(
        &mut self,
        list: &mut Vec<T>,
        length: usize,
        item: impl FnOnce() -> T,
    ) -> Result<(), Halt> {
        if length > list.len() {
            self.reserve(list, length - list.len())?;
            list.resize(length, item());
        }
        Ok(())
    }

    /// Pushes `item`, and charges the budget first as [`Self::reserve`] does.
    pub fn push<T: Ord>(&mut self, heap: &mut BinaryHeap<T>, item: T) -> Result<(), Halt> {
        if heap.len() == heap.capacity() {
            let mut list = std::mem::take(heap).into_vec();
            let grown = self.grow(&mut list, 1);
            *heap = list.into();
            grown?;
        }
        heap.push(item);
        Ok(())
    }

    #[cold]
    fn grow<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Halt> {
        let size = size_of::<T>();
        let needed = list.len().saturating_add(more);
        // Doubles, but near the limit leaves room for the search's other lists.
        let doubled = (2 * list.capacity()).max(FIRST_BYTES / size);
        let capacity = doubled.min(self.spare.get() / 2 / size).max(needed + list.len() / 4);
        let old_bytes = list.capacity() * size;
        self.add(capacity.saturating_mul(size))?;
        list.reserve_exact(capacity - list.len());
        if old_bytes < RETAINED_BYTES {
            self.release(old_bytes);
        }
        Ok(())
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.release(self.held);
    }
}
