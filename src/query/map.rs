//! `POST /knight/map`

use std::io::Write;

use serde::{Serialize, Serializer};

use super::answer::{names, pairs};
use super::context::{Context, Route};
use super::error::Error;
use super::limits::Limit;
use super::read::Json;
use super::setup::Setup;
use crate::solve::{DistanceMap, Solver, Window};

pub const ROUTE: Route = Route { name: "map", example: r#"{"source": "a1"}"#, answer };

/// Room for a distance and its comma, which are copied as a whole and then cut to length.
const CELL_BYTES: usize = 16;

fn answer(request: Json<'_>, context: &Context<'_>) -> Result<Vec<u8>, Error> {
    let [board, source, leaper, moves, max_distance, max_cost, include_distances] = request
        .fields([
            "board",
            "source",
            "leaper",
            "moves",
            "max_distance",
            "max_cost",
            "include_distances",
        ])?;
    let include_distances = include_distances.read(Json::boolean)?.unwrap_or(true);
    let setup = Setup::read([board, leaper, moves], context)?;
    let (graph, name) = (&setup.graph()?, setup.bound_name());
    let max = setup
        .bound_of([max_distance, max_cost])?
        .read(Json::bound)?
        .map(|max| graph.length_within(max));
    let source = source.required()?;
    let position = graph.position(setup.notation.read(source)?);
    let advice = &match max {
        Some(_) => {
            format!("Lower `{name}`, or ask /knight/reach for a list of the squares within it.")
        }
        None => format!("Give a `{name}`, to map only the part around `source`."),
    };
    let window = Window::new(position, max, context.limits.map_squares).ok_or_else(|| {
        context.limits.exceeded(Limit::MapSquares, "The map", advice).at(format!("/{name}"))
    })?;

    let map = DistanceMap::compute(position, window, &context.budget)
        .map_err(|halt| context.limits.explain(halt, "The map", advice));
    context.stats.record(Solver::of_search(graph), map.as_ref().map(|_| true));
    let map = map?;
    let mut out =
        format!(r#"{{"corner":{}"#, serde_json::to_string(&setup.notation.write(window.corner))?)
            .into_bytes();
    if include_distances {
        write_distances(&mut out, &map, window.width);
    }
    if include_distances && setup.has_costs() {
        let cost = |length: Option<_>| length.map_or(-1, |it| graph.whole_cost(it).cast_signed());
        out.extend(br#","costs":"#);
        let rows = map.lengths().map(|row| row.map(cost).collect::<Vec<_>>());
        serde_json::Serializer::new(&mut out).collect_seq(rows)?;
    }
    write_field(&mut out, "counts", &map.counts)?;
    let names = source.is_string().then(|| names(&map.farthest));
    write_field(&mut out, "farthest", &pairs(map.farthest, setup.notation))?;
    names.map(|names| write_field(&mut out, "farthest_algebraic", &names)).transpose()?;
    out.push(b'}');
    Ok(out)
}

fn write_field(out: &mut Vec<u8>, name: &str, value: &impl Serialize) -> serde_json::Result<()> {
    out.extend([",\"", name, "\":"].concat().bytes());
    serde_json::to_writer(out, value)
}

/// A map has far more squares than different distances, so each distance is formatted only once.
fn write_distances(out: &mut Vec<u8>, map: &DistanceMap<'_>, width: usize) {
    let cell = |distance: i32| {
        let mut text = [b','; CELL_BYTES];
        let mut rest = &mut text[..];
        let _ = write!(rest, "{distance}");
        let length = CELL_BYTES - rest.len() + 1;
        (text, length)
    };
    let cells: Vec<_> = (DistanceMap::UNREACHED..).take(1 + map.counts.len()).map(cell).collect();
    let longest = cells[cells.len() - 1].1.max(cells[0].1);
    // The room for the counts and the farthest squares saves a copy of it all.
    out.reserve(
        (map.distances.len() + map.counts.len()) * longest + map.distances.len() / width * 2 + 4096,
    );
    out.extend(br#","distances":"#);
    let mut text = vec![0; width * longest + CELL_BYTES];
    for (number, row) in map.distances.chunks(width).enumerate() {
        let end = row.iter().fold(0, |at, &distance| {
            let (cell, length) =
                &cells[(distance - DistanceMap::UNREACHED).cast_unsigned() as usize];
            text[at..at + CELL_BYTES].copy_from_slice(cell);
            at + length
        });
        out.extend(if number == 0 { b"[[" } else { b",[" });
        out.extend(&text[..end - 1]);
        out.push(b']');
    }
    out.push(b']');
}
