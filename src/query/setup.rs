//! What every question reads first: the board and the piece. Squares are then read against them.

use super::context::Context;
use super::error::Error;
use super::limits::Limit;
use super::object::Object;
use super::played;
use super::read::traveller::Role;
use super::read::{Field, Json, Notation, PieceSpec, Squares, read_board};
use crate::board::{Board, Square};
use crate::solve::{Claim, Graph, Router, Rules};

const STEPS_PER_SQUARE: usize = 8;

pub struct Setup<'a> {
    pub notation: Notation,
    squares: Squares<'a>,
    pub board: Board,
    /// Only with a `fen`.
    pub rules: Option<Rules>,
    pub piece: PieceSpec,
    context: &'a Context<'a>,
    /// The board counts towards the memory of every search on it.
    _claim: Claim<'a>,
}

#[derive(Default)]
pub struct SquareList {
    pub squares: Vec<Square>,
    /// For each square, whether it was written as a name.
    pub is_name: Vec<bool>,
    /// For each square, the index of the item that gave it. A mark may give any number.
    pub items: Vec<usize>,
}

impl<'a> Setup<'a> {
    /// Also returns the request's other fields, which have these names.
    pub fn read<'j, const N: usize>(
        request: &'j Json<'_>,
        names: [&'static str; N],
        context: &'a Context<'a>,
    ) -> Result<(Self, [Field<'j>; N]), Error> {
        let ([board, piece @ ..], others) =
            request.fields_in_groups(["board", "piece", "leaper", "moves"], names)?;
        let mut claim = context.budget.claim();
        let charged = read_board(board, &others, &context.budget).and_then(|read| {
            claim.resize(read.0.bytes())?;
            Ok(read)
        });
        let advice = "Send only the part of it that a path may cross.";
        let (board, squares, rules) =
            charged.map_err(|error| context.limits.explain(error, "The board alone", advice))?;
        let notation = squares.notation;
        let piece = PieceSpec::read(piece, &board, rules.as_ref(), notation)?;
        Ok((Self { notation, squares, board, rules, piece, context, _claim: claim }, others))
    }

    /// Adds the request's marks.
    pub fn finish(&self, mut answer: Object) -> Vec<u8> {
        answer.optional_field("marks", self.squares.marks());
        answer.finish()
    }

    /// For the paths from these sources.
    pub fn router(
        &self,
        sources: impl Iterator<Item = Square> + Clone,
    ) -> Result<Router<'_>, Error> {
        self.router_for(sources, None)
    }

    /// `needs_fixed_board` names what is asked, if that has no answer in a position that changes.
    pub fn router_for(
        &self,
        sources: impl Iterator<Item = Square> + Clone,
        needs_fixed_board: Option<&str>,
    ) -> Result<Router<'_>, Error> {
        let budget = &self.context.budget;
        let graph = Graph::new(&self.board, &self.piece.piece, budget)?;
        let Some(rules) = &self.rules else { return Ok(Router::new(graph, None, None, budget)) };
        for source in sources.clone() {
            self.piece.check_source(rules, source, Role::Listed)?;
        }
        played::check_king(rules, &graph)?;
        let change = rules.change(graph.piece, sources);
        if let Some(change) = change {
            played::check_change(change, &graph, needs_fixed_board)?;
        }
        Ok(Router::new(graph, Some(rules), change, budget))
    }

    /// Whether the request gave any, even if they are all equal.
    pub fn has_costs(&self) -> bool {
        self.board.terrain().is_some() || self.piece.has_costs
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

    /// For a request's one `source`.
    pub fn read_source(&self, json: Json<'_>) -> Result<Square, Error> {
        let source = self.read_square(json)?;
        if let Some(rules) = &self.rules {
            self.piece.check_source(rules, source, Role::OnlySource)?;
        }
        Ok(source)
    }

    pub fn read_square(&self, json: Json<'_>) -> Result<Square, Error> {
        self.squares.one(json)
    }

    pub fn read_squares(&self, json: Json<'_>) -> Result<SquareList, Error> {
        let Context { budget, limits, .. } = self.context;
        let mut list = SquareList::default();
        let mut index = 0;
        json.items(r#"an array of squares, such as ["a1", "h8"] or [[0, 0], [7, 7]]"#, |item| {
            budget.spend(1)?;
            self.squares.each(item, |square| {
                budget.spend(STEPS_PER_SQUARE)?;
                if list.squares.len() == limits.batch_pairs {
                    return Err(limits
                        .exceeded(Limit::ListSquares, "The list", "Split it into several requests.")
                        .at(json.pointer()));
                }
                list.squares.push(square);
                list.is_name.push(self.notation.is_name(item));
                list.items.push(index);
                Ok(())
            })?;
            index += 1;
            Ok(())
        })?;
        Ok(list)
    }
}
