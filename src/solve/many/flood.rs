//! A search from one square with no goal, on whichever engine suits the graph.

use crate::board::Square;
use crate::solve::bfs::Bfs;
use crate::solve::budget::{Budget, Halt};
use crate::solve::dijkstra::Dijkstra;
use crate::solve::graph::{Direction, Engine, Position};
use crate::solve::length::Length;
use crate::solve::pages::Targets;
use crate::solve::paths::Labels;

#[expect(clippy::large_enum_variant, reason = "made once a search, and never moved")]
pub enum Flood<'a> {
    Bfs(Bfs<'a>),
    Dijkstra(Dijkstra<'a>),
}

impl<'a> Flood<'a> {
    /// The root is the position's source, and is the first frontier.
    pub fn new(
        position: Position<'a>,
        direction: Direction,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let root = &[position.source];
        match position.graph.engine() {
            Engine::Bfs => Bfs::new(position, root, direction, budget).map(Self::Bfs),
            Engine::Dijkstra(moves) => {
                Dijkstra::new(position, moves, root, direction, budget).map(Self::Dijkstra)
            }
        }
    }

    /// Calls `each` with every frontier within `max`, and its length. They come in the order of their lengths.
    #[inline]
    pub fn for_each_within(
        position: Position<'a>,
        max: Option<Length>,
        budget: &'a Budget<'a>,
        mut each: impl FnMut(&Self, Length) -> Result<(), Halt>,
    ) -> Result<Self, Halt> {
        let mut flood = Self::new(position, Direction::Forward, budget)?;
        let is_within = |length| max.is_none_or(|max| length <= max);
        while is_within(flood.passed()) {
            let length = flood.passed();
            each(&flood, length)?;
            // Without costs, the next frontier is known to be one move farther.
            let is_last = !position.graph.has_costs() && !is_within(length + Length::unit(1));
            if is_last || !flood.advance()? {
                break;
            }
        }
        Ok(flood)
    }

    #[inline]
    pub fn for_each_in_frontier(&self, each: impl FnMut(Square)) {
        match self {
            Self::Bfs(bfs) => bfs.for_each_in_frontier(each),
            Self::Dijkstra(search) => search.frontier().for_each(each),
        }
    }

    pub fn frontier_count(&self) -> usize {
        match self {
            Self::Bfs(bfs) => bfs.frontier_count(),
            Self::Dijkstra(search) => search.frontier().len(),
        }
    }

    /// Moves on to the next frontier. Tells whether it has any squares.
    pub fn advance(&mut self) -> Result<bool, Halt> {
        match self {
            Self::Bfs(bfs) => bfs.advance(),
            Self::Dijkstra(search) => search.advance(|_, _| {}),
        }
    }

    /// Forward, the frontier's length. Backward, every path of up to this length has had its
    /// second square in a frontier.
    pub fn passed(&self) -> Length {
        match self {
            Self::Bfs(bfs) => {
                Length::unit(bfs.depth + u64::from(bfs.root().1 == Direction::Backward))
            }
            Self::Dijkstra(search) => search.frontier_key(),
        }
    }

    /// Calls `each` with the targets in the frontier, and their lengths.
    pub fn find_targets<T: Copy>(&self, targets: &Targets<'_, T>, mut each: impl FnMut(T, Length)) {
        let mut add = |square, length| targets.at(square).for_each(|target| each(target, length));
        match self {
            Self::Bfs(bfs) => {
                bfs.find_targets(targets, |square| add(square, Length::unit(bfs.depth)));
            }
            Self::Dijkstra(search) => {
                let hits = search.frontier().filter(|&it| targets.contains(it));
                hits.for_each(|square| {
                    search.length(square).into_iter().for_each(|it| add(square, it));
                });
            }
        }
    }

    /// The length of a square that has been reached. Only Dijkstra's algorithm keeps it.
    #[inline]
    pub fn length(&self, square: Square) -> Option<Length> {
        if let Self::Dijkstra(search) = self { search.length(square) } else { None }
    }

    pub fn labels(&self) -> &dyn Labels {
        match self {
            Self::Bfs(bfs) => bfs,
            Self::Dijkstra(search) => search,
        }
    }
}
