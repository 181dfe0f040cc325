//! One request's work on a blocking thread.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use axum::Extension;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderName, HeaderValue};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use prometheus::IntCounterVec;

use super::quota::{Buffer, SMALL_BYTES};
use crate::api::problem::{Code, Problem};
use crate::query::{self, Context, Format, Kind, Limits, Route, Stats};
use crate::solve::{Allowance, Budget, Halt};

/// In the order of a millisecond of work.
const SMALL_STEPS: u64 = 20_000;
const SMALL_SEARCH_BYTES: usize = 1 << 20;

/// A response extension for the log: the solver used, or `mixed`.
#[derive(Clone, Copy, Debug)]
pub struct SolvedBy(pub &'static str);

pub struct Reply {
    answer: Result<Bytes, Problem>,
    format: Format,
    solver: Option<SolvedBy>,
}

/// A browser opens an SVG as a page. A picture needs nothing from outside, and runs nothing.
const SVG_HEADERS: [(HeaderName, &str); 2] = [
    (
        CONTENT_SECURITY_POLICY,
        "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let header = [(CONTENT_TYPE, HeaderValue::from_static(self.format.media_type()))];
        let guards = (self.format == Format::SVG).then_some(SVG_HEADERS);
        let answer = self.answer.map(|answer| (header, guards, answer));
        (self.solver.map(Extension), answer).into_response()
    }
}

/// A whole body, within the size limit and charged to the buffer quota.
pub struct RequestBody {
    pub buffer: Buffer,
    /// It came with a `Content-Encoding`, which the service does not decode.
    pub is_encoded: bool,
}

#[derive(Default)]
struct TaskStatus {
    cancelled: AtomicBool,
    started_large: OnceLock<Instant>,
}

/// The handler's side of a task. Dropping it sets the flag that the task's budget polls.
pub struct TaskHandle(Arc<TaskStatus>);

impl TaskHandle {
    /// When a worker of the large lane took the task.
    pub fn started_large(&self) -> Option<Instant> {
        self.0.started_large.get().copied()
    }
}

impl Drop for TaskHandle {
    fn drop(&mut self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }
}

pub struct Task {
    route: &'static Route,
    format: Format,
    body: RequestBody,
    limits: Limits,
    searches: Arc<IntCounterVec>,
    status: Arc<TaskStatus>,
}

impl Task {
    pub fn new(
        route: &'static Route,
        format: Format,
        body: RequestBody,
        limits: Limits,
        searches: Arc<IntCounterVec>,
    ) -> Self {
        Self { route, format, body, limits, searches, status: Arc::default() }
    }

    pub fn handle(&self) -> TaskHandle {
        TaskHandle(Arc::clone(&self.status))
    }

    pub fn may_be_small(&self) -> bool {
        self.body.buffer.as_ref().len() < SMALL_BYTES
    }

    /// Gives the task back if it outgrows the small budget.
    pub fn try_small(self) -> ControlFlow<Reply, Self> {
        let (result, stats) = self.attempt(SMALL_SEARCH_BYTES, SMALL_STEPS);
        match result.as_ref().map_err(query::Error::kind) {
            Err(Kind::Halted(Halt::OutOfSteps | Halt::OutgrewTrial | Halt::OutOfMemory)) => {
                ControlFlow::Continue(self)
            }
            _ => ControlFlow::Break(self.finish(result, &stats)),
        }
    }

    pub fn run_large(self) -> Reply {
        self.status.started_large.get_or_init(Instant::now);
        let (result, stats) = self.attempt(usize::MAX, u64::MAX);
        self.finish(result, &stats)
    }

    fn attempt(&self, trial_bytes: usize, steps: u64) -> (Result<Vec<u8>, query::Error>, Stats) {
        let allowance = Allowance { trial_bytes, steps, ..self.limits.allowance() };
        let context =
            Context::new(Budget::new(allowance, &self.status.cancelled), &self.limits, self.format);
        (context.run(self.route, self.body.buffer.as_ref()), context.stats)
    }

    fn finish(self, result: Result<Vec<u8>, query::Error>, stats: &Stats) -> Reply {
        for (solver, outcome, count) in stats.counts().filter(|&(.., count)| count > 0) {
            self.searches.with_label_values(&[solver, outcome]).inc_by(count);
        }
        let answer = match result {
            Ok(answer) => self.body.buffer.replace_with(answer),
            Err(error) if error.kind() == Kind::MalformedJson && self.body.is_encoded => {
                let detail =
                    "The body has a `Content-Encoding`. Send it uncompressed, without that header.";
                Err(Problem::new(Code::UnsupportedEncoding, detail))
            }
            Err(error) => Err(error.into()),
        };
        Reply { answer, format: self.format, solver: stats.solver().map(SolvedBy) }
    }
}
