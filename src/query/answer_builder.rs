//! Makes the answers of one request from its solutions, and keeps all their paths together within the limit.

use super::answer::{Answer, Journey};
use super::context::Context;
use super::error::Error;
use super::limits::Limit;
use super::setup::Setup;
use crate::board::Square;
use crate::solve::{self, Found, Halt, Router, Solution, Summary, SummaryOptions};

/// What writing out one square costs, which keeps long answers out of the small lane.
const STEPS_PER_SQUARE: usize = 8;

/// What the caller wants besides the distance.
#[derive(Clone, Copy, Debug, Default)]
pub struct OutputOptions {
    pub path: bool,
    pub max_paths: Option<usize>,
    pub summary: SummaryOptions,
    pub closest: bool,
}

/// The moves and the cost of a path.
#[derive(Clone, Copy, Debug)]
pub struct Total {
    pub moves: u128,
    pub cost: u128,
}

pub struct AnswerBuilder<'a> {
    context: &'a Context<'a>,
    has_costs: bool,
    options: OutputOptions,
    moves_left: usize,
}

impl<'a> AnswerBuilder<'a> {
    pub fn new(context: &'a Context<'a>, setup: &Setup<'_>, options: OutputOptions) -> Self {
        let has_costs = setup.has_costs();
        let moves_left = context.limits.path_moves;
        Self { context, has_costs, options, moves_left }
    }

    /// Calls `each` with the index of every pair, the distance if one was found, and the answer, in no particular order.
    pub fn answer_pairs(
        &mut self,
        router: &Router<'_>,
        pairs: &[[Square; 2]],
        mut each: impl FnMut(usize, Option<u64>, Result<Answer, Error>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let context = self.context;
        let pair = |index: usize| router.graph.pair(pairs[index][0], pairs[index][1]);
        let mut unreachable = Vec::new();
        router.list(pairs, self.options.summary, |index, solution| {
            if self.options.closest && matches!(solution.found, Ok(None)) {
                unreachable.push((index, solution.solver));
                return Ok(());
            }
            let distance = solution.found.iter().flatten().map(Found::distance).next();
            each(index, distance, context.finish(pair(index), solution, |it| self.answer(it)))
        })?;
        if unreachable.is_empty() {
            return Ok(());
        }
        let ends: Vec<_> = unreachable.iter().map(|&(index, _)| pairs[index]).collect();
        router.closest(&ends, |at, closest| {
            let (index, solver) = unreachable[at];
            let solution = Solution { solver, found: Ok(None) };
            each(index, None, context.finish(pair(index), solution, |_| self.with_closest(closest)))
        })
    }

    pub fn answer<'s>(&mut self, found: Option<Found<'s>>) -> Result<Answer, Error>
    where
        'a: 's,
    {
        let OutputOptions { max_paths, summary: wanted, .. } = self.options;
        let Some(mut found) = found else {
            return Ok(Answer {
                journey: self.journey(None, Vec::new()),
                path_count: wanted.count.then(|| "0".to_owned()),
                paths: max_paths.map(|_| Vec::new()),
                first_moves: wanted.first_moves.then(Vec::new),
                closest: None,
            });
        };
        let journey = self.journey_of(&found)?;
        let paths = max_paths.map(|most| self.paths(&mut found, most)).transpose()?;
        let Summary { count: path_count, first_moves } = self.summary(&mut found)?;
        Ok(Answer { journey, path_count, paths, first_moves, closest: None })
    }

    fn summary<'s>(&self, found: &mut Found<'s>) -> Result<Summary, Error>
    where
        'a: 's,
    {
        let wanted = self.options.summary;
        solve::summarise(found, wanted, &self.context.budget).map_err(|halt| {
            if wanted.count && found.summary.count.is_none() {
                self.halted(halt, found, "Counting the paths", "count_paths")
            } else {
                self.halted(halt, found, "Finding the first moves", "include_first_moves")
            }
        })?;
        Ok(std::mem::take(&mut found.summary))
    }

    /// The answer for an unreachable pair, with the path to its closest square.
    fn with_closest(&mut self, closest: Result<Found<'_>, Halt>) -> Result<Answer, Error> {
        let advice =
            "The destination is unreachable; without `include_closest` that is the answer.";
        let limits = self.context.limits;
        let found =
            closest.map_err(|halt| limits.explain(halt, "Finding the closest square", advice))?;
        let closest = Some((found.pair.destination, self.journey_of(&found)?));
        Ok(Answer { closest, ..self.answer(None)? })
    }

    /// It has a cost if the request has costs, and `path` if the options want it.
    pub fn journey(&self, total: Option<Total>, path: Vec<Square>) -> Journey {
        Journey {
            distance: total.map_or(-1, |total| total.moves.cast_signed()),
            cost: self.has_costs.then(|| total.map_or(-1, |total| total.cost.cast_signed())),
            path: self.options.path.then_some(path),
        }
    }

    fn journey_of(&mut self, found: &Found<'_>) -> Result<Journey, Error> {
        let moves = found.distance().into();
        let cost = found.pair.position.graph.whole_cost(found.length);
        let mut path = Vec::new();
        if self.options.path {
            self.charge_path(moves)?;
            let traced = found.path(&self.context.budget);
            path = traced.map_err(|halt| self.halted(halt, found, "The path", "include_path"))?;
        }
        Ok(self.journey(Some(Total { moves, cost }), path))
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
