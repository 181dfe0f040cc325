//! `POST /knight/map`

use std::iter::empty;

use super::context::{Context, EndFields, Format, Route, SquareField};
use super::error::Error;
use super::layer::{Form, Layer, Layers, Numbers, Shape};
use super::limits::Limit;
use super::object::Object;
use super::path_counts::{self, CountsText};
use super::picture::{self, Subject, counted};
use super::read::{Field, Json};
use super::setup::{Setup, SquareList};
use crate::draw::Finding;
use crate::solve::{DistanceMap, EndKind, Graph, MapEnds, MapOptions};

pub const ROUTE: Route = Route {
    name: "map",
    example: r#"{"source": "a1"}"#,
    has_picture: true,
    ends: EndFields { sources: SquareField::OneOrList("source", "sources"), ..EndFields::LISTS },
    answer,
};

/// For the names of the fields, and the farthest squares.
const USUAL_OTHER_BYTES: usize = 4096;

fn answer(request: Json<'_>, context: &Context<'_>) -> Result<Vec<u8>, Error> {
    let fields = [
        "source",
        "sources",
        "destinations",
        "max_distance",
        "max_cost",
        "include_distances",
        "include_indexes",
        "include_steps",
        "count_paths",
        "packed",
        "picture",
    ];
    let (
        setup,
        [
            source,
            sources,
            destinations,
            max_distance,
            max_cost,
            include_distances,
            include_indexes,
            include_steps,
            count_paths,
            packed,
            picture,
        ],
    ) = Setup::read(&request, fields, context)?;
    let picture = picture::read_options(picture)?;
    let include_distances = include_distances.read(Json::boolean)?.unwrap_or(true);
    let include_indexes = include_indexes.read(Json::boolean)?.unwrap_or(false);
    let include_steps = include_steps.read(Json::boolean)?.unwrap_or(false);
    let count_paths = count_paths.read(Json::boolean)?.unwrap_or(false);
    let form = Form::read(packed)?;
    let bound = setup.bound_of([max_distance, max_cost])?.read(Json::bound)?;
    let (kind, list) = read_ends([source, sources, destinations], &setup)?;
    let ends = MapEnds { kind, squares: &list.squares };
    let router = match kind {
        EndKind::Destinations => setup.router_for(empty(), Some("A map to `destinations`"))?,
        _ => setup.router_for(
            list.squares.iter().copied(),
            include_steps.then_some("A map with `steps`"),
        )?,
    };
    let graph = &router.graph;
    let name = setup.bound_name();
    let max_of = |bound: Option<u64>| bound.map(|it| graph.length_within(it));
    let window_within = |bound| ends.window(graph, max_of(bound), context.limits.map_squares);
    let Some(window) = window_within(bound) else {
        let advice = match greatest_bound(|bound| window_within(Some(bound)).is_some()) {
            Some(most) => format!("Send a `{name}` of at most {most}."),
            None if graph.has_free_moves() => "A square that costs nothing makes the map cover the whole board: send a smaller one.".to_owned(),
            None => "The listed squares lie too far apart: map them in several requests.".to_owned(),
        };
        return Err(context
            .limits
            .exceeded(Limit::MapSquares, "The map", &advice)
            .at(format!("/{name}")));
    };
    let advice = &match bound {
        Some(_) => format!("Lower `{name}`."),
        None => format!("Give a `{name}`, to map only a part of the board."),
    };

    let options = MapOptions {
        max: max_of(bound),
        distances: include_distances,
        indexes: include_indexes,
        steps: include_steps,
        best_moves: count_paths,
    };
    let map = router
        .map(ends, window, options)
        .map_err(|halt| context.limits.explain(halt, "The map", advice));
    context.stats.record(router.flood_solver(), map.as_ref().map(|_| true));
    let map = map?;
    if let Format::Picture(style) = context.format {
        let finding = if include_distances { Finding::Map(&map) } else { Finding::Hidden };
        return subject(&map, finding, kind, &list).draw(style, picture, &setup, context);
    }

    write(&map, options, form, &setup, graph, &list, context)
}

fn write(
    map: &DistanceMap,
    options: MapOptions,
    form: Form,
    setup: &Setup<'_>,
    graph: &Graph<'_>,
    list: &SquareList,
    context: &Context<'_>,
) -> Result<Vec<u8>, Error> {
    let window = map.window;
    let mut all = layers(map, options, setup, graph, list.squares.len());
    let packed_counts;
    let mut counts_text = None;
    match form {
        _ if !options.best_moves => {}
        Form::Arrays => counts_text = Some(CountsText::measure(map, context)?),
        Form::Packed => {
            packed_counts = path_counts::as_integers(map, context)?;
            all.push(Layer::of_wide("path_counts", &packed_counts, shape_of(map), 1));
        }
    }
    let layers = Layers { all, form };
    let counts_bytes = counts_text.as_ref().map_or(0, |text| text.bytes);
    let other_bytes = USUAL_OTHER_BYTES + size_of_val(map.counts());
    let mut answer = Object::with_capacity(layers.most_bytes() + counts_bytes + other_bytes);
    answer.field("corner", setup.notation.write(window.corner));
    layers.write(&mut answer)?;
    if let Some(text) = counts_text {
        text.write(answer.raw_field("path_counts"))?;
    }
    if options.steps {
        let offsets = graph.piece.offsets().map(|it| setup.notation.write_offset(it));
        answer.list_field("step_offsets", offsets);
    }
    answer.field("counts", map.counts());
    answer.squares_field("farthest", &map.farthest(), setup.notation, list.is_name[0]);
    Ok(setup.finish(answer))
}

fn subject<'s>(
    map: &DistanceMap,
    finding: Finding<'s>,
    kind: EndKind,
    list: &'s SquareList,
) -> Subject<'s> {
    let (sources, destinations) = match kind {
        EndKind::Source | EndKind::Sources => (&list.squares[..], &[][..]),
        EndKind::Destinations => (&[][..], &list.squares[..]),
    };
    let reached = counted(map.counts().iter().sum::<u32>(), "square");
    let result =
        format!("{reached} reached, the farthest in {}.", counted(map.greatest_distance(), "move"));
    Subject {
        kind: "A map",
        sources,
        stops: &[],
        destinations,
        has_names: list.is_name[0],
        finding,
        result,
    }
}

/// The greatest for which `fits` holds. If it holds for one, it does for all that are less.
fn greatest_bound(fits: impl Fn(u64) -> bool) -> Option<u64> {
    let mut greatest = 0;
    for bit in (0..u64::BITS).rev() {
        if fits(greatest | 1 << bit) {
            greatest |= 1 << bit;
        }
    }
    fits(greatest).then_some(greatest)
}

/// Takes `source`, `sources` and `destinations`, of which exactly one is given.
fn read_ends(fields: [Field<'_>; 3], setup: &Setup<'_>) -> Result<(EndKind, SquareList), Error> {
    let kinds = [EndKind::Source, EndKind::Sources, EndKind::Destinations];
    let mut given =
        kinds.into_iter().zip(fields).filter_map(|(kind, it)| Some((kind, it.optional()?)));
    let (kind, json) = match given.next() {
        Some(first) => first,
        None => (
            EndKind::Source,
            fields[0]
                .required()
                .map_err(|error| error.and("Or send a list as `sources` or `destinations`."))?,
        ),
    };
    if let Some((_, second)) = given.next() {
        return Err(second.invalid(
            "is one too many: a map takes only one of `source`, `sources` and `destinations`.",
        ));
    }
    let list = if kind == EndKind::Source {
        let is_name = vec![setup.notation.is_name(json)];
        SquareList { squares: vec![setup.read_source(json)?], is_name, items: vec![0] }
    } else {
        setup.read_squares(json)?
    };
    if list.squares.is_empty() {
        return Err(json.invalid(
            "is empty, or has only marks that no square has. A map needs at least one square.",
        ));
    }
    Ok((kind, list))
}

fn shape_of(map: &DistanceMap) -> Shape {
    Shape::Rectangle([map.window.height, map.window.width])
}

/// Those that `options` ask for. `listed` is the number of the map's ends.
fn layers<'m>(
    map: &'m DistanceMap,
    options: MapOptions,
    setup: &Setup<'_>,
    graph: &Graph<'_>,
    listed: usize,
) -> Vec<Layer<'m>> {
    let layer = |name, numbers, greatest| Layer {
        name,
        numbers,
        shape: shape_of(map),
        greatest,
        factor: 1,
    };
    let last_of = |count: usize| count.cast_signed() as i64 - 1;
    let distances =
        layer("distances", Numbers::Narrow(&map.distances), map.greatest_distance().into());
    let mut layers = Vec::new();
    if options.distances {
        layers.push(distances);
    }
    if options.distances && setup.has_costs() {
        let units = match map.greatest_cost() {
            Some(greatest) => layer("costs", Numbers::Wide(&map.costs), greatest),
            // Every move costs one unit.
            None => Layer { name: "costs", ..distances },
        };
        layers.push(Layer { factor: graph.cost_unit, ..units });
    }
    if options.indexes {
        layers.push(layer("indexes", Numbers::Narrow(&map.indexes), last_of(listed)));
    }
    if options.steps {
        layers.push(layer("steps", Numbers::Bytes(&map.steps), last_of(graph.piece.moves.len())));
    }
    layers
}
