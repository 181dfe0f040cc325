//! The first moves of many pairs from one source.
//!
//! A walk back from each destination visits every square of every best path, which in the open is a large area.
//! A table from the few squares one move on to all the destinations serves them together.

use std::ops::ControlFlow;

use foldhash::HashMap;

use super::pairs::ManyPairs;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt, Outcome};
use crate::solve::graph::{Length, Position};
use crate::solve::pair::all_paths::first_moves;
use crate::solve::paths::Found;
use crate::solve::search::bfs_steps;

/// The farthest pair is solved first, and its walk takes about this many times the steps of the mean.
const FARTHEST_TO_MEAN: u64 = 4;

#[derive(Default)]
pub struct FirstMoves {
    /// By source, until a table has been tried for it.
    groups: HashMap<Square, Destinations>,
    /// What the tables have found, by source and destination.
    known: HashMap<[Square; 2], Vec<Square>>,
}

#[derive(Default)]
struct Destinations {
    squares: Vec<Square>,
    answered: usize,
}

impl FirstMoves {
    /// For the pairs that will be asked about.
    pub fn expecting(pairs: &[[Square; 2]]) -> Self {
        let mut groups = HashMap::<Square, Destinations>::default();
        for &[source, destination] in pairs {
            groups.entry(source).or_default().squares.push(destination);
        }
        Self { groups, known: HashMap::default() }
    }

    /// As [`first_moves`].
    pub fn of<'a>(
        &mut self,
        found: &mut Found<'a>,
        budget: &'a Budget<'a>,
    ) -> Result<Vec<Square>, Halt> {
        let ends @ [source, _] = found.pair.ends();
        if let Some(squares) = self.known.get(&ends) {
            return Ok(squares.clone());
        }
        // Pairs that share a search need no completing, so that is not counted.
        if found.has_labels() {
            found.complete_walk(budget)?;
        }
        let before = budget.steps_spent();
        let squares = first_moves(found, budget)?;
        let steps_of_one = budget.steps_spent() - before;
        let Some(group) = self.groups.get_mut(&source) else { return Ok(squares) };
        group.answered += 1;
        let left = group.squares.len().saturating_sub(group.answered);
        let steps_of_rest = steps_of_one.saturating_mul(left as u64);
        if table_may_pay(found, left, steps_of_rest) {
            let position = found.pair.position;
            let table = || by_table(position, &group.squares, budget).map(Outcome::Solved);
            let table = Budget::unless_out_of_memory(budget.within(steps_of_rest, table))?;
            let ends = group.squares.iter().map(|&destination| [source, destination]);
            self.known.extend(ends.zip(table.solved().unwrap_or_default()));
            self.groups.remove(&source);
        }
        Ok(squares)
    }
}

/// Whether a search from each first square is likely to take fewer `steps` than the `left` pairs would.
fn table_may_pay(found: &Found<'_>, left: usize, steps: u64) -> bool {
    let Position { graph, source, .. } = found.pair.position;
    let searches = graph.piece.move_count();
    // A blocked source counts as free, and would not in a search from another square.
    left > searches
        && steps / FARTHEST_TO_MEAN / searches as u64 > bfs_steps(graph, 1, found.distance())
        && (graph.board.is_free(source) || !graph.piece.passes_squares())
}

/// For each destination, by row and then column.
fn by_table<'a>(
    position: Position<'a>,
    destinations: &[Square],
    budget: &'a Budget<'a>,
) -> Result<Vec<Vec<Square>>, Halt> {
    let (starts, first_lengths): (Vec<_>, Vec<_>) = position.first_moves().into_iter().unzip();
    let mut claim = budget.claim();
    claim.add(destinations.len() * starts.len() * size_of::<Square>())?;
    let mut best: Vec<Option<Length>> = vec![None; destinations.len()];
    let mut squares = vec![Vec::new(); destinations.len()];
    let mut pairs = ManyPairs::new(position.graph, budget);
    let flow = pairs.table(&starts, destinations, |[row, column], solution| {
        let length = match solution.found {
            Ok(Some(rest)) => first_lengths[row] + rest.length,
            Ok(None) => return ControlFlow::Continue(()),
            Err(halt) => return ControlFlow::Break(halt),
        };
        if best[column].is_none_or(|best| length < best) {
            best[column] = Some(length);
            squares[column].clear();
        }
        // The path from the source to itself has no move.
        if best[column] == Some(length) && destinations[column] != position.source {
            squares[column].push(starts[row]);
        }
        ControlFlow::Continue(())
    });
    for list in &mut squares {
        list.sort_unstable_by_key(|square| square.row_major());
    }
    flow.break_value().map_or(Ok(squares), Err)
}
