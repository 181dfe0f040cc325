//! The routes. Those that solve hand their work to the door.

mod answer;
mod batch;
mod map;
mod pages;
mod shortest;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::routing::{MethodRouter, get, post};

use super::pool::Work;
use super::{Code, Door, Problem};

/// The service's routes, together with the server's own.
pub fn router(door: Arc<Door>, others: Router<Arc<Door>>) -> Router {
    others
        .route("/knight/shortest", solving(shortest::work))
        .route("/knight/batch", solving(batch::work))
        .route("/knight/map", solving(map::work))
        .route("/health", get(pages::health))
        .route("/ready", get(pages::ready))
        .merge(pages::files())
        .fallback(not_found)
        .method_not_allowed_fallback(method_not_allowed)
        .with_state(door)
}

fn solving(work: Work) -> MethodRouter<Arc<Door>> {
    post(move |State(door): State<Arc<Door>>, request| door.pass(request, work))
}

async fn not_found(State(door): State<Arc<Door>>, request: Request) -> Problem {
    let detail =
        "There is no such route. Try POST /knight/shortest; GET /openapi.yaml lists them all.";
    door.turn_away(request, Problem::new(Code::NotFound, detail)).await
}

async fn method_not_allowed(State(door): State<Arc<Door>>, request: Request) -> Problem {
    let detail = "This route does not take that method. Use one from the `Allow` header.";
    door.turn_away(request, Problem::new(Code::MethodNotAllowed, detail)).await
}
