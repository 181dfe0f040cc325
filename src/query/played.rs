//! The positions that are refused once the piece and the question are known.

use super::error::{Error, Kind};
use crate::board::Name;
use crate::solve::{Change, Graph, MAX_PLAYED_SQUARES, Rules};

/// Refuses a piece of `safe_for` that has no move because of its king.
pub fn check_king(rules: &Rules, graph: &Graph<'_>) -> Result<(), Error> {
    let (Some(traveller), Some(check)) = (rules.safe_for, rules.check_that_leaves_no_move(graph))
    else {
        return Ok(());
    };
    let from = Name(traveller.square);
    let [king, enemy] = check.map(Name);
    let detail = format!(
        "`/board/safe_for` is {from}, but once that piece leaves, its king on {king} is attacked from {enemy}. It is pinned, or the king is in check, and so it has no move."
    );
    Err(Error::new(Kind::InvalidRequest, detail).at("/board/safe_for"))
}

/// Refuses what the search in a played position cannot answer.
pub fn check_change(
    change: Change,
    graph: &Graph<'_>,
    needs_fixed_board: Option<&str>,
) -> Result<(), Error> {
    let asked = match needs_fixed_board {
        Some(asked) => asked.to_owned(),
        None if graph.is_weighted() => "A piece whose moves differ in cost".to_owned(),
        None if Rules::window(graph.board).is_none() => {
            format!("A `fen` of over {MAX_PLAYED_SQUARES} squares")
        }
        None => return Ok(()),
    };
    let (cause, pointer) = match change {
        Change::Captures => (
            "taking a piece of `captures` can change which other moves are legal. Without `captures`, those pieces stay and block their squares".to_owned(),
            "/board/captures",
        ),
        Change::Source(source) => (
            format!("the source {} holds another piece than that of `safe_for`. Give both the same square", Name(source)),
            "/board/safe_for",
        ),
    };
    let detail = format!("{asked} needs a position that does not change, but {cause}.");
    Err(Error::new(Kind::InvalidRequest, detail).at(pointer))
}
