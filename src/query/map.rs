//! `POST /knight/map`

use serde::{Serialize, Serializer};

use super::answer::{names, pairs};
use super::context::Context;
use super::error::Error;
use super::limits::Limit;
use super::read::Json;
use super::setup::Setup;
use crate::board::MAX_COORDINATE;
use crate::solve::{DistanceMap, Solver, Window};

pub const EXAMPLE: &str = r#"{"source": "a1"}"#;

#[derive(Serialize)]
struct Answer<'a> {
    corner: [i64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    distances: Option<Rows<'a>>,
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

pub fn answer(request: Json<'_>, context: &Context<'_>) -> Result<Vec<u8>, Error> {
    let [board, source, leaper, moves, max_distance, include_distances] = request.request_fields(
        EXAMPLE,
        ["board", "source", "leaper", "moves", "max_distance", "include_distances"],
    )?;
    let max_distance =
        max_distance.read(|json| json.integer(0..=MAX_COORDINATE.cast_unsigned()))?;
    let include_distances = include_distances.read(Json::boolean)?.unwrap_or(true);
    let setup = Setup::read([board, leaper, moves], context)?;
    let source = source.required()?;
    let graph = setup.graph()?;
    let position = graph.position(setup.notation.read(source)?);
    let advice = match max_distance {
        Some(_) => "Lower `max_distance`.",
        None => "Give a `max_distance`, to map only the part around `source`.",
    };
    let window =
        Window::new(position, max_distance, context.limits.map_squares).ok_or_else(|| {
            context.limits.exceeded(Limit::MapSquares, "The map", advice).at("/max_distance")
        })?;

    let map = DistanceMap::compute(position, window, &context.budget)
        .map_err(|halt| context.limits.explain(halt, "The map", advice));
    context.stats.record(Solver::Bfs, map.as_ref().map(|_| true));
    let DistanceMap { distances, counts, farthest } = map?;
    Ok(serde_json::to_vec(&Answer {
        corner: setup.notation.write(window.corner),
        distances: include_distances.then_some(Rows { distances: &distances, width: window.width }),
        counts: &counts,
        farthest_algebraic: source.is_string().then(|| names(&farthest)),
        farthest: pairs(farthest, setup.notation),
    })?)
}
