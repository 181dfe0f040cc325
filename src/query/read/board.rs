//! The `board` object.

use super::grid;
use super::json::{Field, Json};
use super::notation::{Axes, Notation, Origin, SizeFrom};
use crate::board::{Board, Extent, MAX_COORDINATE, Rectangle, RectangleTree};
use crate::query::error::Error;
use crate::solve::{Budget, Halt};

/// A rectangle on up to 3 x 3 tiles is written into them. A larger one stays a rectangle.
const MOST_WRITTEN_TILES: usize = 9;
/// Most look-ups of rectangles are not charged, so this keeps long lists out of the small lane.
const STEPS_PER_KEPT_RECTANGLE: usize = 256;

pub fn read_board<'a>(
    field: Field<'_>,
    budget: &'a Budget<'a>,
) -> Result<(Board, Notation), Error> {
    let usual = Notation {
        extent: Extent::CHESSBOARD,
        size: SizeFrom::Default,
        origin: Origin::Zero,
        axes: Axes::Xy,
    };
    let Some(json) = field.optional() else { return Ok((Board::open(usual.extent), usual)) };
    let [
        width,
        height,
        infinite,
        grid,
        walls,
        free,
        costs,
        separator,
        blocked,
        rectangles,
        origin,
        axes,
    ] = json.fields([
        "width",
        "height",
        "infinite",
        "grid",
        "walls",
        "free",
        "costs",
        "separator",
        "blocked",
        "blocked_rectangles",
        "origin",
        "axes",
    ])?;
    let origin = origin.read(read_origin)?.unwrap_or(usual.origin);
    let axes = axes.read(read_axes)?.unwrap_or(usual.axes);
    let infinite = infinite.read(Json::boolean)?.unwrap_or(false);
    let is_sized = width.optional().or(height.optional()).is_some();

    let legend = [walls, free, costs, separator];
    if let (None, Some(field)) = (grid.optional(), legend.into_iter().find_map(Field::optional)) {
        return Err(field.invalid("is about the cells of a `grid`, but there is no `grid`."));
    }
    let mut board = match (is_sized, infinite, grid.optional()) {
        (false, false, Some(grid)) => grid::read(grid, legend, budget)?,
        (false, false, None) => Board::open(usual.extent),
        (false, true, None) => Board::open(Extent::Infinite),
        (true, false, None) => Board::open(read_size(width, height)?),
        _ => {
            let complaint = "has more than one size. Give only one of: `width` with `height`, `infinite`, `grid`.";
            return Err(json.invalid(complaint));
        }
    };
    let size = match grid.optional() {
        Some(_) => SizeFrom::Grid,
        None if is_sized || infinite => SizeFrom::Fields,
        None => SizeFrom::Default,
    };
    let notation = Notation { extent: board.extent(), size, origin, axes };
    if let Some(rectangles) = rectangles.optional() {
        block_rectangles(&mut board, rectangles, notation, budget)?;
    }
    if let Some(blocked) = blocked.optional() {
        let room = budget.claimable_bytes() - board.rectangles().bytes();
        blocked.items("an array of squares", |square| {
            budget.spend(2)?;
            Ok(board.block(notation.read(square)?, room).map_err(Halt::from)?)
        })?;
    }
    Ok((board, notation))
}

/// The list is read twice, so that the large rectangles get exactly the memory that they need.
fn block_rectangles(
    board: &mut Board,
    json: Json<'_>,
    notation: Notation,
    budget: &Budget<'_>,
) -> Result<(), Error> {
    let wanted = r#"an array of objects such as {"from": [1, 1], "to": [2, 3]}"#;
    let read = |item: Json<'_>| {
        budget.spend(8)?;
        let [from, to] = item.fields(["from", "to"])?;
        Ok::<_, Error>(Rectangle::new(
            notation.read(from.required()?)?,
            notation.read(to.required()?)?,
        ))
    };
    let is_large = |rectangle: Rectangle| rectangle.tile_count() > MOST_WRITTEN_TILES;
    let mut claim = budget.claim();
    let mut count = 0;
    json.items(wanted, |item| read(item).map(|it| count += usize::from(is_large(it))))?;
    budget.spend(count * STEPS_PER_KEPT_RECTANGLE)?;
    claim.add(RectangleTree::bytes_for(count))?;
    let mut large = Vec::with_capacity(count);
    let room = budget.claimable_bytes();
    json.items(wanted, |item| {
        let rectangle = read(item)?;
        if is_large(rectangle) {
            large.push(rectangle);
            return Ok(());
        }
        let block = |(tile, squares)| board.block_tile(tile, squares, room).map_err(Halt::from);
        Ok(rectangle.tiles().try_for_each(block)?)
    })?;
    board.set_rectangles(large);
    Ok(())
}

fn read_size(width: Field<'_>, height: Field<'_>) -> Result<Extent, Error> {
    let side = |field: Field<'_>| match field.optional() {
        Some(json) => json.integer(1..=MAX_COORDINATE),
        None => {
            Err(field.invalid("is missing. Give both `width` and `height`, or neither for 8 x 8."))
        }
    };
    Extent::finite(side(width)?, side(height)?).ok_or_else(Error::internal)
}

fn read_origin(json: Json<'_>) -> Result<Origin, Error> {
    Ok(if json.integer(0..=1)? == 0 { Origin::Zero } else { Origin::One })
}

fn read_axes(json: Json<'_>) -> Result<Axes, Error> {
    match json.string().as_deref() {
        Ok("xy") => Ok(Axes::Xy),
        Ok("row_col") => Ok(Axes::RowCol),
        _ => Err(json.expected("\"xy\" or \"row_col\"")),
    }
}
