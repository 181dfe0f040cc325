//! From a body's bytes to checked types. Nothing is guessed at, and every refusal says where.

mod board;
mod grid;
mod json;
mod members;
mod notation;
mod number;
mod setup;
mod text;

pub use json::{Field, Json};
pub use notation::Notation;
pub use setup::Setup;
pub use text::decode;
