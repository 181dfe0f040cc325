//! The knight's shortest path, exact on any board, as an HTTP JSON service.
//!
//! [`run`] is the whole service, and [`Board`] is its solver alone.
//! Inside, imports go one way: `cli`, `server`, `api`, `query`, `draw`, `solve`, `board`.

mod api;
mod board;
mod cli;
mod draw;
mod library;
mod query;
mod server;
mod solve;

pub use board::Square;
pub use cli::run;
pub use library::{Board, Error};
