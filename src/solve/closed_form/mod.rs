//! Answers that need no search: two formulas for a distance, a bound on a cost, and three rules for "unreachable".

mod cone;
mod hull;
pub mod knight;
mod lattice;
mod plane;
mod strip;

pub use cone::Cone;
pub use hull::{Facet, Hull};
pub use lattice::{Class, Lattice};
pub use plane::{MoveCounts, Plane};
pub use strip::Strip;
