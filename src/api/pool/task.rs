//! One request's work on a blocking thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::Extension;
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use prometheus::IntCounterVec;

use super::quota::{Buffer, SMALL_BYTES};
use crate::api::problem::Problem;
use crate::query::{self, Context, Kind, Limits, Query, Stats};
use crate::solve::{Allowance, Budget, Halt};

/// In the order of a millisecond of work.
const SMALL_STEPS: u64 = 20_000;
const SMALL_SEARCH_BYTES: usize = 1 << 20;

/// A response extension for the log: the solver used, or `mixed`.
#[derive(Clone, Copy, Debug)]
pub struct SolvedBy(pub &'static str);

pub struct Reply(Result<Bytes, Problem>, Option<SolvedBy>);

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let json = [(CONTENT_TYPE, HeaderValue::from_static("application/json"))];
        (self.1.map(Extension), self.0.map(|answer| (json, answer))).into_response()
    }
}

/// Sets the cancellation flag that the task's budget polls.
pub struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub struct Task {
    query: Query,
    body: Buffer,
    limits: Limits,
    searches: Arc<IntCounterVec>,
    cancelled: Arc<AtomicBool>,
}

impl Task {
    pub fn new(
        query: Query,
        body: Buffer,
        limits: Limits,
        searches: &Arc<IntCounterVec>,
    ) -> (Self, CancelOnDrop) {
        let cancel = CancelOnDrop(Arc::default());
        let (searches, cancelled) = (Arc::clone(searches), Arc::clone(&cancel.0));
        (Self { query, body, limits, searches, cancelled }, cancel)
    }

    pub fn may_be_small(&self) -> bool {
        self.body.as_ref().len() < SMALL_BYTES
    }

    /// Gives the task back if it outgrows the small budget.
    pub fn try_small(self) -> Result<Reply, Self> {
        let (result, stats) = self.attempt(SMALL_SEARCH_BYTES, SMALL_STEPS);
        match result.as_ref().map_err(query::Error::kind) {
            Err(Kind::Halted(Halt::OutOfSteps | Halt::OutOfMemory)) => Err(self),
            _ => Ok(self.finish(result, &stats)),
        }
    }

    pub fn run_large(self) -> Reply {
        let (result, stats) = self.attempt(usize::MAX, u64::MAX);
        self.finish(result, &stats)
    }

    fn attempt(&self, bytes: usize, steps: u64) -> (Result<Vec<u8>, query::Error>, Stats) {
        let Limits { search_bytes, count_bytes, .. } = self.limits;
        let allowance = Allowance { bytes: bytes.min(search_bytes), steps, count_bytes };
        let context = Context::new(Budget::new(allowance, &self.cancelled), &self.limits);
        (context.run(self.query, self.body.as_ref()), context.stats)
    }

    fn finish(self, result: Result<Vec<u8>, query::Error>, stats: &Stats) -> Reply {
        for (solver, outcome, count) in stats.counts().filter(|&(.., count)| count > 0) {
            self.searches.with_label_values(&[solver, outcome]).inc_by(count);
        }
        let answer =
            result.map_err(Problem::from).and_then(|answer| self.body.replace_with(answer));
        Reply(answer, stats.solver().map(SolvedBy))
    }
}
