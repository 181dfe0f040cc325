//! Searches for a Hamiltonian cycle: a [`tour`] of the board, and the best [`order`] of a trip's stops.
//!
//! Both hold a graph as [`edges`], and share what follows from forcing or deleting some of them.

mod constraints;
mod edges;
pub mod order;
pub mod tour;

use constraints::{Conflict, Constraints, EdgeState};
use edges::{Edge, Edges, PerEdge, PerVertex, Vertex};
