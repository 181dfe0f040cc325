//! Proposes rings by marking all that a source reaches. This is quick if that is little, and such a ring never fails.

use super::pending::Pending;
use super::ring;
use crate::board::Rectangle;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Graph};
use crate::solve::search::bfs::Region;

/// It takes one source after another, for about `steps` in all. The pairs that it does not get to are left with no ring.
pub fn propose<'a>(
    graph: &'a Graph<'a>,
    pending: &mut [Pending],
    steps: u64,
    budget: &'a Budget<'a>,
) -> Result<(), Halt> {
    let start = budget.steps_left();
    for pair in &mut *pending {
        pair.ring.clear();
    }
    for pairs in pending.chunk_by_mut(|a, b| a.source == b.source) {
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
            pair.try_next(&ring::nearest(graph.board, &region, pair.destination, below, budget)?);
        }
    }
    Ok(())
}
