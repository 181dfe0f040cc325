//! `POST /knight/map`

use serde::{Serialize, Serializer};

use super::answer::{names, pairs};
use crate::api::limits::Limit;
use crate::api::pool::{Failure, Job};
use crate::api::read::{Json, Scene};
use crate::board::MAX_COORDINATE;
use crate::solve::{DistanceMap, Solver, Window};

#[derive(Serialize)]
struct Answer<'a> {
    corner: [i64; 2],
    distances: Rows<'a>,
    counts: &'a [u32],
    farthest: Vec<[i64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    farthest_algebraic: Option<Vec<String>>,
}

struct Rows<'a> {
    distances: &'a [i32],
    width: usize,
}

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.distances.chunks(self.width))
    }
}

pub fn work(request: Json<'_>, job: &Job<'_>) -> Result<Vec<u8>, Failure> {
    let [board, source, leaper, max_distance] =
        request.fields(["board", "source", "leaper", "max_distance"])?;
    let max_distance =
        max_distance.read(|json| json.integer(0..=MAX_COORDINATE.cast_unsigned()))?;
    let scene = Scene::read(board, leaper, &job.budget)?;
    let source = source.required()?;
    let piece = scene.piece_on(scene.notation.read(source)?);
    let window = Window::new(piece, max_distance, job.limits.map_squares).ok_or_else(|| {
        let advice = match max_distance {
            Some(_) => "Lower `max_distance`.",
            None => "Give a `max_distance`, to map only the part around `source`.",
        };
        job.limits.exceeded(Limit::MapSquares, "The map", advice).at("/max_distance")
    })?;

    let map = DistanceMap::survey(piece, window, &job.budget);
    job.record(Solver::Bfs, map.as_ref().map(|_| true).map_err(|&halt| halt));
    let DistanceMap { distances, counts, farthest } = map?;
    Ok(serde_json::to_vec(&Answer {
        corner: scene.notation.write(window.corner),
        distances: Rows { distances: &distances, width: window.width },
        counts: &counts,
        farthest_algebraic: source.is_string().then(|| names(&farthest)),
        farthest: pairs(farthest, scene.notation),
    })?)
}
