//! One pair of ends and its answer, as `shortest` and `batch` share them.

use serde::Serialize;

use super::context::Context;
use super::error::Error;
use super::limits::Limit;
use super::read::{Field, Notation};
use super::setup::Setup;
use crate::board::{Name, Square};
use crate::solve::{self, Found, Halt, Pair};

/// What writing out one square costs, which keeps long answers out of the small lane.
const STEPS_PER_SQUARE: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Ends {
    source: Square,
    destination: Square,
    source_is_name: bool,
}

impl Ends {
    pub fn read(
        source: Field<'_>,
        destination: Field<'_>,
        notation: Notation,
    ) -> Result<Self, Error> {
        let (source, destination) = (source.required()?, destination.required()?);
        Ok(Self {
            source: notation.read(source)?,
            destination: notation.read(destination)?,
            source_is_name: source.is_string(),
        })
    }
}

/// What the caller wants besides the distance.
#[derive(Clone, Copy, Debug)]
pub struct OutputOptions {
    pub path: bool,
    pub count: bool,
    pub max_paths: Option<usize>,
}

#[derive(Debug, Serialize)]
pub struct Answer {
    reachable: bool,
    distance: i128,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<[i64; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path_algebraic: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path_count: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<Vec<Vec<[i64; 2]>>>,
}

/// Answers the pairs of one request, keeping all their paths together within the limit.
pub struct PairSolver<'a> {
    context: &'a Context<'a>,
    setup: &'a Setup<'a>,
    options: OutputOptions,
    moves_left: usize,
}

impl<'a> PairSolver<'a> {
    pub fn new(context: &'a Context<'a>, setup: &'a Setup<'a>, options: OutputOptions) -> Self {
        Self { context, setup, options, moves_left: context.limits.path_moves }
    }

    pub fn answer(&mut self, ends: Ends) -> Result<Answer, Error> {
        let pair =
            Pair { position: self.setup.position(ends.source), destination: ends.destination };
        let (solver, found) = solve::find(pair, &self.context.budget);
        let found = found.map_err(|halt| self.context.limits.explain_search(halt, pair));
        let answer = found.and_then(|found| self.describe(found, ends));
        self.context.stats.record(solver, answer.as_ref().map(|answer| answer.reachable));
        answer
    }

    fn describe(&mut self, mut found: Option<Found<'_>>, ends: Ends) -> Result<Answer, Error> {
        let (options, notation) = (self.options, self.setup.notation);
        let (mut path, mut paths, mut count) = (Vec::new(), Vec::new(), None);
        if let Some(found) = &mut found {
            if options.path {
                path = self.path(found)?;
            }
            if let Some(most) = options.max_paths {
                paths = self.paths(found, most)?;
            }
            if options.count {
                let counted = found.count();
                count = Some(counted.map_err(|halt| {
                    self.halted(halt, found, "Counting the paths", "count_paths")
                })?);
            }
        }
        Ok(Answer {
            reachable: found.is_some(),
            distance: found.map_or(-1, |found| found.distance().into()),
            path_algebraic: (options.path && ends.source_is_name).then(|| names(&path)),
            path: options.path.then(|| pairs(path, notation)),
            path_count: options.count.then(|| count.unwrap_or_default().to_string()),
            paths: options
                .max_paths
                .map(|_| paths.into_iter().map(|path| pairs(path, notation)).collect()),
        })
    }

    fn path(&mut self, found: &Found<'_>) -> Result<Vec<Square>, Error> {
        if self.room_for(found) == 0 {
            let advice = "Send `include_path: false` for the distance alone.";
            return Err(self.too_long(found, advice).at("/include_path"));
        }
        self.charge(found, 1)?;
        found.path().map_err(|halt| self.halted(halt, found, "The path", "include_path"))
    }

    fn paths(&mut self, found: &mut Found<'_>, most: usize) -> Result<Vec<Vec<Square>>, Error> {
        // There may be fewer paths than were asked for, so only one too many proves the limit passed.
        let room = self.room_for(found);
        let paths =
            if room == 0 { Ok(Vec::new()) } else { found.paths(most.min(room.saturating_add(1))) };
        let paths =
            paths.map_err(|halt| self.halted(halt, found, "Listing the paths", "max_paths"))?;
        if room == 0 || paths.len() > room {
            let advice = match room {
                0 => "Leave out `max_paths`.".to_owned(),
                _ => format!("Lower `max_paths` to {room}."),
            };
            return Err(self.too_long(found, &advice).at("/max_paths"));
        }
        self.charge(found, paths.len())?;
        Ok(paths)
    }

    /// How many more paths of this length the response may hold.
    fn room_for(&self, found: &Found<'_>) -> usize {
        self.moves_left.checked_div(moves(found)).unwrap_or(usize::MAX)
    }

    fn charge(&mut self, found: &Found<'_>, paths: usize) -> Result<(), Error> {
        self.moves_left -= paths * moves(found);
        Ok(self.context.budget.spend(paths * moves(found) * STEPS_PER_SQUARE)?)
    }

    /// `option` is the field that asked for the work.
    fn halted(&self, halt: Halt, found: &Found<'_>, work: &str, option: &str) -> Error {
        let distance = found.distance();
        let advice = format!("The distance is {distance}; without `{option}` that is the answer.");
        self.context.limits.explain(halt, work, &advice).with_distance(distance)
    }

    fn too_long(&self, found: &Found<'_>, advice: &str) -> Error {
        let (limits, distance) = (self.context.limits, found.distance());
        if moves(found) <= limits.path_moves {
            return limits.exceeded(Limit::PathMoves, "The paths together", advice);
        }
        limits
            .exceeded(Limit::PathMoves, &format!("A path of {distance} moves"), advice)
            .with_distance(distance)
    }
}

fn moves(found: &Found<'_>) -> usize {
    found.distance().try_into().unwrap_or(usize::MAX)
}

pub fn pairs(squares: Vec<Square>, notation: Notation) -> Vec<[i64; 2]> {
    squares.into_iter().map(|square| notation.write(square)).collect()
}

pub fn names(squares: &[Square]) -> Vec<String> {
    squares.iter().map(|&square| Name(square).to_string()).collect()
}
