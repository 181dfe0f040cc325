//! The `fen` field: the size of a board, and the pieces that stand on it.

mod pasted;
mod rank;
mod roles;

use std::collections::BTreeMap;

use super::json::{Field, Json};
use super::marks::{Marked, MarkedSquare, Marks};
use super::squares::Squares;
use crate::board::{Board, Extent, Occupant, Placement, Square};
use crate::query::error::Error;
use crate::solve::{Budget, Claim, Halt, Rules};

/// A `grid` that is longer is not taken for a FEN.
const MOST_RECOGNISED_BYTES: usize = 1000;

pub struct Fen<'a> {
    pub extent: Extent,
    placement: Placement,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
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
        Ok(Self { extent, placement: Placement::new(pieces), budget, claim })
    }

    /// Where the request's marks stand. Those of a FEN are its pieces' letters.
    pub fn marked(&self, marks: &Marks<'_>) -> Result<Marked<'a>, Halt> {
        let mut claim = self.budget.claim();
        let mut marked = Vec::new();
        for Occupant { square, letter } in self.placement.pieces() {
            if let Some(mark) = marks.index(&letter.into()) {
                claim.reserve(&mut marked, 1)?;
                marked.push(MarkedSquare::new(mark, square.x, square.y)?);
            }
        }
        drop(claim);
        Marked::new(marked, self.budget)
    }

    /// Takes `safe_for` and `captures`, and a board that has only its walls. It puts the pieces on that.
    pub fn into_rules(
        mut self,
        [safe_for, captures]: [Field<'_>; 2],
        squares: &Squares<'_>,
        board: &mut Board,
    ) -> Result<Rules, Error> {
        let safe_for = safe_for.read(|json| self.read_safe_for(json, squares))?;
        let captures = captures.read(|json| self.read_captures(json, safe_for, squares))?;
        self.claim.keep();
        let room = self.budget.claimable_bytes().saturating_sub(board.rectangles().bytes());
        let rules =
            Rules::set_up(self.placement, safe_for, captures.unwrap_or_default(), board, room);
        Ok(rules.map_err(Halt::from)?)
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
