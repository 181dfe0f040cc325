//! Why a query has no answer.

use serde::Serialize;

use crate::solve::Halt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    MalformedJson,
    InvalidRequest,
    OffBoard,
    LimitExceeded,
    /// The budget stopped the work. A larger one may get further.
    Halted(Halt),
    Internal,
}

/// Boxed, to keep a `Result` small.
#[derive(Clone, Debug)]
pub struct Error(Box<(Kind, Details)>);

/// What the caller is told.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Details {
    pub detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pointer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit_value: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<u128>,
    #[serde(flatten)]
    pub best_order: Option<BestOrder>,
}

/// What is known about a trip whose proof was given up.
#[derive(Clone, Debug, Serialize)]
pub struct BestOrder {
    pub order: Vec<usize>,
    pub best_total: u128,
    pub lower_bound: u128,
}

impl Error {
    pub fn new(kind: Kind, detail: impl Into<String>) -> Self {
        Self(Box::new((kind, Details { detail: detail.into(), ..Details::default() })))
    }

    pub fn internal() -> Self {
        Self::new(
            Kind::Internal,
            "The service failed on this request. Please report its request id.",
        )
    }

    pub fn kind(&self) -> Kind {
        self.0.0
    }

    pub fn into_details(self) -> Details {
        self.0.1
    }

    /// Names the value at fault, by a JSON Pointer.
    pub fn at(mut self, pointer: impl Into<String>) -> Self {
        self.0.1.pointer = Some(pointer.into());
        self
    }

    pub fn with_limit(mut self, name: &'static str, value: usize, detail: String) -> Self {
        let details = &mut self.0.1;
        details.limit = Some(name);
        details.limit_value = Some(value);
        details.detail = detail;
        self
    }

    /// Says which part of the request the detail is about.
    pub fn about(mut self, part: &str) -> Self {
        self.0.1.detail = format!("{part}: {}", self.0.1.detail);
        self
    }

    /// Adds a sentence to the detail.
    pub fn and(mut self, advice: &str) -> Self {
        self.0.1.detail = format!("{} {advice}", self.0.1.detail);
        self
    }

    pub fn with_best_order(mut self, best_order: BestOrder) -> Self {
        self.0.1.best_order = Some(best_order);
        self
    }

    pub fn with_distance(mut self, distance: impl Into<u128>) -> Self {
        self.0.1.distance = Some(distance.into());
        self
    }
}

/// The detail is left for `Limits::explain`, which knows the limit's value.
impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        Self::new(Kind::Halted(halt), "")
    }
}

/// Writing an answer into memory does not fail.
impl From<std::io::Error> for Error {
    fn from(_: std::io::Error) -> Self {
        Self::internal()
    }
}
