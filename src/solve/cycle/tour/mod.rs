//! A tour that lands on every free square once, or a proof that there is none.
//!
//! The question becomes one about a Hamiltonian cycle in a bipartite graph ([`reduction`]). Such a
//! cycle is a [`factor`] with only one cycle. So the [`search`] finds any factor, [`merge`]s its
//! cycles, and changes it until they all merge, or until [`prune`] has ruled out every choice.

mod cuts;
mod factor;
mod low_links;
mod merge;
mod prune;
mod reason;
mod reduction;
mod search;
mod sides;
mod squares;
#[cfg(test)]
mod tests;

use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::Graph;
pub use reason::Reason;
use reduction::Reduction;
use squares::FreeSquares;

#[derive(Clone, Copy, Debug)]
pub enum Ends {
    /// One more move returns to the first square, if one is given.
    Closed(Option<Square>),
    /// The first and the last square, which differ. Either may be left free.
    Open([Option<Square>; 2]),
}

impl Ends {
    fn source(self) -> Option<Square> {
        let (Self::Closed(source) | Self::Open([source, _])) = self;
        source
    }

    /// The first and the last square, where they are given. A closed tour has neither.
    fn of_open_tour(self) -> [Option<Square>; 2] {
        match self {
            Self::Closed(_) => [None; 2],
            Self::Open(given) => given,
        }
    }
}

/// Why a stage of the work gave no tour.
#[derive(Clone, Debug)]
pub enum NoTour {
    Proved(Reason),
    Halted(Halt),
}

impl From<Reason> for NoTour {
    fn from(reason: Reason) -> Self {
        Self::Proved(reason)
    }
}

impl From<Halt> for NoTour {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

/// The squares in order. A closed tour ends with its first square again. The board is finite, and has no costs.
pub fn tour<'a>(
    graph: &'a Graph<'a>,
    ends: Ends,
    budget: &'a Budget<'a>,
) -> Result<Vec<Square>, NoTour> {
    if let Ends::Closed(Some(source)) = ends
        && graph.board.is_unsafe(source)
    {
        return Err(Reason::UnsafeSource(source).into());
    }
    let mut squares = FreeSquares::new(graph, ends.source(), budget)?;
    if let Some(only) = reason::check_squares(&squares, ends)? {
        return Ok(vec![only]);
    }
    let reduction = Reduction::new(&squares, ends, budget)?;
    squares.forget_moves();
    let cycle = search::find_cycle(&reduction, &squares, budget)?;
    Ok(reduction.path(&cycle, &squares, ends, budget)?)
}
