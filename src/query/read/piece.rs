//! The `piece`, `leaper` and `moves` fields.

use super::json::{Field, Json};
use super::named_piece::NamedPiece;
use super::notation::Notation;
use super::traveller::{self, Role};
use crate::board::{Board, Leaper, MoveList, Offset, Piece, Square, Way};
use crate::query::error::Error;
use crate::solve::Rules;

const MAX_MOVES: usize = 64;
const MAX_VIA: usize = 8;
const MOVE: &str =
    r#"an offset such as [1, 2], or an object such as {"by": [1, 2], "via": [[0, 1]]}"#;

enum GivenMoves {
    Leaper(Leaper),
    Listed(MoveList),
    /// Some entry has a `cost`.
    ListedWithCosts(MoveList),
}

pub struct PieceSpec {
    moves: GivenMoves,
    /// If it was given by name, or not at all.
    pub name: Option<&'static str>,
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
        let unnamed = |moves| Self { moves, name: None, is_given: true };
        match fields.map(Field::optional) {
            [None, None, None] => Self::implied(board, rules),
            [Some(name), None, None] => Self::named(NamedPiece::read(name, board)?),
            [None, Some(leaper), None] => read_leaper(leaper).map(GivenMoves::Leaper).map(unnamed),
            [None, None, Some(moves)] => read_moves(moves, notation).map(unnamed),
            [_, Some(_), Some(moves)] => conflict(moves, "leaper"),
            [Some(_), Some(other), None] | [Some(_), None, Some(other)] => conflict(other, "piece"),
        }
    }

    fn implied(board: &Board, rules: Option<&Rules>) -> Result<Self, Error> {
        let by_letter = rules.map(|rules| traveller::implied_piece(rules, board.extent()));
        match by_letter.transpose()?.flatten() {
            Some(piece) => Ok(Self { is_given: false, ..Self::named(piece)? }),
            None => Ok(Self {
                moves: GivenMoves::Leaper(Leaper::KNIGHT),
                name: Some("knight"),
                is_given: false,
            }),
        }
    }

    fn named(piece: NamedPiece) -> Result<Self, Error> {
        let list = piece.move_list()?;
        let moves = if list.costs_differ() {
            GivenMoves::ListedWithCosts(list)
        } else {
            GivenMoves::Listed(list)
        };
        Ok(Self { moves, name: Some(piece.name), is_given: true })
    }

    /// For a caption, such as "xiangqi horse".
    pub fn description(&self) -> String {
        match (self.name, &self.moves) {
            (Some(name @ ("orthogonal" | "octile")), _) => format!("{name} steps"),
            (Some(name), _) => name.replace('_', " "),
            (None, GivenMoves::Leaper(leaper)) => {
                let (long, short) = leaper.shapes()[0].lengths();
                format!("leaper ({short}, {long})")
            }
            (None, _) => "listed moves".to_owned(),
        }
    }

    pub fn piece(&self) -> Piece<'_> {
        match &self.moves {
            GivenMoves::Leaper(leaper) => Piece::Leaper(*leaper),
            GivenMoves::Listed(list) | GivenMoves::ListedWithCosts(list) => list.piece(),
        }
    }

    /// The factor that the piece's costs share, if it was given any.
    pub fn cost_unit(&self) -> Option<u16> {
        if let GivenMoves::ListedWithCosts(list) = &self.moves {
            Some(list.cost_unit)
        } else {
            None
        }
    }

    /// Refuses a source whose piece in the FEN shows that this is not the piece that was meant.
    pub fn check_source(&self, rules: &Rules, source: Square, role: Role) -> Result<(), Error> {
        let Some(occupant) = rules.placement.on(source) else { return Ok(()) };
        if self.is_given {
            return traveller::check_side(self.name, occupant);
        }
        traveller::check_letter(rules, occupant, role)
    }
}

fn read_leaper(json: Json<'_>) -> Result<Leaper, Error> {
    let [a, b] = json.pair(0..=Leaper::MAX_LEAP.into(), "a pair of lengths such as [1, 2]")?;
    Leaper::new(a, b)
        .ok_or_else(|| json.invalid("goes nowhere. Make one of its lengths 1 or more."))
}

fn read_moves(json: Json<'_>, notation: Notation) -> Result<GivenMoves, Error> {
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
        .map(if gives_costs { GivenMoves::ListedWithCosts } else { GivenMoves::Listed })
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
