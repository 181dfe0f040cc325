//! The `fen` field: the size of a board, and the pieces that stand on it.

use std::collections::BTreeMap;

use super::json::Json;
use crate::board::{Extent, MAX_COORDINATE, Name, Square};
use crate::query::error::{Error, Kind};
use crate::solve::{Budget, Claim};

/// Those of chess, of xiangqi and janggi, and of shogi.
const LETTERS: &str = "kqrbnpacehgls";
/// A `grid` that is longer is not taken for a FEN.
const MOST_RECOGNISED_BYTES: usize = 1000;

/// A piece on its square.
#[derive(Clone, Copy, Debug)]
pub struct Man {
    pub square: Square,
    /// A capital for White.
    pub letter: char,
}

/// The piece on `safe_for`.
pub struct Traveller {
    pub man: Man,
    /// The squares that the other side attacks once it is lifted.
    pub attacked: Vec<Square>,
}

pub struct Fen<'a> {
    pub extent: Extent,
    /// By row and then column.
    pub men: Vec<Man>,
    pub traveller: Option<Traveller>,
    _claim: Claim<'a>,
}

impl<'a> Fen<'a> {
    /// Only the placement is read. Its last rank is the board's first row. `size` is the one that is meant.
    pub fn read(
        json: Json<'_>,
        size: Option<Extent>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Error> {
        let text = json.string()?;
        let mut claim = budget.claim();
        let mut men = Vec::new();
        // For each width, how many ranks have it, and the first of those.
        let mut widths = BTreeMap::new();
        let mut height = 0;
        for rank in placement(&text).rsplit('/') {
            budget.spend(1 + rank.len())?;
            claim.reserve(&mut men, rank.bytes().filter(u8::is_ascii_alphabetic).count())?;
            let y = height;
            height += 1;
            let width =
                read_rank(rank, |x, letter| men.push(Man { square: Square { x, y }, letter }))
                    .map_err(|complaint| {
                        json.invalid(format_args!("in rank {height} {complaint}"))
                    })?;
            widths.entry(width).or_insert((0, height)).0 += 1;
            if widths.len() > 2 {
                break;
            }
        }
        // The commonest width is the one that was meant.
        let (&width, _) =
            widths.iter().max_by_key(|(_, (count, _))| count).ok_or_else(Error::internal)?;
        if let Some((odd, (_, rank))) = widths.iter().find(|(other, _)| **other != width) {
            return Err(json.invalid(format_args!(
                "in rank {rank} has {odd} squares, but other ranks have {width}."
            )));
        }
        let wanted = r#"ranks with a slash between them, such as "8/8/8/3q4/8/8/8/7N""#;
        let extent = Extent::finite(width, height)
            .filter(|_| height > 1)
            .ok_or_else(|| json.expected(wanted))?;
        if let Some((meant_width, meant_height)) =
            size.filter(|&it| it != extent).and_then(Extent::sides)
        {
            return Err(json.invalid(format_args!(
                "is {width} x {height}, but `width` and `height` say {meant_width} x {meant_height}."
            )));
        }
        Ok(Self { extent, men, traveller: None, _claim: claim })
    }

    /// For a request that gives no piece, and so asks about the knight.
    pub fn check_that_a_knight_travels(&self) -> Result<(), Error> {
        match self.traveller.as_ref().map(|it| it.man) {
            Some(Man { square, letter }) if !letter.eq_ignore_ascii_case(&'n') => {
                let pointer = "/board/safe_for";
                let detail = format!(
                    "`{pointer}` is {}, where '{letter}' is no knight. Say how it moves, with `piece` or `moves`.",
                    Name(square)
                );
                Err(Error::new(Kind::InvalidRequest, detail).at(pointer))
            }
            _ => Ok(()),
        }
    }

    pub fn letter_on(&self, square: Square) -> Option<char> {
        let at = self.men.binary_search_by_key(&square.row_major(), |man| man.square.row_major());
        at.ok().map(|at| self.men[at].letter)
    }
}

/// Calls `each` with the column and the letter of every piece. Returns the number of squares, or a complaint.
fn read_rank(rank: &str, mut each: impl FnMut(i64, char)) -> Result<i64, String> {
    let mut width = 0;
    let mut rest = rank;
    while !rest.is_empty() {
        let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        // In shogi, a plus marks a promoted piece.
        let mut after =
            after.strip_prefix('+').filter(|it| !it.is_empty()).unwrap_or(after).chars();
        if !digits.is_empty() {
            let empty =
                digits.parse().ok().filter(|&it: &i64| (1..MAX_COORDINATE - width).contains(&it));
            width += empty
                .ok_or_else(|| format!("has {digits:.20}, which is no number of empty squares."))?;
        }
        match after.next() {
            Some(letter) if LETTERS.contains(letter.to_ascii_lowercase()) => each(width, letter),
            Some(other) => {
                return Err(format!(
                    "has {other:?}, which is no piece. The letters are {LETTERS}, and their capitals."
                ));
            }
            None => break,
        }
        width += 1;
        rest = after.as_str();
    }
    Ok(width)
}

/// Whether the text is one line that starts with the placement of a board.
pub fn is_fen(text: &str) -> bool {
    let line = text.trim();
    if line.len() > MOST_RECOGNISED_BYTES || line.contains('\n') {
        return false;
    }
    let widths: Vec<_> =
        placement(line).split('/').map(|rank| read_rank(rank, |_, _| {})).collect();
    widths.len() > 2 && matches!(widths[0], Ok(3..)) && widths.iter().all(|it| *it == widths[0])
}

/// The first of a FEN's fields.
fn placement(text: &str) -> &str {
    text.trim_start_matches('\u{FEFF}').split_whitespace().next().unwrap_or_default()
}
