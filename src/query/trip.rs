//! `POST /knight/trip`

use std::iter::once;

use serde::Serialize;

use super::answer::{Answer, AnswerWriter, OutputOptions, Total};
use super::context::{Context, EndFields, Format, Route, SquareField};
use super::error::{BestOrder, Error};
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

#[derive(Serialize)]
struct TripAnswer {
    #[serde(flatten)]
    answer: Answer,
    #[serde(flatten)]
    visits: Visits,
    #[serde(skip_serializing_if = "Option::is_none")]
    fewest_moves_proved: Option<bool>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Visits {
    Found {
        order: Vec<usize>,
        legs: Vec<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        leg_costs: Option<Vec<u128>>,
    },
    Unreachable {
        unreachable_stops: Vec<usize>,
    },
}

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
    let mut writer = AnswerWriter::new(context, &setup, options);
    let explain = |halt| explain(halt, &trip, &list, context);
    let max_moves = if path { context.limits.path_moves as u128 } else { u128::MAX };
    let plan = router.trip(&trip, max_moves).map_err(explain)?;
    let is_tie_open = matches!(plan, Plan::Found(Itinerary { fewest_moves_proved: false, .. }));
    let (total, squares, visits) = match plan {
        Plan::TooManyStops(count) => {
            return Err(stops.invalid(format_args!(
                "has {count} different squares, but the best order is found for at most {MAX_STOPS}. Send `keep_order: true` to visit them as listed."
            )));
        }
        Plan::TooLong => return Err(writer.path_too_long(None)),
        Plan::Unreachable(unreachable_stops) => {
            (None, Vec::new(), Visits::Unreachable { unreachable_stops })
        }
        Plan::Found(Itinerary { order, legs, path: known_path, .. }) => {
            let costs: Vec<_> = legs.iter().map(|&leg| trip.graph.whole_cost(leg)).collect();
            let legs: Vec<_> = legs.iter().map(|leg| leg.moves).collect();
            let moves = legs.iter().copied().map(u128::from).sum();
            let mut squares = Vec::new();
            if path {
                writer.charge_path(moves)?;
                squares = known_path.map_or_else(|| trip.path(&order), Ok).map_err(explain)?;
            }
            let total = Total { moves, cost: costs.iter().sum() };
            (
                Some(total),
                squares,
                Visits::Found { order, legs, leg_costs: setup.has_costs().then_some(costs) },
            )
        }
    };
    let has_names = setup.notation.is_name(source);
    let answer = writer.write_path(total, squares, has_names);
    if let Format::Picture(style) = context.format {
        let (finding, result) = answer.finding(&failure(&visits, &trip, &setup, has_names));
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
    let fewest_moves_proved = setup.has_costs().then_some(!is_tie_open);
    setup.serialize(&TripAnswer { answer, visits, fewest_moves_proved })
}

/// Why there is no trip, for a picture.
fn failure(visits: &Visits, trip: &Trip<'_>, setup: &Setup<'_>, has_names: bool) -> String {
    let Visits::Unreachable { unreachable_stops } = visits else { return String::new() };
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
