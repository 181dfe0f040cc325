//! `POST /knight/batch`

use super::answer::{Ends, OutputOptions, PairSolver};
use super::context::Context;
use super::error::{Error, Kind};
use super::limits::Limit;
use super::read::{Json, Notation};
use super::setup::Setup;

pub const EXAMPLE: &str = r#"{"pairs": [{"source": "a1", "destination": "h8"}]}"#;
const STEPS_PER_PAIR: usize = 16;

pub fn answer(request: Json<'_>, context: &Context<'_>) -> Result<Vec<u8>, Error> {
    let [board, pairs, leaper, include_path, count_paths] = request
        .request_fields(EXAMPLE, ["board", "pairs", "leaper", "include_path", "count_paths"])?;
    let options = OutputOptions {
        path: include_path.read(Json::boolean)?.unwrap_or(false),
        count: count_paths.read(Json::boolean)?.unwrap_or(false),
        max_paths: None,
    };
    let setup = Setup::read(board, leaper, context)?;
    let pairs = read_pairs(pairs.required()?, setup.notation, context)?;

    // Each answer is written as it comes, so that only its text is kept.
    let mut solver = PairSolver::new(context, &setup, options);
    let mut response = br#"{"results":["#.to_vec();
    for (index, &ends) in pairs.iter().enumerate() {
        context.budget.spend(STEPS_PER_PAIR)?;
        let answer = solver.answer(ends).map_err(|error| about_pair(error, index))?;
        if index > 0 {
            response.push(b',');
        }
        serde_json::to_writer(&mut response, &answer)?;
    }
    response.extend(b"]}");
    Ok(response)
}

fn about_pair(error: Error, index: usize) -> Error {
    let pointer = format!("/pairs/{index}");
    let error = error.about(&format!("At `{pointer}`"));
    // The limit on paths is for all pairs together, so it points at `/include_path`.
    if matches!(error.kind(), Kind::Halted(_)) { error.at(pointer) } else { error }
}

/// All pairs are checked before any is solved, so a bad one wastes no search.
fn read_pairs(
    json: Json<'_>,
    notation: Notation,
    context: &Context<'_>,
) -> Result<Vec<Ends>, Error> {
    let mut pairs = Vec::new();
    json.items("an array of objects, each with a source and a destination", |pair| {
        context.budget.spend(STEPS_PER_PAIR)?;
        if pairs.len() == context.limits.batch_pairs {
            let error =
                context.limits.exceeded(Limit::BatchPairs, "The batch", "Split it into several.");
            return Err(error.at("/pairs"));
        }
        let [source, destination] = pair.fields(["source", "destination"])?;
        pairs.push(Ends::read(source, destination, notation)?);
        Ok(())
    })?;
    Ok(pairs)
}
