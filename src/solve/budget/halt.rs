//! The reasons for which a solver gives no answer.

use crate::board::OutOfMemory;

/// Why a solver stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    OutOfMemory,
    /// A sweep's labels are too narrow. Another engine then takes over, so no caller sees this.
    OutOfLabelBits,
    OutOfSteps,
    /// It passed [`super::Allowance::trial_bytes`].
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
