//! The worker pool: runs queries on tokio's blocking threads, with admission and a deadline.
//!
//! A request with a small body is first tried in the small lane, with a small budget. Any other,
//! or one that outgrows that budget, runs in the large lane. So small work never waits for large.

mod lane;
mod quota;
mod task;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::response::{IntoResponse, Response};
use prometheus::IntCounterVec;
use tokio::sync::watch;
use tokio::time::timeout;

use super::problem::Problem;
use crate::query::{Format, Limits, Route};
use lane::{Capacity, Lane};
use quota::BufferQuota;
pub use quota::{Buffer, SMALL_BYTES};
use task::{Reply, Task};
pub use task::{RequestBody, SolvedBy};

const QUEUE_PER_WORKER: usize = 64;
const SMALL_WAIT: Duration = Duration::from_millis(1);

#[derive(Clone, Copy, Debug)]
pub struct PoolSettings {
    pub workers: usize,
    pub body_bytes: usize,
    pub transit_bytes: usize,
    pub deadline: Duration,
    pub io_timeout: Duration,
    pub limits: Limits,
}

/// How far the process is from shutdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Serving,
    /// Not ready, but still serving.
    Draining,
    /// Work still in flight is refused.
    Stopping,
}

pub struct WorkerPool {
    pub settings: PoolSettings,
    pub small: Arc<Lane>,
    pub large: Arc<Lane>,
    pub quota: Arc<BufferQuota>,
    searches: Arc<IntCounterVec>,
    phase: watch::Sender<Phase>,
}

impl WorkerPool {
    /// `searches` is the counter of searches by solver and outcome.
    pub fn new(settings: PoolSettings, searches: IntCounterVec) -> Self {
        let workers = settings.workers;
        let queue = QUEUE_PER_WORKER * workers;
        Self {
            settings,
            // The connection cap bounds this queue, as each connection has one request at a time.
            small: Lane::new(Capacity { workers, queue: usize::MAX, wait_for_busy: SMALL_WAIT }),
            large: Lane::new(Capacity { workers, queue, wait_for_busy: Duration::ZERO }),
            quota: BufferQuota::new(settings.transit_bytes),
            searches: Arc::new(searches),
            phase: watch::Sender::new(Phase::Serving),
        }
    }

    pub fn phase(&self) -> Phase {
        *self.phase.borrow()
    }

    pub fn set_phase(&self, phase: Phase) {
        self.phase.send_replace(phase);
    }

    /// Validates and answers the body on a worker. Dropping the future, as a hang-up does, cancels it.
    pub async fn run(&self, route: &'static Route, format: Format, body: RequestBody) -> Response {
        let task = Task::new(route, format, body, self.settings.limits, Arc::clone(&self.searches));
        let handle = task.handle();
        let arrived = Instant::now();
        let reply =
            timeout(self.settings.deadline, self.unless_stopping(self.dispatch(task))).await;
        let waited = || handle.started_large().unwrap_or_else(Instant::now) - arrived;
        reply
            .unwrap_or_else(|_| Err(Problem::deadline_exceeded(self.settings.deadline, waited())))
            .into_response()
    }

    /// Waits for `work`, or for the shutdown timeout to pass.
    pub async fn unless_stopping<T>(
        &self,
        work: impl Future<Output = Result<T, Problem>>,
    ) -> Result<T, Problem> {
        let stopping =
            async { self.phase.subscribe().wait_for(|&it| it == Phase::Stopping).await.is_ok() };
        tokio::select! {
            biased;
            result = work => result,
            _ = stopping => Err(Problem::shutting_down()),
        }
    }

    async fn dispatch(&self, mut task: Task) -> Result<Reply, Problem> {
        if task.may_be_small() {
            match self.small.run(|| task.try_small()).await? {
                ControlFlow::Break(reply) => return Ok(reply),
                ControlFlow::Continue(unfinished) => task = unfinished,
            }
        }
        self.large.run(|| task.run_large()).await
    }
}
