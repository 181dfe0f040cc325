//! Running figures about the pool, for whoever reports them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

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

/// How many of something there are right now.
#[derive(Clone, Debug, Default)]
pub struct Gauge(Arc<AtomicUsize>);

impl Gauge {
    pub fn get(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }

    pub fn share(&self) -> Share {
        Share { gauge: self.clone(), amount: 0 }
    }

    pub fn one_more(&self) -> Share {
        self.0.fetch_add(1, Ordering::Relaxed);
        Share { gauge: self.clone(), amount: 1 }
    }
}

/// A part of a gauge, which leaves it on drop: a hang-up or a panic cannot leak it.
#[derive(Debug)]
pub struct Share {
    gauge: Gauge,
    amount: usize,
}

impl Share {
    /// Fails if growing would take the gauge past `most`. A share that is alone may pass it, or
    /// it could never be had at all.
    pub fn try_resize(&mut self, amount: usize, most: usize) -> bool {
        let resize = |total: usize| {
            let others = total - self.amount;
            (amount <= self.amount || others == 0 || others + amount <= most)
                .then_some(others + amount)
        };
        let fits = self.gauge.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, resize).is_ok();
        if fits {
            self.amount = amount;
        }
        fits
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.gauge.0.fetch_sub(self.amount, Ordering::Relaxed);
    }
}

#[derive(Clone, Debug, Default)]
pub struct LaneActivity {
    pub running: Gauge,
    pub waiting: Gauge,
}

#[derive(Debug, Default)]
pub struct Activity {
    pub small: LaneActivity,
    pub large: LaneActivity,
    pub transit_bytes: Gauge,
    pub searches: Tally,
}
