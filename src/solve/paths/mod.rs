//! What is read off a finished search: one path, a list of paths, their number, or their first moves.

mod count;
mod first_moves;
mod found;
mod list;
mod path_squares;
mod summary;
mod walk;

pub use count::{check_countable, count};
pub use first_moves::first_moves;
pub use found::{Found, OnePath};
pub use list::extend_list;
pub use summary::{Summary, SummaryOptions};
pub use walk::{Labels, Meeting, Reached, Walk};
