//! The knight's shortest path, exact on any board, as an HTTP JSON service.
//!
//! [`run`] is the whole service, and [`Board`] is its solver alone.
//! Inside, imports go one way: `server`, `api`, `query`, `draw`, `solve`, `board`.

mod api;
mod board;
mod draw;
mod library;
mod query;
mod server;
mod solve;

pub use board::Square;
pub use library::{Board, Error};
pub use server::run;
