//! The length of the best path to every square, or from it, written into a window.

use std::ops::ControlFlow;

use crate::board::{Offset, Rectangle, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Graph, Length};
use crate::solve::search::engine::Engine;
use crate::solve::search::flood::Flood;
use crate::solve::search::label::{Collector, Label, PackedTile, Weight};
use crate::solve::search::spec::{SearchSpec, Ties};

/// Where the paths of a map start or end. A list has one square at least.
#[derive(Clone, Copy, Debug)]
pub enum MapEnds<'e> {
    Source(&'e Square),
    Sources(&'e [Square]),
    Destinations(&'e [Square]),
}

impl<'e> MapEnds<'e> {
    fn squares(self) -> &'e [Square] {
        match self {
            Self::Source(square) => std::slice::from_ref(square),
            Self::Sources(squares) | Self::Destinations(squares) => squares,
        }
    }
}

/// The part of a board that a map covers.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub corner: Square,
    pub width: usize,
    pub height: usize,
    max: Option<Length>,
}

impl Window {
    /// All that could lie within `max`, unless that is more than `max_squares`.
    pub fn new(
        graph: &Graph<'_>,
        ends: MapEnds<'_>,
        max: Option<Length>,
        max_squares: usize,
    ) -> Option<Self> {
        let reach = i64::try_from(graph.radius_of(max)).unwrap_or(i64::MAX);
        let span = |low: i64, high: i64, side: Option<i64>| {
            let (lowest, highest) = side.map_or((i64::MIN, i64::MAX), |side| (0, side - 1));
            let first = low.saturating_sub(reach).max(lowest);
            let last = high.saturating_add(reach).min(highest);
            Some((first, usize::try_from(last.abs_diff(first)).ok()?.checked_add(1)?))
        };
        let [low, .., high] = Rectangle::around(ends.squares()).corners();
        let (width, height) = graph.board.extent().sides().unzip();
        let (x, width) = span(low.x, high.x, width)?;
        let (y, height) = span(low.y, high.y, height)?;
        let window = Self { corner: Square { x, y }, width, height, max };
        (width.checked_mul(height)? <= max_squares).then_some(window)
    }

    fn index(self, square: Square) -> usize {
        let [column, row] = column_and_row(square - self.corner);
        row * self.width + column
    }

    /// Writes the part of the tile at `corner` that lies in the window into its `cells`.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is compiled for the sweep's instruction set")]
    fn copy_tile<T: Copy, const SIDE: usize>(
        self,
        corner: Square,
        tile: &[[T; SIDE]; SIDE],
        cells: &mut [T],
    ) {
        let first = Square { x: corner.x.max(self.corner.x), y: corner.y.max(self.corner.y) };
        let [first_column, first_row] = column_and_row(first - corner);
        let [x, y] = column_and_row(first - self.corner);
        let columns = (SIDE - first_column).min(self.width - x);
        let rows = cells[y * self.width..].chunks_mut(self.width);
        for (from, into) in tile[first_row..].iter().zip(rows) {
            if columns == SIDE {
                // With a known length it needs no call.
                into[x..][..SIDE].copy_from_slice(from);
            } else {
                into[x..][..columns].copy_from_slice(&from[first_column..][..columns]);
            }
        }
    }
}

/// Takes the offset of a square from the corner of a window or a tile that holds it.
fn column_and_row(Offset { x, y }: Offset) -> [usize; 2] {
    [x, y].map(|length| usize::try_from(length).expect("the window holds all within reach"))
}

/// What a map has besides its distances.
#[derive(Clone, Copy, Debug)]
pub struct MapOptions {
    pub costs: bool,
    pub indexes: bool,
}

/// Each list of cells is row by row, with [`Self::UNREACHED`] for blocked, cut off or too far.
pub struct DistanceMap {
    pub window: Window,
    pub distances: Vec<i32>,
    /// Without [`Graph::cost_unit`]. It is empty if it was not asked for, or every move costs 1.
    pub costs: Vec<i64>,
    /// Which listed square each best path has. It is empty if it was not asked for.
    pub indexes: Vec<i32>,
    counts: Counts,
}

impl DistanceMap {
    pub const UNREACHED: i32 = -1;

    pub fn compute<'a>(
        graph: &'a Graph<'a>,
        ends: MapEnds<'_>,
        window: Window,
        options: MapOptions,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let listed = ends.squares();
        let (position, direction) = match ends {
            MapEnds::Source(&source) => (graph.position(source), Direction::Forward),
            MapEnds::Sources(_) => (graph.shared_position(listed[0]), Direction::Forward),
            MapEnds::Destinations(_) => (graph.shared_position(listed[0]), Direction::Backward),
        };
        // Nothing reaches a blocked destination, so it is no root.
        let is_root = |square| direction == Direction::Forward || graph.board.is_free(square);
        let (root_indexes, roots): (Vec<i32>, Vec<Square>) =
            (0..).zip(listed.iter().copied()).filter(|&(_, square)| is_root(square)).unzip();
        let ties = if options.indexes { Ties::FirstRoot } else { Ties::Ignored };
        let spec =
            SearchSpec { ties, max: window.max, ..SearchSpec::new(position, &roots, direction) };

        let squares = window.width * window.height;
        // So that every distance fits its cell.
        i32::try_from(squares).map_err(|_| Halt::OutOfMemory)?;
        budget.spend(squares)?;
        let mut claim = budget.claim();
        claim.add(squares * size_of::<i32>())?;
        let mut map = Self {
            window,
            distances: vec![Self::UNREACHED; squares],
            costs: vec![
                Self::UNREACHED.into();
                if options.costs && graph.is_weighted() { squares } else { 0 }
            ],
            indexes: vec![Self::UNREACHED; if options.indexes { squares } else { 0 }],
            counts: Counts::default(),
        };
        if !roots.is_empty() {
            Engine::try_each(graph, ties, graph.radius_of(window.max), budget, |engine| {
                // The cells of an engine that gave up are right, and are written again.
                map.counts = Counts::default();
                Flood::collect(engine, &spec, budget, &mut map)
            })?;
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
            self.counts.add(0, 1);
            if let Some(cost) = self.costs.get_mut(at) {
                *cost = 0;
            }
            if let Some(cell) = self.indexes.get_mut(at) {
                *cell = index;
            }
        }
    }

    /// The number of squares at each distance.
    pub fn counts(&self) -> &[u32] {
        &self.counts.0[1..]
    }

    /// The squares at the greatest distance, by row and then column.
    pub fn farthest(&self) -> Vec<Square> {
        let Window { corner, width, .. } = self.window;
        let greatest = i32::try_from(self.counts().len() - 1).expect("it is one of the distances");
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
        self.counts.add(distance, count);
        ControlFlow::Continue(())
    }

    /// Walls cannot be predicted, so this writes their cells too.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is compiled for the sweep's instruction set")]
    fn add_tile<W: Weight, const SIDE: usize>(&mut self, tile: &PackedTile<'_, W, SIDE>) {
        let distances = tile.unpack(Self::UNREACHED, |it| it.length.moves.cast_signed() as i32);
        self.counts.add_each(distances.as_flattened());
        self.window.copy_tile(tile.corner, &distances, &mut self.distances);
        if !self.costs.is_empty() {
            let costs = tile.unpack(Self::UNREACHED.into(), |it| it.length.cost.0.cast_signed());
            self.window.copy_tile(tile.corner, &costs, &mut self.costs);
        }
        if !self.indexes.is_empty() {
            let indexes = tile.unpack(Self::UNREACHED, |it| it.root.cast_signed() as i32);
            self.window.copy_tile(tile.corner, &indexes, &mut self.indexes);
        }
    }
}

/// The number of cells with each distance, from [`DistanceMap::UNREACHED`] up.
#[derive(Default)]
struct Counts(Vec<u32>);

impl Counts {
    fn place_of(distance: i32) -> usize {
        (distance - DistanceMap::UNREACHED).cast_unsigned() as usize
    }

    fn add(&mut self, distance: i32, cells: u32) {
        let place = Self::place_of(distance);
        if place >= self.0.len() {
            self.0.resize(place + 1, 0);
        }
        self.0[place] += cells;
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is compiled for the sweep's instruction set")]
    fn add_each(&mut self, distances: &[i32]) {
        self.add(distances.iter().copied().fold(DistanceMap::UNREACHED, i32::max), 0);
        let counts = &mut self.0[..];
        for &distance in distances {
            counts[Self::place_of(distance)] += 1;
        }
    }
}
