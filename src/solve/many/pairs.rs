//! Lists and tables of pairs, split into groups that have one end in common.

use foldhash::HashMap;

use super::group::Group;
use super::shared::PairCost;
use crate::board::Square;
use crate::solve::budget::Budget;
use crate::solve::graph::{Direction, Graph};
use crate::solve::pair::strategy::{Solution, find, has_formula};
use crate::solve::paths::SummaryOptions;

/// Gives each pair what [`find`] would, in no particular order, until the caller fails.
pub struct ManyPairs<'a> {
    graph: &'a Graph<'a>,
    budget: &'a Budget<'a>,
    cost: PairCost,
    wanted: SummaryOptions,
}

impl<'a> ManyPairs<'a> {
    pub fn new(graph: &'a Graph<'a>, budget: &'a Budget<'a>) -> Self {
        Self { graph, budget, cost: PairCost::default(), wanted: SummaryOptions::default() }
    }

    /// Pairs then come with these parts of their summaries, where it pays to share that work.
    pub fn summarising(self, wanted: SummaryOptions) -> Self {
        Self { wanted, ..self }
    }

    /// Calls `each` with the index of every pair.
    pub fn list<E>(
        &mut self,
        pairs: &[[Square; 2]],
        mut each: impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { graph, budget, wanted, .. } = *self;
        let alone = |index: usize| find(graph.pair(pairs[index][0], pairs[index][1]), budget);
        // Grouping pairs that have no work to share would only take time.
        let is_single = pairs.len() == 1 && wanted.is_empty();
        let needs_no_search = |&[source, _]: &[Square; 2]| has_formula(graph.position(source));
        if is_single || (!wanted.count && pairs.iter().all(needs_no_search)) {
            return (0..pairs.len()).try_for_each(|index| each(index, alone(index)));
        }
        for (direction, indexes) in by_common_end(pairs) {
            if let [index] = indexes[..]
                && wanted.is_empty()
            {
                each(index, alone(index))?;
                continue;
            }
            let [root, _] = direction.order(pairs[indexes[0]]);
            let others: Vec<_> = indexes.iter().map(|&it| direction.order(pairs[it])[1]).collect();
            self.group(root, direction, &others, |at, solution| each(indexes[at], solution))?;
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
        let Self { graph, budget, wanted, .. } = *self;
        Group { graph, roots: &[root], direction, others, wanted, budget }
            .solve_with_summaries(&mut self.cost, each)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    /// The first pair that has the shared square, and the way that a search from that square runs.
    group: (usize, Direction),
    index: usize,
}

/// The pairs that have one square at the same end.
#[derive(Clone, Copy)]
struct Uses {
    first: usize,
    count: usize,
}

/// The indexes of each group, and the way that a search from its common end runs. A pair joins the larger of its two groups.
pub fn by_common_end(pairs: &[[Square; 2]]) -> Vec<(Direction, Vec<usize>)> {
    let [by_source, by_destination] = [0, 1].map(|end| {
        let mut uses = HashMap::default();
        for (index, pair) in pairs.iter().enumerate() {
            uses.entry(pair[end]).or_insert(Uses { first: index, count: 0 }).count += 1;
        }
        uses
    });
    let member = |(index, [source, destination]): (usize, &[Square; 2])| {
        let forward = by_source[source];
        let backward = by_destination[destination];
        let group = if backward.count > forward.count {
            (backward.first, Direction::Backward)
        } else {
            (forward.first, Direction::Forward)
        };
        Member { group, index }
    };
    let mut members: Vec<_> = pairs.iter().enumerate().map(member).collect();
    members.sort_unstable();
    let groups = members.chunk_by(|a, b| a.group == b.group);
    groups.map(|all| (all[0].group.1, all.iter().map(|it| it.index).collect())).collect()
}
