//! `POST /knight/batch`

use super::answer_builder::{AnswerBuilder, OutputOptions};
use super::context::{Context, EndFields, Route};
use super::error::{Error, Kind};
use super::limits::Limit;
use super::object::Object;
use super::read::Json;
use super::setup::Setup;
use crate::board::Square;
use crate::solve::SummaryOptions;

pub const ROUTE: Route = Route {
    name: "batch",
    example: r#"{"pairs": [{"source": "a1", "destination": "h8"}]}"#,
    has_picture: false,
    ends: EndFields::NONE,
    answer,
};
const STEPS_PER_PAIR: usize = 16;

fn answer(request: Json<'_>, context: &Context<'_>) -> Result<Vec<u8>, Error> {
    let fields = ["pairs", "include_path", "count_paths", "include_first_moves", "include_closest"];
    let (setup, [pairs, include_path, count_paths, first_moves, closest]) =
        Setup::read(&request, fields, context)?;
    let options = OutputOptions {
        path: include_path.read(Json::boolean)?.unwrap_or(false),
        max_paths: None,
        summary: SummaryOptions {
            count: count_paths.read(Json::boolean)?.unwrap_or(false),
            first_moves: first_moves.read(Json::boolean)?.unwrap_or(false),
        },
        closest: closest.read(Json::boolean)?.unwrap_or(false),
    };
    let (pairs, is_name) = read_pairs(pairs.required()?, &setup, context)?;

    let router = setup.router(pairs.iter().map(|&[source, _]| source))?;
    let mut builder = AnswerBuilder::new(context, &setup, options);
    // Answers come in any order. Each is written as it comes, so that only its text is kept.
    let mut results = vec![Vec::new(); pairs.len()];
    let mut distances = vec![0; pairs.len()];
    let result = builder.answer_pairs(&router, &pairs, |index, distance, answer| {
        distances[index] = distance.unwrap_or(0);
        let answer = answer.map_err(|error| about_pair(error, index))?;
        results[index] = answer.to_object(setup.notation, is_name[index]).finish();
        Ok(context.budget.spend(STEPS_PER_PAIR)?)
    });
    if result.as_ref().is_err_and(|error| error.kind() == Kind::LimitExceeded) {
        // Names the first pair, in the caller's order, at which the paths found so far pass their limit.
        let mut builder = AnswerBuilder::new(context, &setup, options);
        for (index, distance) in distances.into_iter().enumerate() {
            builder.charge_path(distance.into()).map_err(|error| about_pair(error, index))?;
        }
    }
    result?;
    Ok(setup.finish(Object::of_results(results)))
}

fn about_pair(error: Error, index: usize) -> Error {
    let pointer = format!("/pairs/{index}");
    let error = error.about(&format!("At `{pointer}`"));
    // The limit on paths is for all pairs together, so it points at `/include_path`.
    if matches!(error.kind(), Kind::Halted(_)) { error.at(pointer) } else { error }
}

/// All pairs are checked before any is solved, so a bad one wastes no search. Returns them with
/// whether each source is a name.
fn read_pairs(
    json: Json<'_>,
    setup: &Setup<'_>,
    context: &Context<'_>,
) -> Result<(Vec<[Square; 2]>, Vec<bool>), Error> {
    let mut pairs = Vec::new();
    let mut is_name = Vec::new();
    json.items("an array of objects, each with a source and a destination", |pair| {
        context.budget.spend(STEPS_PER_PAIR)?;
        if pairs.len() == context.limits.batch_pairs {
            let error =
                context.limits.exceeded(Limit::BatchPairs, "The batch", "Split it into several.");
            return Err(error.at("/pairs"));
        }
        let [source, destination] = pair.fields(["source", "destination"])?;
        let source = source.required()?;
        let destination = destination.required()?;
        pairs.push([setup.read_square(source)?, setup.read_square(destination)?]);
        is_name.push(setup.notation.is_name(source));
        Ok(())
    })?;
    Ok((pairs, is_name))
}
