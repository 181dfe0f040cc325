//! The questions that the service answers: a body's bytes in, an answer's bytes or an [`Error`] out.
//!
//! Each question is one file, with one [`Route`]. Nothing here knows of HTTP or async.

mod advice;
mod answer;
mod answer_builder;
mod batch;
mod context;
mod error;
mod layer;
mod limits;
mod map;
mod nearest;
mod object;
mod path_counts;
mod picture;
mod played;
mod reach;
mod read;
mod reason;
mod setup;
mod shortest;
mod stats;
mod table;
#[cfg(test)]
mod tests;
mod tour;
mod trip;

pub use context::{Context, EndFields, Format, Route, SquareField};
pub use error::{Details, Error, Kind};
pub use limits::Limits;
pub use read::decode;
pub use stats::Stats;

/// For the HTTP routes and for `ask` alike.
pub static ROUTES: [Route; 8] = [
    shortest::ROUTE,
    batch::ROUTE,
    map::ROUTE,
    reach::ROUTE,
    nearest::ROUTE,
    table::ROUTE,
    trip::ROUTE,
    tour::ROUTE,
];
