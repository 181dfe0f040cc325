//! Answers that need no search: two formulas for a distance, and three rules for "unreachable".

mod cone;
pub mod knight;
mod lattice;
mod plane;
mod strip;

pub use cone::Cone;
pub use lattice::{Class, Lattice};
pub use plane::{MoveCounts, Plane};
pub use strip::Strip;
