//! What every question reads first: the board and the piece. Squares are then read against them.

use super::context::Context;
use super::error::Error;
use super::limits::Limit;
use super::read::{Field, Json, Notation, PieceSpec, read_board};
use crate::board::{Board, Square};
use crate::solve::{Claim, Graph, Halt};

const STEPS_PER_SQUARE: usize = 8;

pub struct Setup<'a> {
    pub notation: Notation,
    pub board: Board,
    piece: PieceSpec,
    context: &'a Context<'a>,
    /// The board counts towards the memory of every search on it.
    _claim: Claim<'a>,
}

#[derive(Default)]
pub struct SquareList {
    pub squares: Vec<Square>,
    /// For each square, whether it was written as a name.
    pub is_name: Vec<bool>,
}

impl<'a> Setup<'a> {
    pub fn read(
        [board, leaper, moves]: [Field<'_>; 3],
        context: &'a Context<'a>,
    ) -> Result<Self, Error> {
        let mut claim = context.budget.claim();
        let charged = read_board(board, &context.budget).and_then(|(board, notation)| {
            claim.resize(board.bytes())?;
            Ok((board, notation))
        });
        let advice = "Send only the part of it that a path may cross.";
        let (board, notation) =
            charged.map_err(|error| context.limits.explain(error, "The board alone", advice))?;
        let piece = PieceSpec::read(leaper, moves, notation)?;
        Ok(Self { notation, board, piece, context, _claim: claim })
    }

    pub fn graph(&self) -> Result<Graph<'_>, Halt> {
        let mut graph = Graph::new(&self.board, self.piece.piece(), &self.context.budget)?;
        graph.cost_unit *= u64::from(self.piece.cost_unit().unwrap_or(1));
        Ok(graph)
    }

    /// Whether the request gave any, even if they are all equal.
    pub fn has_costs(&self) -> bool {
        self.board.terrain().is_some() || self.piece.cost_unit().is_some()
    }

    /// The field that bounds a map or a range.
    pub fn bound_name(&self) -> &'static str {
        if self.has_costs() { "max_cost" } else { "max_distance" }
    }

    /// Takes `max_distance` and `max_cost`, and refuses the one that does not suit the request.
    pub fn bound_of<'j>(&self, [distance, cost]: [Field<'j>; 2]) -> Result<Field<'j>, Error> {
        let (fits, misfits, has) =
            if self.has_costs() { (cost, distance, "has") } else { (distance, cost, "has no") };
        let Some(json) = misfits.optional() else { return Ok(fits) };
        let name = self.bound_name();
        Err(json.invalid(format_args!("does not suit a request that {has} costs. Send `{name}`.")))
    }

    pub fn read_squares(&self, json: Json<'_>) -> Result<SquareList, Error> {
        let Context { budget, limits, .. } = self.context;
        let mut list = SquareList::default();
        json.items(r#"an array of squares, such as ["a1", "h8"] or [[0, 0], [7, 7]]"#, |item| {
            budget.spend(STEPS_PER_SQUARE)?;
            if list.squares.len() == limits.batch_pairs {
                return Err(limits
                    .exceeded(Limit::ListSquares, "The list", "Split it into several requests.")
                    .at(json.pointer()));
            }
            list.squares.push(self.notation.read(item)?);
            list.is_name.push(item.is_string());
            Ok(())
        })?;
        Ok(list)
    }
}
