//! What an engine is asked to search.

use crate::board::{Rectangle, Square};
use crate::solve::graph::{Direction, Length, Position};

/// What decides between equally good paths from different roots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    Ignored,
    /// The root that is listed first wins, and each label names its root.
    FirstRoot,
}

/// What one search in one direction is asked to do.
#[derive(Clone, Copy, Debug)]
pub struct SearchSpec<'a, 'r> {
    pub position: Position<'a>,
    /// One at least. Those of a backward search are free.
    pub roots: &'r [Square],
    pub direction: Direction,
    pub ties: Ties,
    /// Longer paths may be left out.
    pub max: Option<Length>,
    /// If only the paths to this area matter, others may be left out.
    pub goal: Option<Rectangle>,
}

impl<'a, 'r> SearchSpec<'a, 'r> {
    /// A search of all that can be reached.
    pub fn new(position: Position<'a>, roots: &'r [Square], direction: Direction) -> Self {
        Self { position, roots, direction, ties: Ties::Ignored, max: None, goal: None }
    }

    /// A search from one of two lists, the sources and the destinations, towards the other.
    pub fn between(position: Position<'a>, lists: [&'r [Square]; 2], direction: Direction) -> Self {
        let [roots, goals] = direction.order(lists);
        Self { goal: Some(Rectangle::around(goals)), ..Self::new(position, roots, direction) }
    }
}
