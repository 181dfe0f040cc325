//! The solvers. Each gives an exact answer, or a [`Halt`].
//!
//! Each folder is one level, and uses only those listed before it:
//!
//! | folder | holds |
//! |---|---|
//! | [`budget`] | what a request may spend, and how a method ends |
//! | [`graph`] | what is asked about, and what is known of it without a search |
//! | [`paths`] | one walk back, one count and one list, over any labels |
//! | [`search`] | the engines that label squares |
//! | [`pair`] | the methods for one pair. Start at its [`pair::strategy`] |
//! | [`many`] | lists of pairs, the nearest pair, the closest square, maps and ranges |
//! | [`cycle`] | Hamiltonian cycles: a tour, and the best order of some stops |
//! | [`trip`] | a route through several stops |
//! | [`played`] | a position that changes as pieces are taken |
//! | [`router`] | the choice between that and all the others |
//!
//! A result passes through four types, from the outside in:
//!
//! | type | says |
//! |---|---|
//! | [`Solution`] | which solver ended the work on a pair, and with what: a `Found`, no path, or a `Halt` |
//! | [`budget::Outcome`] | the same for one method, which may also leave the pair undecided |
//! | [`Found`] | the length of the best path. It keeps that path, or the labels to read paths from |
//! | [`paths::Labels`] | the length from a root to each square. A [`paths::Walk`] follows them back from one square |

mod budget;
mod cycle;
mod graph;
mod many;
mod pair;
mod paths;
mod played;
mod router;
mod search;
#[cfg(test)]
mod tests;
mod trip;

pub use budget::{Allowance, Budget, Claim, Halt};
pub use cycle::order::MAX_STOPS;
pub use cycle::tour::{Ends, NoTour, Reason, tour};
pub use graph::{Graph, Pair};
pub use many::{DistanceMap, EndKind, MapEnds, MapOptions, PassableSquares, Range};
pub use pair::all_paths::{list_paths, summarise};
pub use pair::strategy::{LONG_LEAP, Solution, Solver, find};
pub use paths::{Found, Summary, SummaryOptions};
pub use played::{Change, MAX_PLAYED_SQUARES, Rules};
pub use router::Router;
pub use trip::{Itinerary, Plan, StopOrder, Trip, TripHalt, Waypoint};
