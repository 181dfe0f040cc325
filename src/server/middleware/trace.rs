//! A span for each request, its one log line and its count. No body, path or query is ever logged.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use tracing::{Level, Span};

use super::request_id::X_REQUEST_ID;
use super::traceparent;
use crate::api::{Code, Problem, SolvedBy};
use crate::server::metrics::Metrics;

/// At the highest level, so that whichever lines the filter lets through carry the id.
pub fn span(request: &Request) -> Span {
    tracing::error_span!(
        "request",
        request_id = request.headers().get(X_REQUEST_ID).and_then(|id| id.to_str().ok()),
        trace_id = traceparent::trace_id(request.headers()),
        method = method_name(request.method()),
        route = route(request.extensions().get()),
    )
}

pub async fn record(State(metrics): State<Arc<Metrics>>, request: Request, next: Next) -> Response {
    let matched = request.extensions().get().cloned();
    let span = Span::current();
    let started = Instant::now();
    // Until there is a response, the outcome is a hang-up.
    let status = Code::ClientClosed.status();
    let code = Some(Code::ClientClosed);
    let mut record =
        RecordOnDrop { metrics, matched, span, started, status, code, solver: None, limit: None };
    let response = next.run(request).await;
    let problem = response.extensions().get::<Problem>();
    record.code = problem.map(Problem::logged_code);
    record.status = record.code.map_or(response.status(), Code::status);
    record.limit = problem.and_then(Problem::limit);
    record.solver = response.extensions().get().map(|&SolvedBy(name)| name);
    response
}

struct RecordOnDrop {
    metrics: Arc<Metrics>,
    matched: Option<MatchedPath>,
    span: Span,
    started: Instant,
    status: StatusCode,
    code: Option<Code>,
    solver: Option<&'static str>,
    limit: Option<&'static str>,
}

impl Drop for RecordOnDrop {
    fn drop(&mut self) {
        let status = self.status.as_u16();
        let solver = self.solver;
        let latency = self.started.elapsed();
        self.metrics.record(route(self.matched.as_ref()), self.status, self.code, latency);
        let micros = u64::try_from(latency.as_micros()).unwrap_or(u64::MAX);
        let code = self.code.map(Code::name);
        let limit = self.limit;
        let _entered = self.span.enter();
        // An event's level must be a constant.
        macro_rules! log_at {
            ($level:expr) => {
                tracing::event!($level, status, micros, solver, code, limit, "request")
            };
        }
        match status {
            500 => log_at!(Level::ERROR),
            503 => log_at!(Level::WARN),
            _ => log_at!(Level::INFO),
        }
    }
}

/// The route's pattern. A path is the caller's text, so it is never logged or counted.
fn route(matched: Option<&MatchedPath>) -> &str {
    matched.map_or("unmatched", MatchedPath::as_str)
}

/// A caller can make up a method of any length.
fn method_name(method: &Method) -> &str {
    Some(method.as_str()).filter(|name| name.len() <= "OPTIONS".len()).unwrap_or("other")
}
