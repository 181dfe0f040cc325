//! A span for each request, and its one log line. No body, path or query is ever logged.

use std::time::{Duration, Instant};

use axum::extract::Request;
use axum::http::{Method, Response, StatusCode};
use tracing::{Level, Span};

use super::request_id::REQUEST_ID;
use super::{CLIENT_CLOSED, route, traceparent};
use crate::api::{Problem, SolvedBy};

/// At the highest level, so that whichever lines the filter lets through carry the id.
pub fn span(request: &Request) -> Span {
    tracing::error_span!(
        "request",
        request_id = request.headers().get(REQUEST_ID).and_then(|id| id.to_str().ok()),
        trace_id = traceparent::trace_id(request.headers()),
        method = method_name(request.method()),
        route = route(request.extensions().get()),
    )
}

pub fn log_response<B>(response: &Response<B>, latency: Duration, _: &Span) {
    let solver = response.extensions().get().map(|&SolvedBy(name)| name);
    let code = response.extensions().get().map(|problem: &Problem| problem.code().name());
    log(response.status(), latency, solver, code);
}

pub fn log_hang_up(_: &Request) -> impl FnOnce() + Send + use<> {
    let (span, started) = (Span::current(), Instant::now());
    move || span.in_scope(|| log(CLIENT_CLOSED, started.elapsed(), None, Some("client_closed")))
}

fn log(status: StatusCode, latency: Duration, solver: Option<&str>, code: Option<&str>) {
    let micros = u64::try_from(latency.as_micros()).unwrap_or(u64::MAX);
    // An event's level must be a constant.
    macro_rules! log_at {
        ($level:expr) => {
            tracing::event!($level, status = status.as_u16(), micros, solver, code, "request")
        };
    }
    match status {
        StatusCode::INTERNAL_SERVER_ERROR => log_at!(Level::ERROR),
        StatusCode::SERVICE_UNAVAILABLE => log_at!(Level::WARN),
        _ => log_at!(Level::INFO),
    }
}

/// A caller can make up a method of any length.
fn method_name(method: &Method) -> &str {
    Some(method.as_str()).filter(|name| name.len() <= "OPTIONS".len()).unwrap_or("other")
}
