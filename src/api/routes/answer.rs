//! One pair of ends and its answer, as `shortest` and `batch` share them.

use serde::Serialize;

use crate::api::Problem;
use crate::api::limits::Limit;
use crate::api::pool::{Failure, Job};
use crate::api::read::{Field, Notation, Scene};
use crate::board::{Name, Square};
use crate::solve::{Found, Query};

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
    ) -> Result<Self, Problem> {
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
pub struct Wants {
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
pub struct Answerer<'a> {
    job: &'a Job<'a>,
    scene: &'a Scene<'a>,
    wants: Wants,
    moves_left: usize,
}

impl<'a> Answerer<'a> {
    pub fn new(job: &'a Job<'a>, scene: &'a Scene<'a>, wants: Wants) -> Self {
        Self { job, scene, wants, moves_left: job.limits.path_moves }
    }

    pub fn answer(&mut self, ends: Ends) -> Result<Answer, Failure> {
        let (wants, notation) = (self.wants, self.scene.notation);
        let query =
            Query { piece: self.scene.piece_on(ends.source), destination: ends.destination };
        let mut found = self.job.find(query)?;
        let (mut path, mut paths, mut count) = (Vec::new(), Vec::new(), None);
        if let Some(found) = &mut found {
            if wants.path {
                path = self.path(found)?;
            }
            if let Some(most) = wants.max_paths {
                paths = self.paths(found, most)?;
            }
            count = wants.count.then(|| found.count()).transpose()?;
        }
        Ok(Answer {
            reachable: found.is_some(),
            distance: found.map_or(-1, |found| found.distance().into()),
            path_algebraic: (wants.path && ends.source_is_name).then(|| names(&path)),
            path: wants.path.then(|| pairs(path, notation)),
            path_count: wants.count.then(|| count.unwrap_or_default().to_string()),
            paths: wants
                .max_paths
                .map(|_| paths.into_iter().map(|path| pairs(path, notation)).collect()),
        })
    }

    fn path(&mut self, found: &Found<'_>) -> Result<Vec<Square>, Failure> {
        if self.room_for(found) == 0 {
            let advice = "Send `include_path: false` for the distance alone.";
            return Err(self.too_long(found, advice).at("/include_path").into());
        }
        self.pay_for(found, 1)?;
        Ok(found.path()?)
    }

    fn paths(&mut self, found: &mut Found<'_>, most: usize) -> Result<Vec<Vec<Square>>, Failure> {
        // There may be fewer paths than were asked for, so only one too many proves the limit passed.
        let room = self.room_for(found);
        let paths =
            if room == 0 { Vec::new() } else { found.paths(most.min(room.saturating_add(1)))? };
        if room == 0 || paths.len() > room {
            let advice = match room {
                0 => "Leave out `max_paths`.".to_owned(),
                _ => format!("Lower `max_paths` to {room}."),
            };
            return Err(self.too_long(found, &advice).at("/max_paths").into());
        }
        self.pay_for(found, paths.len())?;
        Ok(paths)
    }

    /// How many more paths of this length the response may hold.
    fn room_for(&self, found: &Found<'_>) -> usize {
        self.moves_left.checked_div(moves(found)).unwrap_or(usize::MAX)
    }

    fn pay_for(&mut self, found: &Found<'_>, paths: usize) -> Result<(), Failure> {
        self.moves_left -= paths * moves(found);
        Ok(self.job.budget.spend(paths * moves(found) * STEPS_PER_SQUARE)?)
    }

    fn too_long(&self, found: &Found<'_>, advice: &str) -> Problem {
        let (limits, distance) = (self.job.limits, found.distance());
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
