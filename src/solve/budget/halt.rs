//! The reasons for which a solver gives no answer.

use crate::board::OutOfMemory;

/// Why a solver stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    OutOfMemory,
    /// A sweep's labels are too narrow. Another engine then takes over, so no caller sees this.
    OutOfLabelBits,
    /// It ran out of memory in a played position, for which other advice holds.
    TooManyStages,
    OutOfSteps,
    /// It passed [`super::Allowance::trial_bytes`].
    OutgrewTrial,
    CountTooLarge,
    OutOfBranchSteps,
    Cancelled,
}

impl Halt {
    pub fn in_played_position(self) -> Self {
        if self == Self::OutOfMemory { Self::TooManyStages } else { self }
    }
}

impl From<OutOfMemory> for Halt {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}
