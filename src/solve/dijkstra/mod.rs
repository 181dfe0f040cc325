//! Dijkstra's algorithm, a square at a time: the engine for costs, one-way moves and `via` squares.
//! Without costs it is a BFS.
//!
//! Squares leave the queue in the order of their keys. Forward, a key is the square's weight.
//! Backward, it also has the cheapest move onto the square, which the search must take next. So if
//! the piece's moves all cost the same, the first path to reach a square is the best either way.

mod bidirectional;
mod radix_heap;
mod steps;
mod weights;

use std::ops::Range;

use super::budget::{Budget, Claim, Halt};
use super::graph::{Direction, Position};
use super::length::{Cost, Length};
use super::pages::{Pages, SecondPlane, Spot};
use super::paths::Labels;
use crate::board::{MoveList, Square, set_bits};
pub use bidirectional::BidirectionalDijkstra;
use radix_heap::RadixHeap;
use steps::{Entry, Steps};
use weights::{Packing, Weights};

/// A longer frontier is expanded in parts, so that their landings stay in the cache.
const SQUARES_AT_ONCE: usize = 256;

#[derive(Debug)]
pub struct Dijkstra<'a> {
    position: Position<'a>,
    moves: &'a MoveList,
    steps: Steps<'a>,
    root: (Square, Direction),
    /// Squares that the piece's cone rules out on the way to or from this one are left out.
    goal: Option<Square>,
    packing: Packing,
    /// Their first plane tells which squares are open: free, and with no final weight yet.
    pages: Pages<'a>,
    weights: Weights<'a>,
    queue: RadixHeap<'a, Spot>,
    /// The squares that have just left the queue, and the key that they all have.
    frontier: Vec<Entry>,
    key: u64,
    /// Room for the squares that a part of the frontier lands on.
    landings: Vec<Entry>,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
}

impl<'a> Dijkstra<'a> {
    pub fn new(
        position: Position<'a>,
        moves: &'a MoveList,
        roots: &[Square],
        direction: Direction,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let mut search = Self {
            position,
            moves,
            steps: Steps::new(position, moves, direction),
            root: (roots[0], direction),
            goal: None,
            packing: Packing::of(position.graph),
            pages: Pages::new(position, SecondPlane::Zeros, budget),
            weights: Weights::new(budget),
            queue: RadixHeap::new(budget),
            frontier: Vec::new(),
            key: 0,
            landings: Vec::new(),
            budget,
            claim: budget.claim(),
        };
        budget.spend(4 + roots.len())?;
        for &root in roots {
            let spot =
                Spot::new(search.pages.find_or_make(root)?.expect("a root is on the board"), root);
            // A root may be blocked.
            search.pages[spot.page()].open(spot);
            search.reach(spot, root, 0)?;
        }
        search.next_frontier()?;
        Ok(search)
    }

    /// Tries the moves of the frontier, and replaces it with the squares of the next key. Tells
    /// whether there are any. `on_better` hears of each square whose weight is set or lowered.
    #[inline]
    pub fn advance(&mut self, mut on_better: impl FnMut(Square, u64)) -> Result<bool, Halt> {
        self.budget.spend(self.frontier.len() * self.moves.moves().len().div_ceil(8))?;
        if !self.packing.has_room(self.key) {
            return Err(Halt::OutOfMemory);
        }
        for first in (0..self.frontier.len()).step_by(SQUARES_AT_ONCE) {
            let mut part = first..self.frontier.len().min(first + SQUARES_AT_ONCE);
            if !self.moves.has_costs() && self.goal.is_none() {
                self.expand_equal_moves(part, &mut on_better)?;
            } else {
                part.try_for_each(|index| self.expand(self.frontier[index].1, &mut on_better))?;
            }
        }
        self.next_frontier()
    }

    /// If the moves all cost the same, it does not matter where a clear one came from. Each
    /// stage is then a loop of its own, in which the processor can wait for many loads at once.
    #[inline]
    fn expand_equal_moves(
        &mut self,
        part: Range<usize>,
        on_better: &mut impl FnMut(Square, u64),
    ) -> Result<(), Halt> {
        let Self { position, packing, key: here, .. } = *self;
        let room = part.len() * self.moves.moves().len();
        if let Some(more @ 1..) = room.checked_sub(self.landings.len()) {
            self.claim.reserve(&mut self.landings, more)?;
            self.landings.resize(room, self.frontier[0]);
        }
        let count = self.steps.land(&mut self.pages, &self.frontier[part], &mut self.landings)?;
        let landings = &mut self.landings[..count];
        for (key, spot) in &mut *landings {
            *key = here + packing.step(Cost(position.graph.landing_cost(self.pages.square(*spot))));
        }
        for &(key, spot) in &*landings {
            let weight = if self.root.1 == Direction::Forward { key } else { here };
            self.weights.set(&mut self.pages, spot, weight)?;
            on_better(self.pages.square(spot), weight);
        }
        if position.graph.has_costs() {
            self.queue.extend(landings)
        } else {
            self.queue.extend_with_one_key(landings)
        }
    }

    #[inline]
    fn expand(&mut self, from: Spot, on_better: &mut impl FnMut(Square, u64)) -> Result<(), Halt> {
        let (graph, direction, here) = (self.position.graph, self.root.1, self.pages.square(from));
        let weight_here = self.key - self.lead(here);
        for number in set_bits(self.steps.open_moves(&mut self.pages, from)?).map(usize::from) {
            let Some((spot, square, cost)) = self.steps.make(&mut self.pages, from, number)? else {
                continue;
            };
            let [_, end] = direction.order([here, square]);
            let cost = Cost(u64::from(cost) * graph.landing_cost(end));
            let weight = weight_here + self.packing.step(cost);
            let is_known =
                || self.weights.get(&self.pages, spot).is_some_and(|known| known <= weight);
            let is_lost = |goal| {
                let [from, to] = direction.order([square, goal]);
                !graph.cone.contains(to - from)
            };
            if !(self.moves.has_costs() && is_known() || self.goal.is_some_and(is_lost)) {
                self.reach(spot, square, weight)?;
                on_better(square, weight);
            }
        }
        Ok(())
    }

    #[inline]
    fn reach(&mut self, spot: Spot, square: Square, weight: u64) -> Result<(), Halt> {
        self.weights.set(&mut self.pages, spot, weight)?;
        if !self.moves.has_costs() {
            self.pages[spot.page()].close(spot);
        }
        self.queue.extend(&[(weight + self.lead(square), spot)])
    }

    #[inline]
    fn next_frontier(&mut self) -> Result<bool, Halt> {
        while let Some(key) = self.queue.pop_least(&mut self.frontier)? {
            if self.moves.has_costs() {
                // A square is queued again whenever its weight is lowered. Only its first turn counts.
                self.frontier.retain(|&(_, spot)| self.pages[spot.page()].close(spot));
            }
            if !self.frontier.is_empty() {
                self.key = key;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What a square's key has more than its weight.
    #[inline]
    fn lead(&self, square: Square) -> u64 {
        match self.root.1 {
            Direction::Forward => 0,
            Direction::Backward => self.packing.step(Cost(
                u64::from(self.moves.cheapest) * self.position.graph.landing_cost(square),
            )),
        }
    }

    pub fn frontier(&self) -> impl ExactSizeIterator<Item = Square> {
        self.frontier.iter().map(|&(_, spot)| self.pages.square(spot))
    }

    /// In a forward search that is the length of the frontier's squares.
    pub fn frontier_key(&self) -> Length {
        self.packing.unpack(self.key)
    }

    /// The length of the best path so far to a square that has been reached.
    #[inline]
    pub fn length(&self, square: Square) -> Option<Length> {
        self.weight(square).map(|weight| self.packing.unpack(weight))
    }

    #[inline]
    fn weight(&self, square: Square) -> Option<u64> {
        self.weights.get(&self.pages, Spot::new(self.pages.find(square)?, square))
    }
}

impl Labels for Dijkstra<'_> {
    fn root(&self) -> (Square, Direction) {
        self.root
    }

    fn is_at(&self, square: Square, length: Length) -> bool {
        self.length(square) == Some(length)
    }
}
