//! Counts and times every request, whether it ends in a response or a hang-up.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::Response;

use super::{CLIENT_CLOSED, route};
use crate::api::{Code, Problem};
use crate::server::metrics::Metrics;

struct RecordOnDrop {
    metrics: Arc<Metrics>,
    matched: Option<MatchedPath>,
    started: Instant,
    status: StatusCode,
    code: Option<Code>,
}

impl Drop for RecordOnDrop {
    fn drop(&mut self) {
        self.metrics.record(
            route(self.matched.as_ref()),
            self.status,
            self.code,
            self.started.elapsed(),
        );
    }
}

pub async fn count(State(metrics): State<Arc<Metrics>>, request: Request, next: Next) -> Response {
    let matched = request.extensions().get().cloned();
    let mut record = RecordOnDrop {
        metrics,
        matched,
        started: Instant::now(),
        status: CLIENT_CLOSED,
        code: None,
    };
    let response = next.run(request).await;
    record.status = response.status();
    record.code = response.extensions().get().map(Problem::code);
    response
}
