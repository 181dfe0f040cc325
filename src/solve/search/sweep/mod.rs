//! A label-correcting search with vector instructions: the engine for short moves with costs. It also takes
//! one-way and `via` moves between two ends of a mostly open board.
//!
//! Dijkstra's algorithm pays for a queue at every square. This queues *sectors* of 16 x 16 squares. A *visit*
//! relaxes a sector's rows, 16 squares at once, until none changes. It then queues each neighbour that may gain.
//! So labels are not final when they are set, and a sector may be visited again:
//!
//! ```text
//! landing costs      visit A, key 0     visit B, key 1     visit A, key 4
//!   A  |  B
//!  S 1 | 1 1          0  1 | .  .        0  1 | 2  3        0  1 | 2  3
//!  9 9 | 1 1          9 10 | .  .        9 10 | 3  4        9 10 | 3  4
//!  D 1 | 1 1         10 11 | .  .       10 11 | 4  5        6  5 | 4  5
//! ```
//!
//! With steps along rows and columns, `D` first gets 10. But `B` waits with a key of 1, so the search goes on.
//! It lowers `D` to 6, and only then is no key that low left.
//!
//! # Why stopping is exact
//!
//! Let `bound(u)` be a lower bound on the cost from square `u` to the goal, or 0 with no goal. Between visits:
//!
//! 1. Every label is the length of a real path, so none is too low.
//! 2. If a move from `u` would lower the label of `v`, then `v`'s row is marked stale, and its sector is queued
//!    with a key of at most `label(u) + bound(u)`. A visit keeps this true: it ends only when no move into its
//!    sector lowers a label, and [`changes`] finds every move out of it that may.
//!
//! Take a best path on which some label is still too high, and let `v` be the first such square. The square `u`
//! before it has its true label, so the move from `u` would lower `v`. By 2, some key is then at most
//! `label(u) + bound(u)`, which is at most the length of that path. So once the least key is above a length,
//! every best path of up to that length has true labels on all its squares.
//!
//! Moves are left out only if they pass the search's `max`, or if the piece's cone rules out the goal from there.
//! No path that is asked for has such a move.
//!
//! # Where things are
//!
//! [`sectors`] has the sectors and their queue, and [`weights`] their labels. A visit copies those into a [`padded`]
//! sector, and has [`relax`] apply the piece's [`stencil`] to each [`row`]. A square takes five bytes. When a label
//! outgrows 32 bits, all are widened to 64 and the search goes on. [`mod@between`] runs a sweep from one end to the other.

mod between;
mod changes;
mod padded;
mod relax;
mod row;
mod sectors;
mod stencil;
mod weights;

use super::label::{Collector, Label};
use super::pages::Targets;
use super::spec::SearchSpec;
use crate::board::{Offset, Rectangle, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Graph, Length};
use crate::solve::paths::Labels;
pub use between::between;
use changes::{Improvement, Improvements};
use row::WeightFormat;
use sectors::{AROUND, SectorId, SectorQueue, Sectors, area_of, corner_of, place_of};
use stencil::Stencil;
pub use stencil::suits;
use weights::Weights;

/// The side of a sector.
const SIDE: usize = 16;
/// A padded sector has this many more squares on every side.
const MARGIN: usize = 8;
const PADDED_SIDE: usize = SIDE + 2 * MARGIN;

/// A sweep starts with weights of 32 bits, and widens them when a label outgrows those.
#[derive(Debug)]
enum AnyWeights<'a> {
    Narrow(Weights<'a, u32>),
    Wide(Weights<'a, u64>),
}

/// Runs the same code on weights of either width.
macro_rules! with_weights {
    ($any:expr, $weights:ident => $body:expr) => {
        match $any {
            AnyWeights::Narrow($weights) => $body,
            AnyWeights::Wide($weights) => $body,
        }
    };
}

#[derive(Debug)]
pub struct Sweep<'a> {
    graph: &'a Graph<'a>,
    root: (Square, Direction),
    goal: Option<Rectangle>,
    stencil: Stencil,
    sectors: Sectors<'a>,
    weights: AnyWeights<'a>,
    wide_format: WeightFormat<u64>,
    queue: SectorQueue<'a>,
    /// The squares of the sector that was visited last.
    visited: Option<Rectangle>,
    budget: &'a Budget<'a>,
}

impl<'a> Sweep<'a> {
    pub fn new(spec: &SearchSpec<'a, '_>, budget: &'a Budget<'a>) -> Result<Self, Halt> {
        let graph = spec.position.graph;
        let stencil = Stencil::new(spec);
        let wide_format = WeightFormat::<u64>::new(spec)?;
        let weights = match WeightFormat::<u32>::new(spec) {
            Ok(format) => {
                AnyWeights::Narrow(Weights::new(format, &stencil, graph.terrain, budget)?)
            }
            Err(_) => AnyWeights::Wide(Weights::new(wide_format, &stencil, graph.terrain, budget)?),
        };
        let mut sweep = Self {
            graph,
            root: (spec.roots[0], spec.direction),
            goal: spec.goal,
            stencil,
            sectors: Sectors::new(spec.position, budget),
            weights,
            wide_format,
            queue: SectorQueue::new(budget),
            visited: None,
            budget,
        };
        for (root, label) in Label::of_roots(spec) {
            budget.spend(4)?;
            sweep.add_root(root, label)?;
        }
        Ok(sweep)
    }

    fn add_root(&mut self, root: Square, label: Label) -> Result<(), Halt> {
        let id = self.find_or_make_sector(root)?;
        with_weights!(&mut self.weights, weights => weights.set(id, place_of(root), label))?;
        let area = Rectangle::of(root);
        let key = self.key(label.length, id, area);
        let within_a_move = area.grown(self.stencil.reach());
        for (number, sectors) in AROUND.into_iter().enumerate() {
            if area_of(corner_of(root), sectors).overlaps(within_a_move) {
                self.enqueue(id, number, key, u16::MAX)?;
            }
        }
        Ok(())
    }

    /// The sector that holds `square`, which is on the board.
    fn find_or_make_sector(&mut self, square: Square) -> Result<SectorId, Halt> {
        if let Some(id) = self.sectors.find(square) {
            return Ok(id);
        }
        let id = self.sectors.make(square)?;
        self.sectors[id].usable_groups = self.stencil.usable_groups(&self.sectors[id]);
        Ok(id)
    }

    /// Visits the sector with the least key. Tells whether there was one.
    pub fn advance(&mut self) -> Result<bool, Halt> {
        let Some(id) = self.queue.pop(&mut self.sectors) else { return Ok(false) };
        let improvements = self.visit(id)?;
        let sector = &mut self.sectors[id];
        sector.stale_rows = 0;
        let corner = sector.corner;
        let area = area_of(corner, Offset::ZERO);
        self.visited = Some(area);
        for (number, improvement) in improvements.iter().enumerate() {
            let &Some(Improvement { least, stale_rows }) = improvement else { continue };
            let within_a_move = area_of(corner, AROUND[number]).grown(self.stencil.reach());
            let key = self.key(least, id, area.intersection(within_a_move));
            self.enqueue(id, number, key, stale_rows)?;
        }
        Ok(true)
    }

    fn visit(&mut self, id: SectorId) -> Result<Improvements, Halt> {
        let sector = &self.sectors[id];
        let narrow = match &mut self.weights {
            AnyWeights::Narrow(narrow) => narrow,
            AnyWeights::Wide(wide) => return wide.visit(id, sector, &self.stencil),
        };
        match narrow.visit(id, sector, &self.stencil) {
            Err(Halt::OutOfLabelBits) => {
                let terrain = self.graph.terrain;
                let mut wide = Weights::new(self.wide_format, &self.stencil, terrain, self.budget)?;
                wide.take_over(narrow)?;
                self.weights = AnyWeights::Wide(wide);
                self.visit(id)
            }
            result => result,
        }
    }

    /// No path to the goal is better, if it has come with `length` to `area`, a part of this sector.
    fn key(&mut self, length: Length, id: SectorId, area: Rectangle) -> Length {
        let Some(goal) = self.goal else { return length };
        let ends = |area| self.root.1.order([area, goal]);
        let sector = &mut self.sectors[id];
        let centre = Rectangle::of(area_of(sector.corner, Offset::ZERO).centre());
        let facet =
            sector.facet.get_or_insert_with(|| self.graph.hull().facet_between(ends(centre)));
        length + Length { cost: facet.least_cost(ends(area)), moves: 0 }
    }

    /// Marks `rows` as stale in the sector with this number around `from`, unless no path to the goal crosses that.
    fn enqueue(
        &mut self,
        from: SectorId,
        number: usize,
        key: Length,
        rows: u16,
    ) -> Result<(), Halt> {
        let id = if let Some(id) = self.sectors[from].around[number] {
            id
        } else {
            let area = area_of(self.sectors[from].corner, AROUND[number]);
            let [corner, ..] = area.corners();
            let leads_to = |goal| self.graph.cone.may_join(self.root.1.order([area, goal]));
            if !self.graph.board.extent().contains(corner) || !self.goal.is_none_or(leads_to) {
                return Ok(());
            }
            self.find_or_make_sector(corner)?
        };
        self.sectors[id].stale_rows |= rows;
        self.queue.push(key, id, &mut self.sectors)
    }

    /// The least key in the queue. Every path that has not been found yet is worse, or with a goal, no better.
    pub fn least_key(&self) -> Option<Length> {
        self.queue.least_key()
    }

    /// That of the best path so far.
    pub fn label(&self, square: Square) -> Option<Label> {
        let id = self.sectors.find(square)?;
        with_weights!(&self.weights, weights => weights.get(id, place_of(square)))
    }

    /// Calls `each` with the targets in the sector that was visited last, and their lengths so far.
    pub fn find_targets<T: Copy>(
        &self,
        targets: &Targets<'_, T>,
        mut each: impl FnMut(Square, Length),
    ) {
        for square in self.visited.into_iter().flat_map(|area| targets.within(area)) {
            if let Some(label) = self.label(square) {
                each(square, label.length);
            }
        }
    }

    /// Gives `collector` every square that has been reached.
    pub fn collect(&self, collector: &mut impl Collector) {
        // In this order, a map is written with few cache misses.
        for (corner, id) in self.sectors.in_order() {
            with_weights!(&self.weights, weights => weights.collect(id, corner, collector));
        }
    }
}

impl Labels for Sweep<'_> {
    fn root(&self) -> (Square, Direction) {
        self.root
    }

    fn is_at(&self, square: Square, length: Length) -> bool {
        self.label(square).is_some_and(|label| label.length == length)
    }
}
