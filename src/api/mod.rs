//! The HTTP interface: reading requests, the pool that solves them, and the answers.

mod limits;
mod pool;
mod problem;
mod read;
mod routes;

pub use limits::Limits;
pub use pool::{Door, Phase, SolvedBy};
pub use problem::{Code, Problem};
pub use routes::router;
