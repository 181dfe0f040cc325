//! `POST /knight/reach`

use super::context::{Context, EndFields, Route, SquareField};
use super::error::Error;
use super::layer::{Form, Layer, Layers, Shape};
use super::limits::Limit;
use super::object::Object;
use super::read::Json;
use super::setup::Setup;
use crate::solve::{Graph, Range};

pub const ROUTE: Route = Route {
    name: "reach",
    example: r#"{"sources": ["a1"], "max_distance": 2}"#,
    has_picture: false,
    ends: EndFields { sources: SquareField::List("sources"), ..EndFields::NONE },
    answer,
};

fn answer(request: Json<'_>, context: &Context<'_>) -> Result<Vec<u8>, Error> {
    let fields = ["sources", "max_distance", "max_cost", "packed"];
    let (setup, [sources, max_distance, max_cost, packed]) =
        Setup::read(&request, fields, context)?;
    let form = Form::read(packed)?;
    let sources = setup.read_squares(sources.required()?)?;
    let bound = setup.bound_of([max_distance, max_cost])?;
    let router = setup.router(sources.squares.iter().copied())?;
    let graph = &router.graph;
    let max = graph.length_within(bound.required()?.bound()?);
    let advice = format!("Lower `{}`.", setup.bound_name());

    let mut squares_left = context.limits.map_squares;
    // Each range is written as it comes, and is not kept.
    let ranges = sources.squares.iter().enumerate().map(|(index, &source)| {
        let too_many = || {
            if index == 0 {
                return context.limits.exceeded(Limit::MapSquares, "The range", &advice);
            }
            let error = context.limits.exceeded(Limit::MapSquares, "The ranges together", &advice);
            error.and(&format!("Or split `sources`: the first {index} fit."))
        };
        let range = router
            .range(source, max, squares_left)
            .map_err(|halt| context.limits.explain(halt, "The range", &advice))
            .and_then(|range| range.ok_or_else(too_many));
        context.stats.record(router.flood_solver(), range.as_ref().map(|_| true));
        let range = range.map_err(|error| error.at(format!("/{}", setup.bound_name())))?;
        squares_left -= range.squares().len();
        Ok::<_, Error>((range, sources.is_name[index]))
    });
    if form == Form::Packed {
        let mut columns = Columns::default();
        for result in ranges {
            columns.add(&result?.0, &setup);
        }
        return Ok(setup.finish(columns.into_object(&setup, graph)?));
    }
    let mut answer = Object::new();
    answer.array_field("results", |out| {
        for result in ranges {
            let (range, is_name) = result?;
            out.object_item(|out| write_range(out, &range, is_name, &setup, graph));
        }
        Ok::<_, Error>(())
    })?;
    Ok(setup.finish(answer))
}

/// All the ranges, one after another.
#[derive(Default)]
struct Columns {
    squares: Vec<[i64; 2]>,
    distances: Vec<i64>,
    /// Without [`Graph::cost_unit`].
    costs: Vec<i64>,
    starts: Vec<i64>,
}

impl Columns {
    fn add(&mut self, range: &Range, setup: &Setup<'_>) {
        self.mark_start();
        self.squares.extend(range.squares().map(|(square, _)| setup.notation.write(square)));
        self.distances.extend(range.squares().map(|(_, length)| length.moves.cast_signed()));
        if setup.has_costs() {
            self.costs.extend(range.squares().map(|(_, length)| length.cost.0.cast_signed()));
        }
    }

    fn mark_start(&mut self) {
        self.starts.push(self.squares.len().cast_signed() as i64);
    }

    fn into_object(mut self, setup: &Setup<'_>, graph: &Graph<'_>) -> Result<Object, Error> {
        self.mark_start();
        let count = self.squares.len();
        let mut all = vec![
            Layer::of_wide("squares", self.squares.as_flattened(), Shape::Rectangle([count, 2]), 1),
            Layer::of_wide("distances", &self.distances, Shape::List(count), 1),
            Layer::of_wide("starts", &self.starts, Shape::List(self.starts.len()), 1),
        ];
        if setup.has_costs() {
            all.push(Layer::of_wide("costs", &self.costs, Shape::List(count), graph.cost_unit));
        }
        Layers { all, form: Form::Packed }.to_object()
    }
}

fn write_range(
    out: &mut Object,
    range: &Range,
    with_names: bool,
    setup: &Setup<'_>,
    graph: &Graph<'_>,
) {
    let squares: Vec<_> = range.squares().map(|(square, _)| square).collect();
    let lengths = || range.squares().map(|(_, length)| length);
    out.squares_field("squares", &squares, setup.notation, with_names);
    out.list_field("distances", lengths().map(|it| it.moves));
    if setup.has_costs() {
        out.list_field("costs", lengths().map(|it| graph.whole_cost(it)));
    }
}
