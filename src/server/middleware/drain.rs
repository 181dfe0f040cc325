//! Ends keep-alive during shutdown, so that no client is sending when its connection closes.

use std::sync::Arc;

use axum::extract::State;
use axum::http::HeaderValue;
use axum::http::header::CONNECTION;
use axum::response::Response;

use crate::api::{Phase, WorkerPool};

pub async fn close_connection(
    State(pool): State<Arc<WorkerPool>>,
    mut response: Response,
) -> Response {
    if pool.phase() != Phase::Serving {
        response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    }
    response
}
