//! `POST /knight/trip`

use serde::Serialize;

use super::answer::{Answer, AnswerWriter, OutputOptions};
use super::context::Context;
use super::error::Error;
use super::read::Json;
use super::setup::Setup;
use crate::board::{Piece, Square};
use crate::solve::{Found, Graph, MAX_STOPS, ManyPairs, best_order};

pub const EXAMPLE: &str = r#"{"source": "a1", "stops": ["c5", "b3"]}"#;

#[derive(Serialize)]
struct TripAnswer {
    #[serde(flatten)]
    answer: Answer,
    #[serde(flatten)]
    plan: Plan,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Plan {
    Found { order: Vec<usize>, legs: Vec<u64> },
    Unreachable { unreachable_stops: Vec<usize> },
}

pub fn answer(request: Json<'_>, context: &Context<'_>) -> Result<Vec<u8>, Error> {
    let [board, source, stops, destination, leaper, moves, keep_order, include_path] = request
        .request_fields(
            EXAMPLE,
            [
                "board",
                "source",
                "stops",
                "destination",
                "leaper",
                "moves",
                "keep_order",
                "include_path",
            ],
        )?;
    let keep_order = keep_order.read(Json::boolean)?.unwrap_or(false);
    let path = include_path.read(Json::boolean)?.unwrap_or(true);
    let mut setup = Setup::read([board, leaper, moves], context)?;
    let (source, stops) = (source.required()?, stops.required()?);
    let mut places = setup.read_squares(stops)?.squares;
    let count = places.len();
    if count > MAX_STOPS && !keep_order {
        return Err(stops.invalid(format_args!(
            "has {count} squares, but the best order is found for at most {MAX_STOPS}. Send `keep_order: true` to visit them as listed."
        )));
    }
    places.push(setup.notation.read(source)?);
    places.extend(destination.read(|json| setup.notation.read(json))?);
    // The source stays free on every leg.
    setup.board.unblock(places[count]);

    let graph = setup.graph();
    let mut trip = Trip {
        context,
        graph,
        solver: ManyPairs::new(graph, &context.budget),
        places,
        stops: count,
    };
    let mut writer = AnswerWriter::new(
        context,
        setup.notation,
        OutputOptions { path, ..OutputOptions::default() },
    );
    let plan = if keep_order { trip.plan_as_listed() } else { trip.plan_best_order() }?;
    let (mut distance, mut squares) = (None, Vec::new());
    if let Plan::Found { order, legs } = &plan {
        let total = *distance.insert(legs.iter().copied().map(u128::from).sum());
        if path {
            writer.charge_path(total)?;
            squares = trip.path(order)?;
        }
    }
    let answer = writer.write_path(distance, squares, source.is_string());
    Ok(serde_json::to_vec(&TripAnswer { answer, plan })?)
}

/// A leg, as the indexes of two places.
type Leg = [usize; 2];

struct Trip<'a> {
    context: &'a Context<'a>,
    graph: Graph<'a>,
    solver: ManyPairs<'a>,
    /// The stops, then the source, and then the destination if there is one.
    places: Vec<Square>,
    /// The number of stops, and so the index of the source.
    stops: usize,
}

impl Trip<'_> {
    fn plan_as_listed(&mut self) -> Result<Plan, Error> {
        let order: Vec<_> = (0..self.stops).collect();
        match self.distances(&self.legs(&order))?.into_iter().collect() {
            Some(legs) => Ok(Plan::Found { order, legs }),
            None => self.distances_from_source(self.stops).map(|it| self.unreachable(&it)),
        }
    }

    fn plan_best_order(&mut self) -> Result<Plan, Error> {
        let (stops, places) = (self.stops, self.places.len());
        let from_source = self.distances_from_source(if stops == 0 { places } else { stops })?;
        if from_source.contains(&None) {
            return Ok(self.unreachable(&from_source));
        }
        // All the stops are free, so a leaper's distance between two is the same both ways.
        let is_symmetric = matches!(self.graph.piece, Piece::Leaper(_));
        let is_needed =
            |&[from, to]: &Leg| to != stops && (from < to || (from > to && !is_symmetric));
        let needed: Vec<Leg> = (0..stops)
            .flat_map(|from| (0..places).map(move |to| [from, to]))
            .filter(is_needed)
            .collect();
        let mut table = vec![vec![None; places]; places];
        table[stops][..from_source.len()].copy_from_slice(&from_source);
        for (&[from, to], distance) in needed.iter().zip(self.distances(&needed)?) {
            table[from][to] = distance;
            if is_symmetric {
                table[to][from] = distance;
            }
        }
        // Without a destination, a trip may end anywhere.
        let leg = |from: usize, to| {
            if to < stops {
                table[from][to]
            } else {
                table[from].get(stops + 1).map_or(Some(0), |&it| it)
            }
        };
        let advice = "Send fewer stops, or `keep_order: true`.";
        let order = best_order(stops, leg, &self.context.budget);
        let Some(order) = order.map_err(|halt| {
            self.context.limits.explain(halt, "Ordering the stops", advice).at("/stops")
        })?
        else {
            return Ok(self.unreachable(&from_source));
        };
        let legs = self.legs(&order).into_iter().filter_map(|[from, to]| table[from][to]).collect();
        Ok(Plan::Found { order, legs })
    }

    fn unreachable(&self, from_source: &[Option<u64>]) -> Plan {
        Plan::Unreachable {
            unreachable_stops: (0..self.stops)
                .filter(|&stop| from_source[stop].is_none())
                .collect(),
        }
    }

    fn legs(&self, order: &[usize]) -> Vec<Leg> {
        let visits = [self.stops]
            .into_iter()
            .chain(order.iter().copied())
            .chain(self.stops + 1..self.places.len());
        visits.clone().zip(visits.skip(1)).map(Leg::from).collect()
    }

    fn path(&mut self, order: &[usize]) -> Result<Vec<Square>, Error> {
        let limits = self.context.limits;
        let paths = self.solve(&self.legs(order), |found| {
            let path = found.ok_or_else(Error::internal)?.path();
            path.map_err(|halt| limits.explain(halt, "The path", "Send `include_path: false`."))
        })?;
        let after_source = paths.into_iter().flat_map(|path| path.into_iter().skip(1));
        Ok([self.places[self.stops]].into_iter().chain(after_source).collect())
    }

    /// The distances to this many places, from the first on.
    fn distances_from_source(&mut self, places: usize) -> Result<Vec<Option<u64>>, Error> {
        self.distances(&(0..places).map(|to| [self.stops, to]).collect::<Vec<_>>())
    }

    fn distances(&mut self, legs: &[Leg]) -> Result<Vec<Option<u64>>, Error> {
        self.solve(legs, |found| Ok(found.map(|found| found.distance())))
    }

    fn solve<T: Clone + Default>(
        &mut self,
        legs: &[Leg],
        read: impl Fn(Option<Found<'_>>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let pairs: Vec<_> = legs.iter().map(|leg| leg.map(|place| self.places[place])).collect();
        let pointer = |place: usize| match place.checked_sub(self.stops) {
            None => format!("/stops/{place}"),
            Some(0) => "/source".to_owned(),
            Some(_) => "/destination".to_owned(),
        };
        let mut results = vec![T::default(); legs.len()];
        self.solver.list(&pairs, |index, solution| {
            let result = self.context.finish(
                self.graph.pair(pairs[index][0], pairs[index][1]),
                solution,
                &read,
            );
            results[index] = result.map_err(|error| {
                let [from, to] = legs[index].map(pointer);
                error.about(&format!("From `{from}` to `{to}`")).at(to)
            })?;
            Ok::<_, Error>(())
        })?;
        Ok(results)
    }
}
