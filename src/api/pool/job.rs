//! One request's work on a blocking thread.

use super::tally::{Outcome, Tally};
use crate::api::limits::Limit;
use crate::api::read::{self, Json};
use crate::api::{Limits, Problem};
use crate::solve::{self, Budget, Found, Halt, Query, Solver};

/// A route's work: from the request's JSON to the answer's.
pub type Work = fn(Json<'_>, &Job<'_>) -> Result<Vec<u8>, Failure>;

#[derive(Debug)]
pub enum Failure {
    Refused(Problem),
    Halted(Halt),
    /// On the pair of a batch with this index.
    HaltedOnPair(Halt, usize),
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Refused(problem)
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

impl From<serde_json::Error> for Failure {
    fn from(_: serde_json::Error) -> Self {
        Self::Refused(Problem::internal())
    }
}

impl Failure {
    /// Whether a larger allowance could get further.
    pub fn outgrew_allowance(&self) -> bool {
        let (Self::Halted(halt) | Self::HaltedOnPair(halt, _)) = self else { return false };
        matches!(halt, Halt::OutOfSteps | Halt::OutOfMemory)
    }

    /// What to tell the caller, when a larger allowance is not to be had.
    pub fn explain(self, limits: &Limits) -> Problem {
        match self {
            Self::Refused(problem) => problem,
            Self::HaltedOnPair(halt, index) => {
                Self::Halted(halt).explain(limits).at(format!("/pairs/{index}"))
            }
            Self::Halted(Halt::OutOfMemory) => limits.exceeded(
                Limit::SearchBytes,
                "The board and its search",
                "Try closer squares, a smaller board or fewer blocked squares.",
            ),
            Self::Halted(Halt::CountTooLarge) => limits.exceeded(
                Limit::CountBytes,
                "Counting the paths",
                "Try closer squares, or leave out `count_paths`.",
            ),
            // Nobody waits for a cancelled job, and the large lane does not count steps.
            Self::Halted(Halt::Cancelled | Halt::OutOfSteps) => Problem::internal(),
        }
    }
}

pub struct Job<'a> {
    pub budget: Budget<'a>,
    pub limits: &'a Limits,
    pub(super) searches: Tally,
}

impl<'a> Job<'a> {
    pub(super) fn new(budget: Budget<'a>, limits: &'a Limits) -> Self {
        Self { budget, limits, searches: Tally::default() }
    }

    pub(super) fn run(&self, work: Work, body: &[u8]) -> Result<Vec<u8>, Failure> {
        work(Json::document(&read::decode(body)?), self)
    }

    pub fn find<'q>(&'q self, query: Query<'q>) -> Result<Option<Found<'q>>, Halt> {
        let (solver, found) = solve::find(query, &self.budget);
        self.record(solver, found.as_ref().map(Option::is_some).map_err(|&halt| halt));
        found
    }

    pub fn record(&self, solver: Solver, found: Result<bool, Halt>) {
        self.searches.add(solver, Outcome::of(found), 1);
    }
}
