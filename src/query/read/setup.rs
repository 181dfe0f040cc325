//! What every route reads first: the board and the leaper.

use super::board;
use super::json::{Field, Json};
use super::notation::Notation;
use crate::board::{Board, Leaper, Square};
use crate::query::error::Error;
use crate::solve::{Budget, Claim, Position};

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
        budget: &'a Budget<'a>,
    ) -> Result<Self, Error> {
        let leaper = leaper.read(read_leaper)?.unwrap_or(Leaper::KNIGHT);
        let (board, notation) = board::read(board, budget)?;
        let mut claim = budget.claim();
        claim.resize(board.bytes())?;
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
