//! The squares of the best paths that lie the same number of moves from the root.

use foldhash::HashMap;

use super::walk::{Reached, Walk};
use crate::board::{Square, table_entry_bytes};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::{Cost, Length, Stage};

/// What each square of a layer passes on to its predecessors.
pub trait Value: Clone {
    /// Takes the value of one more square that has this predecessor.
    fn merge(&mut self, other: &Self);
}

impl Value for () {
    fn merge(&mut self, (): &Self) {}
}

/// In a played position, a square is in a layer once for each stage.
type Key = (Square, Option<Stage>);

pub struct PathSquares<'a, T> {
    walk: Walk<'a>,
    moves: u64,
    /// Each with the cost of its best path.
    squares: HashMap<Key, (Cost, T)>,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
}

impl<'a, T: Value> PathSquares<'a, T> {
    /// Only the start of `walk`.
    pub fn new(walk: Walk<'a>, value: T, budget: &'a Budget<'a>) -> Self {
        let Reached { square, length: Length { cost, moves }, stage } = walk.start;
        let squares = HashMap::from_iter([((square, stage), (cost, value))]);
        Self { walk, moves, squares, budget, claim: budget.claim() }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Square, &T)> {
        self.squares.iter().map(|(&(square, _), (_, value))| (square, value))
    }

    /// Becomes the layer one move nearer to the root. A value takes up to `heap_bytes` outside the
    /// table. `charge` is told of each number of new squares.
    pub fn step_back(
        &mut self,
        heap_bytes: usize,
        mut charge: impl FnMut(usize) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let graph = self.walk.position.graph;
        let move_count = graph.piece.moves.len();
        let entry_bytes = table_entry_bytes::<Key, (Cost, T)>() + heap_bytes;
        let mut next = HashMap::<Key, (Cost, T)>::default();
        next.reserve(self.squares.len());
        for (&(square, stage), &(cost, ref value)) in &self.squares {
            self.budget.spend(move_count + graph.steps_per_square + heap_bytes / 64)?;
            let known = next.len();
            self.walk.predecessors(
                Reached { square, length: Length { cost, moves: self.moves }, stage },
                |nearer| {
                    next.entry((nearer.square, nearer.stage))
                        .and_modify(|(_, merged)| merged.merge(value))
                        .or_insert_with(|| (nearer.length.cost, value.clone()));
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
