//! What is read off a finished search: one path, a list of paths, or their number.

mod count;
mod found;
mod list;
mod walk;

pub use count::{check_countable, count};
pub use found::{Found, Known, Labelled, Meeting, OnePath};
pub use list::extend_list;
pub use walk::{Labels, Walk};
