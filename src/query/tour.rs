//! `POST /knight/tour`

use super::context::{Context, EndFields, Format, Route};
use super::error::Error;
use super::limits::{Limit, Limits};
use super::object::Object;
use super::picture::{self, Subject, counted};
use super::read::Json;
use super::setup::Setup;
use crate::board::Square;
use crate::draw::Finding;
use crate::solve::{self, Ends, Halt, NoTour, Reason, Solver};

pub const ROUTE: Route = Route {
    name: "tour",
    example: r#"{"source": "a1", "closed": true}"#,
    has_picture: true,
    ends: EndFields::PAIR,
    answer,
};

fn answer(request: Json<'_>, context: &Context<'_>) -> Result<Vec<u8>, Error> {
    let fields = ["source", "destination", "closed", "include_path", "picture"];
    let (setup, [source, destination, closed, include_path, picture]) =
        Setup::read(&request, fields, context)?;
    let picture = picture::read_options(picture)?;
    let is_closed = closed.read(Json::boolean)?.unwrap_or(false);
    let include_path = include_path.read(Json::boolean)?.unwrap_or(true);
    check_setup(&request, &setup, context.limits)?;
    let first = source.read(|json| setup.read_source(json))?;
    let last = destination.read(|json| setup.read_square(json))?;
    let ends = match [first, last] {
        [first, None] if is_closed => Ends::Closed(first),
        [first @ Some(_), last] if first == last => Ends::Closed(first),
        [None, Some(last)] if is_closed && setup.board.is_free(last) => Ends::Closed(Some(last)),
        [Some(_), Some(_)] if is_closed => {
            return Err(destination.invalid(
                "differs from `source`, but a `closed` tour ends where it starts. Leave one out.",
            ));
        }
        // No tour ends on a blocked destination, closed or not.
        ends => Ends::Open(ends),
    };

    let start = source.optional().or(destination.optional().filter(|_| is_closed));
    let with_names = start.is_some_and(|json| setup.notation.is_name(json));
    let write = |square| setup.notation.describe(square, with_names);
    let router = setup.router_for(first.into_iter(), Some("A tour"))?;
    let result = match solve::tour(&router.graph, ends, &context.budget) {
        Ok(path) => Ok((path, None)),
        Err(NoTour::Proved(reason)) => Ok((Vec::new(), Some(sentence(&reason, ends, write)))),
        Err(NoTour::Halted(halt)) => {
            let advice = match (halt, ends) {
                (Halt::OutOfMemory, _) => "Send a smaller board.",
                (_, Ends::Open([None, _])) => {
                    "Whether there is a tour is not known. A smaller board, or a given `source`, may settle it."
                }
                _ => "Whether there is a tour is not known. A smaller board may settle it.",
            };
            Err(context.limits.explain(halt, "The search for a tour", advice))
        }
    };
    context.stats.record(Solver::Tour, result.as_ref().map(|(_, reason)| reason.is_none()));
    let (path, reason) = result?;
    let distance = path.len().cast_signed() - 1;
    if let Format::Picture(style) = context.format {
        let (finding, result) = match reason {
            None => (Finding::Path(&path), format!("{}.", counted(distance as i64, "move"))),
            Some(reason) => (Finding::NoPath(&path), format!("There is no tour. {reason}")),
        };
        let subject = Subject {
            kind: kind(ends),
            sources: first.as_slice(),
            stops: &[],
            destinations: last.as_slice(),
            has_names: with_names,
            finding: if include_path { finding } else { Finding::Hidden },
            result,
        };
        return subject.draw(style, picture, &setup, context);
    }
    let mut answer = Object::new();
    answer.field("exists", reason.is_none());
    answer.field("distance", distance);
    if include_path {
        answer.squares_field("path", &path, setup.notation, with_names);
    }
    answer.optional_field("reason", reason);
    Ok(setup.finish(answer))
}

/// A tour takes a finite board within the limit, and no costs.
fn check_setup(request: &Json<'_>, setup: &Setup<'_>, limits: &Limits) -> Result<(), Error> {
    let board = request.field("board")?;
    if setup.has_costs() {
        let complaint = "has costs, but a tour takes none. Leave them out.";
        return Err(match request.field("piece")?.optional() {
            _ if setup.board.terrain().is_some() => board.invalid(complaint),
            Some(name) => name.invalid(
                "has costs, but a tour takes none. Send its steps as `moves`, with no `cost`.",
            ),
            None => request.field("moves")?.invalid(complaint),
        });
    }
    let Some((width, height)) = setup.board.extent().sides() else {
        return Err(board.invalid(
            "is infinite, but a tour needs a finite one. Give it a `width` and a `height`.",
        ));
    };
    if usize::try_from(width.saturating_mul(height)).map_or(true, |area| area > limits.tour_squares)
    {
        let subject = format!("A board of {width} x {height}");
        return Err(limits
            .exceeded(Limit::TourSquares, &subject, "Send a smaller board.")
            .at("/board"));
    }
    Ok(())
}

fn kind(ends: Ends) -> &'static str {
    if matches!(ends, Ends::Closed(_)) { "A closed tour" } else { "A tour" }
}

fn sentence(reason: &Reason, ends: Ends, write: impl Fn(Square) -> String) -> String {
    let tour = kind(ends);
    match *reason {
        Reason::NoSquares => "The board has no free square.".to_owned(),
        Reason::TooFewSquares => "A closed tour takes at least three squares.".to_owned(),
        Reason::BlockedDestination(square) => {
            format!("The destination, {}, is blocked.", write(square))
        }
        Reason::UnsafeSource(square) => {
            format!("A closed tour returns to {}, but landing there is not safe.", write(square))
        }
        Reason::NoWayIn(square) => {
            format!("The square {} has no way in: no move lands on it.", write(square))
        }
        Reason::NoWayOut(square) => {
            format!("The square {} has no way out, and the tour cannot end there.", write(square))
        }
        Reason::DeadEnd(square) => {
            format!(
                "The square {} has only one neighbour, but a closed tour needs one way in and another way out.",
                write(square)
            )
        }
        Reason::TooManyEnds(squares) => {
            let [a, b, c] = squares.map(write);
            format!(
                "The squares {a}, {b} and {c} all have to be ends, as each is a dead end or was given as an end. A tour has only two."
            )
        }
        Reason::CutOff(squares) => {
            let [a, b, c] = squares.map(write);
            format!(
                "Each of {a}, {b} and {c} was given as an end, or lies in a part of the board that has only one way in, so the tour would have to end there. A tour has only two ends."
            )
        }
        Reason::FallsApart([a, b]) => {
            format!("The board falls apart: no moves join {} and {}.", write(a), write(b))
        }
        Reason::Colours([more, fewer]) => {
            format!(
                "{tour} alternates colours, but there are {more} squares of one and {fewer} of the other."
            )
        }
        Reason::EndColour(square, [more, fewer]) if more == fewer => format!(
            "A tour alternates colours, and there are {more} squares of each, so its ends differ in colour. But {} has the colour of the source.",
            write(square)
        ),
        Reason::EndColour(square, [more, fewer]) => format!(
            "A tour alternates colours, so with {more} squares of one and {fewer} of the other, both ends have the commoner colour. But {} has the other.",
            write(square)
        ),
        Reason::Forced(square) => {
            format!(
                "Squares with only two moves force both, and the moves that follow from that leave no way to pass {} just once.",
                write(square)
            )
        }
        Reason::Exhausted => {
            "Every possibility was ruled out, though no single square is to blame.".to_owned()
        }
    }
}
