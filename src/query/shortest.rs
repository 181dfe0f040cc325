//! `POST /knight/shortest`

use std::iter::once;

use super::answer::Answer;
use super::answer_builder::{AnswerBuilder, OutputOptions};
use super::context::{Context, EndFields, Format, Route};
use super::error::Error;
use super::picture::{self, Subject};
use super::read::Json;
use super::reason;
use super::setup::Setup;
use crate::solve::SummaryOptions;

pub const ROUTE: Route = Route {
    name: "shortest",
    example: r#"{"source": "a1", "destination": "h8"}"#,
    has_picture: true,
    ends: EndFields::PAIR,
    answer,
};
const MAX_PATHS: usize = 1000;

fn answer(request: Json<'_>, context: &Context<'_>) -> Result<Vec<u8>, Error> {
    let fields = [
        "source",
        "destination",
        "include_path",
        "count_paths",
        "max_paths",
        "include_first_moves",
        "include_closest",
        "picture",
    ];
    let (
        setup,
        [source, destination, include_path, count_paths, max_paths, first_moves, closest, picture],
    ) = Setup::read(&request, fields, context)?;
    let picture = picture::read_options(picture)?;
    let options = OutputOptions {
        path: include_path.read(Json::boolean)?.unwrap_or(true),
        max_paths: max_paths.read(|json| json.integer(1..=MAX_PATHS))?,
        summary: SummaryOptions {
            count: count_paths.read(Json::boolean)?.unwrap_or(false),
            first_moves: first_moves.read(Json::boolean)?.unwrap_or(false),
        },
        closest: closest.read(Json::boolean)?.unwrap_or(false),
    };
    let source = source.required()?;
    let destination = destination.required()?;
    let start = setup.read_source(source)?;
    let end = setup.read_square(destination)?;
    let router = setup.router(once(start))?;
    let pair = router.graph.pair(start, end);

    let with_names = setup.notation.is_name(source);
    let mut builder = AnswerBuilder::new(context, &setup, options);
    let mut answer = Answer::default();
    builder.answer_pairs(&router, &[pair.ends()], |_, _, result| result.map(|it| answer = it))?;
    let reason =
        (!answer.is_reachable()).then(|| reason::for_unreachable(pair, &setup, with_names));
    if let Format::Picture(style) = context.format {
        let [sources, destinations] = &pair.ends().map(|end| [end]);
        let (finding, result) = answer.finding(reason.as_deref().unwrap_or_default());
        let subject = Subject {
            kind: "A path",
            sources,
            stops: &[],
            destinations,
            has_names: with_names,
            finding,
            result,
        };
        return subject.draw(style, picture, &setup, context);
    }
    let mut object = answer.to_object(setup.notation, with_names);
    object.optional_field("reason", reason);
    Ok(setup.finish(object))
}
