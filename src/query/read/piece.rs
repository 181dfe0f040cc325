//! The `piece`, `leaper` and `moves` fields.

use super::json::{Field, Json};
use super::named_piece;
use super::notation::Notation;
use crate::board::{Board, Leaper, MoveList, Offset, Piece, Way};
use crate::query::error::Error;

const MAX_MOVES: usize = 64;
const MAX_VIA: usize = 8;
const MOVE: &str =
    r#"an offset such as [1, 2], or an object such as {"by": [1, 2], "via": [[0, 1]]}"#;

pub enum PieceSpec {
    Leaper(Leaper),
    Moves(MoveList),
    /// Some entry has a `cost`.
    MovesWithCosts(MoveList),
}

impl PieceSpec {
    /// Takes `piece`, `leaper` and `moves`, of which one at most is given.
    pub fn read(fields: [Field<'_>; 3], board: &Board, notation: Notation) -> Result<Self, Error> {
        let conflict = |json: Json<'_>, other| {
            Err(json.invalid(format_args!("and `{other}` each describe the piece. Keep one.")))
        };
        match fields.map(Field::optional) {
            [None, None, None] => Ok(Self::Leaper(Leaper::KNIGHT)),
            [Some(name), None, None] => {
                let list = named_piece::read(name, board)?;
                Ok(if list.costs_differ() { Self::MovesWithCosts(list) } else { Self::Moves(list) })
            }
            [None, Some(leaper), None] => read_leaper(leaper).map(Self::Leaper),
            [None, None, Some(moves)] => read_moves(moves, notation),
            [_, Some(_), Some(moves)] => conflict(moves, "leaper"),
            [Some(_), Some(other), None] | [Some(_), None, Some(other)] => conflict(other, "piece"),
        }
    }

    pub fn piece(&self) -> Piece<'_> {
        match self {
            Self::Leaper(leaper) => Piece::Leaper(*leaper),
            Self::Moves(list) | Self::MovesWithCosts(list) => list.piece(),
        }
    }

    /// The factor that the piece's costs share, if it was given any.
    pub fn cost_unit(&self) -> Option<u16> {
        if let Self::MovesWithCosts(list) = self { Some(list.cost_unit) } else { None }
    }
}

fn read_leaper(json: Json<'_>) -> Result<Leaper, Error> {
    let [a, b] = json.pair(0..=Leaper::MAX_LEAP.into(), "a pair of lengths such as [1, 2]")?;
    Leaper::new(a, b)
        .ok_or_else(|| json.invalid("goes nowhere. Make one of its lengths 1 or more."))
}

fn read_moves(json: Json<'_>, notation: Notation) -> Result<PieceSpec, Error> {
    let offset = |json: Json<'_>, wanted| {
        let most = i64::from(Leaper::MAX_LEAP);
        let offset = notation.offset(json.pair(-most..=most, wanted)?);
        if offset == Offset::ZERO {
            Err(json.invalid("is the piece's own square. Remove it."))
        } else {
            Ok(offset)
        }
    };
    let mut gives_costs = false;
    let entries = list(json, MAX_MOVES, "an array of moves such as [[1, 2], [-1, 2]]", |entry| {
        if !entry.is_object() {
            return Ok((offset(entry, MOVE)?, Way { cost: 1, via: Vec::new() }));
        }
        let [by, via, cost] = entry.fields(["by", "via", "cost"])?;
        let cost = cost.read(|json| json.cost(1))?;
        gives_costs |= cost.is_some();
        let one = |json: Json<'_>| offset(json, "an offset such as [0, 1]");
        let via =
            via.read(|json| list(json, MAX_VIA, "an array of offsets such as [[0, 1]]", one))?;
        Ok((one(by.required()?)?, Way { cost: cost.unwrap_or(1), via: via.unwrap_or_default() }))
    })?;
    MoveList::new(entries)
        .map(if gives_costs { PieceSpec::MovesWithCosts } else { PieceSpec::Moves })
        .ok_or_else(|| json.invalid("needs at least one move. Leave it out for the knight."))
}

fn list<T>(
    json: Json<'_>,
    most: usize,
    wanted: &str,
    mut read: impl FnMut(Json<'_>) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    json.items(wanted, |item| {
        if items.len() == most {
            return Err(
                json.invalid(format_args!("has more than {most} entries, which is the most."))
            );
        }
        read(item).map(|item| items.push(item))
    })?;
    Ok(items)
}
