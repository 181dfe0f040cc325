//! How searches have ended, for the log and the metrics.

use std::cell::Cell;

use super::error::{Error, Kind};
use crate::solve::{Halt, Solver};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Found,
    Unreachable,
    LimitExceeded,
    Cancelled,
}

impl Outcome {
    const ALL: [Self; 4] = [Self::Found, Self::Unreachable, Self::LimitExceeded, Self::Cancelled];

    fn of(result: Result<bool, &Error>) -> Self {
        match result {
            Ok(true) => Self::Found,
            Ok(false) => Self::Unreachable,
            Err(error) if error.kind() == Kind::Halted(Halt::Cancelled) => Self::Cancelled,
            Err(_) => Self::LimitExceeded,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::Unreachable => "unreachable",
            Self::LimitExceeded => "limit_exceeded",
            Self::Cancelled => "cancelled",
        }
    }
}

/// The searches of one query, by solver and outcome.
#[derive(Debug, Default)]
pub struct Stats([[Cell<u64>; Outcome::ALL.len()]; Solver::ALL.len()]);

impl Stats {
    /// `result` tells whether the destination was reached.
    pub fn record(&self, solver: Solver, result: Result<bool, &Error>) {
        self.0[solver as usize][Outcome::of(result) as usize].update(|count| count + 1);
    }

    /// The solver's name, the outcome's name and the count, for every combination.
    pub fn counts(&self) -> impl Iterator<Item = (&'static str, &'static str, u64)> {
        Solver::ALL.into_iter().flat_map(move |solver| {
            let count = move |outcome| self.0[solver as usize][outcome as usize].get();
            Outcome::ALL.map(|outcome| (solver.name(), outcome.name(), count(outcome)))
        })
    }

    /// The one solver that was used, or `mixed`.
    pub fn solver(&self) -> Option<&'static str> {
        let used = self.counts().filter(|&(.., count)| count > 0).map(|(solver, ..)| solver);
        used.reduce(|first, next| if first == next { first } else { "mixed" })
    }
}
