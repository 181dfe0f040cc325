//! Lists and tables of pairs, split into groups that have one end in common.

use foldhash::HashMap;

use super::group::Group;
use super::shared::PairCost;
use crate::board::Square;
use crate::solve::budget::Budget;
use crate::solve::graph::{Direction, Graph};
use crate::solve::pair::strategy::{Solution, find, has_formula};

/// Gives each pair what [`find`] would, in no particular order.
pub struct ManyPairs<'a> {
    graph: &'a Graph<'a>,
    budget: &'a Budget<'a>,
    cost: PairCost,
}

impl<'a> ManyPairs<'a> {
    pub fn new(graph: &'a Graph<'a>, budget: &'a Budget<'a>) -> Self {
        Self { graph, budget, cost: PairCost::default() }
    }

    /// Calls `each` with the index of every pair. A pair joins the larger of its two groups.
    pub fn list<E>(
        &mut self,
        pairs: &[[Square; 2]],
        mut each: impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { graph, budget, .. } = *self;
        let alone = |index: usize| find(graph.pair(pairs[index][0], pairs[index][1]), budget);
        // Grouping pairs that need no search would only take time.
        if pairs.iter().all(|&[source, _]| has_formula(graph.position(source))) {
            return (0..pairs.len()).try_for_each(|index| each(index, alone(index)));
        }
        let mut members = group(pairs);
        members.sort_unstable();
        for members in members.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (_, end, first) = members[0];
            if members.len() == 1 {
                each(first, alone(first))?;
            } else {
                let others: Vec<_> =
                    members.iter().map(|&(.., index)| pairs[index][1 - end]).collect();
                let direction = [Direction::Forward, Direction::Backward][end];
                self.group(pairs[first][end], direction, &others, |at, solution| {
                    each(members[at].2, solution)
                })?;
            }
        }
        Ok(())
    }

    /// Calls `each` with the row and column of every cell, and groups them by the shorter list.
    pub fn table<E>(
        &mut self,
        sources: &[Square],
        destinations: &[Square],
        mut each: impl FnMut([usize; 2], Solution<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let direction = if sources.len() <= destinations.len() {
            Direction::Forward
        } else {
            Direction::Backward
        };
        let [roots, others] = direction.order([sources, destinations]);
        roots.iter().enumerate().try_for_each(|(line, &root)| {
            self.group(root, direction, others, |at, solution| {
                each(direction.order([line, at]), solution)
            })
        })
    }

    fn group<E>(
        &mut self,
        root: Square,
        direction: Direction,
        others: &[Square],
        each: impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        Group { graph: self.graph, roots: &[root], direction, others, budget: self.budget }
            .solve(&mut self.cost, each)
    }
}

/// For each pair: the first pair that has its shared square, which end that is, and its own index.
fn group(pairs: &[[Square; 2]]) -> Vec<(usize, usize, usize)> {
    let firsts_and_counts = [0, 1].map(|end| {
        let mut seen = HashMap::default();
        for (index, pair) in pairs.iter().enumerate() {
            seen.entry(pair[end]).or_insert((index, 0_usize)).1 += 1;
        }
        seen
    });
    let choose = |(index, pair): (usize, &[Square; 2])| {
        let ends = [0, 1].map(|end| firsts_and_counts[end][&pair[end]]);
        let end = usize::from(ends[1].1 > ends[0].1);
        (ends[end].0, end, index)
    };
    pairs.iter().enumerate().map(choose).collect()
}
