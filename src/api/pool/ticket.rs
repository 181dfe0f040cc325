//! A request on its way through the lanes: tried as small work, and run again as large if need be.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};

use super::door::Door;
use super::job::{Failure, Job, Work};
use super::tally::Tally;
use super::transit::{Parcel, SMALL_BYTES};
use crate::solve::{Allowance, Budget};

/// In the order of a millisecond of work.
const SMALL_STEPS: u64 = 20_000;
const SMALL_SEARCH_BYTES: usize = 1 << 20;

/// On a response: the solver behind it, or `mixed` for a batch that took several.
#[derive(Clone, Copy, Debug)]
pub struct SolvedBy(pub &'static str);

/// Raises the flag that searches poll, whatever ends the wait for them.
pub struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub struct Ticket {
    door: Arc<Door>,
    work: Work,
    body: Parcel,
    cancelled: Arc<AtomicBool>,
}

impl Ticket {
    pub fn new(door: Arc<Door>, work: Work, body: Parcel) -> (Self, CancelOnDrop) {
        let cancel = CancelOnDrop(Arc::default());
        (Self { door, work, body, cancelled: Arc::clone(&cancel.0) }, cancel)
    }

    pub fn may_be_small(&self) -> bool {
        self.body.as_ref().len() < SMALL_BYTES
    }

    /// Gives the ticket back if the work turns out not to be small.
    pub fn try_small(self) -> Result<Response, Self> {
        match self.attempt(SMALL_SEARCH_BYTES, SMALL_STEPS) {
            (Err(failure), _) if failure.outgrew_allowance() => Err(self),
            (outcome, searches) => Ok(self.respond(outcome, &searches)),
        }
    }

    pub fn run_large(self) -> Response {
        let (outcome, searches) = self.attempt(usize::MAX, u64::MAX);
        self.respond(outcome, &searches)
    }

    fn attempt(&self, bytes: usize, steps: u64) -> (Result<Vec<u8>, Failure>, Tally) {
        let limits = self.door.limits();
        let allowance = Allowance {
            bytes: bytes.min(limits.search_bytes),
            steps,
            count_bytes: limits.count_bytes,
        };
        let job = Job::new(Budget::new(allowance, &self.cancelled), limits);
        (job.run(self.work, self.body.as_ref()), job.searches)
    }

    fn respond(self, outcome: Result<Vec<u8>, Failure>, searches: &Tally) -> Response {
        let Self { door, body, .. } = self;
        let mut response = outcome
            .map_err(|failure| failure.explain(door.limits()))
            .and_then(|answer| body.exchange(answer))
            .map(|answer| ([(CONTENT_TYPE, HeaderValue::from_static("application/json"))], answer))
            .into_response();
        let mut solved_by = None;
        for (solver, outcome, count) in searches.counts().filter(|&(.., count)| count > 0) {
            door.searches().add(solver, outcome, count);
            solved_by = Some(if solved_by.is_none_or(|name| name == solver.name()) {
                solver.name()
            } else {
                "mixed"
            });
        }
        if let Some(name) = solved_by {
            response.extensions_mut().insert(SolvedBy(name));
        }
        response
    }
}
