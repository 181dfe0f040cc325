//! Pairs with one end in common: a search for each, or one BFS from that end for all.
//!
//! Which is cheaper depends on the obstacles, so it is measured. Pairs are solved one by one,
//! farthest first, until their mean cost says that the rest would cost more than the BFS. The BFS
//! is cut off if it proves dearer or too large, and the pairs that it has not reached go on alone.

use crate::board::{Offset, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Graph, Pair};
use crate::solve::length::Length;
use crate::solve::paths::Found;
use crate::solve::search::{Bfs, Targets};
use crate::solve::strategy::{Solution, Solver, by_search, without_search};

/// The spare memory divided by this is kept for what is done with each pair, such as counting paths.
const KEPT_SHARE: usize = 4;

/// The steps that single pairs have taken on this board.
#[derive(Debug, Default)]
pub struct PairCost {
    steps: u64,
    pairs: u64,
}

/// The pairs from `root` to each of `others`; or, if backward, from each of `others` to `root`.
pub struct Group<'a> {
    pub graph: &'a Graph<'a>,
    pub root: Square,
    pub direction: Direction,
    pub others: &'a [Square],
    pub budget: &'a Budget<'a>,
}

impl<'a> Group<'a> {
    /// Calls `each` once for every index of `others`, in no particular order.
    pub fn solve<E>(
        &self,
        cost: &mut PairCost,
        mut each: impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut pending = Vec::new();
        for index in 0..self.others.len() {
            match without_search(self.pair(index), self.budget) {
                Some(solution) => each(index, solution)?,
                None if self.can_share(index) => pending.push(index),
                None => each(index, by_search(self.pair(index), self.budget))?,
            }
        }
        pending.sort_by_cached_key(|&index| self.pair(index).fewest_moves());
        let mut tried_steps = 0;
        while let Some(&farthest) = pending.last() {
            let one_by_one = (cost.steps / cost.pairs.max(1)).saturating_mul(pending.len() as u64);
            if pending.len() > 1
                && one_by_one > tried_steps
                && one_by_one >= self.graph.bfs_steps(1, self.pair(farthest).fewest_moves())
            {
                tried_steps = one_by_one.saturating_mul(2);
                self.share(&mut pending, tried_steps, &mut each)?;
            } else {
                pending.pop();
                let before = self.budget.steps_left();
                let solution = by_search(self.pair(farthest), self.budget);
                cost.steps += before - self.budget.steps_left();
                cost.pairs += 1;
                each(farthest, solution)?;
            }
        }
        Ok(())
    }

    fn pair(&self, index: usize) -> Pair<'a> {
        let [source, destination] = self.direction.order([self.root, self.others[index]]);
        self.graph.pair(source, destination)
    }

    fn can_share(&self, index: usize) -> bool {
        let other = self.others[index];
        other != self.root
            && (self.direction == Direction::Forward || !self.graph.needs_own_search(other))
    }

    /// Runs one BFS for about `steps` at most, and takes the pairs that it answers out of `pending`.
    /// If it runs out of memory, the rest stay pending. Any other halt is passed on to `each`.
    fn share<E>(
        &self,
        pending: &mut Vec<usize>,
        mut steps: u64,
        each: &mut impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (budget, position) = (self.budget, self.graph.position(self.root));
        let kept_bytes = budget.spare_bytes() / KEPT_SHARE;
        let started = (self.targets(pending))
            .and_then(|it| Ok((it, Bfs::new(position, &[self.root], self.direction, budget)?)));
        let (targets, mut bfs) = match started {
            Ok(started) => started,
            Err(Halt::OutOfMemory) => return Ok(()),
            Err(halt) => {
                return pending.drain(..).try_for_each(|it| each(it, (Solver::Bfs, Err(halt))));
            }
        };
        let (mut is_answered, mut left, mut reached) =
            (vec![false; self.others.len()], pending.len(), Vec::new());
        let has_more = loop {
            bfs.find_targets(&targets, &mut reached);
            for index in reached.drain(..) {
                if !std::mem::replace(&mut is_answered[index], true) {
                    left -= 1;
                    let distance =
                        bfs.depth + u64::from(!self.graph.board.is_free(self.others[index]));
                    let found = Found::labelled(self.pair(index), Length::unit(distance), &bfs);
                    each(index, (Solver::Bfs, Ok(Some(found))))?;
                }
            }
            if left == 0 || steps == 0 {
                break Ok(true);
            }
            let before = budget.steps_left();
            match bfs.advance() {
                Ok(true) if budget.spare_bytes() >= kept_bytes => {
                    steps = steps.saturating_sub(before - budget.steps_left());
                }
                advanced => break advanced,
            }
        };
        pending.retain(|&index| !is_answered[index]);
        match has_more {
            Ok(true) | Err(Halt::OutOfMemory) => Ok(()),
            end => pending.drain(..).try_for_each(|it| each(it, (Solver::Bfs, end.map(|_| None)))),
        }
    }

    /// A backward search never lands on a blocked source, so it looks for the squares one move on.
    fn targets(&self, pending: &[usize]) -> Result<Targets<'a>, Halt> {
        let targets = pending.iter().flat_map(|&index| {
            let other = self.others[index];
            let is_free = self.graph.board.is_free(other);
            let landings = (!is_free).then(|| {
                self.graph.position(other).neighbours(other, Direction::Forward, Offset::ZERO)
            });
            is_free
                .then_some(other)
                .into_iter()
                .chain(landings.into_iter().flatten().map(|(square, _)| square))
                .map(move |square| (square, index))
        });
        Targets::new(targets, self.budget)
    }
}
