//! For a destination that cannot be reached: the square that can, and lies nearest to it in a straight line.
//!
//! A *ring* is the squares that are equally close to a destination. In each round a ring is proposed for
//! every pair, and an ordinary search tries to reach it. The first ring that is reached has the answer.
//! Rings come [`from_destinations`], nearest first, skipping what is known to be out of reach. That would
//! never end for a source that is shut in far away, so each time the work has doubled, rings come
//! [`from_sources`] with as many steps again. Pairs with one end in common share their rounds.

mod from_destinations;
mod from_sources;
mod pending;
mod ring;
mod sets;

use super::pairs::by_common_end;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::Graph;
use crate::solve::paths::Found;
use from_destinations::FromDestinations;
use pending::{Interruption, Pending, PendingPairs};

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
        // They have one end in common, so this also puts equal sources and equal destinations together.
        indexes.sort_by_cached_key(|index| (kind(index), pairs[*index].map(Square::row_major)));
        for alike in indexes.chunk_by(|a, b| kind(a) == kind(b)) {
            let pending = alike.iter().map(|&index| Pending::new(index, pairs[index])).collect();
            let mut group = PendingPairs { graph, pending, budget, each: &mut each };
            let mut result = in_rounds(&mut group, steps_per_pair * alike.len() as u64);
            if matches!(result, Err(Interruption::Halt(Halt::OutOfMemory))) {
                result = round_from_sources(&mut group, u64::MAX);
            }
            match result {
                Ok(()) => {}
                Err(Interruption::Halt(halt)) => {
                    let index = group.pending.first().map_or(alike[0], |pair| pair.index);
                    return each(index, Err(halt));
                }
                Err(Interruption::Caller(error)) => return Err(error),
            }
        }
    }
    Ok(())
}

/// At first, `last_steps` is what it took to prove the destinations out of reach.
fn in_rounds<E>(
    pairs: &mut PendingPairs<'_, E>,
    mut last_steps: u64,
) -> Result<(), Interruption<E>> {
    let PendingPairs { graph, budget, .. } = *pairs;
    let Pending { source, destination, .. } = pairs.pending[0];
    let was_searched_for = |it: &&Pending| {
        graph.board.is_free(it.destination) && graph.may_reach(it.source, it.destination)
    };
    let mut failed: Vec<_> =
        pairs.pending.iter().filter(was_searched_for).map(|it| it.destination).collect();
    let mut from_destinations = FromDestinations::new(graph, source, budget);
    let offset = destination - source;
    let floods_early = !graph.cone.contains(offset) && offset.squared_length() < NEAR.pow(2);
    let mut all_steps = if floods_early { EARLY_FLOOD_STEPS } else { 0 };
    let mut steps_at_last_flood = 0;
    while !pairs.pending.is_empty() {
        from_destinations.rule_out(&failed, 2 * last_steps)?;
        let before = budget.steps_left();
        from_destinations.propose(&mut pairs.pending)?;
        pairs.try_rings()?;
        failed = pairs.pending.iter().flat_map(|pair| &pair.ring).copied().collect();
        last_steps = before - budget.steps_left();
        all_steps += last_steps;
        if all_steps > 2 * steps_at_last_flood {
            steps_at_last_flood = all_steps;
            match round_from_sources(pairs, all_steps) {
                Err(Interruption::Halt(Halt::OutOfMemory)) => {}
                result => result?,
            }
        }
    }
    Ok(())
}

fn round_from_sources<E>(
    pairs: &mut PendingPairs<'_, E>,
    steps: u64,
) -> Result<(), Interruption<E>> {
    from_sources::propose(pairs.graph, &mut pairs.pending, steps, pairs.budget)?;
    pairs.try_rings()
}
