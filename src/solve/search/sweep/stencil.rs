//! A piece's moves as a sweep uses them: from where a square can get its label, and at what cost.

use super::MARGIN;
use super::margin::{Neighbour, columns_and_rows, in_window};
use super::tiles::AROUND;
use crate::board::{MoveList, Offset};
use crate::solve::graph::{Direction, Graph};

/// Whether each move lies, with its `via` squares, within a tile's margin from both its ends.
pub fn suits(moves: &MoveList) -> bool {
    let is_short = |offset: Offset| offset.lengths().0 < MARGIN as u64;
    moves.ways().all(|(by, way)| {
        is_short(by) && way.via.iter().all(|&via| is_short(via) && is_short(via + -by))
    })
}

/// Moves that add the same to a label. Offsets count from the square that gets the label.
#[derive(Debug, PartialEq, Eq)]
pub struct Step {
    pub cost: u16,
    /// The square whose landing is paid for.
    pub landing: Offset,
    pub via: Vec<Offset>,
}

#[derive(Debug, Default)]
pub struct Stencil {
    /// Each with the squares that it takes labels from, as offsets in the window.
    pub steps: Vec<(Step, Vec<isize>)>,
    pub neighbours: Vec<Neighbour>,
    /// The most that a move goes along each axis.
    pub reach_in_columns: usize,
    pub reach_in_rows: usize,
    /// A bit for each row of the window that takes labels from the tile's first row.
    pub dependent_rows: u64,
    /// About how many vector operations it takes to relax a row.
    pub operations: usize,
}

impl Stencil {
    pub fn new(graph: &Graph<'_>, direction: Direction) -> Self {
        let mut stencil = Self::default();
        let mut inputs = Vec::new();
        for (by, way) in graph.move_list().ways() {
            let input = if direction == Direction::Forward { -by } else { by };
            let [start, end] = direction.order([input, Offset::ZERO]);
            let step = Step {
                cost: way.cost,
                landing: if graph.terrain.is_some() { end } else { Offset::ZERO },
                via: way.via.iter().map(|&via| start + via).collect(),
            };
            stencil.add(step, input);
            inputs.push(input);
        }
        let numbers = 0..AROUND.len();
        stencil.neighbours = numbers.filter_map(|number| Neighbour::new(number, &inputs)).collect();
        stencil
    }

    fn add(&mut self, step: Step, input: Offset) {
        let [x, y] = columns_and_rows(input);
        self.operations += 2 + step.via.len() / 4;
        match self.steps.iter_mut().find(|(known, _)| *known == step) {
            Some((_, inputs)) => inputs.push(in_window(input)),
            None => self.steps.push((step, vec![in_window(input)])),
        }
        self.reach_in_columns = self.reach_in_columns.max(x.unsigned_abs());
        self.reach_in_rows = self.reach_in_rows.max(y.unsigned_abs());
        self.dependent_rows |= 1 << (MARGIN.cast_signed() - y);
    }

    pub fn reach(&self) -> Offset {
        let [x, y] = [self.reach_in_columns, self.reach_in_rows]
            .map(|it| i64::try_from(it).expect("moves are short"));
        Offset { x, y }
    }
}
