//! The solvers. Each gives an exact answer, or a [`Halt`].
//!
//! Start at [`strategy`], which lists the methods for one pair. Each method has a folder, and
//! [`paths`] reads paths off any of them. [`many`] and [`trip`] are built on all of those.
//! [`tour`](mod@tour) shares [`cycle`] with the search for a trip's order.

mod all_paths;
mod balance;
mod bfs;
mod blocks;
mod budget;
mod closed_form;
mod cycle;
mod dijkstra;
mod engine;
mod far_ends;
mod graph;
mod guided;
mod label;
mod length;
mod many;
mod outcome;
mod pages;
mod paths;
mod simd;
mod strategy;
mod sweep;
#[cfg(test)]
mod tests;
mod tour;
mod trip;

pub use all_paths::{count_paths, first_moves, list_paths};
pub use budget::{Allowance, Budget, Claim, Halt};
pub use graph::{Graph, Pair};
pub use many::{
    DistanceMap, ManyPairs, MapEnds, MapOptions, Nearest, Range, Window, closest, nearest,
};
pub use paths::Found;
pub use strategy::{LONG_LEAP, Solution, Solver, find};
pub use tour::{Ends, NoTour, Reason, tour};
pub use trip::{Itinerary, MAX_STOPS, Place, Plan, Trip, TripHalt};
