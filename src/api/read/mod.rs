//! From a body's bytes to checked types. Nothing is guessed at, and every refusal says where.

mod board;
mod grid;
mod json;
mod members;
mod notation;
mod number;
mod scene;
mod text;

pub use json::{Field, Json};
pub use notation::Notation;
pub use scene::Scene;
pub use text::decode;
