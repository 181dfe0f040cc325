//! A trip through its stops as they are listed, in a played position.
//!
//! Each leg takes a search, which starts in every stage that the leg before can end in. Most of those
//! stages come of long detours. So the trip is first tried with little slack: all its legs together may take
//! only that many moves more than their lower bounds. A trip that is found within the slack is a best one.

use super::bitboards;
use super::game::Game;
use super::goals::{FirstLanding, Wanted};
use super::search::{PlayedSearch, Query};
use crate::board::Square;
use crate::solve::budget::{Claim, Halt};
use crate::solve::graph::{Length, Stage};
use crate::solve::paths::Reached;
use crate::solve::trip::{Itinerary, Trip};

/// The last is no limit.
const SLACKS: [u32; 6] = [0, 2, 4, 8, 16, u32::MAX];

struct LegToPlay {
    from: Square,
    to: Square,
    fewest_moves: u32,
}

/// How the trip can stand at the start of a leg.
struct LegStart {
    /// Their moves count from the earliest, so that they stay small.
    starts: Vec<FirstLanding>,
    /// What the earliest has left.
    slack: u32,
}

pub fn itinerary(game: Game<'_>, trip: &Trip<'_>) -> Result<Option<Itinerary>, Halt> {
    let Some(legs) = legs(game, trip)? else { return Ok(None) };
    for slack in SLACKS {
        let first =
            LegStart { starts: vec![FirstLanding { stage: Stage::FIRST, moves: 0 }], slack };
        let claim = game.budget.claim();
        let mut attempt = Attempt { game, source: trip.source, progress: vec![first], claim };
        if attempt.go_through(&legs).map_err(Halt::in_played_position)? {
            let (path, legs) = attempt.walk_back(&legs).map_err(Halt::in_played_position)?;
            let order = (0..trip.stops.len()).collect();
            return Ok(Some(Itinerary {
                order,
                legs,
                fewest_moves_proved: true,
                path: Some(path),
            }));
        }
    }
    Ok(None)
}

/// `None` if one of them is proved to have no path.
fn legs(game: Game<'_>, trip: &Trip<'_>) -> Result<Option<Vec<LegToPlay>>, Halt> {
    let places = [&[trip.source], trip.stops, trip.destination.as_slice()].concat();
    let bounds = bitboards::new(game, trip.source, &[], &[]);
    let mut legs = Vec::new();
    for (&from, &to) in places.iter().zip(&places[1..]) {
        game.budget.spend(game.graph.piece.moves.len())?;
        match bounds.fewest_moves(game.cells.index(from), game.cells.index(to)) {
            Some(fewest_moves) => legs.push(LegToPlay { from, to, fewest_moves }),
            None => return Ok(None),
        }
    }
    Ok(Some(legs))
}

struct Attempt<'a> {
    game: Game<'a>,
    source: Square,
    /// At the source, and after each leg so far.
    progress: Vec<LegStart>,
    claim: Claim<'a>,
}

impl<'a> Attempt<'a> {
    /// From the latest progress.
    fn search(&self, leg: &LegToPlay) -> Result<PlayedSearch<'a>, Halt> {
        let LegStart { starts, slack } = self.progress.last().expect("it has that of the source");
        let query = Query {
            root: leg.from,
            starts,
            wanted: Wanted::FirstOfEachStage,
            max_moves: leg.fewest_moves.saturating_add(*slack),
            ..Query::new(self.source, std::slice::from_ref(&leg.to))
        };
        PlayedSearch::run(self.game, &query)
    }

    /// Tells whether it gets to the end within the slack.
    fn go_through(&mut self, legs: &[LegToPlay]) -> Result<bool, Halt> {
        for (index, leg) in legs.iter().enumerate() {
            let mut starts = self.search(leg)?.landings(leg.to).to_vec();
            let Some(earliest) = starts.iter().map(|it| it.moves).min() else { return Ok(false) };
            for start in &mut starts {
                start.moves -= earliest;
            }
            self.claim.add(size_of_val(&starts[..]))?;
            let slack = self.progress[index].slack - (earliest - leg.fewest_moves);
            self.progress.push(LegStart { starts, slack });
        }
        Ok(true)
    }

    /// The path, and the length of each leg. Each is searched again, from the last to the first.
    fn walk_back(mut self, legs: &[LegToPlay]) -> Result<(Vec<Square>, Vec<Length>), Halt> {
        let best = self.progress[legs.len()].starts.iter().min_by_key(|landing| landing.moves);
        let mut stage = best.expect("the trip has ended in some stage").stage;
        let mut path = Vec::new();
        let mut lengths = Vec::new();
        for leg in legs.iter().rev() {
            let later = self.progress.pop().map_or(0, |later| size_of_val(&later.starts[..]));
            self.claim.release(later);
            let search = self.search(leg)?;
            let landing = search.landings(leg.to).iter().find(|landing| landing.stage == stage);
            let length = Length::unit(landing.expect("the next leg started there").moves.into());
            let end = Reached { square: leg.to, length, stage: Some(stage) };
            let mut labels: Vec<_> = search.trace(end).collect();
            stage = labels.pop().and_then(|root| root.stage).expect("a path has a root");
            lengths.push(Length::unit(labels.len() as u64));
            self.claim.reserve(&mut path, labels.len())?;
            path.extend(labels.iter().map(|label| label.square));
        }
        path.push(self.source);
        path.reverse();
        lengths.reverse();
        Ok((path, lengths))
    }
}
