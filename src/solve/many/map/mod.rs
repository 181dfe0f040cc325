//! The length of the best path to every square, or from it, written into a window.

mod best_moves;
mod choice;
pub mod decimal;
mod ends;
mod pass;
mod passable;
mod rows;

use std::ops::ControlFlow;

use fearless_simd::dispatch;
use num_bigint::BigUint;

use crate::board::{Square, Window};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Cost, Direction, Graph, Length};
use crate::solve::search::engine::Engine;
use crate::solve::search::flood::Flood;
use crate::solve::search::label::{Collector, Label, PackedSector, Weight};
use crate::solve::search::simd::best_level;
use crate::solve::search::spec::{SearchSpec, Ties};
pub use best_moves::BestMoves;
use decimal::Decimal;
pub use ends::{EndKind, MapEnds};
pub use pass::Pass;
pub use passable::PassableSquares;

/// How far a map goes, and what it has besides its distances.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a field of the request")]
pub struct MapOptions {
    pub max: Option<Length>,
    /// With costs, it then keeps those too.
    pub distances: bool,
    pub indexes: bool,
    pub steps: bool,
    /// What a [`Pass`] needs, which counts the paths.
    pub best_moves: bool,
}

/// Each list of cells is row by row, with [`Self::UNREACHED`] for blocked, cut off or too far.
pub struct DistanceMap {
    pub window: Window,
    pub distances: Vec<i32>,
    /// Without [`Graph::cost_unit`]. It is empty if it was not asked for, or every move costs 1.
    pub costs: Vec<i64>,
    /// Which listed square each best path has. It is empty if it was not asked for.
    pub indexes: Vec<i32>,
    /// The number of a move among [`crate::board::Piece::offsets`], or -1: the first of a best path from each square
    /// to the destinations, or the last of one from the sources. It is empty if it was not asked for.
    pub steps: Vec<i8>,
    /// The number of cells with each distance, from -1 on. Counting unreached cells too saves a branch.
    counts: Vec<u32>,
    best_moves: BestMoves,
    /// In a played position, the limbs of each cell's count, if they were asked for.
    played_counts: Vec<(usize, Vec<u64>)>,
}

impl DistanceMap {
    pub const UNREACHED: i32 = -1;

    fn unreached(graph: &Graph<'_>, window: Window, options: MapOptions) -> Self {
        let squares = window.cell_count();
        let has_costs =
            (options.distances || options.steps || options.best_moves) && graph.is_weighted();
        Self {
            window,
            distances: vec![Self::UNREACHED; squares],
            costs: vec![Self::UNREACHED.into(); if has_costs { squares } else { 0 }],
            indexes: vec![Self::UNREACHED; if options.indexes { squares } else { 0 }],
            steps: Vec::new(),
            counts: Vec::new(),
            best_moves: BestMoves::default(),
            played_counts: Vec::new(),
        }
    }

    /// Takes each square that is reached, once, and if they were asked for, the counts of their paths. It has no steps.
    pub(in crate::solve) fn of_labels(
        graph: &Graph<'_>,
        window: Window,
        options: MapOptions,
        labels: impl Iterator<Item = (Square, Label)>,
        counts: Vec<(Square, BigUint)>,
    ) -> Self {
        let mut map = Self::unreached(graph, window, options);
        map.add_each(labels);
        let by_cell = |(square, count)| (window.index(square), decimal::limbs_of(count));
        map.played_counts = counts.into_iter().map(by_cell).collect();
        map
    }

    pub fn compute<'a>(
        graph: &'a Graph<'a>,
        ends: MapEnds<'_>,
        window: Window,
        options: MapOptions,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let listed = ends.squares;
        let (position, direction) = match ends.kind {
            EndKind::Source => (graph.position(listed[0]), Direction::Forward),
            EndKind::Sources => (graph.shared_position(listed[0]), Direction::Forward),
            EndKind::Destinations => (graph.shared_position(listed[0]), Direction::Backward),
        };
        // Nothing reaches a blocked destination, so it is no root.
        let is_root = |square| direction == Direction::Forward || graph.board.is_free(square);
        let (root_indexes, roots): (Vec<i32>, Vec<Square>) =
            (0..).zip(listed.iter().copied()).filter(|&(_, square)| is_root(square)).unzip();
        let ties = if options.indexes { Ties::FirstRoot } else { Ties::Ignored };
        let spec =
            SearchSpec { ties, max: options.max, ..SearchSpec::new(position, &roots, direction) };

        let squares = window.cell_count();
        // So that every distance fits its cell.
        i32::try_from(squares).map_err(|_| Halt::OutOfMemory)?;
        budget.spend(squares)?;
        let mut claim = budget.claim();
        claim.add(squares * size_of::<i32>())?;
        let mut map = Self::unreached(graph, window, options);
        if !roots.is_empty() {
            Engine::first_for(graph, ties).run(
                graph,
                graph.radius_of(options.max),
                budget,
                |engine| {
                    // The cells of an engine that gave up are right, and are written again.
                    map.counts.clear();
                    Flood::collect(engine, &spec, budget, &mut map)
                },
            )?;
        }
        if roots.is_empty() {
            map.steps = vec![choice::NO_STEP; if options.steps { squares } else { 0 }];
        } else if options.steps || options.best_moves {
            (map.steps, map.best_moves) = choice::find(&map, options, &spec, budget)?;
        }
        if roots.len() < listed.len() {
            map.add_blocked_destinations(listed, &root_indexes);
        }
        Ok(map)
    }

    /// Every listed square has 0, even one that was no root. `root_indexes` has each root's place in the list.
    fn add_blocked_destinations(&mut self, listed: &[Square], root_indexes: &[i32]) {
        for cell in &mut self.indexes {
            if let Ok(root) = usize::try_from(*cell) {
                *cell = root_indexes[root];
            }
        }
        for (index, &square) in (0..).zip(listed) {
            let at = self.window.index(square);
            if self.distances[at] != Self::UNREACHED {
                continue;
            }
            self.distances[at] = 0;
            self.count(0, 1);
            if let Some(cost) = self.costs.get_mut(at) {
                *cost = 0;
            }
            if let Some(cell) = self.indexes.get_mut(at) {
                *cell = index;
            }
            if let Some(step) = self.steps.get_mut(at) {
                *step = choice::NO_STEP;
            }
        }
    }

    #[inline]
    fn count(&mut self, distance: i32, cells: u32) {
        let index = (distance - Self::UNREACHED).cast_unsigned() as usize;
        if index >= self.counts.len() {
            self.counts.resize(index + 1, 0);
        }
        self.counts[index] += cells;
    }

    /// Takes any square.
    pub fn distance(&self, square: Square) -> Option<u32> {
        if !self.window.contains(square) {
            return None;
        }
        self.distances[self.window.index(square)].try_into().ok()
    }

    /// The length of a square's best path, in a map that has its costs. Takes any square.
    pub(super) fn length(&self, square: Square) -> Option<Length> {
        let moves = self.distance(square)?.into();
        let cost = self.costs.get(self.window.index(square)).map_or(moves, |it| it.cast_unsigned());
        Some(Length { cost: Cost(cost), moves })
    }

    /// For a map with its best moves. Calls `each` with every cell that is reached, and the number of its best paths.
    pub fn count_paths<E: From<Halt>>(
        &self,
        budget: &Budget<'_>,
        mut each: impl FnMut(usize, Decimal<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        if !self.played_counts.is_empty() {
            let mut counts = self.played_counts.iter();
            return counts.try_for_each(|(cell, limbs)| each(*cell, Decimal::new(limbs)));
        }
        let pass = Pass::new(self, budget)?;
        pass.count(u64::MAX, |layer| layer.iter().try_for_each(|(cell, count)| each(cell, count)))
    }

    pub fn reached(&self) -> impl Iterator<Item = Square> {
        let cells = self.window.squares().zip(&self.distances);
        cells.filter(|&(_, &distance)| distance != Self::UNREACHED).map(|(square, _)| square)
    }

    /// The number of squares at each distance.
    pub fn counts(&self) -> &[u32] {
        &self.counts[1..]
    }

    pub fn greatest_distance(&self) -> i32 {
        i32::try_from(self.counts().len() - 1).expect("it is one of the distances")
    }

    /// `None` if it has no costs.
    pub fn greatest_cost(&self) -> Option<i64> {
        dispatch!(best_level(), _simd => self.costs.iter().copied().reduce(i64::max))
    }

    /// The squares at the greatest distance, by row and then column.
    pub fn farthest(&self) -> Vec<Square> {
        let Window { corner, width, .. } = self.window;
        let greatest = self.greatest_distance();
        let mut farthest = Vec::new();
        for (row, y) in self.distances.chunks(width).zip(corner.y..) {
            if row.contains(&greatest) {
                let squares = row.iter().zip(corner.x..).filter(|&(&it, _)| it == greatest);
                farthest.extend(squares.map(|(_, x)| Square { x, y }));
            }
        }
        farthest
    }
}

#[expect(
    clippy::cast_possible_truncation,
    reason = "no best path has more moves than the window has squares"
)]
impl Collector for DistanceMap {
    fn add(
        &mut self,
        Label { length, root }: Label,
        squares: impl Iterator<Item = Square>,
    ) -> ControlFlow<()> {
        let window = self.window;
        let index = root.cast_signed() as i32;
        let distance = length.moves.cast_signed() as i32;
        let distances = &mut self.distances[..];
        let costs = &mut self.costs[..];
        let indexes = &mut self.indexes[..];
        let mut count = 0;
        // On a BFS's nested iterator, this is quicker than a `for` loop.
        squares.map(|square| window.index(square)).for_each(|at| {
            count += 1;
            distances[at] = distance;
            if let Some(cell) = costs.get_mut(at) {
                *cell = length.cost.0.cast_signed();
            }
            if let Some(cell) = indexes.get_mut(at) {
                *cell = index;
            }
        });
        self.count(distance, count);
        ControlFlow::Continue(())
    }

    /// Walls cannot be predicted, so this writes their cells too.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is compiled for the sweep's instruction set")]
    fn add_sector<W: Weight, const SIDE: usize>(&mut self, sector: &PackedSector<'_, W, SIDE>) {
        let distances = sector.unpack(Self::UNREACHED, |it| it.length.moves.cast_signed() as i32);
        for &distance in distances.as_flattened() {
            self.count(distance, 1);
        }
        self.window.copy_area(sector.corner, &distances, &mut self.distances);
        if !self.costs.is_empty() {
            let costs = sector.unpack(Self::UNREACHED.into(), |it| it.length.cost.0.cast_signed());
            self.window.copy_area(sector.corner, &costs, &mut self.costs);
        }
        if !self.indexes.is_empty() {
            let indexes = sector.unpack(Self::UNREACHED, |it| it.root.cast_signed() as i32);
            self.window.copy_area(sector.corner, &indexes, &mut self.indexes);
        }
    }
}
