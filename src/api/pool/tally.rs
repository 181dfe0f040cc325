//! How searches have ended, for the log and the metrics.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::solve::{Halt, Solver};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Found,
    Unreachable,
    LimitExceeded,
    Cancelled,
}

impl Outcome {
    const ALL: [Self; 4] = [Self::Found, Self::Unreachable, Self::LimitExceeded, Self::Cancelled];

    pub fn of(result: Result<bool, Halt>) -> Self {
        match result {
            Ok(true) => Self::Found,
            Ok(false) => Self::Unreachable,
            Err(Halt::Cancelled) => Self::Cancelled,
            Err(Halt::OutOfMemory | Halt::OutOfSteps | Halt::CountTooLarge) => Self::LimitExceeded,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::Unreachable => "unreachable",
            Self::LimitExceeded => "limit_exceeded",
            Self::Cancelled => "cancelled",
        }
    }
}

/// Searches, by solver and outcome.
#[derive(Debug, Default)]
pub struct Tally([[AtomicU64; Outcome::ALL.len()]; Solver::ALL.len()]);

impl Tally {
    pub fn add(&self, solver: Solver, outcome: Outcome, searches: u64) {
        self.0[solver as usize][outcome as usize].fetch_add(searches, Ordering::Relaxed);
    }

    pub fn counts(&self) -> impl Iterator<Item = (Solver, Outcome, u64)> {
        Solver::ALL.into_iter().flat_map(move |solver| {
            let count =
                move |outcome| self.0[solver as usize][outcome as usize].load(Ordering::Relaxed);
            Outcome::ALL.map(|outcome| (solver, outcome, count(outcome)))
        })
    }
}
