//! From a body's bytes to checked types. Nothing is guessed at, and every refusal says where.

mod board;
mod cell;
mod fen;
mod grid;
mod hints;
mod json;
mod marks;
mod named_piece;
mod notation;
mod number;
mod piece;
mod scan;
mod squares;
mod text;
pub mod traveller;

pub use board::read_board;
pub use json::{Field, Json};
pub use notation::Notation;
pub use piece::PieceSpec;
pub use squares::Squares;
pub use text::{decode, parse};
