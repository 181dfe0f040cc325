//! Pairs with one end in common: a search for each, or one BFS from that end for all.
//!
//! Which is cheaper depends on the obstacles, so it is measured. Pairs are solved one by one,
//! farthest first, until their mean cost says that the rest would cost more than the BFS. The BFS
//! is cut off if it proves dearer or too large, and the pairs that it has not reached go on alone.

use crate::board::{Offset, Piece, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::find::{Solution, by_search, without_search};
use crate::solve::found::Found;
use crate::solve::input::{Direction, Graph, Pair};
use crate::solve::search::{Bfs, Targets};
use crate::solve::state::{Solver, SolverState};

/// The squares that a leaper's BFS covers for one step of the budget.
const SQUARES_PER_STEP: u64 = 16;

/// The steps that single pairs have taken on this board.
#[derive(Debug, Default)]
pub struct PairCost {
    steps: u64,
    pairs: u64,
}

/// The pairs from `root` to each of `others`; or, if backward, from each of `others` to `root`.
pub struct Group<'a> {
    pub graph: Graph<'a>,
    pub root: Square,
    pub direction: Direction,
    pub others: &'a [Square],
    pub budget: &'a Budget<'a>,
}

impl<'a> Group<'a> {
    /// Calls `each` once for every index of `others`, in no particular order.
    pub fn solve<E>(
        &self,
        cost: &mut PairCost,
        mut each: impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut pending = Vec::new();
        for index in 0..self.others.len() {
            match without_search(self.pair(index), self.budget) {
                Some(solution) => each(index, solution)?,
                None if self.can_share(index) => pending.push(index),
                None => each(index, by_search(self.pair(index), self.budget))?,
            }
        }
        pending.sort_by_cached_key(|&index| self.pair(index).fewest_moves());
        let mut tried_steps = 0;
        while let Some(&farthest) = pending.last() {
            let one_by_one = (cost.steps / cost.pairs.max(1)).saturating_mul(pending.len() as u64);
            if pending.len() > 1
                && one_by_one > tried_steps
                && one_by_one >= self.bfs_steps(farthest)
            {
                tried_steps = one_by_one.saturating_mul(2);
                self.share(&mut pending, tried_steps, &mut each)?;
            } else {
                pending.pop();
                let before = self.budget.steps_left();
                let solution = by_search(self.pair(farthest), self.budget);
                cost.steps += before - self.budget.steps_left();
                cost.pairs += 1;
                each(farthest, solution)?;
            }
        }
        Ok(())
    }

    fn pair(&self, index: usize) -> Pair<'a> {
        match self.direction {
            Direction::Forward => self.graph.pair(self.root, self.others[index]),
            Direction::Backward => self.graph.pair(self.others[index], self.root),
        }
    }

    fn can_share(&self, index: usize) -> bool {
        let other = self.others[index];
        other != self.root
            && (self.direction == Direction::Forward || !self.graph.needs_own_search(other))
    }

    /// An estimate for a BFS that goes as far as this pair's other end.
    fn bfs_steps(&self, index: usize) -> u64 {
        let Graph { board, piece } = self.graph;
        let across = 2 * self.pair(index).fewest_moves() * u64::from(piece.longest()) + 1;
        let clip = |side: i64| across.min(side.cast_unsigned());
        let (width, height) = board
            .extent()
            .sides()
            .map_or((across, across), |(width, height)| (clip(width), clip(height)));
        let squares = width.saturating_mul(height);
        match piece {
            Piece::Leaper(_) => squares / SQUARES_PER_STEP,
            Piece::Listed(_) => squares,
        }
    }

    /// Runs one BFS for about `steps` at most, and takes the pairs that it answers out of `pending`.
    /// A halt only ends the BFS: unless it was for memory, the next pair meets it again.
    fn share<E>(
        &self,
        pending: &mut Vec<usize>,
        mut steps: u64,
        each: &mut impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let budget = self.budget;
        // A quarter of the memory is left for what `each` does, such as counting paths.
        let kept_bytes = budget.spare_bytes() / 4;
        let position = self.graph.position(self.root);
        let (Ok(targets), Ok(mut bfs)) =
            (self.targets(pending), Bfs::new(position, &[self.root], self.direction, budget))
        else {
            return Ok(());
        };
        let (mut is_answered, mut left, mut reached) =
            (vec![false; self.others.len()], pending.len(), Vec::new());
        let is_exhausted = loop {
            bfs.find_targets(&targets, &mut reached);
            for index in reached.drain(..) {
                if !std::mem::replace(&mut is_answered[index], true) {
                    left -= 1;
                    let distance =
                        bfs.depth + u64::from(!self.graph.board.is_free(self.others[index]));
                    let found = Found {
                        pair: self.pair(index),
                        state: SolverState::Shared(&bfs, distance),
                        budget,
                    };
                    each(index, (Solver::Bfs, Ok(Some(found))))?;
                }
            }
            if left == 0 || steps == 0 {
                break false;
            }
            let before = budget.steps_left();
            match bfs.advance() {
                Ok(true) if budget.spare_bytes() >= kept_bytes => {
                    steps = steps.saturating_sub(before - budget.steps_left());
                }
                advanced => break advanced == Ok(false),
            }
        };
        pending.retain(|&index| !is_answered[index]);
        if is_exhausted {
            pending.drain(..).try_for_each(|index| each(index, (Solver::Bfs, Ok(None))))?;
        }
        Ok(())
    }

    /// A backward search never lands on a blocked source, so it looks for the squares one move on.
    fn targets(&self, pending: &[usize]) -> Result<Targets<'a>, Halt> {
        let targets = pending.iter().flat_map(|&index| {
            let other = self.others[index];
            let is_free = self.graph.board.is_free(other);
            let landings = (!is_free).then(|| {
                self.graph.position(other).neighbours(other, Direction::Forward, Offset::ZERO)
            });
            is_free
                .then_some(other)
                .into_iter()
                .chain(landings.into_iter().flatten())
                .map(move |square| (square, index))
        });
        Targets::new(targets, self.budget)
    }
}
