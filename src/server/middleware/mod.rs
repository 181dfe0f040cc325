//! The middleware, and its order.

mod drain;
mod request_id;
mod trace;
mod traceparent;

use std::sync::Arc;

use axum::Router;
use axum::middleware::{from_fn, from_fn_with_state, map_response_with_state};
use axum::response::IntoResponse;
use tower::ServiceBuilder;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::trace::TraceLayer;

use super::cors::Origins;
use super::metrics::Metrics;
use crate::api::{Problem, WorkerPool};
pub use request_id::new_request_id;

/// Outermost first. Every outcome, a panic or a preflight too, has an id, a log line and a count.
pub fn wrap(
    router: Router,
    pool: Arc<WorkerPool>,
    metrics: Arc<Metrics>,
    origins: &Origins,
) -> Router {
    let tracing = TraceLayer::new_for_http()
        .make_span_with(trace::span)
        .on_request(())
        .on_response(())
        .on_eos(())
        .on_failure(());
    router.layer(
        ServiceBuilder::new()
            .layer(map_response_with_state(pool, drain::close_connection))
            .layer(from_fn(request_id::assign))
            .layer(tracing)
            .layer(from_fn_with_state(metrics, trace::record))
            .option_layer(origins.layer())
            .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response())),
    )
}
