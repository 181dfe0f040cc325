//! The `safe_for` and `captures` fields: which piece of a FEN travels, and which it may take.

use super::Fen;
use crate::board::{Extent, Name, Occupant, Square};
use crate::query::error::Error;
use crate::query::read::json::Json;
use crate::query::read::squares::Squares;

const STEPS_PER_CAPTURE: usize = 4;

impl Fen<'_> {
    pub(super) fn read_safe_for(
        &self,
        json: Json<'_>,
        squares: &Squares<'_>,
    ) -> Result<Occupant, Error> {
        let traveller = self.piece_on(squares.one(json)?, json)?;
        if self.extent != Extent::CHESSBOARD {
            return Err(json.invalid("takes only a `fen` of 8 x 8."));
        }
        match self.placement.pieces().find(|piece| !"kqrbnp".contains(piece.kind())) {
            Some(Occupant { square, letter }) => Err(json.invalid(format_args!(
                "takes only the six chess pieces, but the `fen` has '{letter}' on {}.",
                Name(square)
            ))),
            None => Ok(traveller),
        }
    }

    pub(super) fn read_captures(
        &mut self,
        json: Json<'_>,
        safe_for: Option<Occupant>,
        squares: &Squares<'_>,
    ) -> Result<Vec<Square>, Error> {
        let mut captures = Vec::new();
        let wanted = r#"an array of squares or letters, such as ["d5", "p"]"#;
        squares.each_of_set(json, wanted, self.budget, |square, item| {
            self.budget.spend(STEPS_PER_CAPTURE)?;
            let piece = self.piece_on(square, item)?;
            if safe_for.is_some_and(|traveller| traveller.is_white() == piece.is_white()) {
                return Err(item.invalid(format_args!(
                    "is '{}' on {}, but the piece of `safe_for` cannot take one of its own side.",
                    piece.letter,
                    Name(square)
                )));
            }
            self.claim.reserve(&mut captures, 1)?;
            captures.push(square);
            Ok(())
        })?;
        Ok(captures)
    }

    /// `json` is what gave the square.
    fn piece_on(&self, square: Square, json: Json<'_>) -> Result<Occupant, Error> {
        let complaint =
            || json.invalid(format_args!("is {}, where no piece stands.", Name(square)));
        self.placement.on(square).ok_or_else(complaint)
    }
}
