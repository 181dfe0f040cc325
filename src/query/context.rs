//! What a query runs with: its budget, the limits, and a count of its searches.

use super::error::Error;
use super::limits::Limits;
use super::read::{self, Json};
use super::stats::Stats;
use crate::solve::Budget;

/// One question: from the request's JSON to the answer's.
pub type Query = fn(Json<'_>, &Context<'_>) -> Result<Vec<u8>, Error>;

pub struct Context<'a> {
    pub budget: Budget<'a>,
    pub limits: &'a Limits,
    pub stats: Stats,
}

impl<'a> Context<'a> {
    pub fn new(budget: Budget<'a>, limits: &'a Limits) -> Self {
        Self { budget, limits, stats: Stats::default() }
    }

    pub fn run(&self, query: Query, body: &[u8]) -> Result<Vec<u8>, Error> {
        query(Json::document(&read::decode(body)?), self)
    }
}
