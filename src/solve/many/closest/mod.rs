//! For a destination that cannot be reached: the square that can, and lies nearest to it in a straight line.
//!
//! Trying the squares around the destination is quick if the answer lies near it. Flooding from the
//! source is quick if little can be reached. The two take turns.

mod outwards;

use super::flood::Flood;
use super::nearest::nearest;
use super::turns::take_turns;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::Pair;
use crate::solve::paths::Found;
use crate::solve::strategy::find;
use outwards::Outwards;

/// Enough for a few searches across a game's map.
const FIRST_STEPS: u64 = 1 << 18;

#[derive(Clone, Copy)]
enum Method {
    Outwards,
    Flood,
}

/// A best path to that square. Of several such squares, it is the one with the best path.
pub fn closest<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Result<Found<'a>, Halt> {
    let destination = take_turns(
        vec![Method::Outwards, Method::Flood],
        FIRST_STEPS,
        budget,
        |method| match method {
            Method::Outwards => by_trying_outwards(pair, budget),
            Method::Flood => by_flood(pair, budget),
        },
    )?;
    Ok(find(Pair { destination, ..pair }, budget).1?.expect("the square has been reached"))
}

fn by_flood<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Result<Square, Halt> {
    let mut best = (u128::MAX, pair.position.source);
    Flood::for_each_within(pair.position, None, budget, |flood, _| {
        // The best paths come first, so of equally close squares the first is kept.
        flood.for_each_in_frontier(|square| {
            let apart = (pair.destination - square).squared_length();
            if apart < best.0 {
                best = (apart, square);
            }
        });
        budget.spend(flood.frontier_count() / 8)
    })?;
    Ok(best.1)
}

/// Asks whether any of a ring of squares can be reached, with rings that double until one can.
/// That ring is then halved until its squares are equally close.
fn by_trying_outwards<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Result<Square, Halt> {
    let (graph, source) = (pair.position.graph, pair.position.source);
    let apart = |square: Square| (pair.destination - square).squared_length();
    let best_of = |ring: &[Square]| {
        let found = nearest(graph, &[source], ring, budget).1?;
        Ok::<_, Halt>(found.map(|found| ring[found.destination_index]))
    };
    let (mut outwards, mut ring) = (Outwards::new(pair, budget)?, Vec::new());
    let mut best = loop {
        outwards.next_ring(&mut ring)?;
        if ring.is_empty() {
            return Ok(source);
        }
        if let Some(reached) = best_of(&ring)? {
            break reached;
        }
    };
    let mut closer = &ring[..];
    loop {
        closer = &closer[..closer.partition_point(|&square| apart(square) < apart(best))];
        let Some(&middle) = closer.get(closer.len() / 2) else { return Ok(best) };
        let (inner, outer) =
            closer.split_at(closer.partition_point(|&it| apart(it) <= apart(middle)));
        match best_of(inner)? {
            Some(reached) => best = reached,
            None => closer = outer,
        }
    }
}
