//! Proposes rings from the destinations outwards. This is quick if the closest square lies near its destination.

use super::pending::Pending;
use super::ring;
use super::sets::Candidates;
use crate::board::{Rectangle, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Graph};
use crate::solve::search::bfs::Region;

pub struct FromDestinations<'a> {
    graph: &'a Graph<'a>,
    /// A source of the pairs.
    source: Square,
    /// The squares that have failed, and as much of what leads to them as has been marked so far.
    out_of_reach: Option<Region<'a>>,
    budget: &'a Budget<'a>,
}

impl<'a> FromDestinations<'a> {
    pub fn new(graph: &'a Graph<'a>, source: Square, budget: &'a Budget<'a>) -> Self {
        Self { graph, source, out_of_reach: None, budget }
    }

    /// No source reaches these squares, and so none reaches a square that leads to them. It marks those for about `steps`.
    pub fn rule_out(&mut self, squares: &[Square], steps: u64) -> Result<(), Halt> {
        match &mut self.out_of_reach {
            _ if squares.is_empty() => {}
            Some(region) => region.add_roots(squares)?,
            None => {
                let position = self.graph.shared_position(self.source);
                self.out_of_reach =
                    Some(Region::new(position, squares, Direction::Backward, self.budget)?);
            }
        }
        if let Some(region) = &mut self.out_of_reach {
            region.extend(steps, |_| true)?;
        }
        Ok(())
    }

    /// For each destination, the nearest squares that are not known to be out of reach.
    pub fn propose(&self, pending: &mut [Pending]) -> Result<(), Halt> {
        let graph = self.graph;
        let out_of_reach = self.out_of_reach.as_ref();
        for pairs in pending.chunk_by_mut(|a, b| a.destination == b.destination) {
            let Pending { source, destination, .. } = pairs[0];
            let sources = pairs.iter().map(|it| Rectangle::of(it.source));
            let sources = sources.fold(Rectangle::of(source), Rectangle::union);
            let set = Candidates { graph, sources, class: graph.class(source), out_of_reach };
            let below = pairs.iter().map(|it| it.apart(it.source)).max().unwrap_or_default();
            let ring = ring::nearest(graph.board, &set, destination, below, self.budget)?;
            self.budget.spend(pairs.len() * ring.len())?;
            for pair in pairs {
                pair.try_next(&ring);
            }
        }
        Ok(())
    }
}
