//! A piece's moves as a sweep uses them: from where a square can get its label, and at what cost.

use super::row::WHOLE_SIDE;
use super::tiles::{AROUND, MIDDLE};
use super::{MARGIN, SIDE, WINDOW};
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

/// The part of a window's margin that belongs to one of the tiles around it.
#[derive(Debug)]
pub struct Neighbour {
    /// Its place in [`AROUND`].
    pub number: usize,
    /// A bit for each row and column of the window that it has.
    pub rows: u64,
    pub columns: u64,
    /// The 16 columns from this one include all of those.
    pub first_column: usize,
    /// Where it can take labels from in the middle tile, as offsets in the window.
    pub inputs: Vec<isize>,
}

impl Neighbour {
    /// `None` if it can take no label from the middle tile.
    fn new(number: usize, inputs: &[Offset]) -> Option<Self> {
        const FIRST: u64 = (1 << MARGIN) - 1;
        const THIRDS: [u64; 3] = [FIRST, WHOLE_SIDE << MARGIN, FIRST << (MARGIN + SIDE)];
        let tiles = AROUND[number];
        let points_back = |tiles: i64, input: i64| tiles == 0 || tiles == -input.signum();
        let inputs: Vec<_> = (inputs.iter().copied())
            .filter(|input| points_back(tiles.x, input.x) && points_back(tiles.y, input.y))
            .map(in_window)
            .collect();
        if number == MIDDLE || inputs.is_empty() {
            return None;
        }
        let (row, column) = (number / 3, number % 3);
        let first_column = column * MARGIN;
        Some(Self { number, rows: THIRDS[row], columns: THIRDS[column], first_column, inputs })
    }
}

fn columns_and_rows(Offset { x, y }: Offset) -> [isize; 2] {
    [x, y].map(|it| isize::try_from(it).expect("moves are short"))
}

fn in_window(offset: Offset) -> isize {
    let [x, y] = columns_and_rows(offset);
    y * WINDOW.cast_signed() + x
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
