//! The routes and their handlers.

use std::sync::Arc;

use axum::Router;
use axum::extract::{FromRequest, Request, State};
use axum::http::HeaderValue;
use axum::http::header::{ACCESS_CONTROL_REQUEST_METHOD, VARY};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};

use super::pool::{RequestBody, WorkerPool};
use super::problem::{Code, Problem};
use super::{accept, body, pages};
use crate::query::{Format, ROUTES, Route};

type Pool = State<Arc<WorkerPool>>;

/// The service's routes, together with the server's own.
pub fn router(pool: Arc<WorkerPool>, others: Router<Arc<WorkerPool>>) -> Router {
    let add = |router: Router<_>, route: &'static Route| {
        let handler = move |pool, request| answer(route, pool, request);
        router.route(&route.path(), post(handler).merge(explain(route.example)))
    };
    (ROUTES.iter().fold(others, add))
        .route("/health", get(pages::health))
        .route("/ready", get(pages::ready))
        .merge(pages::files())
        .fallback(not_found)
        .method_not_allowed_fallback(method_not_allowed)
        .with_state(pool)
}

async fn answer(route: &'static Route, State(pool): Pool, request: Request) -> Response {
    let format = if route.has_picture { accept::format(request.headers()) } else { Format::Json };
    let response = match RequestBody::from_request(request, &pool).await {
        Ok(body) => pool.run(route, format, body).await,
        Err(problem) => problem.into_response(),
    };
    let vary = route.has_picture.then_some([(VARY, HeaderValue::from_static("Accept"))]);
    (vary, response).into_response()
}

/// Answers any other method with a body to POST.
fn explain(example: &'static str) -> MethodRouter<Arc<WorkerPool>> {
    MethodRouter::new().fallback(async move |State(pool): Pool, request: Request| {
        let detail = if request.headers().contains_key(ACCESS_CONTROL_REQUEST_METHOD) {
            "Pages on other origins may not call this service. To allow one, add its origin to the service's KNIGHT_CORS_ORIGINS.".to_owned()
        } else {
            format!("This route takes POST, with a body such as {example}")
        };
        body::reject(request, &pool, Problem::new(Code::MethodNotAllowed, detail)).await
    })
}

async fn not_found(State(pool): Pool, request: Request) -> Problem {
    let detail =
        "There is no such route. Try POST /knight/shortest; GET /openapi.yaml lists them all.";
    body::reject(request, &pool, Problem::new(Code::NotFound, detail)).await
}

async fn method_not_allowed(State(pool): Pool, request: Request) -> Problem {
    let detail = "This route does not take that method. Use one from the `Allow` header.";
    body::reject(request, &pool, Problem::new(Code::MethodNotAllowed, detail)).await
}
