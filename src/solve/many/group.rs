//! Pairs with one end in common.

use crate::board::Square;
use crate::solve::budget::Budget;
use crate::solve::graph::{Direction, Graph, Pair};
use crate::solve::paths::SummaryOptions;

/// The pairs from a root to each of `others`; or, if backward, from each of `others` to the nearest root.
#[derive(Clone, Copy)]
pub struct Group<'a, 'g> {
    pub graph: &'a Graph<'a>,
    /// There are several only if it is backward. They are then free, and none is among `others`.
    pub roots: &'g [Square],
    pub direction: Direction,
    pub others: &'g [Square],
    /// It is empty if there are several roots.
    pub wanted: SummaryOptions,
    pub budget: &'a Budget<'a>,
}

/// The indexes of the pairs that have no answer yet.
#[derive(Default)]
pub struct Unanswered {
    /// The farthest comes last.
    pub pending: Vec<usize>,
    /// A shared search cannot answer these.
    pub alone: Vec<usize>,
}

impl<'a> Group<'a, '_> {
    /// With the first root.
    pub fn pair(self, index: usize) -> Pair<'a> {
        let [source, destination] = self.direction.order([self.roots[0], self.others[index]]);
        self.graph.pair(source, destination)
    }
}
