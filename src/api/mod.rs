//! The HTTP interface: handlers, the worker pool that they dispatch to, and error responses.

mod accept;
mod body;
mod manual;
mod pages;
mod pool;
mod problem;
mod routes;

#[cfg(test)]
pub use pool::RequestBody;
pub use pool::{Phase, PoolSettings, SolvedBy, WorkerPool};
pub use problem::{Code, Problem, REQUEST_ID};
pub use routes::router;
