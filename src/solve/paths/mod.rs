//! What is read off a finished search: one path, a list of paths, or their number.

mod count;
mod list;
mod walk;

pub use count::{check_countable, count_paths};
pub use list::list_paths;
pub use walk::{Labels, Walk};
