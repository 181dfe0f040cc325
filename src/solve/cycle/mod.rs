//! What the searches for a Hamiltonian cycle share, whether it is a tour or the order of a trip:
//! a graph held as edges, and what follows from forcing or deleting some of them.

mod constraints;
mod edges;

pub use constraints::{Conflict, Constraints, State};
pub use edges::{Edge, Edges, PerEdge, PerVertex, Vertex};
