//! Routes that solve nothing: the probes, and the files built into the binary.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS,
};
use axum::response::IntoResponse;
use axum::routing::get;

use super::pool::{Phase, WorkerPool};
use super::problem::Problem;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const SCRIPT: &str = "text/javascript; charset=utf-8";

/// Route, media type and content.
const FILES: [(&str, &str, &str); 8] = [
    ("/openapi.yaml", "application/yaml", include_str!("../../openapi.yaml")),
    ("/", "text/html; charset=utf-8", include_str!("playground/index.html")),
    ("/playground/style.css", "text/css; charset=utf-8", include_str!("playground/style.css")),
    ("/playground/icon.svg", "image/svg+xml", include_str!("playground/icon.svg")),
    ("/playground/app.js", SCRIPT, include_str!("playground/app.js")),
    ("/playground/board.js", SCRIPT, include_str!("playground/board.js")),
    ("/playground/dom.js", SCRIPT, include_str!("playground/dom.js")),
    ("/playground/service.js", SCRIPT, include_str!("playground/service.js")),
];

pub fn files() -> Router<Arc<WorkerPool>> {
    FILES.into_iter().fold(Router::new(), |router, (route, media_type, content)| {
        let headers = [
            (CONTENT_TYPE, media_type),
            (CONTENT_SECURITY_POLICY, POLICY),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (CACHE_CONTROL, "no-cache"),
        ];
        router.route(route, get((headers, content)))
    })
}

pub async fn health() -> impl IntoResponse {
    let body = concat!(r#"{"status":"ok","version":""#, env!("CARGO_PKG_VERSION"), r#""}"#);
    ([(CONTENT_TYPE, "application/json")], body)
}

pub async fn ready(State(pool): State<Arc<WorkerPool>>) -> Result<impl IntoResponse, Problem> {
    if pool.phase() == Phase::Serving { Ok(health().await) } else { Err(Problem::shutting_down()) }
}
