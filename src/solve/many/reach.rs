//! A piece's movement range, as a list.

use std::ops::ControlFlow;

use crate::board::{Offset, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Cost, Direction, Length, Position};
use crate::solve::search::engine::Engine;
use crate::solve::search::flood::Flood;
use crate::solve::search::label::{Collector, Label};
use crate::solve::search::spec::{SearchSpec, Ties};

const STEPS_PER_SQUARE: usize = 2;

/// A range may have a million of these, so each is small.
#[derive(Clone, Copy, Debug)]
struct RangeSquare {
    cost: Cost,
    moves: u32,
    /// From the source.
    y: i32,
    x: i32,
}

impl RangeSquare {
    fn new(offset: Offset, Length { cost, moves }: Length) -> Option<Self> {
        let x = offset.x.try_into().ok()?;
        let y = offset.y.try_into().ok()?;
        Some(Self { cost, moves: moves.try_into().ok()?, y, x })
    }

    fn length(&self) -> Length {
        Length { cost: self.cost, moves: self.moves.into() }
    }
}

pub struct Range {
    source: Square,
    entries: Vec<RangeSquare>,
    /// The list ends at this length, and is then of no use.
    too_many: usize,
    /// Whether every square so far has fitted an entry.
    all_fit: bool,
}

impl Collector for Range {
    fn add(&mut self, label: Label, squares: impl Iterator<Item = Square>) -> ControlFlow<()> {
        for square in squares {
            if self.entries.len() == self.too_many {
                return ControlFlow::Break(());
            }
            match RangeSquare::new(square - self.source, label.length) {
                Some(entry) => self.entries.push(entry),
                None => self.all_fit = false,
            }
        }
        ControlFlow::Continue(())
    }
}

impl Range {
    fn empty(source: Square, too_many: usize) -> Self {
        Self { source, entries: Vec::new(), too_many, all_fit: true }
    }

    /// Takes each square that is reached, once. `None` if there are more than `most`.
    pub(in crate::solve) fn of_labels(
        source: Square,
        labels: impl Iterator<Item = (Square, Label)>,
        most: usize,
        budget: &Budget<'_>,
    ) -> Result<Option<Self>, Halt> {
        let mut range = Self::empty(source, most.saturating_add(1));
        range.add_each(labels);
        range.sorted(most, budget)
    }

    /// The squares within `max`. `None` if there are more than `most`.
    pub fn compute<'a>(
        position: Position<'a>,
        max: Length,
        most: usize,
        budget: &'a Budget<'a>,
    ) -> Result<Option<Self>, Halt> {
        let graph = position.graph;
        let source = position.source;
        let roots = &[source];
        let spec =
            SearchSpec { max: Some(max), ..SearchSpec::new(position, roots, Direction::Forward) };
        let affordable =
            usize::try_from(budget.steps_left()).unwrap_or(usize::MAX) / STEPS_PER_SQUARE;
        let too_many = most.min(affordable) + 1;
        let range = Engine::first_for(graph, Ties::Ignored).run(
            graph,
            graph.radius_of(spec.max),
            budget,
            |engine| {
                let mut range = Self::empty(source, too_many);
                Flood::collect(engine, &spec, budget, &mut range)?;
                Ok(range)
            },
        )?;
        range.sorted(most, budget)
    }

    fn sorted(mut self, most: usize, budget: &Budget<'_>) -> Result<Option<Self>, Halt> {
        budget.spend(STEPS_PER_SQUARE * self.entries.len())?;
        if self.entries.len() > most {
            return Ok(None);
        }
        if !self.all_fit {
            return Err(Halt::OutOfMemory);
        }
        self.entries.sort_unstable_by_key(RangeSquare::length);
        for equally_far in self.entries.chunk_by_mut(|a, b| a.length() == b.length()) {
            equally_far.sort_unstable_by_key(|entry| (entry.y, entry.x));
        }
        Ok(Some(self))
    }

    /// By length, row and column.
    pub fn squares(&self) -> impl ExactSizeIterator<Item = (Square, Length)> {
        let square =
            |entry: &RangeSquare| self.source + Offset { x: entry.x.into(), y: entry.y.into() };
        self.entries.iter().map(move |entry| (square(entry), entry.length()))
    }
}
