//! For a destination that cannot be reached: the square that can, and lies nearest to it in a straight line.
//!
//! Pairs with one end in common are solved together, in rounds. In each, every pair tries the ring of
//! equally close squares that is nearest to its destination. If a ring is out of reach, so is all that
//! leads to it, and later rounds skip that. This is quick if the answer lies near the destination.
//! Flooding from a source is quick if little can be reached from it, and gets a share of the steps.

mod ring;
mod sets;

use std::collections::BTreeMap;

use super::break_on_error;
use super::group::Group;
use super::pairs::{ManyPairs, by_common_end};
use super::shared::PairCost;
use crate::board::{Rectangle, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Graph, Length};
use crate::solve::pair::strategy::Solution;
use crate::solve::paths::{Found, SummaryOptions};
use crate::solve::search::bfs::Region;
use ring::Ring;
use sets::Candidates;

/// If a piece cannot go towards its destination, the rings lie on the edge of its cone, where one obstacle
/// puts many out of reach. So if the ends are this near, the first flood gets the steps to finish.
const NEAR: u128 = 1000;
const EARLY_FLOOD_STEPS: u64 = 60_000;

/// Calls `each` with the index of every pair, in no particular order, and a best path to its closest
/// square. Of several such squares, it is the one with the best path. No pair can be reached.
pub fn closest<'a, E>(
    graph: &'a Graph<'a>,
    pairs: &[[Square; 2]],
    budget: &'a Budget<'a>,
    mut each: impl FnMut(usize, Result<Found<'_>, Halt>) -> Result<(), E>,
) -> Result<(), E> {
    // Sources share their rings if they are of one class, and the piece can go towards the destination.
    let kind = |&index: &usize| {
        let [source, destination] = pairs[index];
        let is_outside_cone = !graph.cone.contains(destination - source);
        (graph.class(source), is_outside_cone.then_some(source.row_major()))
    };
    let steps_per_pair = budget.steps_spent().div_ceil(pairs.len().max(1) as u64);
    for (_, mut indexes) in by_common_end(pairs) {
        indexes.sort_by_cached_key(kind);
        for alike in indexes.chunk_by(|a, b| kind(a) == kind(b)) {
            let pending = alike.iter().map(|&index| Pending::new(index, pairs[index])).collect();
            let mut search = ClosestSearch { graph, pending, budget, each: &mut each };
            match search.run(steps_per_pair * alike.len() as u64) {
                Ok(()) => {}
                Err(Interruption::Halt(halt)) => {
                    let index = search.pending.first().map_or(alike[0], |pair| pair.index);
                    return each(index, Err(halt));
                }
                Err(Interruption::Caller(error)) => return Err(error),
            }
        }
    }
    Ok(())
}

/// What ends the search with an error.
enum Interruption<E> {
    Halt(Halt),
    Caller(E),
}

impl<E> From<Halt> for Interruption<E> {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

struct Pending {
    index: usize,
    source: Square,
    destination: Square,
    /// The squares to try next, if any.
    ring: Ring,
    is_answered: bool,
}

impl Pending {
    fn new(index: usize, [source, destination]: [Square; 2]) -> Self {
        Self { index, source, destination, ring: Ring::new(), is_answered: false }
    }

    fn apart(&self, square: Square) -> u128 {
        (self.destination - square).squared_length()
    }

    /// If the ring is no closer than the source, that is the answer.
    fn try_next(&mut self, ring: &[Square]) {
        let is_closer = ring.first().is_some_and(|&it| self.apart(it) < self.apart(self.source));
        self.ring = if is_closer { ring.to_vec() } else { vec![self.source] };
    }
}

struct ClosestSearch<'a, F> {
    graph: &'a Graph<'a>,
    pending: Vec<Pending>,
    budget: &'a Budget<'a>,
    each: F,
}

impl<E, F: FnMut(usize, Result<Found<'_>, Halt>) -> Result<(), E>> ClosestSearch<'_, F> {
    fn run(&mut self, steps: u64) -> Result<(), Interruption<E>> {
        match self.in_rounds(steps) {
            Err(Interruption::Halt(Halt::OutOfMemory)) => self.flood_from_sources(u64::MAX),
            result => result,
        }
    }

    /// `steps` is what it took to prove the destinations out of reach.
    fn in_rounds(&mut self, mut steps: u64) -> Result<(), Interruption<E>> {
        let Self { graph, budget, .. } = *self;
        let position = graph.shared_position(self.pending[0].source);
        let is_open = |it: &&Pending| {
            graph.board.is_free(it.destination) && graph.may_reach(it.source, it.destination)
        };
        let mut failed: Vec<_> =
            self.pending.iter().filter(is_open).map(|it| it.destination).collect();
        let mut out_of_reach: Option<Region<'_>> = None;
        let offset = self.pending[0].destination - self.pending[0].source;
        let floods_early = !graph.cone.contains(offset) && offset.squared_length() < NEAR.pow(2);
        let mut all_steps = if floods_early { EARLY_FLOOD_STEPS } else { 0 };
        let mut steps_at_last_flood = 0;
        while !self.pending.is_empty() {
            match &mut out_of_reach {
                _ if failed.is_empty() => {}
                Some(region) => region.add_roots(&failed)?,
                none => *none = Some(Region::new(position, &failed, Direction::Backward, budget)?),
            }
            out_of_reach.as_mut().map(|region| region.extend(2 * steps, |_| true)).transpose()?;
            let before = budget.steps_left();
            self.choose_rings(out_of_reach.as_ref())?;
            self.try_rings()?;
            failed = self.pending.iter().flat_map(|pair| &pair.ring).copied().collect();
            steps = before - budget.steps_left();
            all_steps += steps;
            if all_steps > 2 * steps_at_last_flood {
                steps_at_last_flood = all_steps;
                match self.flood_from_sources(all_steps) {
                    Err(Interruption::Halt(Halt::OutOfMemory)) => {}
                    result => result?,
                }
            }
        }
        Ok(())
    }

    /// For each destination, the nearest squares that are not known to be out of reach.
    fn choose_rings(&mut self, out_of_reach: Option<&Region<'_>>) -> Result<(), Halt> {
        let graph = self.graph;
        self.pending.sort_by_key(|pair| pair.destination.row_major());
        for pairs in self.pending.chunk_by_mut(|a, b| a.destination == b.destination) {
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

    /// Answers the pairs of one source after another, for about `steps` in all.
    fn flood_from_sources(&mut self, steps: u64) -> Result<(), Interruption<E>> {
        let Self { graph, budget, .. } = *self;
        let start = budget.steps_left();
        self.pending.iter_mut().for_each(|pair| pair.ring.clear());
        self.pending.sort_by_key(|pair| pair.source.row_major());
        for pairs in self.pending.chunk_by_mut(|a, b| a.source == b.source) {
            let source = pairs[0].source;
            let mut region =
                Region::new(graph.position(source), &[source], Direction::Forward, budget)?;
            let closer = pairs.iter().map(|it| ring::around(it.destination, it.apart(source)));
            let closer = closer.fold(Rectangle::of(source), Rectangle::union);
            // A piece that cannot turn back has nothing to gain once it has passed those squares.
            let may_matter = |page| graph.cone.may_join([page, closer]);
            if !region.extend(steps.saturating_sub(start - budget.steps_left()), may_matter)? {
                break;
            }
            for pair in pairs {
                let below = pair.apart(source);
                pair.try_next(&ring::nearest(
                    graph.board,
                    &region,
                    pair.destination,
                    below,
                    budget,
                )?);
            }
        }
        self.try_rings()
    }

    /// Answers the pairs that reach their rings, and takes them out of the pending ones.
    fn try_rings(&mut self) -> Result<(), Interruption<E>> {
        let result = self.try_shared_rings().and_then(|alone| self.try_single_squares(&alone));
        self.pending.retain(|pair| !pair.is_answered);
        result
    }

    /// One search from a ring serves all its sources. Returns the places of the pairs that share none.
    fn try_shared_rings(&mut self) -> Result<Vec<usize>, Interruption<E>> {
        let Self { graph, budget, .. } = *self;
        self.pending.sort_by_key(|pair| pair.ring.first().map(|it| it.row_major()));
        let mut alone = Vec::new();
        let mut places = 0..0;
        for pairs in self.pending.chunk_by_mut(|a, b| a.ring == b.ring) {
            places = places.end..places.end + pairs.len();
            let others: &Vec<_> = &pairs.iter().map(|pair| pair.source).collect();
            let roots = &pairs[0].ring.clone();
            if roots.len() < 2 || others.iter().all(|&source| source == others[0]) {
                alone.extend(places.clone());
                continue;
            }
            let wanted = SummaryOptions::default();
            let group =
                Group { graph, roots, direction: Direction::Backward, others, wanted, budget };
            let flow = group.solve(&mut PairCost::default(), |at, solution| {
                break_on_error(answer(&mut pairs[at], solution, &mut self.each))
            });
            flow.break_value().map_or(Ok(()), Err)?;
        }
        Ok(alone)
    }

    /// Solves from the source to each square of the ring, for the pairs at these places. A ring of
    /// several squares is cut down to the one with the best path, which is then solved again.
    fn try_single_squares(&mut self, places: &[usize]) -> Result<(), Interruption<E>> {
        let mut owners = Vec::new();
        let mut ends = Vec::new();
        for &at in places {
            let Pending { source, ref ring, .. } = self.pending[at];
            owners.extend(ring.iter().map(|_| at));
            ends.extend(ring.iter().map(|&square| [source, square]));
        }
        let mut best = BTreeMap::<usize, (Length, usize)>::new();
        let mut take = |index: usize, solution: Solution<'_>| {
            let pair = &mut self.pending[owners[index]];
            if pair.ring.len() == 1 {
                return answer(pair, solution, &mut self.each);
            }
            if let Some(found) = solution.found? {
                let known = best.entry(owners[index]).or_insert((found.length, index));
                *known = (found.length, index).min(*known);
            }
            Ok(())
        };
        let mut pairs = ManyPairs::new(self.graph, self.budget);
        let flow = pairs.list(&ends, |index, solution| break_on_error(take(index, solution)));
        flow.break_value().map_or(Ok(()), Err)?;
        for (&at, &(_, index)) in &best {
            self.pending[at].ring = vec![ends[index][1]];
        }
        if best.is_empty() {
            Ok(())
        } else {
            self.try_single_squares(&best.into_keys().collect::<Vec<_>>())
        }
    }
}

fn answer<E>(
    pair: &mut Pending,
    solution: Solution<'_>,
    each: &mut impl FnMut(usize, Result<Found<'_>, Halt>) -> Result<(), E>,
) -> Result<(), Interruption<E>> {
    let Some(found) = solution.found? else { return Ok(()) };
    pair.is_answered = true;
    each(pair.index, Ok(found)).map_err(Interruption::Caller)
}
