//! The HTTP interface: handlers, the worker pool that they dispatch to, and error responses.

pub mod body;
mod pages;
mod pool;
mod problem;
mod routes;

pub use pool::{Phase, PoolSettings, SolvedBy, WorkerPool};
pub use problem::{Code, Problem, REQUEST_ID};
pub use routes::router;
