//! The squares that a FEN blocks: those of its pieces, less `captures`, and with `safe_for` those under attack.

use cozy_chess::{BitBoard, Color};
use foldhash::HashSet;

use super::{Fen, Traveller};
use crate::board::{Board, Extent, Name, Occupant, Square, set_bits};
use crate::query::error::Error;
use crate::query::read::json::{Field, Json};
use crate::query::read::notation::Notation;
use crate::solve::{Budget, Halt};

/// Takes `safe_for` and `captures`. Returns the piece that travels, if there is one.
pub fn block(
    board: &mut Board,
    fen: &Fen<'_>,
    [safe_for, captures]: [Field<'_>; 2],
    notation: Notation,
    budget: &Budget<'_>,
) -> Result<Option<Traveller>, Error> {
    let man_on = |json: Json<'_>| {
        let square = notation.read(json)?;
        let complaint =
            || json.invalid(format_args!("is {}, where no piece stands.", Name(square)));
        fen.placement.on(square).ok_or_else(complaint)
    };
    let traveller = safe_for.read(man_on)?;
    let mut free: HashSet<_> = traveller.iter().map(|man| man.square).collect();
    if let Some(list) = captures.optional() {
        list.items(r#"an array of squares, such as ["d5"]"#, |item| {
            budget.spend(4)?;
            free.insert(man_on(item)?.square);
            Ok(())
        })?;
    }
    let traveller = safe_for.optional().zip(traveller).map(|(json, man)| {
        let attacked = attacked(fen, man).map_err(|complaint| json.invalid(complaint))?;
        let square = |bit| Square { x: i64::from(bit % 8), y: i64::from(bit / 8) };
        Ok::<_, Error>(Traveller { man, attacked: set_bits(attacked.0).map(square).collect() })
    });
    let traveller = traveller.transpose()?;
    let occupied = fen.placement.pieces().map(|man| man.square).filter(|it| !free.contains(it));
    for square in occupied.chain(traveller.iter().flat_map(|it| it.attacked.clone())) {
        board.block(square, budget.claimable_bytes()).map_err(Halt::from)?;
    }
    Ok(traveller)
}

/// What the other side attacks once the traveller is lifted, or a complaint about `safe_for`.
fn attacked(fen: &Fen<'_>, traveller: Occupant) -> Result<BitBoard, String> {
    let is_chessman = |man: &Occupant| "kqrbnp".contains(man.kind());
    if fen.extent != Extent::CHESSBOARD {
        return Err("takes only a `fen` of 8 x 8.".to_owned());
    }
    if let Some(Occupant { square, letter }) = fen.placement.pieces().find(|man| !is_chessman(man))
    {
        return Err(format!(
            "takes only the six chessmen, but the `fen` has '{letter}' on {}.",
            Name(square)
        ));
    }
    let others = || fen.placement.pieces().filter(|man| man.square != traveller.square);
    let occupied = others().fold(BitBoard::EMPTY, |all, man| all | place(&man).bitboard());
    let own_king = if colour(&traveller) == Color::White { 'K' } else { 'k' };
    let mut attacked = BitBoard::EMPTY;
    for enemy in others().filter(|man| colour(man) != colour(&traveller)) {
        let squares = attacks(&enemy, occupied);
        if let Some(king) = others().find(|man| man.letter == own_king && squares.has(place(man))) {
            let [from, king, enemy] = [traveller, king, enemy].map(|man| Name(man.square));
            return Err(format!(
                "is {from}, but once that piece leaves, its king on {king} is attacked from {enemy}. It is pinned, or the king is in check."
            ));
        }
        attacked |= squares;
    }
    Ok(attacked)
}

fn attacks(man: &Occupant, occupied: BitBoard) -> BitBoard {
    let square = place(man);
    let straight = || cozy_chess::get_rook_moves_const(square, occupied);
    let diagonal = || cozy_chess::get_bishop_moves_const(square, occupied);
    match man.kind() {
        'k' => cozy_chess::get_king_moves(square),
        'q' => straight() | diagonal(),
        'r' => straight(),
        'b' => diagonal(),
        'n' => cozy_chess::get_knight_moves(square),
        _ => cozy_chess::get_pawn_attacks(square, colour(man)),
    }
}

fn colour(man: &Occupant) -> Color {
    if man.is_white() { Color::White } else { Color::Black }
}

fn place(man: &Occupant) -> cozy_chess::Square {
    let index = usize::try_from(8 * man.square.y + man.square.x).expect("it is on the chessboard");
    cozy_chess::Square::index(index)
}
