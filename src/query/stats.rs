//! How searches have ended, for the log and the metrics.

use std::cell::Cell;

use strum::{IntoStaticStr, VariantArray};

use super::error::{Error, Kind};
use crate::solve::{Halt, Solver};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
enum SearchEnd {
    Found,
    Unreachable,
    LimitExceeded,
    Cancelled,
}

impl SearchEnd {
    fn of(result: Result<bool, &Error>) -> Self {
        match result {
            Ok(true) => Self::Found,
            Ok(false) => Self::Unreachable,
            Err(error) if error.kind() == Kind::Halted(Halt::Cancelled) => Self::Cancelled,
            Err(_) => Self::LimitExceeded,
        }
    }
}

/// The searches of one query, by solver and outcome.
#[derive(Debug, Default)]
pub struct Stats([[Cell<u64>; SearchEnd::VARIANTS.len()]; Solver::VARIANTS.len()]);

impl Stats {
    /// `result` tells whether the destination was reached.
    pub fn record(&self, solver: Solver, result: Result<bool, &Error>) {
        self.0[solver as usize][SearchEnd::of(result) as usize].update(|count| count + 1);
    }

    /// The solver's name, the outcome's name and the count, for every combination.
    pub fn counts(&self) -> impl Iterator<Item = (&'static str, &'static str, u64)> {
        Solver::VARIANTS.iter().flat_map(move |&solver| {
            let count = move |outcome| self.0[solver as usize][outcome as usize].get();
            SearchEnd::VARIANTS
                .iter()
                .map(move |&outcome| (solver.into(), outcome.into(), count(outcome)))
        })
    }

    /// The one solver that was used, or `mixed`.
    pub fn solver(&self) -> Option<&'static str> {
        let used = self.counts().filter(|&(.., count)| count > 0).map(|(solver, ..)| solver);
        used.reduce(|first, next| if first == next { first } else { "mixed" })
    }
}
