//! The questions that the service answers: a body's bytes in, an answer's bytes or an [`Error`] out.
//!
//! Each question is one file, with one function `answer`. Nothing here knows of HTTP or async.

mod answer;
pub mod batch;
mod context;
mod error;
mod limits;
pub mod map;
pub mod nearest;
pub mod reach;
mod read;
mod setup;
pub mod shortest;
mod stats;
pub mod table;
#[cfg(test)]
mod tests;
pub mod tour;
pub mod trip;

pub use context::{Context, Query};
pub use error::{Details, Error, Kind};
pub use limits::Limits;
pub use stats::Stats;
