//! `POST /knight/shortest`

use std::iter::once;

use super::answer::{Answer, AnswerWriter, OutputOptions};
use super::context::{Context, Format, Route};
use super::draw::Scene;
use super::error::Error;
use super::read::Json;
use super::reason;
use super::setup::Setup;
use crate::solve::Solution;

pub const ROUTE: Route = Route {
    name: "shortest",
    example: r#"{"source": "a1", "destination": "h8"}"#,
    has_picture: true,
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
    ];
    let (setup, [source, destination, include_path, count_paths, max_paths, first_moves, closest]) =
        Setup::read(&request, fields, context)?;
    let options = OutputOptions {
        path: include_path.read(Json::boolean)?.unwrap_or(true),
        count: count_paths.read(Json::boolean)?.unwrap_or(false),
        max_paths: max_paths.read(|json| json.integer(1..=MAX_PATHS))?,
        first_moves: first_moves.read(Json::boolean)?.unwrap_or(false),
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
    let solution = router.pair(pair);
    let mut answer = Answer::default();
    if writer.wants_closest(&solution) {
        router.closest(&[pair.ends()], |_, closest| {
            let write = |_| writer.write_closest(closest, with_names);
            answer = context.finish(
                pair,
                Solution { solver: solution.solver, found: Ok(None) },
                write,
            )?;
            Ok::<_, Error>(())
        })?;
    } else {
        answer = context.finish(pair, solution, |found| writer.write(found, with_names))?;
    }
    if !answer.reachable {
        answer.reason = Some(reason::for_unreachable(pair, &setup, with_names));
    }
    if let Format::Picture(style) = context.format {
        let [sources, destinations] = &pair.ends().map(|end| [end]);
        let (finding, result) = answer.finding(setup.notation);
        let scene = Scene {
            subject: "A path",
            sources,
            stops: &[],
            destinations,
            has_names: with_names,
            finding,
            result,
        };
        return style.draw(&scene, &setup, &context.budget);
    }
    setup.finish(serde_json::to_vec(&answer)?)
}
