//! Routes that solve nothing: the probes, and the files built into the binary.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS,
};
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;

use super::manual;
use super::pool::{Phase, WorkerPool};
use super::problem::Problem;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HTML: &str = "text/html; charset=utf-8";

/// The route, media type and content of each of these files of the playground.
macro_rules! assets {
    ($media_type:literal, $($name:literal),+) => {
        [$((concat!("/playground/", $name), $media_type, include_str!(concat!("playground/", $name)))),+]
    };
}

pub fn files() -> Router<Arc<WorkerPool>> {
    let pages = [
        ("/openapi.yaml", "application/yaml", include_str!("../../openapi.yaml")),
        ("/", HTML, include_str!("playground/index.html")),
    ];
    let scripts = assets!(
        "text/javascript; charset=utf-8",
        "answer.js",
        "app.js",
        "board.js",
        "clipboard.js",
        "dom.js",
        "edits.js",
        "examples.js",
        "fields.js",
        "gestures.js",
        "link.js",
        "pieces.js",
        "request.js",
        "service.js",
        "snapshot.js",
        "squares.js",
        "state.js",
        "store.js"
    );
    let styles = assets!("text/css; charset=utf-8", "base.css", "board.css", "panels.css");
    let all = pages
        .into_iter()
        .chain(manual::PAGES.iter().map(|(route, page)| (*route, HTML, page.as_str())))
        .chain(scripts)
        .chain(styles)
        .chain(assets!("image/svg+xml", "icon.svg"));
    // Relative addresses keep a gateway's path prefix.
    let redirects = Router::new()
        .route("/docs", get(async || Redirect::temporary("docs/api")))
        .route("/docs/", get(async || Redirect::temporary("api")));
    all.fold(redirects, |router, (route, media_type, content)| {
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
