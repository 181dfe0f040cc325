//! `POST /knight/reach`

use serde::Serialize;

use super::answer::{names, pairs};
use super::context::{Context, Route};
use super::error::Error;
use super::limits::Limit;
use super::read::Json;
use super::setup::Setup;
use crate::solve::{self, Solver};

pub const ROUTE: Route =
    Route { name: "reach", example: r#"{"sources": ["a1"], "max_distance": 2}"#, answer };

#[derive(Serialize)]
struct Range {
    squares: Vec<[i64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    squares_algebraic: Option<Vec<String>>,
    distances: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    costs: Option<Vec<u128>>,
}

fn answer(request: Json<'_>, context: &Context<'_>) -> Result<Vec<u8>, Error> {
    let [board, sources, leaper, moves, max_distance, max_cost] =
        request.fields(["board", "sources", "leaper", "moves", "max_distance", "max_cost"])?;
    let setup = Setup::read([board, leaper, moves], context)?;
    let sources = setup.read_squares(sources.required()?)?;
    let bound = setup.bound_of([max_distance, max_cost])?;
    let graph = setup.graph()?;
    let max = graph.length_within(bound.required()?.bound()?);
    let advice = format!("Lower `{}`, or send fewer `sources`.", setup.bound_name());

    // Each range is written as it comes, so that only its text is kept.
    let (mut response, mut squares_left) =
        (br#"{"results":["#.to_vec(), context.limits.map_squares);
    for (index, (&source, &is_name)) in sources.squares.iter().zip(&sources.is_name).enumerate() {
        let too_many =
            || context.limits.exceeded(Limit::MapSquares, "The ranges together", &advice);
        let range = solve::reach(graph.position(source), max, squares_left, &context.budget)
            .map_err(|halt| context.limits.explain(halt, "The range", &advice))
            .and_then(|range| range.solved().ok_or_else(too_many));
        context.stats.record(Solver::of_search(&graph), range.as_ref().map(|_| true));
        let range = range.map_err(|error| error.at(format!("/{}", setup.bound_name())))?;
        squares_left -= range.len();
        let squares: Vec<_> = range.iter().map(|&(square, _)| square).collect();
        let written = Range {
            squares_algebraic: is_name.then(|| names(&squares)),
            squares: pairs(squares, setup.notation),
            distances: range.iter().map(|(_, length)| length.moves).collect(),
            costs: setup
                .has_costs()
                .then(|| range.iter().map(|&(_, it)| graph.whole_cost(it)).collect()),
        };
        response.extend((index > 0).then_some(b','));
        serde_json::to_writer(&mut response, &written)?;
    }
    response.extend(b"]}");
    Ok(response)
}
