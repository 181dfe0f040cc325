//! `POST /knight/batch`

use std::ops::Range;

use super::answer::{Answer, AnswerWriter, OutputOptions};
use super::context::{Context, EndFields, Route};
use super::error::{Error, Kind};
use super::limits::Limit;
use super::object::Object;
use super::read::Json;
use super::setup::Setup;
use crate::board::Square;
use crate::solve::{Found, Solution, SummaryOptions};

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
    let mut writer = AnswerWriter::new(context, &setup, options);
    let pair = |index: usize| router.graph.pair(pairs[index][0], pairs[index][1]);
    let mut results = Results::new(pairs.len());
    let mut distances = vec![0; pairs.len()];
    let mut unreachable = Vec::new();
    let add = |index: usize, solution: Solution<'_>| {
        context.budget.spend(STEPS_PER_PAIR)?;
        if writer.wants_closest(&solution) {
            unreachable.push((index, solution.solver));
            return Ok(());
        }
        let answer = context.finish(pair(index), solution, |found| {
            distances[index] = found.as_ref().map_or(0, Found::distance);
            writer.write(found, is_name[index])
        });
        results.add(index, answer)
    };
    let result = router.list(&pairs, options.summary, add).and_then(|()| {
        let ends: Vec<_> = unreachable.iter().map(|&(index, _)| pairs[index]).collect();
        router.closest(&ends, |at, closest| {
            let (index, solver) = unreachable[at];
            let write = |_| writer.write_closest(closest, is_name[index]);
            let solution = Solution { solver, found: Ok(None) };
            results.add(index, context.finish(pair(index), solution, write))
        })
    });
    if result.as_ref().is_err_and(|error| error.kind() == Kind::LimitExceeded) {
        // Names the first pair, in the caller's order, at which the paths found so far pass their limit.
        let mut writer = AnswerWriter::new(context, &setup, options);
        for (index, distance) in distances.into_iter().enumerate() {
            writer.charge_path(distance.into()).map_err(|error| about_pair(error, index))?;
        }
    }
    result?;
    setup.finish(results.into_object())
}

/// Answers come in any order. Each is written as it comes, so that only its text is kept.
struct Results {
    texts: Vec<u8>,
    /// For each pair, its part of `texts`.
    spans: Vec<Range<usize>>,
}

impl Results {
    fn new(pairs: usize) -> Self {
        Self { texts: Vec::new(), spans: vec![0..0; pairs] }
    }

    fn add(&mut self, index: usize, answer: Result<Answer, Error>) -> Result<(), Error> {
        let start = self.texts.len();
        serde_json::to_writer(&mut self.texts, &answer.map_err(|error| about_pair(error, index))?)?;
        self.spans[index] = start..self.texts.len();
        Ok(())
    }

    fn into_object(self) -> Object {
        let mut answer =
            Object::with_capacity(r#"{"results":[]}"#.len() + self.texts.len() + self.spans.len());
        let response = answer.raw_field("results");
        response.push(b'[');
        for (index, span) in self.spans.into_iter().enumerate() {
            if index > 0 {
                response.push(b',');
            }
            response.extend_from_slice(&self.texts[span]);
        }
        response.push(b']');
        answer
    }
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
