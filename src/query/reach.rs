//! `POST /knight/reach`

use serde::{Serialize, Serializer};

use super::context::{Context, EndFields, Route, SquareField};
use super::error::Error;
use super::layer::{Form, Layer, Layers, Shape};
use super::limits::Limit;
use super::object::Object;
use super::read::Json;
use super::setup::Setup;
use crate::board::Name;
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

    let mut answer = Object::with_capacity(0);
    let mut output = match form {
        Form::Arrays => {
            let text = answer.raw_field("results");
            text.push(b'[');
            Output::Text(text)
        }
        Form::Packed => Output::Columns(Columns::default()),
    };
    let mut squares_left = context.limits.map_squares;
    for (index, (&source, &is_name)) in sources.squares.iter().zip(&sources.is_name).enumerate() {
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
        match &mut output {
            Output::Text(text) => {
                if index > 0 {
                    text.push(b',');
                }
                write_range(text, &range, is_name, &setup, graph)?;
            }
            Output::Columns(columns) => columns.add(&range, &setup),
        }
    }
    match output {
        Output::Text(text) => text.push(b']'),
        Output::Columns(columns) => answer = columns.into_object(&setup, graph)?,
    }
    setup.finish(answer)
}

/// Each range is added as it comes, and is not kept.
enum Output<'t> {
    Text(&'t mut Vec<u8>),
    Columns(Columns),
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
    out: &mut Vec<u8>,
    range: &Range,
    with_names: bool,
    setup: &Setup<'_>,
    graph: &Graph<'_>,
) -> serde_json::Result<()> {
    let squares = || range.squares().map(|(square, _)| square);
    let lengths = || range.squares().map(|(_, length)| length);
    write_list(out, r#"{"squares":"#, squares().map(|it| setup.notation.write(it)))?;
    if with_names {
        write_list(out, r#","squares_algebraic":"#, squares().map(|it| Name(it).to_string()))?;
    }
    write_list(out, r#","distances":"#, lengths().map(|it| it.moves))?;
    if setup.has_costs() {
        write_list(out, r#","costs":"#, lengths().map(|it| graph.whole_cost(it)))?;
    }
    out.push(b'}');
    Ok(())
}

/// Writes the items as they come, so that no list of them is made.
fn write_list(
    out: &mut Vec<u8>,
    prefix: &str,
    items: impl Iterator<Item = impl Serialize>,
) -> serde_json::Result<()> {
    out.extend(prefix.bytes());
    serde_json::Serializer::new(out).collect_seq(items)
}
