//! Pairs with one end in common: a search for each, or one search from that end for all.
//!
//! Which is cheaper depends on the obstacles, so it is measured. Pairs are solved one by one,
//! farthest first, until their mean cost says that the rest would cost more than the shared search.
//! That is cut off if it proves dearer or too large, and the pairs that it has not reached go on alone.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::flood::Flood;
use super::shortcuts::Shortcuts;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Graph, Pair};
use crate::solve::length::Length;
use crate::solve::pages::Targets;
use crate::solve::paths::Found;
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Pending,
    /// The shared search cannot answer it.
    Alone,
    Answered,
}

/// What ends a shared search early.
enum Stop<E> {
    Halt(Halt),
    Caller(E),
}

impl<E> From<Halt> for Stop<E> {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl<'a> Group<'a> {
    /// Calls `each` once for every index of `others`, in no particular order.
    pub fn solve<E>(
        &self,
        cost: &mut PairCost,
        mut each: impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut pending, mut alone) = (Vec::new(), Vec::new());
        for index in 0..self.others.len() {
            match without_search(self.pair(index), self.budget) {
                Some(solution) => each(index, solution)?,
                None if self.others[index] == self.root => alone.push(index),
                None => pending.push(index),
            }
        }
        pending.sort_by_cached_key(|&index| self.pair(index).fewest_moves());
        let mut tried_steps = 0;
        while let Some(&farthest) = pending.last() {
            let one_by_one = (cost.steps / cost.pairs.max(1)).saturating_mul(pending.len() as u64);
            let shared = self.graph.bfs_steps(1, self.pair(farthest).fewest_moves());
            if pending.len() > 1 && one_by_one > tried_steps && one_by_one >= shared {
                tried_steps = one_by_one.saturating_mul(2);
                let mut statuses = vec![Status::Pending; self.others.len()];
                match self.share(&pending, &mut statuses, tried_steps, &mut each) {
                    Ok(()) | Err(Stop::Halt(Halt::OutOfMemory)) => {}
                    Err(Stop::Halt(halt)) => {
                        return each(farthest, (Solver::of_search(self.graph), Err(halt)));
                    }
                    Err(Stop::Caller(error)) => return Err(error),
                }
                alone.extend(pending.iter().filter(|&&index| statuses[index] == Status::Alone));
                pending.retain(|&index| statuses[index] == Status::Pending);
            } else {
                pending.pop();
                let before = self.budget.steps_left();
                let solution = by_search(self.pair(farthest), self.budget);
                cost.steps += before - self.budget.steps_left();
                cost.pairs += 1;
                each(farthest, solution)?;
            }
        }
        alone
            .into_iter()
            .try_for_each(|index| each(index, by_search(self.pair(index), self.budget)))
    }

    fn pair(&self, index: usize) -> Pair<'a> {
        let [source, destination] = self.direction.order([self.root, self.others[index]]);
        self.graph.pair(source, destination)
    }

    /// Runs one search for about `steps` at most, and answers the pending pairs that it decides.
    fn share<E>(
        &self,
        pending: &[usize],
        statuses: &mut [Status],
        mut steps: u64,
        each: &mut impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<(), Stop<E>> {
        let Self { graph, budget, root, direction, others } = *self;
        let kept_bytes = budget.spare_bytes() / KEPT_SHARE;
        let (shortcuts, targets) = (Shortcuts::new(graph, budget)?, self.targets(pending)?);
        let mut flood = Flood::new(graph.position(root), direction, budget)?;
        // Returns how many pairs it took out of the pending ones.
        let mut decide = |flood: &Flood<'_>, index: usize, length: Option<Length>| {
            if statuses[index] != Status::Pending {
                return Ok(0);
            }
            budget.spend(shortcuts.steps())?;
            let mut rests = shortcuts.landings(others[index]).filter_map(|it| flood.length(it));
            if rests.any(|rest| length.is_none_or(|length| shortcuts.least + rest <= length)) {
                statuses[index] = Status::Alone;
            } else {
                statuses[index] = Status::Answered;
                let found =
                    length.map(|length| Found::labelled(self.pair(index), length, flood.labels()));
                each(index, (Solver::of_search(self.graph), Ok(found))).map_err(Stop::Caller)?;
            }
            Ok::<_, Stop<E>>(1)
        };
        // Paths that have been found, the best first. One from a blocked source must wait until no
        // other first move can be better.
        let (mut left, mut paths, mut claim) = (pending.len(), BinaryHeap::new(), budget.claim());
        loop {
            flood.find_targets(&targets, |(index, first_move), rest| {
                let due = if first_move.moves == 0 { first_move } else { first_move + rest };
                paths.push(Reverse((due, index, first_move + rest)));
            });
            claim.resize(size_of::<(Length, usize, Length)>() * paths.capacity())?;
            while let Some(&Reverse((due, index, length))) = paths.peek()
                && due <= flood.passed()
            {
                paths.pop();
                left -= decide(&flood, index, Some(length))?;
            }
            if left == 0 || steps == 0 {
                return Ok(());
            }
            let before = budget.steps_left();
            if !flood.advance()? {
                let found = std::iter::from_fn(|| paths.pop())
                    .map(|Reverse((_, index, it))| (index, Some(it)));
                let mut rest = found.chain(pending.iter().map(|&index| (index, None)));
                return rest
                    .try_for_each(|(index, length)| decide(&flood, index, length).map(drop));
            }
            if budget.spare_bytes() < kept_bytes {
                return Ok(());
            }
            steps = steps.saturating_sub(before - budget.steps_left());
        }
    }

    /// For each pair, where to look, and the move that leads there from the pair's end.
    /// A backward search never lands on a blocked source, so it looks for the squares one move on.
    fn targets(&self, pending: &[usize]) -> Result<Targets<'a, (usize, Length)>, Halt> {
        let targets = pending.iter().flat_map(|&index| {
            let other = self.others[index];
            let is_free = self.graph.board.is_free(other);
            let landings = (!is_free).then(|| self.graph.position(other).first_moves());
            let itself = is_free.then_some((other, Length::default()));
            itself
                .into_iter()
                .chain(landings.into_iter().flatten())
                .map(move |(square, step)| (square, (index, step)))
        });
        Targets::new(targets, self.budget)
    }
}
