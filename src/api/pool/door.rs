//! Every solve passes here: admission, the choice of lane, the deadline and cancellation.

use std::sync::Arc;

use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use tokio::sync::watch;

use super::activity::Activity;
use super::intake::Intake;
use super::job::Work;
use super::lane::Lane;
use super::ticket::Ticket;
use super::transit::Parcel;
use crate::api::{Code, Limits, Problem};

const QUEUE_PER_WORKER: usize = 64;

/// Where the process is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Serving,
    /// Not ready, but still serving.
    Draining,
    /// Work still in flight is refused.
    Stopping,
}

#[derive(Debug)]
pub struct Door {
    limits: Limits,
    small: Lane,
    large: Lane,
    activity: Activity,
    phase: watch::Sender<Phase>,
}

impl Door {
    pub fn new(limits: Limits) -> Self {
        let activity = Activity::default();
        Self {
            limits,
            // Its queue is bounded by the connection cap, as each connection has one request at a time.
            small: Lane::new(limits.workers, usize::MAX, activity.small.clone()),
            large: Lane::new(
                limits.workers,
                QUEUE_PER_WORKER * limits.workers,
                activity.large.clone(),
            ),
            activity,
            phase: watch::Sender::new(Phase::Serving),
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn activity(&self) -> &Activity {
        &self.activity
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
        Intake::new(request, &self.limits).refuse(problem).await
    }

    async fn admit(self: &Arc<Self>, request: Request, work: Work) -> Result<Response, Problem> {
        let empty = Parcel::new(&self.activity.transit_bytes, self.limits.transit_bytes);
        let body = Intake::new(request, &self.limits).receive(empty).await?;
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
