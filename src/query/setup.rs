//! What every route reads first: the board and the leaper.

use super::context::Context;
use super::error::Error;
use super::read::{Field, Json, Notation, read_board};
use crate::board::{Board, Leaper, Square};
use crate::solve::{Claim, Position};

pub struct Setup<'a> {
    pub notation: Notation,
    board: Board,
    leaper: Leaper,
    /// The board counts towards the memory of every search on it.
    _claim: Claim<'a>,
}

impl<'a> Setup<'a> {
    pub fn read(
        board: Field<'_>,
        leaper: Field<'_>,
        context: &'a Context<'a>,
    ) -> Result<Self, Error> {
        let leaper = leaper.read(read_leaper)?.unwrap_or(Leaper::KNIGHT);
        let mut claim = context.budget.claim();
        let charged = read_board(board, &context.budget).and_then(|(board, notation)| {
            claim.resize(board.bytes())?;
            Ok((board, notation))
        });
        let advice =
            "Send a smaller `grid` or fewer blocked squares: only the part that a path may cross.";
        let (board, notation) =
            charged.map_err(|error| context.limits.explain(error, "The board alone", advice))?;
        Ok(Self { notation, board, leaper, _claim: claim })
    }

    pub fn position(&self, source: Square) -> Position<'_> {
        Position { board: &self.board, leaper: self.leaper, source }
    }
}

fn read_leaper(json: Json<'_>) -> Result<Leaper, Error> {
    let [a, b] = json.pair(0..=Leaper::MAX_LEAP.into(), "a pair of lengths such as [1, 2]")?;
    Leaper::new(a, b)
        .ok_or_else(|| json.invalid("goes nowhere. Make one of its lengths 1 or more."))
}
