//! How a group gets its counts and first moves: by a walk for each pair, or by one pass for all.
//!
//! A walk visits every square of a pair's best paths: a corridor in a maze, but a wide area in the open.
//! So this is measured too. Each pair may walk for its share of what the pass would take, and is put off if it needs more.
//! If few are put off, they try again with larger shares. If most are, the pass serves them.

use super::group::Group;
use super::shared::PairCost;
use crate::solve::budget::{Halt, Outcome};
use crate::solve::graph::{Direction, Length};
use crate::solve::pair::all_paths::summarise;
use crate::solve::pair::strategy::Solution;
use crate::solve::paths::{Found, Summary, SummaryOptions};
use crate::solve::search::bfs_steps;

/// Walks that are put off were wasted, so together they get only the steps of the pass divided by this.
const WALK_SHARE: u64 = 2;

/// Takes the index of a pair among the group's others.
type EachSolution<'e, E> = dyn FnMut(usize, Solution<'_>) -> Result<(), E> + 'e;

impl<'a> Group<'a, '_> {
    /// As [`Self::solve`]. A pair may come without its summary, which is then left to the caller.
    pub fn solve_with_summaries<E>(
        self,
        cost: &mut PairCost,
        mut each: impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        // Towards a common destination, first moves lie right beside each source.
        let has_long_walks =
            self.wanted.count || (self.wanted.first_moves && self.direction == Direction::Forward);
        if has_long_walks { self.walk_or_put_off(cost, &mut each) } else { self.solve(cost, each) }
    }

    fn walk_or_put_off<E>(
        self,
        cost: &mut PairCost,
        each: &mut EachSolution<'_, E>,
    ) -> Result<(), E> {
        let bytes = self.budget.spare_bytes();
        let farthest = (0..self.others.len()).map(|index| self.pair(index).fewest_moves()).max();
        let for_farthest = self.shared_steps(self.graph.least_length(farthest.unwrap_or(0)), bytes);
        let mut put_off = Vec::new();
        self.solve(cost, |index, Solution { solver, found }| {
            let mut solution = Solution { solver, found };
            if let Ok(Some(found)) = &mut solution.found
                && let Some(shared) = self.shared_steps(found.length, bytes)
            {
                let steps = self.steps_for_walk(shared.max(for_farthest.unwrap_or(0)));
                match self.walk(found, steps) {
                    Ok(Outcome::Solved(())) => {}
                    Ok(_) => {
                        put_off.push((index, found.length));
                        return Ok(());
                    }
                    Err(halt) => solution.found = Err(halt),
                }
            }
            each(index, solution)
        })?;

        let (indexes, lengths): (Vec<_>, Vec<_>) = put_off.into_iter().unzip();
        let others: &Vec<_> = &indexes.iter().map(|&index| self.others[index]).collect();
        let rest = Group { others, ..self };
        let each = &mut |at: usize, solution: Solution<'_>| each(indexes[at], solution);
        match others.len() {
            0 => Ok(()),
            count if 2 * count <= self.others.len() => rest.walk_or_put_off(cost, each),
            _ => rest.share_summaries(&lengths, cost, each),
        }
    }

    fn steps_for_walk(self, shared_steps: u64) -> u64 {
        match self.others.len() as u64 {
            // A lone pair that is put off has wasted its walk, with no others to make up for it.
            1 => shared_steps.saturating_mul(WALK_SHARE),
            pairs => shared_steps / WALK_SHARE / pairs,
        }
    }

    /// About what it takes to share the summaries of the pairs within `max`. `None` if there is no way to.
    fn shared_steps(self, max: Length, bytes: usize) -> Option<u64> {
        if let Some(window) = self.pass_window(max, bytes) {
            return Some(self.pass_steps(window));
        }
        let searches = self.graph.piece.moves.len() as u64;
        self.can_share_trials()
            .then(|| bfs_steps(self.graph, 1, max.moves).saturating_mul(WALK_SHARE * searches))
    }

    /// Undecided if the walk needs more than `steps`, or passes a limit that the pass may keep.
    fn walk<'f>(self, found: &mut Found<'f>, steps: u64) -> Result<Outcome<()>, Halt>
    where
        'a: 'f,
    {
        let budget = self.budget;
        budget.attempt(|| {
            budget.within(steps, || summarise(found, self.wanted, budget).map(Outcome::Solved))
        })
    }

    /// Works out the summaries, and then solves the pairs again to pass them on with their paths.
    fn share_summaries<E>(
        self,
        lengths: &[Length],
        cost: &mut PairCost,
        each: &mut EachSolution<'_, E>,
    ) -> Result<(), E> {
        let mut summaries = match self.shared_summaries(lengths) {
            Ok(summaries) => summaries.solved().unwrap_or_default(),
            Err(halt) => return each(0, self.solution(Err(halt))),
        };
        self.solve(cost, |index, mut solution| {
            if let (Ok(Some(found)), Some(summary)) =
                (&mut solution.found, summaries.get_mut(index))
            {
                found.summary = std::mem::take(summary);
            }
            each(index, solution)
        })
    }

    fn shared_summaries(self, lengths: &[Length]) -> Result<Outcome<Vec<Summary>>, Halt> {
        let budget = self.budget;
        let max = lengths.iter().copied().max().unwrap_or_default();
        let mut outcome = Outcome::Undecided;
        if let Some(window) = self.pass_window(max, budget.spare_bytes()) {
            outcome = budget
                .attempt(|| self.summaries_by_pass(lengths, max, window).map(Outcome::Solved))?;
        }
        if matches!(outcome, Outcome::Undecided) && self.can_share_trials() {
            outcome = budget.attempt(|| self.summaries_by_trial(lengths).map(Outcome::Solved))?;
        }
        Ok(outcome)
    }

    /// A blocked source counts as free, and would not in a search from another square.
    fn can_share_trials(self) -> bool {
        !self.wanted.count
            && (self.graph.board.is_free(self.roots[0]) || !self.graph.piece.passes_squares())
    }

    /// For first moves where a pass does not fit in memory: solves all the pairs again from each square one move on.
    fn summaries_by_trial(self, lengths: &[Length]) -> Result<Vec<Summary>, Halt> {
        let mut moves = self.graph.position(self.roots[0]).first_moves();
        moves.sort_unstable_by_key(|(square, _)| square.row_major());
        let mut claim = self.budget.claim();
        claim.add(lengths.len() * moves.len() * size_of_val(&self.roots[0]))?;
        let mut first_moves = vec![Vec::new(); lengths.len()];
        let cost = &mut PairCost::default();
        for (square, one_move) in moves {
            let trial = Group { roots: &[square], wanted: SummaryOptions::default(), ..self };
            trial.solve(cost, |index, solution| {
                if solution.found?.is_some_and(|rest| one_move + rest.length == lengths[index]) {
                    first_moves[index].push(square);
                }
                Ok::<_, Halt>(())
            })?;
        }
        Ok(first_moves
            .into_iter()
            .map(|it| Summary { count: None, first_moves: Some(it) })
            .collect())
    }
}
