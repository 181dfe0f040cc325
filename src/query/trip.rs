//! `POST /knight/trip`

use std::iter::once;

use super::answer::Answer;
use super::answer_builder::{AnswerBuilder, OutputOptions, Total};
use super::context::{Context, EndFields, Format, Route, SquareField};
use super::error::{BestOrder, Error};
use super::object::Object;
use super::picture::{self, Subject};
use super::read::Json;
use super::setup::{Setup, SquareList};
use crate::solve::{Itinerary, MAX_STOPS, Plan, Solver, StopOrder, Trip, TripHalt, Waypoint};

pub const ROUTE: Route = Route {
    name: "trip",
    example: r#"{"source": "a1", "stops": ["c5", "b3"]}"#,
    has_picture: true,
    ends: EndFields { stops: SquareField::List("stops"), ..EndFields::PAIR },
    answer,
};

fn answer(request: Json<'_>, context: &Context<'_>) -> Result<Vec<u8>, Error> {
    let fields = ["source", "stops", "destination", "keep_order", "include_path", "picture"];
    let (mut setup, [source, stops, destination, keep_order, include_path, picture]) =
        Setup::read(&request, fields, context)?;
    let picture = picture::read_options(picture)?;
    let keep_order = keep_order.read(Json::boolean)?.unwrap_or(false);
    let path = include_path.read(Json::boolean)?.unwrap_or(true);
    let source = source.required()?;
    let stops = stops.required()?;
    let list = setup.read_squares(stops)?;
    let start = setup.read_source(source)?;
    let destination = destination.read(|json| setup.read_square(json))?;
    setup.board.unblock(start);
    let router = setup.router(once(start))?;
    let trip = Trip {
        graph: &router.graph,
        source: start,
        stops: &list.squares,
        order: if keep_order { StopOrder::AsListed } else { StopOrder::Best },
        destination,
        budget: &context.budget,
        on_search: &|solver, is_reached| context.stats.record(solver, Ok(is_reached)),
    };

    let options = OutputOptions { path, ..OutputOptions::default() };
    let mut builder = AnswerBuilder::new(context, &setup, options);
    let explain = |halt| explain(halt, &trip, &list, context);
    let max_moves = if path { context.limits.path_moves as u128 } else { u128::MAX };
    let mut plan = router.trip(&trip, max_moves).map_err(explain)?;
    let journey = match &mut plan {
        Plan::TooManyStops(count) => {
            return Err(stops.invalid(format_args!(
                "has {count} different squares, but the best order is found for at most {MAX_STOPS}. Send `keep_order: true` to visit them as listed."
            )));
        }
        Plan::TooLong => return Err(builder.path_too_long(None)),
        Plan::Unreachable(_) => builder.journey(None, Vec::new()),
        Plan::Found(Itinerary { order, legs, path: known_path, .. }) => {
            let moves = legs.iter().map(|leg| u128::from(leg.moves)).sum();
            let cost = legs.iter().map(|&leg| trip.graph.whole_cost(leg)).sum();
            let mut squares = Vec::new();
            if path {
                builder.charge_path(moves)?;
                squares =
                    known_path.take().map_or_else(|| trip.path(order), Ok).map_err(explain)?;
            }
            builder.journey(Some(Total { moves, cost }), squares)
        }
    };
    let has_names = setup.notation.is_name(source);
    let answer = Answer { journey, ..Answer::default() };
    if let Format::Picture(style) = context.format {
        let (finding, result) = answer.finding(&failure(&plan, &trip, &setup, has_names));
        let subject = Subject {
            kind: "A trip",
            sources: &[start],
            stops: &list.squares,
            destinations: destination.as_slice(),
            has_names,
            finding,
            result,
        };
        return subject.draw(style, picture, &setup, context);
    }
    let mut object = answer.to_object(setup.notation, has_names);
    write_plan(&mut object, &plan, &trip, setup.has_costs());
    Ok(setup.finish(object))
}

fn write_plan(out: &mut Object, plan: &Plan, trip: &Trip<'_>, has_costs: bool) {
    if let Plan::Unreachable(stops) = plan {
        out.field("unreachable_stops", stops);
    }
    if let Plan::Found(Itinerary { order, legs, .. }) = plan {
        out.field("order", order);
        out.list_field("legs", legs.iter().map(|leg| leg.moves));
        if has_costs {
            out.list_field("leg_costs", legs.iter().map(|&leg| trip.graph.whole_cost(leg)));
        }
    }
    let is_tie_open = matches!(plan, Plan::Found(Itinerary { fewest_moves_proved: false, .. }));
    out.optional_field("fewest_moves_proved", has_costs.then_some(!is_tie_open));
}

/// Why there is no trip, for a picture.
fn failure(plan: &Plan, trip: &Trip<'_>, setup: &Setup<'_>, has_names: bool) -> String {
    let Plan::Unreachable(unreachable_stops) = plan else { return String::new() };
    let describe = |index: usize| setup.notation.describe(trip.stops[index], has_names);
    match unreachable_stops[..] {
        [] => "No path makes the whole trip.".to_owned(),
        [only] => format!("No path leads to {}.", describe(only)),
        [first, ..] => {
            format!(
                "No path leads to {} stops, such as {}.",
                unreachable_stops.len(),
                describe(first)
            )
        }
    }
}

fn explain(
    halt: TripHalt,
    trip: &Trip<'_>,
    stops: &SquareList,
    Context { limits, stats, .. }: &Context<'_>,
) -> Error {
    let (leg, error) = match halt {
        TripHalt::Order { halt, best: Itinerary { order, legs, .. }, lower_bound } => {
            let best_total = legs.iter().map(|&leg| trip.graph.whole_cost(leg)).sum();
            let lower_bound = u128::from(lower_bound.0) * u128::from(trip.graph.cost_unit);
            let advice = format!(
                "The best order found takes {best_total} in all, and no order takes less than {lower_bound}. To use it, send the stops as in `order`, with `keep_order: true`."
            );
            let error = limits.explain(halt, "Proving the best order", &advice).at("/stops");
            return error.with_best_order(BestOrder { order, best_total, lower_bound });
        }
        TripHalt::Played(halt) => {
            let error = limits.explain(halt, "The search", "").at("/stops");
            stats.record(Solver::Played, Err(&error));
            return error;
        }
        TripHalt::Path(leg, halt) => {
            (leg, limits.explain(halt, "The path", "Send `include_path: false`."))
        }
        TripHalt::Search(leg, solver, halt) => {
            let error = limits.explain_search(halt, trip.pair(leg));
            stats.record(solver, Err(&error));
            (leg, error)
        }
    };
    let [from, to] = leg.map(|place| match place {
        Waypoint::Source => "/source".to_owned(),
        Waypoint::Stop(index) => format!("/stops/{}", stops.items[index]),
        Waypoint::Destination => "/destination".to_owned(),
    });
    error.about(&format!("From `{from}` to `{to}`")).at(to)
}
