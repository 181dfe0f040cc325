//! What one request may spend, checked before it is spent.

mod claim;
mod halt;
mod outcome;

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

pub use claim::Claim;
pub use halt::Halt;
pub use outcome::Outcome;

const BRANCH_STEPS_PER_STEP: usize = 8;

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
    /// Makes the program's allocator give back what has been freed.
    pub release_memory: fn(),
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
            release_memory: || {},
        }
    }
}

#[derive(Debug)]
pub struct Budget<'a> {
    spare_bytes: Cell<usize>,
    /// The part of `spare_bytes` that a trial run may not use.
    withheld_bytes: usize,
    steps: Cell<u64>,
    spent: Cell<u64>,
    count_bytes: Cell<usize>,
    branch_steps: Cell<u64>,
    cancelled: &'a AtomicBool,
    release_memory: fn(),
}

impl<'a> Budget<'a> {
    pub fn new(allowance: Allowance, cancelled: &'a AtomicBool) -> Self {
        let Allowance { bytes, trial_bytes, steps, count_bytes, branch_steps, release_memory } =
            allowance;
        Self {
            spare_bytes: bytes.into(),
            withheld_bytes: bytes.saturating_sub(trial_bytes),
            steps: steps.into(),
            spent: 0.into(),
            count_bytes: count_bytes.into(),
            branch_steps: branch_steps.into(),
            cancelled,
            release_memory,
        }
    }

    /// Every loop whose length a caller sets calls this, so it is where cancellation is noticed.
    pub fn spend(&self, steps: usize) -> Result<(), Halt> {
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(Halt::Cancelled);
        }
        let Some(left) = self.steps.get().checked_sub(steps as u64) else {
            self.steps.set(0);
            return Err(Halt::OutOfSteps);
        };
        self.steps.set(left);
        self.spent.update(|spent| spent + steps as u64);
        Ok(())
    }

    /// Says that each step takes this many times as long as usual, so that fewer are left. What a
    /// method is charged stays the same, and so does every choice that rests on that.
    pub fn slow_down(&self, times: usize) {
        self.steps.update(|left| left / times as u64);
    }

    /// By the whole request so far.
    pub fn steps_spent(&self) -> u64 {
        self.spent.get()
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

    /// Runs a method that another can stand in for. If it passes the limit on memory or on counting, it is undecided.
    /// What an undecided method has counted is given back.
    pub fn attempt<T>(
        &self,
        work: impl FnOnce() -> Result<Outcome<T>, Halt>,
    ) -> Result<Outcome<T>, Halt> {
        let count_bytes = self.count_bytes.get();
        match work() {
            Ok(Outcome::Undecided) | Err(Halt::OutOfMemory | Halt::CountTooLarge) => {
                self.count_bytes.set(count_bytes);
                Ok(Outcome::Undecided)
            }
            result => result,
        }
    }

    pub fn spend_branch_steps(&self, steps: usize) -> Result<(), Halt> {
        self.branch_steps
            .set(self.branch_steps.get().checked_sub(steps as u64).ok_or(Halt::OutOfBranchSteps)?);
        self.spend(steps.div_ceil(BRANCH_STEPS_PER_STEP))
    }

    pub fn branch_steps_left(&self) -> u64 {
        self.branch_steps.get()
    }

    pub fn set_branch_steps(&self, steps: u64) {
        self.branch_steps.set(steps);
    }

    pub fn count_bytes_left(&self) -> usize {
        self.count_bytes.get()
    }

    pub fn spend_count_bytes(&self, bytes: usize) -> Result<(), Halt> {
        self.count_bytes.set(self.count_bytes.get().checked_sub(bytes).ok_or(Halt::CountTooLarge)?);
        Ok(())
    }

    /// For when one search takes over from another. An allocator may keep the first one's memory for a while, beside that of the next.
    pub fn release_memory(&self) {
        (self.release_memory)();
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
        claim.add(bytes).map(|()| claim.keep())
    }

    pub fn claim(&self) -> Claim<'_> {
        Claim::new(&self.spare_bytes, self.withheld_bytes)
    }
}
