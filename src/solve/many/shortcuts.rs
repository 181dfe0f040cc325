//! The moves that only one source's piece can make, because their `via` square is that blocked source.
//!
//! ```text
//! . . w .      The horse has left S, which is listed as blocked. If it comes back to u,
//! u S . .      it can pass S and land on w. No other piece can make that move.
//! ```
//!
//! A search that many sources share leaves these moves out. Its answer for a source still stands
//! unless the goal is much nearer from `w`, for the way to `w` takes several moves itself.

use foldhash::HashSet;

use crate::board::{Offset, Piece, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Graph, Length};

pub struct Shortcuts<'a> {
    graph: &'a Graph<'a>,
    /// Where each starts and lands, as offsets from the source.
    moves: Vec<[Offset; 2]>,
    /// No path from the source that ends with a shortcut is better than this.
    pub least: Length,
}

impl<'a> Shortcuts<'a> {
    pub fn new(graph: &'a Graph<'a>, budget: &Budget<'_>) -> Result<Self, Halt> {
        let all = if let Piece::Listed(list) = graph.piece { list.moves() } else { &[] };
        let mut moves = Vec::new();
        for step in all {
            moves.extend(
                step.ways.iter().flat_map(|way| &way.via).map(|&via| [-via, step.by + -via]),
            );
        }
        budget.spend(moves.len() * all.len() / 4)?;
        let steps: HashSet<_> = all.iter().map(|step| step.by).collect();
        let fewest_to = |start: Offset| {
            if steps.contains(&start) {
                1
            } else if all.iter().any(|first| steps.contains(&(start + -first.by))) {
                2
            } else {
                3
            }
        };
        let fewest = moves.iter().map(|&[start, _]| fewest_to(start)).min().unwrap_or(0);
        Ok(Self { graph, moves, least: graph.least_length(fewest + 1) })
    }

    /// About what one call of [`Self::landings`] takes.
    pub fn steps(&self) -> usize {
        self.moves.len() / 2
    }

    /// Where the shortcuts of `source` may land. A free source has none.
    pub fn landings(&self, source: Square) -> impl Iterator<Item = Square> {
        let board = self.graph.board;
        let moves = if board.is_free(source) { &[] } else { &self.moves[..] };
        let ends = moves.iter().map(move |offsets| offsets.map(|offset| source + offset));
        ends.filter(|ends| ends.iter().all(|&end| board.is_free(end))).map(|[_, landing]| landing)
    }
}
