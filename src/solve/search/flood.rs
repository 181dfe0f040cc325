//! A search with no goal, on any engine.

use super::bfs::{Bfs, Purpose};
use super::dijkstra::Dijkstra;
use super::engine::Engine;
use super::label::{Collector, Label};
use super::pages::Targets;
use super::spec::SearchSpec;
use super::sweep::Sweep;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::Length;
use crate::solve::paths::Labels;

pub enum Flood<'a> {
    Bfs(Bfs<'a>),
    Sweep(Box<Sweep<'a>>),
    Dijkstra(Dijkstra<'a>),
}

impl<'a> Flood<'a> {
    pub fn new(
        engine: Engine,
        spec: &SearchSpec<'a, '_>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        Self::start(engine, spec, Purpose::Paths, budget)
    }

    fn start(
        engine: Engine,
        spec: &SearchSpec<'a, '_>,
        purpose: Purpose,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        match engine {
            Engine::Bfs => {
                Bfs::new(spec.position, spec.roots, spec.direction, purpose, budget).map(Self::Bfs)
            }
            Engine::Sweep => Sweep::new(spec, budget).map(Box::new).map(Self::Sweep),
            Engine::Dijkstra => Dijkstra::new(spec, budget).map(Self::Dijkstra),
        }
    }

    /// Gives `collector` every square within the `max` of `spec`: once each, and in no particular order.
    pub fn collect(
        engine: Engine,
        spec: &SearchSpec<'a, '_>,
        budget: &'a Budget<'a>,
        collector: &mut impl Collector,
    ) -> Result<(), Halt> {
        let is_within = |length| spec.max.is_none_or(|max| length <= max);
        let can_move_on = |length| is_within(length + spec.position.graph.least_length(1));
        match Self::start(engine, spec, Purpose::Squares, budget)? {
            Self::Bfs(mut bfs) => loop {
                let label = Label { length: Length::unit(bfs.depth), root: 0 };
                let flow = collector.add(label, bfs.frontier());
                if flow.is_break() || !can_move_on(label.length) || !bfs.advance()? {
                    return Ok(());
                }
            },
            Self::Sweep(mut sweep) => {
                // It keeps no label beyond `max`, and its labels are final only at the end.
                while sweep.advance()? {}
                sweep.collect(collector);
                Ok(())
            }
            Self::Dijkstra(mut search) => loop {
                let label = search.key();
                if !is_within(label.length) || collector.add(label, search.frontier()).is_break() {
                    return Ok(());
                }
                let has_more = if can_move_on(label.length) {
                    search.advance(|_, _| {})?
                } else {
                    search.next_frontier()
                };
                if !has_more {
                    return Ok(());
                }
            },
        }
    }

    /// Does a little more of the search. Tells whether there was any.
    pub fn advance(&mut self) -> Result<bool, Halt> {
        match self {
            Self::Bfs(bfs) => bfs.advance(),
            Self::Sweep(sweep) => sweep.advance(),
            Self::Dijkstra(search) => search.advance(|_, _| {}),
        }
    }

    /// Whether every path of up to this length, with a move at least, has been found.
    pub fn has_passed(&self, length: Length) -> bool {
        match self {
            Self::Bfs(bfs) => length <= Length::unit(bfs.depth),
            Self::Sweep(sweep) => sweep.least_key().is_none_or(|key| length <= key),
            Self::Dijkstra(search) => length <= search.key().length,
        }
    }

    /// Calls `each` with the targets that the last advance has come to, and their lengths so far.
    pub fn find_targets<T: Copy>(&self, targets: &Targets<'_, T>, mut each: impl FnMut(T, Length)) {
        let mut add = |square, length| targets.at(square).for_each(|target| each(target, length));
        match self {
            Self::Bfs(bfs) => {
                bfs.find_targets(targets, |square| add(square, Length::unit(bfs.depth)));
            }
            Self::Sweep(sweep) => sweep.find_targets(targets, add),
            Self::Dijkstra(search) => {
                for square in search.frontier().filter(|&square| targets.contains(square)) {
                    add(square, search.key().length);
                }
            }
        }
    }

    /// That of the best path so far. For a reversible piece, BFS keeps none.
    pub fn length(&self, square: Square) -> Option<Length> {
        match self {
            Self::Bfs(bfs) => bfs.distance(square).map(Length::unit),
            Self::Sweep(sweep) => Some(sweep.label(square)?.length),
            Self::Dijkstra(search) => Some(search.label(square)?.length),
        }
    }

    pub fn labels(&self) -> &dyn Labels {
        match self {
            Self::Bfs(bfs) => bfs,
            Self::Sweep(sweep) => &**sweep,
            Self::Dijkstra(search) => search,
        }
    }
}
