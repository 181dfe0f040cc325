//! The moves that join a whole row of a map to its neighbours, one move nearer to the roots.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use std::ops::Range;

use super::PassableSquares;
use crate::board::{Offset, Rectangle, Square, Window};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Graph};
use crate::solve::search::spec::SearchSpec;

const TESTS_PER_STEP: usize = 32;

/// One way to make a move, as seen from the square that is farther from the roots.
pub struct RowWay {
    /// The move's number among [`crate::board::Piece::offsets`].
    pub number: usize,
    pub cost: u16,
    neighbour: Offset,
    via: Vec<Offset>,
}

impl RowWay {
    pub fn all(spec: &SearchSpec<'_, '_>) -> Vec<Self> {
        let mut ways = Vec::new();
        for (number, step) in spec.position.graph.piece.moves.iter().enumerate() {
            for way in &step.ways {
                let (neighbour, via) = spec.direction.reversed().follow(step.by, way);
                ways.push(Self { number, cost: way.cost, neighbour, via });
            }
        }
        ways
    }
}

/// The part of a row whose neighbours are in the window. Each list starts at its first column.
pub struct RowPart<'s> {
    /// The cell of its first square.
    pub first: usize,
    /// The cells of the neighbours.
    pub neighbours: Range<usize>,
    /// What each landing costs. A wall has more than any free square.
    pub landings: &'s [u16],
    /// 0 where a `via` square is blocked.
    pub clear: &'s [u8],
}

pub struct RowMoves<'a> {
    graph: &'a Graph<'a>,
    direction: Direction,
    window: Window,
    /// Only if some way has `via` squares.
    passable: Option<PassableSquares<'a>>,
    clear: Vec<u8>,
    /// A row of landings that cost 1.
    flat: Vec<u16>,
    /// What it takes to try every way on one row.
    pub steps_per_row: usize,
}

impl<'a> RowMoves<'a> {
    pub fn new(
        spec: &SearchSpec<'a, '_>,
        window: Window,
        ways: &[RowWay],
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let graph = spec.position.graph;
        let [first, last] = [0, window.cell_count() - 1].map(|it| window.square(it));
        let via = ways.iter().flat_map(|way| &way.via);
        let via_area =
            via.map(|&it| Rectangle::new(first + it, last + it)).reduce(Rectangle::union);
        let read = |area| PassableSquares::new(graph.board, area, spec.position.vacated(), budget);
        Ok(Self {
            graph,
            direction: spec.direction,
            window,
            passable: via_area.map(read).transpose()?,
            clear: vec![1; window.width],
            flat: vec![1; window.width],
            steps_per_row: ways.len() * (1 + window.width / TESTS_PER_STEP),
        })
    }

    /// `None` if no square of the board's row `y` has that neighbour in the window.
    #[inline(always)]
    pub fn span(&mut self, y: i64, way: &RowWay) -> Option<RowPart<'_>> {
        let Window { corner, width, height, .. } = self.window;
        let offset = way.neighbour;
        let row = usize::try_from(y + offset.y - corner.y).ok().filter(|&row| row < height)?;
        let [before, after] = [-offset.x, offset.x].map(|it| usize::try_from(it).unwrap_or(0));
        let length = width.checked_sub(before + after).filter(|&length| length > 0)?;
        let first_neighbour = row * width + after;
        let here = Square { x: corner.x + (-offset.x).max(0), y };
        let [_, landing] = self.direction.order([here + offset, here]);
        if let Some(passable) = &self.passable {
            passable.all_of(here, &way.via, &mut self.clear[..length]);
        }
        Some(RowPart {
            first: self.window.index(here),
            neighbours: first_neighbour..first_neighbour + length,
            landings: self.graph.terrain.map_or(&self.flat, |terrain| terrain.row_from(landing)),
            clear: &self.clear[..length],
        })
    }
}
