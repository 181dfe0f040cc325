//! `POST /knight/map`

use serde::{Serialize, Serializer};

use super::answer::{names, pairs};
use super::context::Context;
use super::error::Error;
use super::limits::Limit;
use super::read::Json;
use super::setup::Setup;
use crate::solve::{DistanceMap, Graph, Solver, Window};

pub const EXAMPLE: &str = r#"{"source": "a1"}"#;

#[derive(Serialize)]
struct Answer<'a> {
    corner: [i64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    distances: Option<Rows<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    costs: Option<CostRows<'a>>,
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

struct CostRows<'a> {
    map: &'a DistanceMap,
    graph: &'a Graph<'a>,
    width: usize,
}

impl Serialize for CostRows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cost =
            |index| self.map.length(index).map_or(-1, |it| self.graph.whole_cost(it).cast_signed());
        let row = |first| (first..first + self.width).map(cost).collect::<Vec<_>>();
        serializer.collect_seq((0..self.map.distances.len()).step_by(self.width).map(row))
    }
}

pub fn answer(request: Json<'_>, context: &Context<'_>) -> Result<Vec<u8>, Error> {
    let [board, source, leaper, moves, max_distance, max_cost, include_distances] = request
        .request_fields(
            EXAMPLE,
            ["board", "source", "leaper", "moves", "max_distance", "max_cost", "include_distances"],
        )?;
    let include_distances = include_distances.read(Json::boolean)?.unwrap_or(true);
    let setup = Setup::read([board, leaper, moves], context)?;
    let (graph, name) = (&setup.graph()?, setup.bound_name());
    let max = setup
        .bound_of([max_distance, max_cost])?
        .read(Json::bound)?
        .map(|max| graph.length_within(max));
    let source = source.required()?;
    let position = graph.position(setup.notation.read(source)?);
    let advice = &match max {
        Some(_) => {
            format!("Lower `{name}`, or ask /knight/reach for a list of the squares within it.")
        }
        None => format!("Give a `{name}`, to map only the part around `source`."),
    };
    let window = Window::new(position, max, context.limits.map_squares).ok_or_else(|| {
        context.limits.exceeded(Limit::MapSquares, "The map", advice).at(format!("/{name}"))
    })?;

    let map = DistanceMap::compute(position, window, &context.budget)
        .map_err(|halt| context.limits.explain(halt, "The map", advice));
    context.stats.record(Solver::of_search(graph), map.as_ref().map(|_| true));
    let (map, width) = (&map?, window.width);
    Ok(serde_json::to_vec(&Answer {
        corner: setup.notation.write(window.corner),
        distances: include_distances.then_some(Rows { distances: &map.distances, width }),
        costs: (include_distances && setup.has_costs()).then_some(CostRows { map, graph, width }),
        counts: &map.counts,
        farthest_algebraic: source.is_string().then(|| names(&map.farthest)),
        farthest: pairs(map.farthest.clone(), setup.notation),
    })?)
}
