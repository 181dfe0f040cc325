//! One search from the common end of a group of pairs, which answers each pair as it comes to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::group::{Group, Unanswered};
use super::shortcuts::Shortcuts;
use crate::solve::budget::{Claim, Halt};
use crate::solve::graph::Length;
use crate::solve::paths::Found;
use crate::solve::search::engine::Engine;
use crate::solve::search::flood::Flood;
use crate::solve::search::pages::Targets;
use crate::solve::search::spec::SearchSpec;

/// The spare memory divided by this is kept for what is done with each pair, such as counting paths.
const KEPT_SHARE: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum PairStatus {
    Pending,
    /// A shortcut may be better than what this search has found.
    Alone,
    Answered,
}

/// The index of a pair, and its best path if it has one.
pub type SolvedPair<'a> = (usize, Option<Found<'a>>);

pub struct SharedSearch<'a, 'g> {
    group: Group<'a, 'g>,
    flood: Flood<'a>,
    /// Whether the flood has covered all that can be reached.
    is_exhausted: bool,
    shortcuts: Shortcuts<'a>,
    targets: Targets<'a, (usize, Length)>,
    /// The paths that have been found, the best first. Each waits until no better one can come.
    paths: BinaryHeap<Reverse<(Length, usize)>>,
    /// The pairs that were pending at the start. Those that still are at the end have no path.
    indexes: std::vec::IntoIter<usize>,
    /// By the pair's index.
    statuses: Vec<PairStatus>,
    pending: usize,
    steps_left: u64,
    kept_bytes: usize,
    claim: Claim<'a>,
}

impl<'a, 'g> SharedSearch<'a, 'g> {
    /// A search for the `pending` pairs that takes about `steps` at most.
    pub fn new(
        group: Group<'a, 'g>,
        engine: Engine,
        pending: Vec<usize>,
        steps: u64,
    ) -> Result<Self, Halt> {
        let Group { graph, roots, direction, budget, .. } = group;
        let kept_bytes = budget.spare_bytes() / KEPT_SHARE;
        let spec = SearchSpec::new(graph.position(roots[0]), roots, direction);
        let mut search = Self {
            group,
            flood: Flood::new(engine, &spec, budget)?,
            is_exhausted: false,
            shortcuts: Shortcuts::new(graph, budget)?,
            targets: targets(group, &pending)?,
            paths: BinaryHeap::new(),
            statuses: vec![PairStatus::Pending; group.others.len()],
            pending: pending.len(),
            indexes: pending.into_iter(),
            steps_left: steps,
            kept_bytes,
            claim: budget.claim(),
        };
        search.queue_paths()?;
        Ok(search)
    }

    /// Searches on until it can answer a pair. `None` if it has no pairs or no steps left.
    pub fn next_answer(&mut self) -> Result<Option<SolvedPair<'_>>, Halt> {
        while let Some((index, length)) = self.next_length()? {
            if self.statuses[index] != PairStatus::Pending {
                continue;
            }
            self.pending -= 1;
            let rest = |square| self.flood.length(square);
            if self.shortcuts.may_matter(
                self.group.others[index],
                length,
                rest,
                self.group.budget,
            )? {
                self.statuses[index] = PairStatus::Alone;
                continue;
            }
            let pair = self.group.pair(index);
            let mut found = length.map(|length| Found::shared(pair, length, self.flood.labels()));
            if let Some(found) = &mut found
                && self.group.roots.len() > 1
            {
                found.settle_ends(self.group.budget)?;
            }
            self.statuses[index] = PairStatus::Answered;
            return Ok(Some((index, found)));
        }
        Ok(None)
    }

    /// Takes the pairs that it has decided out of the pending ones.
    pub fn finish(self, left: &mut Unanswered) {
        left.alone
            .extend(left.pending.iter().filter(|&&it| self.statuses[it] == PairStatus::Alone));
        left.pending.retain(|&it| self.statuses[it] == PairStatus::Pending);
    }

    /// The index of a pair, and the length of a path without shortcuts. Each pair's best comes first.
    fn next_length(&mut self) -> Result<Option<(usize, Option<Length>)>, Halt> {
        loop {
            if let Some(&Reverse((length, index))) = self.paths.peek()
                && (self.is_exhausted || self.flood.has_passed(length))
            {
                self.paths.pop();
                return Ok(Some((index, Some(length))));
            }
            if self.is_exhausted {
                return Ok(self.indexes.next().map(|index| (index, None)));
            }
            if self.pending == 0 || self.steps_left == 0 {
                return Ok(None);
            }
            self.advance()?;
        }
    }

    fn advance(&mut self) -> Result<(), Halt> {
        let budget = self.group.budget;
        if budget.spare_bytes() < self.kept_bytes {
            return Err(Halt::OutOfMemory);
        }
        let before = budget.steps_left();
        self.is_exhausted = !self.flood.advance()?;
        self.steps_left = self.steps_left.saturating_sub(before - budget.steps_left());
        if self.is_exhausted { Ok(()) } else { self.queue_paths() }
    }

    fn queue_paths(&mut self) -> Result<(), Halt> {
        let mut result = Ok(());
        self.flood.find_targets(&self.targets, |(index, first_move), rest| {
            if self.statuses[index] == PairStatus::Pending && result.is_ok() {
                result = self.claim.push(&mut self.paths, Reverse((first_move + rest, index)));
            }
        });
        result
    }
}

/// For each pair, where to look, and the move that leads there from the pair's end.
/// A backward search never lands on a blocked source, so it looks for the squares one move on.
fn targets<'a>(
    group: Group<'a, '_>,
    pending: &[usize],
) -> Result<Targets<'a, (usize, Length)>, Halt> {
    let Group { graph, others, budget, .. } = group;
    let mut targets = Vec::new();
    let mut claim = budget.claim();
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
