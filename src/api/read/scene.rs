//! What every route reads first: the board and the leaper.

use super::{Field, Json, Notation, board};
use crate::api::Problem;
use crate::api::pool::Failure;
use crate::board::{Board, Leaper, Square};
use crate::solve::{Budget, Claim, Piece};

pub struct Scene<'a> {
    pub notation: Notation,
    board: Board,
    leaper: Leaper,
    /// The board counts towards the memory of every search on it.
    _claim: Claim<'a>,
}

impl<'a> Scene<'a> {
    pub fn read(
        board: Field<'_>,
        leaper: Field<'_>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Failure> {
        let leaper = leaper.read(read_leaper)?.unwrap_or(Leaper::KNIGHT);
        let (board, notation) = board::read(board, budget)?;
        let mut claim = budget.claim();
        claim.resize(board.bytes())?;
        Ok(Self { notation, board, leaper, _claim: claim })
    }

    pub fn piece_on(&self, source: Square) -> Piece<'_> {
        Piece { board: &self.board, leaper: self.leaper, source }
    }
}

fn read_leaper(json: Json<'_>) -> Result<Leaper, Problem> {
    let [a, b] = json.pair(0..=Leaper::MAX_LEAP.into(), "a pair of lengths such as [1, 2]")?;
    Leaper::new(a, b)
        .ok_or_else(|| json.invalid("goes nowhere. Make one of its lengths 1 or more."))
}
