//! A sweep from the sources, guided to the destinations.
//!
//! If the destinations are enclosed, it would cover the whole board in vain. So a backward sweep
//! runs beside it with a small share of the steps, only to find that out.

use super::Sweep;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Graph, Length, Pair, Position};
use crate::solve::paths::Found;
use crate::solve::search::pages::Targets;
use crate::solve::search::spec::SearchSpec;

/// The forward sweep visits this many sectors for each that the backward one does.
const FORWARD_SHARE: usize = 12;

#[expect(clippy::large_enum_variant, reason = "made once a search, and never moved")]
enum Backward<'a> {
    NotStarted,
    Running(Sweep<'a>),
    Finished,
}

/// As [`crate::solve::search::between`].
pub fn between<'a>(
    position: Position<'a>,
    lists @ [sources, destinations]: [&[Square]; 2],
    below: Option<Length>,
    budget: &'a Budget<'a>,
) -> Result<Option<Found<'a>>, Halt> {
    let start = |direction| {
        let spec = SearchSpec { max: below, ..SearchSpec::between(position, lists, direction) };
        Sweep::new(&spec, budget)
    };
    let targets = Targets::new(destinations.iter().map(|&square| (square, ())), budget)?;
    let mut forward = start(Direction::Forward)?;
    let mut backward = Backward::NotStarted;
    let mut best: Option<(Length, Square)> = None;
    for visit in 1.. {
        // Going on through equal keys makes the labels final on every best path, not only on one.
        let enough = best.map(|(length, _)| length).or(below);
        if forward.least_key().is_none_or(|key| enough.is_some_and(|enough| key > enough)) {
            break;
        }
        forward.advance()?;
        forward.find_targets(&targets, |square, length| {
            if best.map(|(known, _)| known).or(below).is_none_or(|known| length < known) {
                best = Some((length, square));
            }
        });
        if visit % FORWARD_SHARE != 0 || best.is_some() {
            continue;
        }
        match &mut backward {
            Backward::NotStarted => backward = Backward::Running(start(Direction::Backward)?),
            Backward::Running(sweep) => {
                if !sweep.advance()? {
                    if !reaches_any(sweep, position.graph, sources, budget)? {
                        return Ok(None);
                    }
                    backward = Backward::Finished;
                }
            }
            Backward::Finished => {}
        }
    }
    Ok(best.map(|(length, destination)| {
        Found::labelled(Pair { position, destination }, length, forward)
    }))
}

/// A backward search never lands on a blocked source, so this looks one move on from each.
fn reaches_any(
    backward: &Sweep<'_>,
    graph: &Graph<'_>,
    sources: &[Square],
    budget: &Budget<'_>,
) -> Result<bool, Halt> {
    for &source in sources {
        budget.spend(graph.piece.moves.len() + graph.steps_per_square)?;
        let landings = graph.position(source).first_moves();
        if landings.into_iter().any(|(square, _)| backward.label(square).is_some()) {
            return Ok(true);
        }
    }
    Ok(false)
}
