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

use crate::board::{Offset, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Cost, Graph, Length};
use crate::solve::search::between;

/// A shortcut of any source.
struct Pattern {
    /// As offsets from the source.
    start: Offset,
    landing: Offset,
    cost: u16,
    /// No path from the source to `start` has fewer.
    fewest_moves: u64,
}

#[derive(Clone, Copy)]
pub struct Shortcut {
    source: Square,
    start: Square,
    pub landing: Square,
    length: Length,
    /// No path from the source that ends with it is better than this.
    pub least: Length,
}

pub struct Shortcuts<'a> {
    graph: &'a Graph<'a>,
    patterns: Vec<Pattern>,
}

impl<'a> Shortcuts<'a> {
    pub fn new(graph: &'a Graph<'a>, budget: &Budget<'_>) -> Result<Self, Halt> {
        if !graph.piece.passes_squares() {
            return Ok(Self { graph, patterns: Vec::new() });
        }
        let steps: HashSet<_> = graph.piece.offsets().collect();
        let fewest_to = |start: Offset| {
            if steps.contains(&start) {
                1
            } else if graph.piece.offsets().any(|first| steps.contains(&(start + -first))) {
                2
            } else {
                3
            }
        };
        let mut patterns = Vec::new();
        for (by, way) in graph.piece.ways() {
            budget.spend(way.via.len() * steps.len() / 4)?;
            patterns.extend(way.via.iter().map(|&via| Pattern {
                start: -via,
                landing: by + -via,
                cost: way.cost,
                fewest_moves: fewest_to(-via),
            }));
        }
        Ok(Self { graph, patterns })
    }

    /// About what one call of [`Self::of`] takes.
    pub fn steps(&self) -> usize {
        self.patterns.len() / 2
    }

    /// Those that `source` may have. A free source has none.
    pub fn of(&self, source: Square) -> impl Iterator<Item = Shortcut> {
        let graph = self.graph;
        let patterns = if graph.board.is_free(source) { &[] } else { &self.patterns[..] };
        let onto = move |square, cost: u16| Length {
            cost: Cost(u64::from(cost) * graph.landing_cost(square)),
            moves: 1,
        };
        patterns.iter().filter_map(move |pattern| {
            let [start, landing] = [pattern.start, pattern.landing].map(|offset| source + offset);
            if !graph.board.is_free(start) || !graph.board.is_free(landing) {
                return None;
            }
            let length = onto(landing, pattern.cost);
            let to_start =
                graph.least_length(pattern.fewest_moves - 1) + onto(start, graph.piece.cheapest);
            Some(Shortcut { source, start, landing, length, least: to_start + length })
        })
    }

    /// Whether a path with a shortcut of `source` may be as good as `length`, which is the best without one.
    /// `rest` gives the length from a square to the goal.
    pub fn may_matter(
        &self,
        source: Square,
        length: Option<Length>,
        rest: impl Fn(Square) -> Option<Length>,
        budget: &'a Budget<'a>,
    ) -> Result<bool, Halt> {
        budget.spend(self.steps())?;
        for shortcut in self.of(source) {
            let Some(rest) = rest(shortcut.landing) else { continue };
            let Some(length) = length else { return Ok(true) };
            if self.may_be_within(shortcut, rest, length, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a path that takes the shortcut, and then has the length `rest`, may be as good as `most`.
    /// If the bound leaves that open, a small search for the way to its start decides.
    fn may_be_within(
        &self,
        shortcut: Shortcut,
        rest: Length,
        most: Length,
        budget: &'a Budget<'a>,
    ) -> Result<bool, Halt> {
        let Shortcut { source, start, length, least, .. } = shortcut;
        if least + rest > most {
            return Ok(false);
        }
        let below = most.saturating_sub(length + rest) + Length { cost: Cost(0), moves: 1 };
        let found =
            between(self.graph.position(source), [&[source], &[start]], Some(below), budget)?;
        Ok(found.is_some_and(|found| found.length + length + rest <= most))
    }
}
