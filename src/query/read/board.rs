//! The `board` object.

use super::cell::Cell;
use super::fen::Fen;
use super::grid::{self, Separator};
use super::json::{Field, Json};
use super::marks::{Marked, Marks};
use super::notation::{Axes, Notation, Origin, SizeFrom};
use super::squares::Squares;
use crate::board::{Board, Extent, MAX_COORDINATE, Rectangle, RectangleTree};
use crate::query::error::Error;
use crate::solve::{Budget, Halt, Rules};

/// A rectangle on up to 3 x 3 tiles is written into them. A larger one stays a rectangle.
const MOST_WRITTEN_TILES: usize = 9;
/// Most look-ups of rectangles are not charged, so this keeps long lists out of the small lane.
const STEPS_PER_KEPT_RECTANGLE: usize = 256;

const FIELDS: [&str; 15] = [
    "width",
    "height",
    "infinite",
    "grid",
    "walls",
    "free",
    "costs",
    "separator",
    "fen",
    "safe_for",
    "captures",
    "blocked",
    "blocked_rectangles",
    "origin",
    "axes",
];

/// `others` are the request's fields that may hold squares.
pub fn read_board<'a>(
    field: Field<'_>,
    others: &[Field<'_>],
    budget: &'a Budget<'a>,
) -> Result<(Board, Squares<'a>, Option<Rules>), Error> {
    let usual = Notation {
        extent: Extent::CHESSBOARD,
        size: SizeFrom::Default,
        origin: Origin::Zero,
        axes: Axes::Xy,
    };
    let mut squares = Squares {
        notation: usual,
        marks: Marks::new(budget),
        marked: Marked::new(Vec::new(), budget)?,
    };
    let Some(json) = field.optional() else {
        return Ok((Board::open(usual.extent), squares, None));
    };
    let [
        width,
        height,
        infinite,
        grid,
        walls,
        free,
        costs,
        separator,
        fen,
        safe_for,
        captures,
        blocked,
        rectangles,
        origin,
        axes,
    ] = json.fields(FIELDS)?;
    let origin = origin.read(read_origin)?.unwrap_or(usual.origin);
    let axes = axes.read(read_axes)?.unwrap_or(usual.axes);
    let infinite = infinite.read(Json::boolean)?.unwrap_or(false);
    only_with(
        grid,
        &[walls, free, costs, separator],
        "is about the cells of a `grid`, but there is no `grid`.",
    )?;
    only_with(
        fen,
        &[safe_for, captures],
        "is about the pieces of a `fen`, but there is no `fen`.",
    )?;
    let is_sized = width.optional().or(height.optional()).is_some();
    if infinite && (is_sized || grid.optional().or(fen.optional()).is_some()) {
        let complaint = "has more than one size. An `infinite` board has no `width`, `height`, `grid` or `fen`.";
        return Err(json.invalid(complaint));
    }
    let fen = fen
        .read(|json| Fen::read(json, [width.read(read_side)?, height.read(read_side)?], budget))?;
    let extent = match &fen {
        Some(fen) => Some(fen.extent),
        None => is_sized.then(|| read_size(width, height)).transpose()?,
    };
    let own_fields = [safe_for, captures, blocked, rectangles];
    let with_squares = || others.iter().chain(&own_fields).filter_map(|it| it.optional());
    let (mut board, size) = match (grid.optional(), extent) {
        (Some(_), _) if fen.is_some() => {
            return Err(json.invalid("has both a `grid` and a `fen`. Keep one."));
        }
        (Some(grid), _) => {
            squares.marks.gather(with_squares(), |_| true)?;
            let sides = extent.and_then(Extent::sides);
            let separator = separator.read(read_separator)?.unwrap_or(Separator::Inferred);
            let board;
            (board, squares.marked) =
                grid::read(grid, [walls, free, costs], separator, sides, &squares.marks, budget)?;
            (board, SizeFrom::Grid)
        }
        (None, Some(extent)) if fen.is_some() => (Board::open(extent), SizeFrom::Fen),
        (None, Some(extent)) => (Board::open(extent), SizeFrom::Fields),
        (None, None) if infinite => (Board::open(Extent::Infinite), SizeFrom::Fields),
        (None, None) => (Board::open(usual.extent), SizeFrom::Default),
    };
    squares.notation = Notation { extent: board.extent(), size, origin, axes };
    if let Some(fen) = &fen {
        squares.marks.gather(with_squares(), Cell::is_ascii_letter)?;
        squares.marked = fen.marked(&squares.marks)?;
    }
    if let Some(rectangles) = rectangles.optional() {
        block_rectangles(&mut board, rectangles, &squares, budget)?;
    }
    if let Some(blocked) = blocked.optional() {
        block_squares(&mut board, blocked, &squares, budget)?;
    }
    let rules = fen.map(|fen| fen.into_rules([safe_for, captures], &squares, &mut board));
    let rules = rules.transpose()?;
    Ok((board, squares, rules))
}

/// Refuses any of `fields` that is given without `needed`.
fn only_with(needed: Field<'_>, fields: &[Field<'_>], complaint: &str) -> Result<(), Error> {
    match (needed.optional(), fields.iter().find_map(|it| it.optional())) {
        (None, Some(json)) => Err(json.invalid(complaint)),
        _ => Ok(()),
    }
}

fn block_squares(
    board: &mut Board,
    json: Json<'_>,
    squares: &Squares<'_>,
    budget: &Budget<'_>,
) -> Result<(), Error> {
    let room = budget.claimable_bytes() - board.rectangles().bytes();
    let mut block = |square| {
        budget.spend(1)?;
        board.block(square, room).map_err(Halt::from)
    };
    if json
        .all_plain_pairs(|pair| squares.notation.locate(pair).is_some_and(|it| block(it).is_ok()))
    {
        return Ok(());
    }
    // Blocking a square twice does no harm, so any other list, and any fault, starts again.
    squares.each_of_set(json, "an array of squares", budget, |square, _| Ok(block(square)?))
}

/// The list is read twice, so that the large rectangles get exactly the memory that they need.
fn block_rectangles(
    board: &mut Board,
    json: Json<'_>,
    squares: &Squares<'_>,
    budget: &Budget<'_>,
) -> Result<(), Error> {
    let wanted = r#"an array of objects such as {"from": [1, 1], "to": [2, 3]}"#;
    let read = |item: Json<'_>| {
        budget.spend(8)?;
        let [from, to] = item.fields(["from", "to"])?;
        Ok::<_, Error>(Rectangle::new(squares.one(from.required()?)?, squares.one(to.required()?)?))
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
        Some(json) => read_side(json),
        None => Err(field.invalid("is missing. Give both `width` and `height`, or neither.")),
    };
    Extent::finite(side(width)?, side(height)?).ok_or_else(Error::internal)
}

fn read_side(json: Json<'_>) -> Result<i64, Error> {
    json.integer(1..=MAX_COORDINATE)
}

fn read_separator(json: Json<'_>) -> Result<Separator, Error> {
    let wanted = r#"one character such as ";", other than a digit, a quote or a line end; or "" for a character a square"#;
    let text = json.string()?;
    match text.parse::<char>() {
        _ if text.is_empty() => Ok(Separator::Nothing),
        Ok('0'..='9' | '"' | '\n' | '\r') | Err(_) => Err(json.expected(wanted)),
        Ok(separator) => Ok(Separator::Given(separator)),
    }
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
