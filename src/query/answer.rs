//! The answer for one path, as all the questions that have one write it.

use serde::Serialize;

use super::context::Context;
use super::error::Error;
use super::limits::Limit;
use super::read::Notation;
use crate::board::{Name, Square};
use crate::solve::{self, Found, Halt};

/// What writing out one square costs, which keeps long answers out of the small lane.
const STEPS_PER_SQUARE: usize = 8;

/// What the caller wants besides the distance.
#[derive(Clone, Copy, Debug, Default)]
pub struct OutputOptions {
    pub path: bool,
    pub count: bool,
    pub max_paths: Option<usize>,
}

#[derive(Debug, Default, Serialize)]
pub struct Answer {
    pub reachable: bool,
    distance: i128,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<[i64; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path_algebraic: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path_count: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<Vec<Vec<[i64; 2]>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paths_algebraic: Option<Vec<Vec<String>>>,
}

/// Writes the answers of one request, keeping all their paths together within the limit.
pub struct AnswerWriter<'a> {
    context: &'a Context<'a>,
    notation: Notation,
    options: OutputOptions,
    moves_left: usize,
}

impl<'a> AnswerWriter<'a> {
    pub fn new(context: &'a Context<'a>, notation: Notation, options: OutputOptions) -> Self {
        Self { context, notation, options, moves_left: context.limits.path_moves }
    }

    /// `with_names` adds each path as names too.
    pub fn write<'s>(
        &mut self,
        mut found: Option<Found<'s>>,
        with_names: bool,
    ) -> Result<Answer, Error>
    where
        'a: 's,
    {
        let (options, budget) = (self.options, &self.context.budget);
        let (mut path, mut paths, mut count) = (Vec::new(), Vec::new(), None);
        if let Some(found) = &mut found {
            if options.path {
                self.charge_path(found.distance().into())?;
                path = found
                    .path(budget)
                    .map_err(|halt| self.halted(halt, found, "The path", "include_path"))?;
            }
            if let Some(most) = options.max_paths {
                paths = self.paths(found, most)?;
            }
            if options.count {
                let counted = solve::count_paths(found, budget);
                count = Some(counted.map_err(|halt| {
                    self.halted(halt, found, "Counting the paths", "count_paths")
                })?);
            }
        }
        let lists_paths = options.max_paths.is_some();
        Ok(Answer {
            path_count: options.count.then(|| count.unwrap_or_default().to_string()),
            paths_algebraic: (lists_paths && with_names)
                .then(|| paths.iter().map(|path| names(path)).collect()),
            paths: lists_paths
                .then(|| paths.into_iter().map(|path| pairs(path, self.notation)).collect()),
            ..self.write_path(found.map(|found| found.distance().into()), path, with_names)
        })
    }

    /// An answer with only a distance and, if the options want it, `path`.
    pub fn write_path(
        &self,
        distance: Option<u128>,
        path: Vec<Square>,
        with_names: bool,
    ) -> Answer {
        Answer {
            reachable: distance.is_some(),
            distance: distance.map_or(-1, u128::cast_signed),
            path_algebraic: (self.options.path && with_names).then(|| names(&path)),
            path: self.options.path.then(|| pairs(path, self.notation)),
            ..Answer::default()
        }
    }

    /// Takes a path of this length out of the limit, before it is built.
    pub fn charge_path(&mut self, distance: u128) -> Result<(), Error> {
        if self.room_for(distance) == 0 {
            return Err(self.path_too_long(Some(distance)));
        }
        self.charge(distance, 1)
    }

    /// The error for a `path` past the limit, with its distance if that is known.
    pub fn path_too_long(&self, distance: Option<u128>) -> Error {
        let advice = "Send `include_path: false` for the distance alone.";
        let unmeasured = || self.context.limits.exceeded(Limit::PathMoves, "The path", advice);
        distance.map_or_else(unmeasured, |it| self.too_long(it, advice)).at("/include_path")
    }

    fn paths<'s>(&mut self, found: &mut Found<'s>, most: usize) -> Result<Vec<Vec<Square>>, Error>
    where
        'a: 's,
    {
        let distance = found.distance().into();
        // There may be fewer paths than were asked for, so only one too many proves the limit passed.
        let room = self.room_for(distance);
        let paths = if room == 0 {
            Ok(Vec::new())
        } else {
            solve::list_paths(found, most.min(room.saturating_add(1)), &self.context.budget)
        };
        let paths =
            paths.map_err(|halt| self.halted(halt, found, "Listing the paths", "max_paths"))?;
        if room == 0 || paths.len() > room {
            let advice = match room {
                0 => "Leave out `max_paths`.".to_owned(),
                _ => format!("Lower `max_paths` to {room}."),
            };
            return Err(self.too_long(distance, &advice).at("/max_paths"));
        }
        self.charge(distance, paths.len())?;
        Ok(paths)
    }

    /// How many more paths of this length the response may hold.
    fn room_for(&self, distance: u128) -> usize {
        self.moves_left.checked_div(moves(distance)).unwrap_or(usize::MAX)
    }

    fn charge(&mut self, distance: u128, paths: usize) -> Result<(), Error> {
        self.moves_left -= paths * moves(distance);
        Ok(self.context.budget.spend(paths * moves(distance) * STEPS_PER_SQUARE)?)
    }

    /// `option` is the field that asked for the work.
    fn halted(&self, halt: Halt, found: &Found<'_>, work: &str, option: &str) -> Error {
        let distance = found.distance();
        let advice = format!("The distance is {distance}; without `{option}` that is the answer.");
        self.context.limits.explain(halt, work, &advice).with_distance(distance)
    }

    fn too_long(&self, distance: u128, advice: &str) -> Error {
        let limits = self.context.limits;
        if moves(distance) <= limits.path_moves {
            return limits.exceeded(Limit::PathMoves, "The paths together", advice);
        }
        limits
            .exceeded(Limit::PathMoves, &format!("A path of {distance} moves"), advice)
            .with_distance(distance)
    }
}

fn moves(distance: u128) -> usize {
    distance.try_into().unwrap_or(usize::MAX)
}

pub fn pairs(squares: Vec<Square>, notation: Notation) -> Vec<[i64; 2]> {
    squares.into_iter().map(|square| notation.write(square)).collect()
}

pub fn names(squares: &[Square]) -> Vec<String> {
    squares.iter().map(|&square| Name(square).to_string()).collect()
}
