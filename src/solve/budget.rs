//! What one request may spend, checked before it is spent.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

use super::blocks::BlockPool;
use super::outcome::Outcome;
use crate::board::OutOfMemory;

/// What a list starts with, so that a small search grows none.
const FIRST_BYTES: usize = 512;
/// When a list of this size grows, the allocator keeps its old memory for a while, so it stays charged.
const RETAINED_BYTES: usize = 256 << 10;

const BRANCH_STEPS_PER_STEP: usize = 8;

/// Why a solver stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    OutOfMemory,
    /// A sweep's labels are too narrow. Another engine then takes over, so no caller sees this.
    OutOfLabelBits,
    OutOfSteps,
    /// It passed [`Allowance::trial_bytes`].
    OutgrewTrial,
    CountTooLarge,
    OutOfBranchSteps,
    Cancelled,
}

impl From<OutOfMemory> for Halt {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// Memory held at any one time.
    pub bytes: usize,
    /// A lower limit for a trial run. Solvers adapt to `bytes` but never to this, so a trial that
    /// finishes gives the answer of a full run.
    pub trial_bytes: usize,
    /// A step is the work of visiting one square or 8 rows of a page: some tens of nanoseconds.
    pub steps: u64,
    /// Running totals written while counting paths, summed over all layers.
    pub count_bytes: usize,
    /// The work of the searches for a tour or an order. A branch step is about one look at an edge.
    pub branch_steps: u64,
}

impl Allowance {
    /// Limits only the memory.
    pub const fn of_bytes(bytes: usize) -> Self {
        Self {
            bytes,
            trial_bytes: bytes,
            steps: u64::MAX,
            count_bytes: usize::MAX,
            branch_steps: u64::MAX,
        }
    }
}

#[derive(Debug)]
pub struct Budget<'a> {
    spare_bytes: Cell<usize>,
    /// The part of `spare_bytes` that a trial run may not use.
    withheld_bytes: usize,
    steps: Cell<u64>,
    count_bytes: Cell<usize>,
    branch_steps: Cell<u64>,
    cancelled: &'a AtomicBool,
    pub(super) blocks: BlockPool,
}

impl<'a> Budget<'a> {
    pub fn new(allowance: Allowance, cancelled: &'a AtomicBool) -> Self {
        let Allowance { bytes, trial_bytes, steps, count_bytes, branch_steps } = allowance;
        Self {
            spare_bytes: bytes.into(),
            withheld_bytes: bytes.saturating_sub(trial_bytes),
            steps: steps.into(),
            count_bytes: count_bytes.into(),
            branch_steps: branch_steps.into(),
            cancelled,
            blocks: BlockPool::default(),
        }
    }

    /// Every loop whose length a caller sets calls this, so it is where cancellation is noticed.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<(), Halt> {
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(Halt::Cancelled);
        }
        let left = self.steps.get().checked_sub(steps as u64);
        self.steps.set(left.unwrap_or(0));
        left.map(drop).ok_or(Halt::OutOfSteps)
    }

    /// Says that each step takes this many times as long as usual, so that fewer are left. What a
    /// method is charged stays the same, and so does every choice that rests on that.
    pub fn slow_down(&self, times: usize) {
        self.steps.update(|left| left / times as u64);
    }

    pub fn steps_left(&self) -> u64 {
        self.steps.get()
    }

    /// Runs `work` for at most `steps`. If it needs more, it is undecided.
    pub fn within<T>(
        &self,
        steps: u64,
        work: impl FnOnce() -> Result<Outcome<T>, Halt>,
    ) -> Result<Outcome<T>, Halt> {
        let held_back = self.steps.get().saturating_sub(steps);
        self.steps.update(|left| left - held_back);
        let result = work();
        self.steps.update(|left| left + held_back);
        match result {
            Err(Halt::OutOfSteps) if held_back > 0 => Ok(Outcome::Undecided),
            result => result,
        }
    }

    /// A method that ran out of memory has given it back, and the next method may need less.
    pub fn unless_out_of_memory<T>(result: Result<Outcome<T>, Halt>) -> Result<Outcome<T>, Halt> {
        if matches!(result, Err(Halt::OutOfMemory)) { Ok(Outcome::Undecided) } else { result }
    }

    #[inline]
    pub fn spend_branch_steps(&self, steps: usize) -> Result<(), Halt> {
        self.branch_steps
            .set(self.branch_steps.get().checked_sub(steps as u64).ok_or(Halt::OutOfBranchSteps)?);
        self.spend(steps.div_ceil(BRANCH_STEPS_PER_STEP))
    }

    pub fn branch_steps_left(&self) -> u64 {
        self.branch_steps.get()
    }

    /// From now on, allows at most this many.
    pub fn limit_branch_steps(&self, steps: u64) {
        self.branch_steps.update(|left| left.min(steps));
    }

    pub fn count_bytes_left(&self) -> usize {
        self.count_bytes.get()
    }

    pub fn spend_count_bytes(&self, bytes: usize) -> Result<(), Halt> {
        self.count_bytes.set(self.count_bytes.get().checked_sub(bytes).ok_or(Halt::CountTooLarge)?);
        Ok(())
    }

    /// The unclaimed memory under the full limit.
    pub fn spare_bytes(&self) -> usize {
        self.spare_bytes.get()
    }

    /// What this run can still claim: in a trial, less than [`Self::spare_bytes`].
    pub fn claimable_bytes(&self) -> usize {
        self.spare_bytes() - self.withheld_bytes
    }

    /// Claims memory for the rest of the request.
    pub fn keep(&self, bytes: usize) -> Result<(), Halt> {
        let mut claim = self.claim();
        claim.add(bytes).map(|()| std::mem::forget(claim))
    }

    pub fn claim(&self) -> Claim<'_> {
        Claim { spare: &self.spare_bytes, withheld: self.withheld_bytes, held: 0 }
    }
}

/// Memory taken from a budget, and given back on drop.
#[derive(Debug)]
pub struct Claim<'a> {
    spare: &'a Cell<usize>,
    withheld: usize,
    held: usize,
}

impl Claim<'_> {
    #[inline]
    pub fn resize(&mut self, bytes: usize) -> Result<(), Halt> {
        let spare = (self.held + self.spare.get()).checked_sub(bytes).ok_or(Halt::OutOfMemory)?;
        if spare < self.withheld {
            return Err(Halt::OutgrewTrial);
        }
        self.spare.set(spare);
        self.held = bytes;
        Ok(())
    }

    #[inline]
    pub fn add(&mut self, bytes: usize) -> Result<(), Halt> {
        self.resize(self.held.saturating_add(bytes))
    }

    pub fn release(&mut self, bytes: usize) {
        self.spare.update(|spare| spare + bytes);
        self.held -= bytes;
    }

    /// Makes room for `more` items in `list`, and charges the budget first. Only this claim may
    /// have grown the list.
    #[inline]
    pub fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Halt> {
        if list.capacity() - list.len() >= more { Ok(()) } else { self.grow(list, more) }
    }

    #[cold]
    fn grow<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Halt> {
        let (size, needed) = (size_of::<T>(), list.len().saturating_add(more));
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
