//! An answer as a picture in text, for the shell. It is drawn from the answer's JSON and the request's board.

mod picture;

use serde::Deserialize;

use super::context::{Context, Route};
use super::error::{Error, Kind};
use super::read::{self, Json, Notation, Squares, read_board};
use crate::board::Offset;
use picture::{Labels, Mark, Picture};

/// The routes whose answer is one path or one map.
const ROUTES_WITH_PICTURES: [&str; 5] = ["shortest", "map", "nearest", "trip", "tour"];

/// What any of those answers may have.
#[derive(Deserialize)]
struct Answer {
    distance: Option<i128>,
    cost: Option<i128>,
    path: Option<Vec<[i64; 2]>>,
    closest: Option<Box<Answer>>,
    reason: Option<String>,
    corner: Option<[i64; 2]>,
    distances: Option<Vec<Vec<i64>>>,
    counts: Option<Vec<u64>>,
    path_algebraic: Option<serde::de::IgnoredAny>,
    farthest_algebraic: Option<serde::de::IgnoredAny>,
}

/// Fails if the route has no picture, so that no search is wasted on it.
pub fn check_drawable(route: &Route) -> Result<(), Error> {
    if ROUTES_WITH_PICTURES.contains(&route.name) {
        return Ok(());
    }
    Err(refusal(&format!(
        "`{}` has no picture. These have one: {}.",
        route.name,
        ROUTES_WITH_PICTURES.join(", ")
    )))
}

/// The board with the `answer` to `body` on it, and one line with the result.
pub fn draw(body: &[u8], answer: &[u8], context: &Context<'_>) -> Result<String, Error> {
    let text = read::decode(body)?;
    let (document, span) = read::parse(&text, "")?;
    let request = Json::root(&document, span);
    let ends =
        ["source", "destination", "sources", "destinations", "stops"].map(|it| request.field(it));
    let ends = ends.into_iter().collect::<Result<Vec<_>, _>>()?;
    let (board, squares, _) = read_board(request.field("board")?, &ends, &context.budget)?;
    let notation = squares.notation;
    let answer: Answer = serde_json::from_slice(answer)?;
    let has_names = answer.path_algebraic.is_some()
        || answer.farthest_algebraic.is_some()
        || request.field("source")?.optional().is_some_and(|json| notation.is_name(json));
    let mut picture =
        Picture::new(&board, if has_names { Labels::Names } else { Labels::Numbers(notation) });
    let result = if let Some(counts) = &answer.counts {
        mark_map(&mut picture, &answer, notation)?;
        let squares: u64 = counts.iter().sum();
        format!(
            "{} reached, the farthest in {}.",
            counted(squares.into(), "square"),
            counted(counts.len() as i128 - 1, "move")
        )
    } else {
        mark_path(&mut picture, answer.closest.as_deref().unwrap_or(&answer), notation)?;
        if answer.distance == Some(-1) {
            mark_ends(&mut picture, request, &squares)?;
        }
        result_of_path(&answer)
    };
    let drawing = picture.draw().ok_or_else(|| {
        refusal(&format!("The answer is too large to draw. Its result is: {result}"))
    })?;
    Ok(drawing + &result)
}

fn mark_map(picture: &mut Picture<'_>, answer: &Answer, notation: Notation) -> Result<(), Error> {
    let (Some(corner), Some(rows)) = (answer.corner, &answer.distances) else {
        return Err(refusal("A picture needs the distances. Leave out `include_distances`."));
    };
    for (row, y) in rows.iter().zip(0..) {
        for (&distance, x) in row.iter().zip(0..) {
            if let Ok(moves) = distance.try_into() {
                picture.mark(notation.square(corner) + Offset { x, y }, Mark::Moves(moves));
            }
        }
    }
    Ok(())
}

fn mark_path(picture: &mut Picture<'_>, answer: &Answer, notation: Notation) -> Result<(), Error> {
    let path = answer
        .path
        .as_ref()
        .ok_or_else(|| refusal("A picture needs the path. Leave out `include_path`."))?;
    for (&pair, moves) in path.iter().zip(0..) {
        picture.mark(notation.square(pair), Mark::Moves(moves));
    }
    Ok(())
}

/// With no path, the picture shows where it was to start, and what it was to reach.
fn mark_ends(
    picture: &mut Picture<'_>,
    request: Json<'_>,
    squares: &Squares<'_>,
) -> Result<(), Error> {
    let start = Mark::Moves(0);
    for (name, mark) in [("source", start), ("destination", Mark::Target)] {
        if let Some(square) = request.field(name)?.read(|json| squares.one(json))? {
            picture.mark(square, mark);
        }
    }
    for (name, mark) in
        [("sources", start), ("destinations", Mark::Target), ("stops", Mark::Target)]
    {
        let Some(list) = request.field(name)?.optional() else { continue };
        for item in list.each_item() {
            squares.each(item, |square| {
                picture.mark(square, mark);
                Ok(())
            })?;
        }
    }
    Ok(())
}

fn result_of_path(answer: &Answer) -> String {
    let length = |answer: &Answer| {
        let moves = counted(answer.distance.unwrap_or_default(), "move");
        answer.cost.map_or_else(|| moves.clone(), |cost| format!("{moves}, at a cost of {cost}"))
    };
    match (&answer.reason, &answer.closest) {
        (Some(reason), _) => format!("There is no tour. {reason}"),
        (_, Some(closest)) => format!("Unreachable. The closest square takes {}.", length(closest)),
        _ if answer.distance == Some(-1) => "Unreachable.".to_owned(),
        _ => format!("{}.", length(answer)),
    }
}

fn counted(count: i128, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}

fn refusal(detail: &str) -> Error {
    Error::new(Kind::InvalidRequest, detail)
}
