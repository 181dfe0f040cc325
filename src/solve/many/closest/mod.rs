//! For a destination that cannot be reached: the square that can, and lies nearest to it in a straight line.
//!
//! The squares around the destination are tried outwards, a ring of equally close ones at a time,
//! and for all its sources together. That is quick if the answer lies near the destination.
//! Flooding from a source is quick if little can be reached from it. The two take turns.

mod dead;
mod outwards;

use std::ops::ControlFlow;

use super::break_on_error;
use super::group::Group;
use super::shared::PairCost;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt, Outcome};
use crate::solve::graph::{Direction, Graph, Length, Pair};
use crate::solve::pair::strategy::{Solution, find};
use crate::solve::paths::Found;
use crate::solve::search::engine::Engine;
use crate::solve::search::flood::Flood;
use crate::solve::search::label::{Collector, Label};
use crate::solve::search::spec::{SearchSpec, Ties};
use dead::DeadSquares;
use outwards::Outwards;

/// The first turn is enough for a few searches across a game's map.
const FIRST_STEPS: u64 = 1 << 18;
/// Enough to prove that a small room is closed, without a search for a path.
const STEPS_FOR_A_ROOM: u64 = 1 << 10;
/// A search covers about this many times the squares of a plain flood in the same steps.
const FLOOD_SLOWNESS: u64 = 8;

/// Calls `each` with the index of every pair, in no particular order, and a best path to its closest
/// square. Of several such squares, it is the one with the best path. No pair can be reached.
pub fn closest<'a, E>(
    graph: &'a Graph<'a>,
    pairs: &[[Square; 2]],
    budget: &'a Budget<'a>,
    mut each: impl FnMut(usize, Result<Found<'_>, Halt>) -> Result<(), E>,
) -> Result<(), E> {
    // Sources share their candidates if they are of one class, and the piece can go every way.
    let key = |&index: &usize| {
        let [source, destination] = pairs[index];
        let apex = (!graph.cone.normals.is_empty()).then_some(source.row_major());
        (destination.row_major(), graph.class(source), apex)
    };
    let mut indexes: Vec<_> = (0..pairs.len()).collect();
    indexes.sort_by_cached_key(key);
    for group in indexes.chunk_by(|a, b| key(a) == key(b)) {
        let destination = pairs[group[0]][1];
        let mut pending: Vec<_> = group.iter().map(|&index| (index, pairs[index][0])).collect();
        pending.sort_by_key(|&(_, source)| (destination - source).squared_length());
        pending.reverse();
        let mut search = Search { graph, destination, pending, budget, each: &mut each };
        match search.run() {
            Ok(()) => {}
            Err(Stop::Halt(halt)) => {
                let index = search.pending.first().map_or(group[0], |&(index, _)| index);
                return each(index, Err(halt));
            }
            Err(Stop::Caller(error)) => return Err(error),
        }
    }
    Ok(())
}

/// What ends the search with an error.
enum Stop<E> {
    Halt(Halt),
    Caller(E),
}

impl<E> From<Halt> for Stop<E> {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

struct Search<'a, F> {
    graph: &'a Graph<'a>,
    destination: Square,
    /// The index and the source of each pair that has no answer yet. The nearest to the destination comes last.
    pending: Vec<(usize, Square)>,
    budget: &'a Budget<'a>,
    each: F,
}

impl<'a, E, F: FnMut(usize, Result<Found<'_>, Halt>) -> Result<(), E>> Search<'a, F> {
    fn run(&mut self) -> Result<(), Stop<E>> {
        match self.try_outwards() {
            Err(Stop::Halt(Halt::OutOfMemory)) => self.try_floods(u64::MAX),
            result => result,
        }
    }

    fn try_outwards(&mut self) -> Result<(), Stop<E>> {
        let Self { graph, budget, .. } = *self;
        let mut outwards = Outwards::new(graph.pair(self.pending[0].1, self.destination), budget)?;
        let mut dead = DeadSquares::new(graph, &self.sources(), budget)?;
        let mut turn = FIRST_STEPS;
        let mut turn_start = budget.steps_left();
        while !self.pending.is_empty() {
            let ring = outwards.next_ring(&dead)?;
            let apart = ring.first().map_or(u128::MAX, |&square| self.apart(square));
            while let Some(&(index, source)) = self.pending.last()
                && self.apart(source) <= apart
            {
                self.answer(index, graph.pair(source, source))?;
                self.pending.pop();
            }
            if self.pending.is_empty() {
                break;
            }
            if !dead.try_to_prove(&ring, STEPS_FOR_A_ROOM)? {
                let before = budget.steps_left();
                self.answer_those_that_reach(&ring)?;
                if self.pending.is_empty() {
                    break;
                }
                // Keeps what the searches that failed have proved.
                dead.set_sources(&self.sources())?;
                dead.extend((before - budget.steps_left()).saturating_mul(FLOOD_SLOWNESS))?;
            }
            if turn_start - budget.steps_left() >= turn {
                self.try_floods(turn)?;
                turn = turn.saturating_mul(2);
                turn_start = budget.steps_left();
            }
        }
        Ok(())
    }

    fn answer_those_that_reach(&mut self, ring: &[Square]) -> Result<(), Stop<E>> {
        let Self { graph, budget, .. } = *self;
        let others = &self.sources();
        let group = Group { graph, roots: ring, direction: Direction::Backward, others, budget };
        let mut is_answered = vec![false; others.len()];
        let mut answer = |at: usize, solution: Solution<'_>| {
            let Some(found) = solution.found? else { return Ok(()) };
            is_answered[at] = true;
            (self.each)(self.pending[at].0, Ok(found)).map_err(Stop::Caller)
        };
        let flow = group
            .solve(&mut PairCost::default(), |at, solution| break_on_error(answer(at, solution)));
        let mut is_answered = is_answered.into_iter();
        self.pending.retain(|_| is_answered.next() == Some(false));
        flow.break_value().map_or(Ok(()), Err)
    }

    /// Floods from one source after another, until a flood takes more than `steps`.
    fn try_floods(&mut self, steps: u64) -> Result<(), Stop<E>> {
        while let Some(&(index, source)) = self.pending.last() {
            let pair = self.graph.pair(source, self.destination);
            let flood = || by_flood(pair, self.budget).map(Outcome::Solved);
            let outcome = if steps == u64::MAX {
                flood()?
            } else {
                Budget::unless_out_of_memory(self.budget.within(steps, flood))?
            };
            let Outcome::Solved(square) = outcome else { break };
            self.answer(index, self.graph.pair(source, square))?;
            self.pending.pop();
        }
        Ok(())
    }

    /// Takes a pair that is known to have a path.
    fn answer(&mut self, index: usize, pair: Pair<'a>) -> Result<(), Stop<E>> {
        let found = find(pair, self.budget).found?.expect("the square has been reached");
        (self.each)(index, Ok(found)).map_err(Stop::Caller)
    }

    fn sources(&self) -> Vec<Square> {
        self.pending.iter().map(|&(_, source)| source).collect()
    }

    fn apart(&self, square: Square) -> u128 {
        (self.destination - square).squared_length()
    }
}

fn by_flood<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Result<Square, Halt> {
    let Pair { position, destination } = pair;
    let roots = &[position.source];
    let spec = SearchSpec::new(position, roots, Direction::Forward);
    let mut closest =
        ClosestSoFar { destination, square: position.source, length: Length::default() };
    Engine::try_each(position.graph, Ties::Ignored, u64::MAX, budget, |engine| {
        Flood::collect(engine, &spec, budget, &mut closest)
    })?;
    Ok(closest.square)
}

struct ClosestSoFar {
    destination: Square,
    square: Square,
    length: Length,
}

impl Collector for ClosestSoFar {
    fn add(&mut self, label: Label, squares: impl Iterator<Item = Square>) -> ControlFlow<()> {
        let rank = |square: Square, length| ((self.destination - square).squared_length(), length);
        for square in squares {
            if rank(square, label.length) < rank(self.square, self.length) {
                self.square = square;
                self.length = label.length;
            }
        }
        ControlFlow::Continue(())
    }
}
