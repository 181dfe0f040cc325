//! `POST /knight/reach`

use serde::{Serialize, Serializer};

use super::context::{Context, Route};
use super::error::Error;
use super::limits::Limit;
use super::read::Json;
use super::setup::Setup;
use crate::board::Name;

pub const ROUTE: Route = Route {
    name: "reach",
    example: r#"{"sources": ["a1"], "max_distance": 2}"#,
    has_picture: false,
    answer,
};

fn answer(request: Json<'_>, context: &Context<'_>) -> Result<Vec<u8>, Error> {
    let fields = ["sources", "max_distance", "max_cost"];
    let (setup, [sources, max_distance, max_cost]) = Setup::read(&request, fields, context)?;
    let sources = setup.read_squares(sources.required()?)?;
    let bound = setup.bound_of([max_distance, max_cost])?;
    let router = setup.router(sources.squares.iter().copied())?;
    let graph = &router.graph;
    let max = graph.length_within(bound.required()?.bound()?);
    let advice = format!("Lower `{}`.", setup.bound_name());

    // Each range is written as it comes, so that only its text is kept.
    let mut response = br#"{"results":["#.to_vec();
    let mut squares_left = context.limits.map_squares;
    for (index, (&source, &is_name)) in sources.squares.iter().zip(&sources.is_name).enumerate() {
        let too_many = || {
            if index == 0 {
                return context.limits.exceeded(Limit::MapSquares, "The range", &advice);
            }
            let error = context.limits.exceeded(Limit::MapSquares, "The ranges together", &advice);
            error.and(&format!("Or split `sources`: the first {index} fit."))
        };
        let range = router
            .range(source, max, squares_left)
            .map_err(|halt| context.limits.explain(halt, "The range", &advice))
            .and_then(|range| range.ok_or_else(too_many));
        context.stats.record(router.flood_solver(), range.as_ref().map(|_| true));
        let range = range.map_err(|error| error.at(format!("/{}", setup.bound_name())))?;
        squares_left -= range.squares().len();
        if index > 0 {
            response.push(b',');
        }
        let out = &mut response;
        let squares = || range.squares().map(|(square, _)| square);
        let lengths = || range.squares().map(|(_, length)| length);
        write_list(out, r#"{"squares":"#, squares().map(|it| setup.notation.write(it)))?;
        if is_name {
            write_list(out, r#","squares_algebraic":"#, squares().map(|it| Name(it).to_string()))?;
        }
        write_list(out, r#","distances":"#, lengths().map(|it| it.moves))?;
        if setup.has_costs() {
            write_list(out, r#","costs":"#, lengths().map(|it| graph.whole_cost(it)))?;
        }
        out.push(b'}');
    }
    response.extend(b"]}");
    setup.finish(response)
}

/// Writes the items as they come, so that no list of them is made.
fn write_list(
    out: &mut Vec<u8>,
    prefix: &str,
    items: impl Iterator<Item = impl Serialize>,
) -> serde_json::Result<()> {
    out.extend(prefix.bytes());
    serde_json::Serializer::new(out).collect_seq(items)
}
