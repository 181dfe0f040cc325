//! Every solve passes here: admission, the choice of lane, the deadline and cancellation.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use tokio::sync::watch;

use super::intake::Intake;
use super::job::Work;
use super::lane::{Capacity, Lane, Load};
use super::pace::Pace;
use super::tally::Tally;
use super::ticket::Ticket;
use super::transit::{Parcel, Transit};
use crate::api::{Code, Limits, Problem};

const QUEUE_PER_WORKER: usize = 64;
const SMALL_WAIT: Duration = Duration::from_millis(1);

/// Where the process is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Serving,
    /// Not ready, but still serving.
    Draining,
    /// Work still in flight is refused.
    Stopping,
}

pub struct Door {
    limits: Limits,
    small: Arc<Lane>,
    large: Arc<Lane>,
    transit: Arc<Transit>,
    discarding: Pace,
    searches: Tally,
    phase: watch::Sender<Phase>,
}

impl Door {
    pub fn new(limits: Limits) -> Self {
        let workers = limits.workers;
        Self {
            limits,
            // The connection cap bounds this queue, as each connection has one request at a time.
            small: Lane::new(Capacity { workers, queue: usize::MAX, wait_for_busy: SMALL_WAIT }),
            large: Lane::new(Capacity {
                workers,
                queue: QUEUE_PER_WORKER * workers,
                wait_for_busy: Duration::ZERO,
            }),
            transit: Transit::new(limits.transit_bytes),
            discarding: Pace::default(),
            searches: Tally::default(),
            phase: watch::Sender::new(Phase::Serving),
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// By the lane's name.
    pub fn loads(&self) -> [(&'static str, Load); 2] {
        [("small", self.small.load()), ("large", self.large.load())]
    }

    pub fn transit_bytes(&self) -> usize {
        self.transit.used()
    }

    pub fn searches(&self) -> &Tally {
        &self.searches
    }

    pub fn phase(&self) -> Phase {
        *self.phase.borrow()
    }

    pub fn enter(&self, phase: Phase) {
        self.phase.send_replace(phase);
    }

    /// Answers `request` with `work`, or with the reason why not.
    pub async fn pass(self: Arc<Self>, request: Request, work: Work) -> Response {
        let mut phase = self.phase.subscribe();
        let answer = tokio::select! {
            biased;
            answer = self.admit(request, work) => answer,
            _ = phase.wait_for(|&phase| phase == Phase::Stopping) => Err(Problem::shutting_down()),
        };
        answer.into_response()
    }

    /// Answers `request` with `problem`, once its body is out of the way.
    pub async fn turn_away(&self, request: Request, problem: Problem) -> Problem {
        Intake::new(request, &self.limits, &self.discarding).refuse(problem).await
    }

    async fn admit(self: &Arc<Self>, request: Request, work: Work) -> Result<Response, Problem> {
        let body = Intake::new(request, &self.limits, &self.discarding)
            .receive(Parcel::new(&self.transit))
            .await?;
        let (ticket, _cancel) = Ticket::new(Arc::clone(self), work, body);
        let mut queued = false;
        let solved =
            tokio::time::timeout(self.limits.deadline, self.solve(ticket, &mut queued)).await;
        solved.unwrap_or_else(|_| {
            let late =
                format!("There was no answer within {} ms.", self.limits.deadline.as_millis());
            Err(if queued {
                Problem::new(
                    Code::DeadlineExceeded,
                    late + " The service was busy: try again shortly.",
                )
                .worth_retrying()
            } else {
                Problem::new(
                    Code::DeadlineExceeded,
                    late + " Try closer squares, or ask for less at once.",
                )
            })
        })
    }

    async fn solve(&self, mut ticket: Ticket, queued: &mut bool) -> Result<Response, Problem> {
        if ticket.may_be_small() {
            match self.small.run(|| ticket.try_small()).await? {
                Ok(response) => return Ok(response),
                Err(unfinished) => ticket = unfinished,
            }
        }
        *queued = self.large.is_busy();
        self.large.run(|| ticket.run_large()).await
    }
}
