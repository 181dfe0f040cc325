//! The squares of the best paths that lie the same number of moves from the root.

use std::ops::ControlFlow;

use foldhash::HashMap;

use super::walk::Walk;
use crate::board::{Square, table_entry_bytes};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::{Cost, Length};

/// What each square of a layer passes on to its predecessors.
pub trait Value: Clone {
    /// Takes the value of one more square that has this predecessor.
    fn merge(&mut self, other: &Self);
}

impl Value for () {
    fn merge(&mut self, (): &Self) {}
}

pub struct Layer<'a, T> {
    walk: Walk<'a>,
    moves: u64,
    /// Each with the cost of its best path.
    squares: HashMap<Square, (Cost, T)>,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
}

impl<'a, T: Value> Layer<'a, T> {
    /// Only the start of `walk`.
    pub fn new(walk: Walk<'a>, value: T, budget: &'a Budget<'a>) -> Self {
        let (start, Length { cost, moves }) = walk.start;
        let squares = HashMap::from_iter([(start, (cost, value))]);
        Self { walk, moves, squares, budget, claim: budget.claim() }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Square, &T)> {
        self.squares.iter().map(|(&square, (_, value))| (square, value))
    }

    /// Becomes the layer one move nearer to the root. A value takes up to `heap_bytes` outside the
    /// table. `charge` is told of each number of new squares.
    pub fn step_back(
        &mut self,
        heap_bytes: usize,
        mut charge: impl FnMut(usize) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let graph = self.walk.position.graph;
        let move_count = graph.piece.move_count();
        let entry_bytes = table_entry_bytes::<Square, (Cost, T)>() + heap_bytes;
        let mut next = HashMap::<Square, (Cost, T)>::default();
        next.reserve(self.squares.len());
        for (&square, &(cost, ref value)) in &self.squares {
            self.budget.spend(move_count + graph.steps_per_square + heap_bytes / 64)?;
            let known = next.len();
            self.walk.predecessors(
                (square, Length { cost, moves: self.moves }),
                |(nearer, length)| {
                    next.entry(nearer)
                        .and_modify(|(_, merged)| merged.merge(value))
                        .or_insert_with(|| (length.cost, value.clone()));
                    ControlFlow::Continue(())
                },
            );
            charge(next.len() - known)?;
            let entries = self.squares.len() + next.len() + move_count;
            self.claim.resize(entries.saturating_mul(entry_bytes))?;
        }
        self.squares = next;
        self.moves -= 1;
        Ok(())
    }
}
