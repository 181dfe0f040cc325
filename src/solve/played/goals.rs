//! The squares that a search is to reach, and its best landings on them so far.

use super::bitboards::{Arrival, CellIndex};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::Stage;

/// Which landings on the goals are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// The best ones on each goal.
    BestOnEach,
    /// The best ones on the nearest goals.
    BestOnAny,
    /// The first of every stage, since a later leg may need any of those.
    FirstOfEachStage,
}

/// A stage, and the moves after which it first has the piece on some square.
#[derive(Clone, Copy, Debug)]
pub struct FirstLanding {
    pub stage: Stage,
    pub moves: u32,
}

pub struct Goals<'a> {
    wanted: Wanted,
    /// The goals that may be reached.
    cells: Vec<CellIndex>,
    /// By cell.
    landings: Vec<Vec<FirstLanding>>,
    /// No landing after more moves is wanted. It falls as goals are reached.
    pub max_moves: u32,
    claim: Claim<'a>,
}

impl<'a> Goals<'a> {
    /// `cell_count` is that of the board.
    pub fn new(
        wanted: Wanted,
        cells: Vec<CellIndex>,
        cell_count: usize,
        max_moves: u32,
        budget: &'a Budget<'a>,
    ) -> Self {
        let landings = vec![Vec::new(); cell_count];
        Self { wanted, cells, landings, max_moves, claim: budget.claim() }
    }

    pub fn add(&mut self, stage: Stage, Arrival { cell, moves }: Arrival) -> Result<(), Halt> {
        let best = self.fewest_moves(cell);
        let landings = &mut self.landings[cell];
        let is_new_best = best.is_none_or(|best| moves < best);
        if self.wanted != Wanted::FirstOfEachStage {
            if is_new_best {
                landings.clear();
            } else if best != Some(moves) {
                return Ok(());
            }
        }
        self.claim.reserve(landings, 1)?;
        landings.push(FirstLanding { stage, moves });
        if is_new_best {
            self.lower_max_moves(moves);
        }
        Ok(())
    }

    /// A goal has just been reached in fewer `moves` than before.
    fn lower_max_moves(&mut self, moves: u32) {
        let enough = match self.wanted {
            Wanted::BestOnEach => {
                let mut each = self.cells.iter().rev().map(|&cell| self.fewest_moves(cell));
                each.try_fold(0, |most, moves| Some(moves?.max(most)))
            }
            Wanted::BestOnAny => Some(moves),
            Wanted::FirstOfEachStage => None,
        };
        self.max_moves = self.max_moves.min(enough.unwrap_or(u32::MAX));
    }

    /// If the best landings are wanted, their moves.
    pub fn fewest_moves(&self, cell: CellIndex) -> Option<u32> {
        self.landings[cell].first().map(|landing| landing.moves)
    }

    /// In the order of the search, so those with the fewest events come first.
    pub fn landings(&self, cell: CellIndex) -> &[FirstLanding] {
        &self.landings[cell]
    }
}
