//! What a query runs with: its budget, the limits, and a count of its searches.

use super::error::Error;
use super::limits::Limits;
use super::read::{self, Json};
use super::stats::Stats;
use crate::draw::Style;
use crate::solve::{Budget, Found, Pair, Solution};

/// One question.
#[derive(Debug)]
pub struct Route {
    /// The part of its path after `/knight/`.
    pub name: &'static str,
    /// A body that works.
    pub example: &'static str,
    /// Whether its answer is one path or one map, which can be drawn.
    pub has_picture: bool,
    pub ends: EndFields,
    /// From the request's JSON to the answer.
    pub answer: fn(Json<'_>, &Context<'_>) -> Result<Vec<u8>, Error>,
}

/// The fields of a request that hold its squares.
#[derive(Clone, Copy, Debug)]
pub struct EndFields {
    pub sources: SquareField,
    pub destinations: SquareField,
    pub stops: SquareField,
}

/// With the name of each field.
#[derive(Clone, Copy, Debug)]
pub enum SquareField {
    None,
    One(&'static str),
    List(&'static str),
    OneOrList(&'static str, &'static str),
}

impl EndFields {
    pub const NONE: Self = Self {
        sources: SquareField::None,
        destinations: SquareField::None,
        stops: SquareField::None,
    };
    pub const PAIR: Self = Self {
        sources: SquareField::One("source"),
        destinations: SquareField::One("destination"),
        ..Self::NONE
    };
    pub const LISTS: Self = Self {
        sources: SquareField::List("sources"),
        destinations: SquareField::List("destinations"),
        ..Self::NONE
    };
}

impl Route {
    pub fn path(&self) -> String {
        format!("/knight/{}", self.name)
    }
}

/// How an answer is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    /// Only for a route that has a picture.
    Picture(Style),
}

impl Format {
    pub const SVG: Self = Self::Picture(Style::Svg);

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Picture(Style::Text) => "text/plain",
            Self::Picture(Style::Svg) => "image/svg+xml",
        }
    }
}

pub struct Context<'a> {
    pub budget: Budget<'a>,
    pub limits: &'a Limits,
    pub format: Format,
    pub stats: Stats,
}

impl<'a> Context<'a> {
    pub fn new(budget: Budget<'a>, limits: &'a Limits, format: Format) -> Self {
        Self { budget, limits, format, stats: Stats::default() }
    }

    pub fn run(&self, route: &Route, body: &[u8]) -> Result<Vec<u8>, Error> {
        let text = read::decode(body)?;
        let (document, span) = read::parse(&text, route.example)?;
        (route.answer)(Json::root(&document, span), self)
    }

    /// Passes the solution of `pair` to `then`, explains a halt, and counts the search.
    pub(super) fn finish<'s, T>(
        &self,
        pair: Pair<'_>,
        Solution { solver, found }: Solution<'s>,
        then: impl FnOnce(Option<Found<'s>>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let is_reached = matches!(found, Ok(Some(_)));
        let result = found.map_err(|halt| self.limits.explain_search(halt, pair)).and_then(then);
        self.stats.record(solver, result.as_ref().map(|_| is_reached));
        result
    }
}
