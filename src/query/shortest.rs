//! `POST /knight/shortest`

use std::iter::once;

use super::answer::{Answer, AnswerWriter, OutputOptions};
use super::context::{Context, EndFields, Format, Route};
use super::error::Error;
use super::picture::{self, Subject};
use super::read::Json;
use super::reason;
use super::setup::Setup;
use crate::solve::{Solution, SummaryOptions};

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
    let mut writer = AnswerWriter::new(context, &setup, options);
    let mut answer = Answer::default();
    let mut needs_closest = None;
    router.list(&[pair.ends()], options.summary, |_, solution| {
        if writer.wants_closest(&solution) {
            needs_closest = Some(solution.solver);
            return Ok(());
        }
        answer = context.finish(pair, solution, |found| writer.write(found, with_names))?;
        Ok::<_, Error>(())
    })?;
    if let Some(solver) = needs_closest {
        router.closest(&[pair.ends()], |_, closest| {
            let write = |_| writer.write_closest(closest, with_names);
            answer = context.finish(pair, Solution { solver, found: Ok(None) }, write)?;
            Ok::<_, Error>(())
        })?;
    }
    if !answer.reachable {
        answer.reason = Some(reason::for_unreachable(pair, &setup, with_names));
    }
    if let Format::Picture(style) = context.format {
        let [sources, destinations] = &pair.ends().map(|end| [end]);
        let (finding, result) = answer.finding(answer.reason.as_deref().unwrap_or_default());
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
    setup.serialize(&answer)
}
