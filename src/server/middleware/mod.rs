//! The middleware, and its order.

mod cors;
mod measure;
mod request_id;
mod trace;
mod traceparent;

use std::sync::Arc;

use axum::Router;
use axum::extract::MatchedPath;
use axum::http::StatusCode;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::IntoResponse;
use tower::ServiceBuilder;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::on_early_drop::OnEarlyDropLayer;
use tower_http::trace::TraceLayer;

use super::metrics::Metrics;
use super::settings::Settings;
use crate::api::Problem;
pub use cors::Origins;

/// nginx's status for a client that hung up. It is logged and counted, never sent.
const CLIENT_CLOSED: StatusCode = match StatusCode::from_u16(499) {
    Ok(status) => status,
    Err(_) => unreachable!(),
};

/// Outermost first. Every outcome, a panic or a preflight too, has an id, a log line and a count.
pub fn wrap(router: Router, metrics: Arc<Metrics>, settings: &Settings) -> Router {
    let tracing = TraceLayer::new_for_http()
        .make_span_with(trace::span)
        .on_request(())
        .on_response(trace::log_response)
        .on_eos(())
        .on_failure(());
    router.layer(
        ServiceBuilder::new()
            .layer(from_fn(request_id::assign))
            .layer(from_fn_with_state(metrics, measure::count))
            .layer(tracing)
            .layer(OnEarlyDropLayer::builder().on_future_drop(trace::log_hang_up))
            .option_layer(settings.cors_origins.layer())
            .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response())),
    )
}

/// The route's pattern. A path is the caller's text, so it is never logged or counted.
fn route(matched: Option<&MatchedPath>) -> &str {
    matched.map_or("unmatched", MatchedPath::as_str)
}
