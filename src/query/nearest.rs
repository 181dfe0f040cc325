//! `POST /knight/nearest`

use super::advice;
use super::answer::Answer;
use super::answer_builder::{AnswerBuilder, OutputOptions};
use super::context::{Context, EndFields, Format, Route};
use super::error::Error;
use super::picture::{self, Subject};
use super::read::Json;
use super::setup::Setup;
use crate::board::Square;
use crate::solve::Solution;

pub const ROUTE: Route = Route {
    name: "nearest",
    example: r#"{"sources": ["a1"], "destinations": ["h8", "b3"]}"#,
    has_picture: true,
    ends: EndFields::LISTS,
    answer,
};

fn answer(request: Json<'_>, context: &Context<'_>) -> Result<Vec<u8>, Error> {
    let fields = ["sources", "destinations", "include_path", "picture"];
    let (setup, [sources, destinations, include_path, picture]) =
        Setup::read(&request, fields, context)?;
    let picture = picture::read_options(picture)?;
    let path = include_path.read(Json::boolean)?.unwrap_or(true);
    let sources = setup.read_squares(sources.required()?)?;
    let destinations = setup.read_squares(destinations.required()?)?;

    let mut builder =
        AnswerBuilder::new(context, &setup, OutputOptions { path, ..OutputOptions::default() });
    let router = setup.router(sources.squares.iter().copied())?;
    let Solution { solver, found } = router.nearest(&sources.squares, &destinations.squares);
    let nearest = found.map_err(|halt| {
        if let (&[source], &[destination]) = (&sources.squares[..], &destinations.squares[..]) {
            return context.limits.explain_search(halt, router.graph.pair(source, destination));
        }
        let smaller = advice::smaller_board(&setup.board);
        let advice =
            format!("Leave out the squares that are far away or walled off, or {smaller}.");
        context.limits.explain(halt, "The search", &advice)
    });
    let ends = nearest.iter().flatten().map(|found| found.pair.ends()).next();
    let answer = nearest.and_then(|nearest| builder.answer(nearest));
    context.stats.record(solver, answer.as_ref().map(Answer::is_reachable));
    let answer = answer?;
    let index = |list: &[Square], end| list.iter().position(|&square| square == end);
    let source_index = ends.and_then(|[source, _]| index(&sources.squares, source));
    let destination_index = ends.and_then(|[_, end]| index(&destinations.squares, end));
    if let Format::Picture(style) = context.format {
        let (finding, result) = answer.finding("No path leads from a source to a destination.");
        let subject = Subject {
            kind: "A path",
            sources: &sources.squares,
            stops: &[],
            destinations: &destinations.squares,
            has_names: sources.is_name.get(source_index.unwrap_or(0)) == Some(&true),
            finding,
            result,
        };
        return subject.draw(style, picture, &setup, context);
    }
    let with_names = source_index.is_some_and(|index| sources.is_name[index]);
    let mut object = answer.to_object(setup.notation, with_names);
    object.optional_field("source_index", source_index);
    object.optional_field("destination_index", destination_index);
    Ok(setup.finish(object))
}
