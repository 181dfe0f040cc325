//! The nearest pair of one source and one destination.
//!
//! One bidirectional search from all the squares finds it, and is the cheapest unless the board is
//! huge and the squares far apart. There, branch and bound over single pairs is. The two take turns.

mod branch_and_bound;

use foldhash::HashSet;

use super::shortcuts::Shortcuts;
use super::turns::take_turns;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Graph, Length};
use crate::solve::pair::strategy::{Solution, Solver, find};
use crate::solve::paths::Found;
use crate::solve::search::between;

/// The first turn is enough for a leaper's BFS over a million squares, and for going through the lists.
const FIRST_STEPS: u64 = 1 << 16;
const FIRST_STEPS_PER_SQUARE: u64 = 64;

/// The pair of what is found is the nearest one. `Ok(None)` means that every pair is proved unreachable.
pub fn nearest<'a>(
    graph: &'a Graph<'a>,
    sources: &[Square],
    destinations: &[Square],
    budget: &'a Budget<'a>,
) -> Solution<'a> {
    let mut search = NearestSearch { graph, budget, solver: Solver::Rule, kept: None };
    let found =
        search.run(sources, destinations).and_then(|best| match (best, search.kept.take()) {
            (None, _) => Ok(None),
            (Some(_), Some(kept)) => Ok(Some(kept)),
            (Some(best), None) => search.find(best.ends),
        });
    Solution { solver: search.solver, found }
}

#[derive(Clone, Copy)]
struct BestPair {
    length: Length,
    ends: [Square; 2],
}

#[derive(Clone, Copy)]
enum Method {
    Bidirectional,
    BranchAndBound,
}

struct NearestSearch<'a> {
    graph: &'a Graph<'a>,
    budget: &'a Budget<'a>,
    solver: Solver,
    /// The search for the best pair. It is dropped before another starts, so that each has all the memory.
    kept: Option<Found<'a>>,
}

impl<'a> NearestSearch<'a> {
    fn run(
        &mut self,
        sources: &[Square],
        destinations: &[Square],
    ) -> Result<Option<BestPair>, Halt> {
        let mut best = self.nearest_pair(sources, destinations, None)?;
        if sources.len() == 1 {
            return Ok(best);
        }
        // That may have left out the sources' shortcuts. Each source whose shortcut lands near
        // enough to a destination gets a search of its own.
        let shortcuts = Shortcuts::new(self.graph, self.budget)?;
        let mut claim = self.budget.claim();
        let mut owners = Vec::new();
        let mut landings = Vec::new();
        let mut least = None;
        for &source in sources {
            self.budget.spend(shortcuts.steps())?;
            for shortcut in shortcuts.of(source) {
                claim.reserve(&mut owners, 1)?;
                owners.push((shortcut.landing, source));
                least = Some(least.map_or(shortcut.least, |it: Length| it.min(shortcut.least)));
            }
        }
        claim.reserve(&mut landings, owners.len())?;
        while !owners.is_empty() {
            let below = best.map(|best| best.length.saturating_sub(least.unwrap_or_default()));
            landings.clear();
            landings.extend(owners.iter().map(|&(landing, _)| landing));
            let Some(near) = self.nearest_pair(&landings, destinations, below)? else { break };
            let Some(&(_, source)) = owners.iter().find(|it| it.0 == near.ends[0]) else { break };
            owners.retain(|&(_, owner)| owner != source);
            best =
                self.nearest_pair(&[source], destinations, best.map(|best| best.length))?.or(best);
            self.kept = None;
        }
        Ok(best)
    }

    /// The nearest of these pairs, if it is better than `below`. Only a single source is sure to have its shortcuts.
    fn nearest_pair(
        &mut self,
        sources: &[Square],
        destinations: &[Square],
        below: Option<Length>,
    ) -> Result<Option<BestPair>, Halt> {
        let Self { graph, budget, .. } = *self;
        let squares = sources.len() + destinations.len();
        budget.spend(squares)?;
        if below == Some(Length::default()) {
            return Ok(None);
        }
        self.kept = None;
        let mut seen = HashSet::default();
        let mut free: Vec<_> = destinations.iter().copied().filter(|&it| seen.insert(it)).collect();
        if let Some(&both) = sources.iter().find(|square| seen.contains(square)) {
            return Ok(Some(BestPair { length: Length::default(), ends: [both; 2] }));
        }
        free.retain(|&square| graph.board.is_free(square));
        let sources: Vec<_> = sources.iter().copied().filter(|&it| seen.insert(it)).collect();

        let has_closed_form = graph.board.is_open() && graph.plain_leaper().is_some();
        let methods = match sources.len().saturating_mul(free.len()) {
            0 => return Ok(None),
            1 if below.is_none() => vec![Method::BranchAndBound],
            _ if has_closed_form => vec![Method::BranchAndBound, Method::Bidirectional],
            _ => vec![Method::Bidirectional, Method::BranchAndBound],
        };
        let steps = FIRST_STEPS + FIRST_STEPS_PER_SQUARE * squares as u64;
        let lists = [&sources[..], &free];
        take_turns(methods, steps, budget, |method| match method {
            Method::Bidirectional => self.bidirectional(lists, below),
            Method::BranchAndBound => {
                let length = |ends| Ok(self.find(ends)?.map(|found| found.length));
                branch_and_bound::search(graph, lists, below, budget, length)
            }
        })
    }

    fn bidirectional(
        &mut self,
        lists: [&[Square]; 2],
        below: Option<Length>,
    ) -> Result<Option<BestPair>, Halt> {
        let position = match lists[0] {
            [source] => self.graph.position(*source),
            sources => self.graph.shared_position(sources[0]),
        };
        self.solver = Solver::of_search(self.graph);
        let found = between(position, lists, below, self.budget)?;
        let Some(mut found) = found else { return Ok(None) };
        found.settle_ends(self.budget)?;
        let best = BestPair { length: found.length, ends: found.pair.ends() };
        self.kept = Some(found);
        Ok(Some(best))
    }

    fn find(&mut self, [source, destination]: [Square; 2]) -> Result<Option<Found<'a>>, Halt> {
        let Solution { solver, found } = find(self.graph.pair(source, destination), self.budget);
        self.solver = solver;
        found
    }
}
