//! `POST /knight/table`

use super::context::{Context, EndFields, Route};
use super::error::Error;
use super::layer::{Form, Layer, Layers, Shape};
use super::limits::Limit;
use super::read::Json;
use super::setup::Setup;

pub const ROUTE: Route = Route {
    name: "table",
    example: r#"{"sources": ["a1", "e4"], "destinations": ["h8", "b3"]}"#,
    has_picture: false,
    ends: EndFields::LISTS,
    answer,
};

fn answer(request: Json<'_>, context: &Context<'_>) -> Result<Vec<u8>, Error> {
    let fields = ["sources", "destinations", "packed"];
    let (setup, [sources, destinations, packed]) = Setup::read(&request, fields, context)?;
    let form = Form::read(packed)?;
    let sources = setup.read_squares(sources.required()?)?;
    let destinations = destinations.read(|json| setup.read_squares(json))?;
    let (list, destinations) =
        destinations.as_ref().map_or(("sources", &sources), |given| ("destinations", given));
    let rows = sources.squares.len();
    let columns = destinations.squares.len();
    if rows.saturating_mul(columns) > context.limits.table_cells {
        let subject = format!("A table of {rows} x {columns}");
        let advice = match context.limits.table_cells / columns {
            0 => "Split `destinations` over several requests.".to_owned(),
            most => format!(
                "Send at most {most} `sources` at a time, each time with all the `destinations`."
            ),
        };
        return Err(context.limits.exceeded(Limit::TableCells, &subject, &advice).at("/sources"));
    }

    context.budget.spend(rows * columns)?;
    let router = setup.router(sources.squares.iter().copied())?;
    let graph = &router.graph;
    let mut cells = vec![-1; rows * columns];
    let mut costs = setup.has_costs().then(|| vec![-1; rows * columns]);
    router.table(&sources.squares, &destinations.squares, |[row, column], solution| {
        let pair = graph.pair(sources.squares[row], destinations.squares[column]);
        let length = context.finish(pair, solution, |found| Ok(found.map(|it| it.length)));
        let blame = |error: Error| {
            let (row, column) = (sources.items[row], destinations.items[column]);
            error
                .about(&format!("From `/sources/{row}` to `/{list}/{column}`"))
                .at(format!("/{list}/{column}"))
        };
        if let Some(length) = length.map_err(blame)? {
            let cell = row * columns + column;
            cells[cell] = length.moves.cast_signed();
            if let Some(costs) = &mut costs {
                costs[cell] = length.cost.0.cast_signed();
            }
        }
        Ok::<_, Error>(())
    })?;
    let shape = Shape::Rectangle([rows, columns]);
    let mut all = vec![Layer::of_wide("distances", &cells, shape, 1)];
    all.extend(
        costs.as_deref().map(|costs| Layer::of_wide("costs", costs, shape, graph.cost_unit)),
    );
    Ok(setup.finish(Layers { all, form }.to_object()?))
}
