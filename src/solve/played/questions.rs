//! The questions about pairs and about every square, in a played position.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::game::Game;
use super::goals::Wanted;
use super::search::{PlayedSearch, Query};
use crate::board::Square;
use crate::solve::budget::Halt;
use crate::solve::graph::Length;
use crate::solve::pair::strategy::{Solution, Solver};
use crate::solve::paths::{self, Found, Labels, Walk};
use crate::solve::search::label::Label;

impl<'a> Game<'a> {
    /// Calls `each` with the index of a source and that of one of its destinations, until it fails.
    pub fn pairs<'d, E>(
        self,
        sources: impl Iterator<Item = Square>,
        destinations_of: impl Fn(usize) -> &'d [Square],
        mut each: impl FnMut([usize; 2], Solution<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        for (source, rows) in by_square(sources) {
            let goals: Vec<_> =
                rows.iter().flat_map(|&row| destinations_of(row)).copied().collect();
            let search = PlayedSearch::run(self, &Query::new(source, &goals));
            for row in rows {
                for (column, &destination) in destinations_of(row).iter().enumerate() {
                    let pair = self.graph.pair(source, destination);
                    let found = search.as_ref().map_err(|&halt| halt).map(|search| {
                        search.length(destination).map(|length| Found::shared(pair, length, search))
                    });
                    each([row, column], Solution { solver: Solver::Played, found })?;
                }
            }
        }
        Ok(())
    }

    /// The best path from any of `sources` to any of `destinations`.
    pub fn nearest(
        self,
        sources: &[Square],
        destinations: &[Square],
    ) -> Result<Option<Found<'a>>, Halt> {
        let mut best = None;
        let mut max_moves = u32::MAX;
        for (source, _) in by_square(sources.iter().copied()) {
            let query = Query::new(source, destinations);
            let search =
                PlayedSearch::run(self, &Query { wanted: Wanted::BestOnAny, max_moves, ..query })?;
            if let Some((destination, length)) = nearest_of(&search, destinations) {
                max_moves = length.moves.try_into().unwrap_or(u32::MAX);
                best = Some([source, destination]);
            }
        }
        // The best pair is searched again, so that no search holds memory while another runs.
        let Some([source, destination]) = best else { return Ok(None) };
        let search = PlayedSearch::run(self, &Query::new(source, &[destination]))?;
        let pair = self.graph.pair(source, destination);
        Ok(search.length(destination).map(|length| Found::labelled(pair, length, search)))
    }

    /// Calls `each` with the index of every pair, and a best path to the square that is closest to its destination.
    pub fn closest<E>(
        self,
        pairs: &[[Square; 2]],
        mut each: impl FnMut(usize, Result<Found<'_>, Halt>) -> Result<(), E>,
    ) -> Result<(), E> {
        for (source, indexes) in by_square(pairs.iter().map(|&[source, _]| source)) {
            let search = self.flood(source, None);
            for index in indexes {
                let found = search.as_ref().map_err(|&halt| halt).and_then(|search| {
                    self.budget.spend(self.cells.cell_count() / 8)?;
                    let [_, destination] = pairs[index];
                    let rank = |&(square, length): &(Square, Length)| {
                        ((destination - square).squared_length(), length)
                    };
                    let closest = self.reached(search).min_by_key(rank);
                    let (square, length) = closest.expect("the source is reached");
                    Ok(Found::shared(self.graph.pair(source, square), length, search))
                });
                each(index, found)?;
            }
        }
        Ok(())
    }

    /// Each square within `max` of some source, with its best label.
    pub fn labels(
        self,
        sources: &[Square],
        max: Option<Length>,
    ) -> Result<impl Iterator<Item = (Square, Label)>, Halt> {
        let mut best: Vec<Option<Label>> = vec![None; self.cells.cell_count()];
        for (source, indexes) in by_square(sources.iter().copied()) {
            for (square, length) in self.reached(&self.flood(source, max)?) {
                let label = Label { length, root: indexes[0] as u64 };
                let known = &mut best[self.cells.index(square)];
                *known = Some(known.map_or(label, |known| known.min(label)));
            }
        }
        Ok(self.cells.squares().zip(best).filter_map(|(square, label)| Some((square, label?))))
    }

    /// Each square within `max` of some source, with the number of its best paths from any of them.
    pub fn counts(
        self,
        sources: &[Square],
        max: Option<Length>,
    ) -> Result<Vec<(Square, BigUint)>, Halt> {
        let labels: Vec<_> = self.labels(sources, max)?.collect();
        let mut counts: Vec<_> =
            labels.iter().map(|&(square, _)| (square, BigUint::ZERO)).collect();
        for (source, _) in by_square(sources.iter().copied()) {
            let search = self.flood(source, max)?;
            for (&(square, Label { length, .. }), (_, count)) in labels.iter().zip(&mut counts) {
                if search.is_at(square, length) {
                    let walk = Walk::between(self.graph.pair(source, square), length, &search);
                    *count += paths::count(walk, self.budget)?;
                }
            }
        }
        Ok(counts)
    }

    /// A search with every square as a goal.
    fn flood(self, source: Square, max: Option<Length>) -> Result<PlayedSearch<'a>, Halt> {
        let goals: Vec<_> = self.cells.squares().collect();
        // Each move costs one unit.
        let max_moves = max.and_then(|max| max.cost.0.try_into().ok()).unwrap_or(u32::MAX);
        PlayedSearch::run(self, &Query { max_moves, ..Query::new(source, &goals) })
    }

    fn reached(self, flood: &PlayedSearch<'_>) -> impl Iterator<Item = (Square, Length)> {
        self.cells.squares().filter_map(|square| Some((square, flood.length(square)?)))
    }
}

/// The first of the nearest goals.
pub(super) fn nearest_of(search: &PlayedSearch<'_>, goals: &[Square]) -> Option<(Square, Length)> {
    let reached = goals.iter().filter_map(|&goal| Some((goal, search.length(goal)?)));
    reached.min_by_key(|&(_, length)| length)
}

/// Each different square, with the indexes at which it stands.
fn by_square(squares: impl Iterator<Item = Square>) -> Vec<(Square, Vec<usize>)> {
    let mut groups = BTreeMap::new();
    for (index, square) in squares.enumerate() {
        groups.entry(square.row_major()).or_insert((square, Vec::new())).1.push(index);
    }
    groups.into_values().collect()
}
