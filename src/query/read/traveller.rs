//! What a FEN's letters say about the piece that travels.

use super::named_piece::NamedPiece;
use crate::board::{Extent, Name, Occupant};
use crate::query::error::{Error, Kind};
use crate::solve::Rules;

/// How a request gives a source.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// As its one `source`.
    OnlySource,
    /// In a list. The piece there may then be a place to measure from, as in a table of the pawns to take.
    Listed,
}

/// For a request that gives no piece. `None` is the knight.
pub fn implied_piece(rules: &Rules, extent: Extent) -> Result<Option<NamedPiece>, Error> {
    let Some(traveller) = rules.safe_for else {
        return match extent.sides() {
            Some((9, 9)) => Err(needs_piece(
                "A `fen` of 9 x 9 may be shogi, whose knight only goes forward",
                r#""shogi_knight", "shogi_knight_gote" or "knight""#,
            )),
            Some((9, 10)) => Err(needs_piece(
                "A `fen` of 9 x 10 may be xiangqi or janggi, whose horse can be blocked",
                r#""xiangqi_horse" or "knight""#,
            )),
            _ => Ok(None),
        };
    };
    if traveller.kind() == 'p' {
        let detail = format!(
            "`/board/safe_for` is the pawn on {}, which has no `piece` name. Say how it moves, with `moves`.",
            Name(traveller.square)
        );
        return Err(Error::new(Kind::InvalidRequest, detail).at("/board/safe_for"));
    }
    Ok(chess_name(traveller).and_then(NamedPiece::find))
}

/// For a request that gives no piece, and has `occupant` on a source.
pub fn check_letter(rules: &Rules, occupant: Occupant, role: Role) -> Result<(), Error> {
    let Occupant { square, letter } = occupant;
    let (implied, travels) = match rules.safe_for {
        Some(traveller) => (traveller, rules.home(square) == square),
        None => (Occupant { square, letter: 'n' }, role == Role::OnlySource),
    };
    if !travels || occupant.kind() == implied.kind() {
        return Ok(());
    }
    let implied = chess_name(implied).unwrap_or_default();
    let fact = format!("The source {} holds '{letter}', which is no {implied}", Name(square));
    let choices = match chess_name(occupant) {
        Some(own) => format!(r#""{own}" or "{implied}""#),
        None => format!(r#""{implied}""#),
    };
    Err(needs_piece(&fact, &choices))
}

/// Each side's shogi knight goes its own way. `name` is that of the piece that was given.
pub fn check_side(name: &str, occupant: Occupant) -> Result<(), Error> {
    let (owner, meant) = match name {
        "shogi_knight" if !occupant.is_white() => ("second", "shogi_knight_gote"),
        "shogi_knight_gote" if occupant.is_white() => ("first", "shogi_knight"),
        _ => return Ok(()),
    };
    let detail = format!(
        "The source {} holds '{}', a piece of the {owner} player, whose knight goes the other way. Send \"{meant}\" as `piece`.",
        Name(occupant.square),
        occupant.letter
    );
    Err(Error::new(Kind::InvalidRequest, detail).at("/piece"))
}

fn chess_name(piece: Occupant) -> Option<&'static str> {
    match piece.kind() {
        'k' => Some("king"),
        'q' => Some("queen"),
        'r' => Some("rook"),
        'b' => Some("bishop"),
        'n' => Some("knight"),
        _ => None,
    }
}

fn needs_piece(fact: &str, choices: &str) -> Error {
    let detail =
        format!("{fact}. Say which piece travels: send `piece`, such as {choices}, or `moves`.");
    Error::new(Kind::InvalidRequest, detail).at("/piece")
}
