//! The pairs that have no closest square yet, and the searches that try a ring for each.

use std::collections::BTreeMap;

use super::ring::Ring;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Graph, Length};
use crate::solve::many::group::Group;
use crate::solve::many::pairs::ManyPairs;
use crate::solve::many::shared::PairCost;
use crate::solve::pair::strategy::Solution;
use crate::solve::paths::{Found, SummaryOptions};

/// What ends the search with an error.
pub enum Interruption<E> {
    Halt(Halt),
    Caller(E),
}

impl<E> From<Halt> for Interruption<E> {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

pub struct Pending {
    pub index: usize,
    pub source: Square,
    pub destination: Square,
    /// The squares to try next, if any.
    pub ring: Ring,
    is_answered: bool,
}

impl Pending {
    pub fn new(index: usize, [source, destination]: [Square; 2]) -> Self {
        Self { index, source, destination, ring: Ring::new(), is_answered: false }
    }

    /// The squared distance from the destination, in a straight line.
    pub fn apart(&self, square: Square) -> u128 {
        (self.destination - square).squared_length()
    }

    /// If the ring is no closer than the source, that is the answer.
    pub fn try_next(&mut self, ring: &[Square]) {
        let is_closer = ring.first().is_some_and(|&it| self.apart(it) < self.apart(self.source));
        self.ring = if is_closer { ring.to_vec() } else { vec![self.source] };
    }
}

/// Takes the index of a pair, and the best path to its closest square.
pub type EachClosest<'e, E> = dyn FnMut(usize, Result<Found<'_>, Halt>) -> Result<(), E> + 'e;

pub struct PendingPairs<'a, E> {
    pub graph: &'a Graph<'a>,
    pub pending: Vec<Pending>,
    pub budget: &'a Budget<'a>,
    pub each: &'a mut EachClosest<'a, E>,
}

impl<E> PendingPairs<'_, E> {
    /// Answers the pairs that reach their rings, and takes them out of the pending ones.
    pub fn try_rings(&mut self) -> Result<(), Interruption<E>> {
        let result = self.try_shared_rings().and_then(|alone| self.try_single_squares(&alone));
        self.pending.retain(|pair| !pair.is_answered);
        result
    }

    /// One search from a ring serves all its sources. Returns the places of the pairs that share none.
    fn try_shared_rings(&mut self) -> Result<Vec<usize>, Interruption<E>> {
        let Self { graph, budget, .. } = *self;
        let mut by_ring = BTreeMap::<Vec<_>, Vec<usize>>::new();
        for (at, pair) in self.pending.iter().enumerate() {
            by_ring
                .entry(pair.ring.iter().map(|it| it.row_major()).collect())
                .or_default()
                .push(at);
        }
        let mut alone = Vec::new();
        for places in by_ring.into_values() {
            let others: &Vec<_> = &places.iter().map(|&at| self.pending[at].source).collect();
            let roots = &self.pending[places[0]].ring.clone();
            if roots.len() < 2 || others.iter().all(|&source| source == others[0]) {
                alone.extend(places);
                continue;
            }
            let wanted = SummaryOptions::default();
            let group =
                Group { graph, roots, direction: Direction::Backward, others, wanted, budget };
            group.solve(&mut PairCost::default(), |at, solution| {
                self.answer(places[at], solution)
            })?;
        }
        Ok(alone)
    }

    /// Solves from the source to each square of the ring, for the pairs at these places. A ring of
    /// several squares is cut down to the one with the best path, which is then solved again.
    fn try_single_squares(&mut self, places: &[usize]) -> Result<(), Interruption<E>> {
        let mut owners = Vec::new();
        let mut ends = Vec::new();
        for &at in places {
            let Pending { source, ref ring, .. } = self.pending[at];
            owners.extend(ring.iter().map(|_| at));
            ends.extend(ring.iter().map(|&square| [source, square]));
        }
        let Self { graph, budget, .. } = *self;
        let mut best = BTreeMap::<usize, (Length, usize)>::new();
        let take = |index: usize, solution: Solution<'_>| {
            if self.pending[owners[index]].ring.len() == 1 {
                return self.answer(owners[index], solution);
            }
            if let Some(found) = solution.found? {
                let known = best.entry(owners[index]).or_insert((found.length, index));
                *known = (found.length, index).min(*known);
            }
            Ok(())
        };
        ManyPairs::new(graph, budget).list(&ends, take)?;
        for (&at, &(_, index)) in &best {
            self.pending[at].ring = vec![ends[index][1]];
        }
        if best.is_empty() {
            Ok(())
        } else {
            self.try_single_squares(&best.into_keys().collect::<Vec<_>>())
        }
    }

    fn answer(&mut self, at: usize, solution: Solution<'_>) -> Result<(), Interruption<E>> {
        let Some(found) = solution.found? else { return Ok(()) };
        self.pending[at].is_answered = true;
        (self.each)(self.pending[at].index, Ok(found)).map_err(Interruption::Caller)
    }
}
