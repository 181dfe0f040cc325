//! The `piece`, `leaper` and `moves` fields.

use super::json::{Field, Json};
use super::named_piece::NamedPiece;
use super::notation::Notation;
use super::traveller::{self, Role};
use crate::board::{Board, Leaper, Offset, Piece, Square, Way};
use crate::query::error::Error;
use crate::solve::Rules;

const MAX_MOVES: usize = 64;
const MAX_VIA: usize = 8;
const MOVE: &str =
    r#"an offset such as [1, 2], or an object such as {"by": [1, 2], "via": [[0, 1]]}"#;

/// How the request has the piece.
#[derive(Clone, Copy)]
enum Written {
    /// It was given by name, or not at all.
    Name(&'static str),
    Leaper(Leaper),
    Moves,
}

pub struct PieceSpec {
    pub piece: Piece,
    /// Whether some move was given a cost.
    pub has_costs: bool,
    written: Written,
    /// Whether the request has `piece`, `leaper` or `moves`.
    pub is_given: bool,
}

impl PieceSpec {
    /// Takes `piece`, `leaper` and `moves`, of which one at most is given.
    pub fn read(
        fields: [Field<'_>; 3],
        board: &Board,
        rules: Option<&Rules>,
        notation: Notation,
    ) -> Result<Self, Error> {
        let conflict = |json: Json<'_>, other| {
            Err(json.invalid(format_args!("and `{other}` each describe the piece. Keep one.")))
        };
        match fields.map(Field::optional) {
            [None, None, None] => Self::implied(board, rules),
            [Some(name), None, None] => Self::named(NamedPiece::read(name, board)?),
            [None, Some(leaper), None] => read_leaper(leaper).map(Self::of_leaper),
            [None, None, Some(moves)] => read_moves(moves, notation),
            [_, Some(_), Some(moves)] => conflict(moves, "leaper"),
            [Some(_), Some(other), None] | [Some(_), None, Some(other)] => conflict(other, "piece"),
        }
    }

    fn implied(board: &Board, rules: Option<&Rules>) -> Result<Self, Error> {
        let by_letter = rules.map(|rules| traveller::implied_piece(rules, board.extent()));
        let piece = match by_letter.transpose()?.flatten() {
            Some(piece) => Self::named(piece)?,
            None => Self { written: Written::Name("knight"), ..Self::of_leaper(Leaper::KNIGHT) },
        };
        Ok(Self { is_given: false, ..piece })
    }

    fn named(named: NamedPiece) -> Result<Self, Error> {
        let piece = named.piece()?;
        let has_costs = piece.costs_differ();
        Ok(Self { piece, has_costs, written: Written::Name(named.name), is_given: true })
    }

    fn of_leaper(leaper: Leaper) -> Self {
        let piece = Piece::of_leaper(leaper);
        Self { piece, has_costs: false, written: Written::Leaper(leaper), is_given: true }
    }

    /// For a caption, such as "xiangqi horse".
    pub fn description(&self) -> String {
        match self.written {
            Written::Name(name @ ("orthogonal" | "octile")) => format!("{name} steps"),
            Written::Name(name) => name.replace('_', " "),
            Written::Leaper(leaper) => format!("leaper ({}, {})", leaper.short(), leaper.long()),
            Written::Moves => "listed moves".to_owned(),
        }
    }

    /// Refuses a source whose piece in the FEN shows that this is not the piece that was meant.
    pub fn check_source(&self, rules: &Rules, source: Square, role: Role) -> Result<(), Error> {
        let Some(occupant) = rules.placement.on(source) else { return Ok(()) };
        match self.written {
            _ if !self.is_given => traveller::check_letter(rules, occupant, role),
            Written::Name(name) => traveller::check_side(name, occupant),
            Written::Leaper(_) | Written::Moves => Ok(()),
        }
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
    let mut has_costs = false;
    let entries = list(json, MAX_MOVES, "an array of moves such as [[1, 2], [-1, 2]]", |entry| {
        if !entry.is_object() {
            return Ok((offset(entry, MOVE)?, Way::PLAIN));
        }
        let [by, via, cost] = entry.fields(["by", "via", "cost"])?;
        let cost = cost.read(|json| json.cost(1))?;
        has_costs |= cost.is_some();
        let one = |json: Json<'_>| offset(json, "an offset such as [0, 1]");
        let via =
            via.read(|json| list(json, MAX_VIA, "an array of offsets such as [[0, 1]]", one))?;
        Ok((one(by.required()?)?, Way { cost: cost.unwrap_or(1), via: via.unwrap_or_default() }))
    })?;
    let piece = Piece::new(entries)
        .ok_or_else(|| json.invalid("needs at least one move. Leave it out for the knight."))?;
    Ok(PieceSpec { piece, has_costs, written: Written::Moves, is_given: true })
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
