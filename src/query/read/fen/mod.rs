//! The `fen` field: the size of a board, and the pieces that stand on it.

pub mod attacks;
mod pasted;
mod rank;

use std::collections::BTreeMap;

use super::json::Json;
use crate::board::{Extent, Name, Occupant, Placement, Square};
use crate::query::error::{Error, Kind};
use crate::solve::{Budget, Claim};

/// A `grid` that is longer is not taken for a FEN.
const MOST_RECOGNISED_BYTES: usize = 1000;

/// The piece on `safe_for`.
pub struct Traveller {
    pub man: Occupant,
    /// The squares that the other side attacks once it is lifted.
    pub attacked: Vec<Square>,
}

pub struct Fen<'a> {
    pub extent: Extent,
    pub placement: Placement,
    pub traveller: Option<Traveller>,
    _claim: Claim<'a>,
}

impl<'a> Fen<'a> {
    /// Only the placement is read. Its last rank is the board's first row.
    /// Takes the width and the height that are meant, either of which may be left out.
    pub fn read(
        json: Json<'_>,
        [meant_width, meant_height]: [Option<i64>; 2],
        budget: &'a Budget<'a>,
    ) -> Result<Self, Error> {
        let text = json.string()?;
        budget.spend(text.len() / 8)?;
        let ranks = pasted::ranks(&text, meant_height).map_err(|it| json.invalid(it))?;
        let mut claim = budget.claim();
        let mut pieces = Vec::new();
        // For each width, how many ranks have it, and the first of those.
        let mut widths = BTreeMap::new();
        let mut height = 0;
        for rank in ranks.rsplit('/') {
            budget.spend(1 + rank.len())?;
            claim.reserve(&mut pieces, rank.bytes().filter(u8::is_ascii_alphabetic).count())?;
            let y = height;
            height += 1;
            let width = rank::read(rank, |x, letter| {
                pieces.push(Occupant { square: Square { x, y }, letter });
            })
            .map_err(|complaint| json.invalid(format_args!("in rank {height} {complaint}")))?;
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
        for (name, meant, side) in [("width", meant_width, width), ("height", meant_height, height)]
        {
            if let Some(meant) = meant.filter(|&it| it != side) {
                return Err(
                    json.invalid(format_args!("is {width} x {height}, but `{name}` is {meant}."))
                );
            }
        }
        Ok(Self { extent, placement: Placement::new(pieces), traveller: None, _claim: claim })
    }

    /// For a request that gives no piece, and so asks about the knight.
    pub fn check_that_a_knight_travels(&self) -> Result<(), Error> {
        match self.traveller.as_ref().map(|it| it.man) {
            Some(Occupant { square, letter }) if !letter.eq_ignore_ascii_case(&'n') => {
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
}

/// Whether the text is one line that has the ranks of a board.
pub fn is_fen(text: &str) -> bool {
    let line = text.trim();
    if line.len() > MOST_RECOGNISED_BYTES || line.contains('\n') {
        return false;
    }
    let ranks = pasted::ranks(line, None).unwrap_or_default();
    let widths: Vec<_> = ranks.split('/').map(rank::width).collect();
    widths.len() > 2 && matches!(widths[0], Some(3..)) && widths.iter().all(|it| *it == widths[0])
}
