//! How a group is solved: by a search for each pair, or by one search from their common end.
//!
//! Which is cheaper depends on the obstacles, so it is measured. Pairs are solved one by one,
//! farthest first, until their mean cost says that the rest would cost more than the shared search.
//! That is cut off if it proves dearer or too large, and the pairs that it has not reached go on alone.

use super::group::{Group, Unanswered};
use super::nearest::nearest;
use super::shared_search::SharedSearch;
use crate::solve::budget::Halt;
use crate::solve::pair::strategy::{Solution, Solver, by_search, without_search};
use crate::solve::paths::Found;
use crate::solve::search::bfs_steps;
use crate::solve::search::engine::Engine;
use crate::solve::search::spec::Ties;

/// The steps that single pairs have taken on this board.
#[derive(Debug, Default)]
pub struct PairCost {
    steps: u64,
    pairs: u64,
}

impl PairCost {
    /// About what this many more would take.
    fn of(&self, pairs: usize) -> u64 {
        (self.steps / self.pairs.max(1)).saturating_mul(pairs as u64)
    }
}

impl<'a> Group<'a, '_> {
    /// Calls `each` once for every index of `others`, in no particular order, until it fails.
    pub fn solve<E>(
        self,
        cost: &mut PairCost,
        mut each: impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut left = Unanswered::default();
        for (index, &other) in self.others.iter().enumerate() {
            if self.roots.len() == 1
                && let Some(solution) = without_search(self.pair(index), self.budget)
            {
                each(index, solution)?;
            } else if other == self.roots[0] {
                left.alone.push(index);
            } else {
                left.pending.push(index);
            }
        }
        left.pending.sort_by_cached_key(|&index| self.pair(index).fewest_moves());
        let mut tried_steps = 0;
        // If so, the root may be enclosed, and the shared search then ends long before the farthest pair.
        let mut last_was_unreachable = false;
        while let Some(&farthest) = left.pending.last() {
            let one_by_one = cost.of(left.pending.len());
            let shared = bfs_steps(self.graph, 1, self.pair(farthest).fewest_moves());
            let may_pay = one_by_one >= shared || last_was_unreachable;
            if left.pending.len() > 1 && one_by_one > tried_steps && may_pay {
                tried_steps = one_by_one.saturating_mul(2);
                match self.share(&mut left, tried_steps, &mut each) {
                    Ok(result) => result?,
                    Err(halt) => return each(farthest, self.solution(Err(halt))),
                }
            } else {
                left.pending.pop();
                let before = self.budget.steps_left();
                let solution = self.solve_alone(farthest);
                let after_search = self.budget.steps_left();
                last_was_unreachable = matches!(solution.found, Ok(None));
                each(farthest, solution)?;
                // A summary needs labels, which a shared search has and a lone pair may have to search for.
                let after =
                    if self.wanted.is_empty() { after_search } else { self.budget.steps_left() };
                cost.steps += before - after;
                cost.pairs += 1;
            }
        }
        left.alone.into_iter().try_for_each(|index| each(index, self.solve_alone(index)))
    }

    fn solve_alone(self, index: usize) -> Solution<'a> {
        if self.roots.len() == 1 {
            return by_search(self.pair(index), self.budget);
        }
        nearest(self.graph, &[self.others[index]], self.roots, self.budget)
    }

    /// Runs a shared search for about `steps` at most, on the first engine that has room for it.
    /// The inner result is that of `each`.
    fn share<E>(
        self,
        left: &mut Unanswered,
        steps: u64,
        each: &mut impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<Result<(), E>, Halt> {
        let search_on = |engine| {
            let mut search = SharedSearch::new(self, engine, left.pending.clone(), steps)?;
            let result = self.pass_on_answers(&mut search, each);
            // What it has answered stays answered, even if it has halted.
            search.finish(left);
            result
        };
        let engine = Engine::first_for(self.graph, Ties::Ignored);
        match engine.run(self.graph, u64::MAX, self.budget, search_on) {
            Err(Halt::OutOfMemory) => Ok(Ok(())),
            result => result,
        }
    }

    fn pass_on_answers<E>(
        self,
        search: &mut SharedSearch<'_, '_>,
        each: &mut impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<Result<(), E>, Halt> {
        while let Some((index, found)) = search.next_answer()? {
            if let Err(error) = each(index, self.solution(Ok(found))) {
                return Ok(Err(error));
            }
        }
        Ok(Ok(()))
    }

    pub(super) fn solution(self, found: Result<Option<Found<'_>>, Halt>) -> Solution<'_> {
        Solution { solver: Solver::of_search(self.graph), found }
    }
}
