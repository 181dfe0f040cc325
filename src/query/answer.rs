//! The answer for one path, as all the questions that have one write it.

use serde::{Serialize, Serializer};

use super::context::Context;
use super::error::Error;
use super::limits::Limit;
use super::picture::counted;
use super::read::Notation;
use super::setup::Setup;
use crate::board::{Name, Square};
use crate::draw::Finding;
use crate::solve::{self, Found, Halt, Solution, Summary, SummaryOptions};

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

#[derive(Debug, Default, Serialize)]
pub struct Answer {
    pub reachable: bool,
    #[serde(flatten)]
    journey: Journey,
    #[serde(skip_serializing_if = "Option::is_none")]
    path_count: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<Vec<Pairs>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paths_algebraic: Option<Vec<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_moves: Option<Pairs>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_moves_algebraic: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closest: Option<Box<Closest>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Debug, Default, Serialize)]
struct Journey {
    distance: i128,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<i128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Pairs>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path_algebraic: Option<Vec<String>>,
}

#[derive(Debug, Serialize)]
struct Closest {
    square: [i64; 2],
    #[serde(flatten)]
    journey: Journey,
}

impl Answer {
    /// For a picture: the path, and the result in words. `failure` says why there is no path.
    pub fn finding(&self, failure: &str) -> (Finding<'_>, String) {
        let journey = self.closest.as_ref().map_or(&self.journey, |closest| &closest.journey);
        let finding = match &journey.path {
            None => Finding::Hidden,
            Some(path) if self.reachable => Finding::Path(&path.squares),
            Some(path) => Finding::NoPath(&path.squares),
        };
        let mut length = counted(journey.distance, "move");
        if let Some(cost) = journey.cost {
            length = format!("{length}, at a cost of {cost}");
        }
        let result = match self.closest {
            Some(_) => format!("{failure} The closest square takes {length}."),
            None if self.reachable => format!("{length}."),
            None => failure.to_owned(),
        };
        (finding, result)
    }
}

/// Writes the answers of one request, keeping all their paths together within the limit.
pub struct AnswerWriter<'a> {
    context: &'a Context<'a>,
    notation: Notation,
    has_costs: bool,
    options: OutputOptions,
    moves_left: usize,
}

impl<'a> AnswerWriter<'a> {
    pub fn new(context: &'a Context<'a>, setup: &Setup<'_>, options: OutputOptions) -> Self {
        let notation = setup.notation;
        let has_costs = setup.has_costs();
        let moves_left = context.limits.path_moves;
        Self { context, notation, has_costs, options, moves_left }
    }

    /// `with_names` adds each list of squares as names too.
    pub fn write<'s>(
        &mut self,
        mut found: Option<Found<'s>>,
        with_names: bool,
    ) -> Result<Answer, Error>
    where
        'a: 's,
    {
        let options = self.options;
        let notation = self.notation;
        let mut answer = self.write_path(None, Vec::new(), with_names);
        let mut paths = Vec::new();
        let mut summary = Summary::default();
        if let Some(found) = &mut found {
            let path = self.path(found)?;
            answer = self.write_path(Some(total(found)), path, with_names);
            if let Some(most) = options.max_paths {
                paths = self.paths(found, most)?;
            }
            summary = self.summary(found)?;
        }
        if options.summary.count {
            answer.path_count = summary.count.or_else(|| Some("0".to_owned()));
        }
        if options.max_paths.is_some() {
            answer.paths_algebraic =
                with_names.then(|| paths.iter().map(|path| names(path)).collect());
            answer.paths = Some(paths.into_iter().map(|path| pairs(path, notation)).collect());
        }
        if options.summary.first_moves {
            let first_moves = summary.first_moves.unwrap_or_default();
            answer.first_moves_algebraic = with_names.then(|| names(&first_moves));
            answer.first_moves = Some(pairs(first_moves, notation));
        }
        Ok(answer)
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

    /// Whether a pair with this solution needs [`Self::write_closest`] in place of [`Self::write`].
    pub fn wants_closest(&self, solution: &Solution<'_>) -> bool {
        self.options.closest && matches!(solution.found, Ok(None))
    }

    /// The answer for an unreachable pair, with the path to its closest square.
    pub fn write_closest(
        &mut self,
        closest: Result<Found<'_>, Halt>,
        with_names: bool,
    ) -> Result<Answer, Error> {
        let advice =
            "The destination is unreachable; without `include_closest` that is the answer.";
        let limits = self.context.limits;
        let found =
            closest.map_err(|halt| limits.explain(halt, "Finding the closest square", advice))?;
        let path = self.path(&found)?;
        let journey = self.write_path(Some(total(&found)), path, with_names).journey;
        let closest = Closest { square: self.notation.write(found.pair.destination), journey };
        Ok(Answer { closest: Some(Box::new(closest)), ..self.write(None, with_names)? })
    }

    /// An answer with only a distance, a cost if the request has costs, and `path` if the options want it.
    pub fn write_path(&self, total: Option<Total>, path: Vec<Square>, with_names: bool) -> Answer {
        let journey = Journey {
            distance: total.map_or(-1, |total| total.moves.cast_signed()),
            cost: self.has_costs.then(|| total.map_or(-1, |total| total.cost.cast_signed())),
            path_algebraic: (self.options.path && with_names).then(|| names(&path)),
            path: self.options.path.then(|| pairs(path, self.notation)),
        };
        Answer { reachable: total.is_some(), journey, ..Answer::default() }
    }

    /// It is empty unless the options want it.
    fn path(&mut self, found: &Found<'_>) -> Result<Vec<Square>, Error> {
        if !self.options.path {
            return Ok(Vec::new());
        }
        self.charge_path(found.distance().into())?;
        found
            .path(&self.context.budget)
            .map_err(|halt| self.halted(halt, found, "The path", "include_path"))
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

fn total(found: &Found<'_>) -> Total {
    Total {
        moves: found.distance().into(),
        cost: found.pair.position.graph.whole_cost(found.length),
    }
}

fn moves(distance: u128) -> usize {
    distance.try_into().unwrap_or(usize::MAX)
}

/// Squares, which are written as the request's pairs.
#[derive(Debug)]
pub struct Pairs {
    squares: Vec<Square>,
    notation: Notation,
}

impl Serialize for Pairs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.squares.iter().map(|&square| self.notation.write(square)))
    }
}

pub fn pairs(squares: Vec<Square>, notation: Notation) -> Pairs {
    Pairs { squares, notation }
}

pub fn names(squares: &[Square]) -> Vec<String> {
    squares.iter().map(|&square| Name(square).to_string()).collect()
}
