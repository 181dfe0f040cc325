//! One search from the common end of a group of pairs, which answers each pair as it comes to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::group::{Group, Unanswered};
use super::shortcuts::Shortcuts;
use crate::solve::budget::Halt;
use crate::solve::graph::Length;
use crate::solve::pair::strategy::{Solution, Solver};
use crate::solve::paths::Found;
use crate::solve::search::engine::Engine;
use crate::solve::search::flood::Flood;
use crate::solve::search::pages::Targets;
use crate::solve::search::spec::SearchSpec;

/// The spare memory divided by this is kept for what is done with each pair, such as counting paths.
const KEPT_SHARE: usize = 4;

/// What ends a shared search early.
pub enum Stop<E> {
    Halt(Halt),
    Caller(E),
}

impl<E> From<Halt> for Stop<E> {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Pending,
    /// A shortcut may be better than what this search has found.
    Alone,
    Answered,
}

pub struct SharedSearch<'a, 'g> {
    group: Group<'a, 'g>,
    flood: Flood<'a>,
    shortcuts: Shortcuts<'a>,
    /// By the pair's index.
    statuses: Vec<Status>,
    pending: usize,
}

impl<'a, 'g> SharedSearch<'a, 'g> {
    /// Searches for about `steps` at most, and takes the pairs that it decides out of the pending ones.
    pub fn run<E>(
        group: Group<'a, 'g>,
        engine: Engine,
        left: &mut Unanswered,
        steps: u64,
        each: &mut impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<(), Stop<E>> {
        let Group { graph, roots, direction, budget, .. } = group;
        let kept_bytes = budget.spare_bytes() / KEPT_SHARE;
        let spec = SearchSpec::new(graph.position(roots[0]), roots, direction);
        let mut search = Self {
            group,
            flood: Flood::new(engine, &spec, budget)?,
            shortcuts: Shortcuts::new(graph, budget)?,
            statuses: vec![Status::Pending; group.others.len()],
            pending: left.pending.len(),
        };
        let result = search.search(&left.pending, steps, kept_bytes, each);
        left.alone.extend(left.pending.iter().filter(|&&it| search.statuses[it] == Status::Alone));
        left.pending.retain(|&it| search.statuses[it] == Status::Pending);
        result
    }

    fn search<E>(
        &mut self,
        pending: &[usize],
        mut steps: u64,
        kept_bytes: usize,
        each: &mut impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<(), Stop<E>> {
        let budget = self.group.budget;
        let targets = self.targets(pending)?;
        // The paths that have been found, the best first. Each waits until no better one can come.
        let mut paths = BinaryHeap::new();
        let mut claim = budget.claim();
        let mut has_more = true;
        while has_more {
            self.flood.find_targets(&targets, |(index, first_move), rest| {
                if self.statuses[index] == Status::Pending {
                    paths.push(Reverse((first_move + rest, index)));
                }
            });
            claim.resize(size_of::<(Length, usize)>() * paths.capacity())?;
            while let Some(&Reverse((length, index))) = paths.peek()
                && self.flood.has_passed(length)
            {
                paths.pop();
                self.decide(index, Some(length), each)?;
            }
            if self.pending == 0 || steps == 0 {
                return Ok(());
            }
            if budget.spare_bytes() < kept_bytes {
                return Err(Stop::Halt(Halt::OutOfMemory));
            }
            let before = budget.steps_left();
            has_more = self.flood.advance()?;
            steps = steps.saturating_sub(before - budget.steps_left());
        }
        while let Some(Reverse((length, index))) = paths.pop() {
            self.decide(index, Some(length), each)?;
        }
        pending.iter().try_for_each(|&index| self.decide(index, None, each))
    }

    /// Takes the length of a pair's best path without shortcuts, unless the pair is decided already.
    fn decide<E>(
        &mut self,
        index: usize,
        length: Option<Length>,
        each: &mut impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<(), Stop<E>> {
        if self.statuses[index] != Status::Pending {
            return Ok(());
        }
        let Group { graph, roots, others, budget, .. } = self.group;
        budget.spend(self.shortcuts.steps())?;
        self.pending -= 1;
        let landings = self.shortcuts.landings(others[index]);
        let mut rests = landings.filter_map(|square| self.flood.label(square));
        if rests.any(|rest| length.is_none_or(|it| self.shortcuts.least + rest.length <= it)) {
            self.statuses[index] = Status::Alone;
            return Ok(());
        }
        let pair = self.group.pair(index);
        let mut found = length.map(|length| Found::shared(pair, length, self.flood.labels()));
        if let Some(found) = &mut found
            && roots.len() > 1
        {
            found.settle_ends(budget)?;
        }
        self.statuses[index] = Status::Answered;
        each(index, Solution { solver: Solver::of_search(graph), found: Ok(found) })
            .map_err(Stop::Caller)
    }

    /// For each pair, where to look, and the move that leads there from the pair's end.
    /// A backward search never lands on a blocked source, so it looks for the squares one move on.
    fn targets(&self, pending: &[usize]) -> Result<Targets<'a, (usize, Length)>, Halt> {
        let Group { graph, others, budget, .. } = self.group;
        let (mut targets, mut claim) = (Vec::new(), budget.claim());
        for &index in pending {
            let other = others[index];
            let mut starts = vec![(other, Length::default())];
            if !graph.board.is_free(other) {
                budget.spend(graph.steps_per_square)?;
                starts = graph.position(other).first_moves();
            }
            claim.reserve(&mut targets, starts.len())?;
            targets.extend(starts.into_iter().map(|(square, step)| (square, (index, step))));
        }
        Targets::new(targets.iter().copied(), budget)
    }
}
