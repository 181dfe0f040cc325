//! `POST /knight/shortest`

use super::answer::{AnswerWriter, OutputOptions};
use super::context::{Context, Route};
use super::error::Error;
use super::read::Json;
use super::setup::Setup;
use crate::solve::{self, Solution};

pub const ROUTE: Route =
    Route { name: "shortest", example: r#"{"source": "a1", "destination": "h8"}"#, answer };
const MAX_PATHS: usize = 1000;

fn answer(request: Json<'_>, context: &Context<'_>) -> Result<Vec<u8>, Error> {
    let [
        board,
        source,
        destination,
        leaper,
        moves,
        include_path,
        count_paths,
        max_paths,
        first_moves,
        closest,
    ] = request.fields([
        "board",
        "source",
        "destination",
        "leaper",
        "moves",
        "include_path",
        "count_paths",
        "max_paths",
        "include_first_moves",
        "include_closest",
    ])?;
    let options = OutputOptions {
        path: include_path.read(Json::boolean)?.unwrap_or(true),
        count: count_paths.read(Json::boolean)?.unwrap_or(false),
        max_paths: max_paths.read(|json| json.integer(1..=MAX_PATHS))?,
        first_moves: first_moves.read(Json::boolean)?.unwrap_or(false),
        closest: closest.read(Json::boolean)?.unwrap_or(false),
    };
    let setup = Setup::read([board, leaper, moves], context)?;
    let source = source.required()?;
    let destination = destination.required()?;
    let graph = setup.graph()?;
    let pair = graph.pair(setup.notation.read(source)?, setup.notation.read(destination)?);

    let mut writer = AnswerWriter::new(context, &setup, options);
    let solution = solve::find(pair, &context.budget);
    if !writer.wants_closest(&solution) {
        let answer =
            context.finish(pair, solution, |found| writer.write(found, source.is_string()))?;
        return Ok(serde_json::to_vec(&answer)?);
    }
    let mut response = Vec::new();
    solve::closest(&graph, &[pair.ends()], &context.budget, |_, closest| {
        let write = |_| writer.write_closest(closest, source.is_string());
        let answer =
            context.finish(pair, Solution { solver: solution.solver, found: Ok(None) }, write)?;
        Ok::<_, Error>(serde_json::to_writer(&mut response, &answer)?)
    })?;
    Ok(response)
}
