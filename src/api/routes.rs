//! The routes and their handlers.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::response::Response;
use axum::routing::{MethodRouter, get, post};

use super::pool::{RequestBody, WorkerPool};
use super::problem::{Code, Problem};
use super::{body, pages};
use crate::query;

type Pool = State<Arc<WorkerPool>>;

/// The service's routes, together with the server's own.
pub fn router(pool: Arc<WorkerPool>, others: Router<Arc<WorkerPool>>) -> Router {
    others
        .route("/knight/shortest", post(shortest).merge(explain(query::shortest::EXAMPLE)))
        .route("/knight/batch", post(batch).merge(explain(query::batch::EXAMPLE)))
        .route("/knight/map", post(map).merge(explain(query::map::EXAMPLE)))
        .route("/knight/reach", post(reach).merge(explain(query::reach::EXAMPLE)))
        .route("/knight/nearest", post(nearest).merge(explain(query::nearest::EXAMPLE)))
        .route("/knight/table", post(table).merge(explain(query::table::EXAMPLE)))
        .route("/knight/trip", post(trip).merge(explain(query::trip::EXAMPLE)))
        .route("/knight/tour", post(tour).merge(explain(query::tour::EXAMPLE)))
        .route("/health", get(pages::health))
        .route("/ready", get(pages::ready))
        .merge(pages::files())
        .fallback(not_found)
        .method_not_allowed_fallback(method_not_allowed)
        .with_state(pool)
}

async fn shortest(State(pool): Pool, body: RequestBody) -> Response {
    pool.run(query::shortest::answer, body).await
}

async fn batch(State(pool): Pool, body: RequestBody) -> Response {
    pool.run(query::batch::answer, body).await
}

async fn map(State(pool): Pool, body: RequestBody) -> Response {
    pool.run(query::map::answer, body).await
}

async fn reach(State(pool): Pool, body: RequestBody) -> Response {
    pool.run(query::reach::answer, body).await
}

async fn nearest(State(pool): Pool, body: RequestBody) -> Response {
    pool.run(query::nearest::answer, body).await
}

async fn table(State(pool): Pool, body: RequestBody) -> Response {
    pool.run(query::table::answer, body).await
}

async fn trip(State(pool): Pool, body: RequestBody) -> Response {
    pool.run(query::trip::answer, body).await
}

async fn tour(State(pool): Pool, body: RequestBody) -> Response {
    pool.run(query::tour::answer, body).await
}

/// Answers any other method with a body to POST.
fn explain(example: &'static str) -> MethodRouter<Arc<WorkerPool>> {
    MethodRouter::new().fallback(async move |State(pool): Pool, request: Request| {
        let detail = format!("This route takes POST, with a body such as {example}");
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
