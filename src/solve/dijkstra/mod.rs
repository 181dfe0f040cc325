//! Dijkstra's algorithm, a square at a time: the engine for costs, one-way moves and `via` squares.
//! Without costs it is a BFS.
//!
//! Squares leave the queue in the order of their keys. Forward, a key is the square's weight.
//! Backward, it also has the cheapest move onto the square, which the search must take next. So if
//! the piece's moves all cost the same, the first path to reach a square is the best either way.

mod bidirectional;
mod radix_heap;
mod weights;

use std::ops::Range;

use super::budget::{Budget, Claim, Halt};
use super::graph::{Direction, Position};
use super::length::{Cost, Length};
use super::pages::{Pages, SecondPlane, Spot};
use super::paths::Labels;
use crate::board::{MoveList, Offset, Square, set_bits};
pub use bidirectional::BidirectionalDijkstra;
use radix_heap::RadixHeap;
use weights::{Packing, Weights};

/// A longer frontier is expanded in parts, so that their landings stay in the cache.
const SQUARES_AT_ONCE: usize = 256;

#[derive(Debug)]
pub struct Dijkstra<'a> {
    position: Position<'a>,
    moves: &'a MoveList,
    /// The offset of each move, in the direction of the search.
    offsets: Vec<Offset>,
    /// The most that any of them goes along either axis.
    longest: i64,
    root: (Square, Direction),
    /// Squares that the piece's cone rules out on the way to or from this one are left out.
    goal: Option<Square>,
    packing: Packing,
    /// Their first plane tells which squares are open: free, and with no final weight yet.
    pages: Pages<'a>,
    weights: Weights<'a>,
    queue: RadixHeap<'a, Spot>,
    /// The squares that have just left the queue, and the key that they all have.
    frontier: Vec<Spot>,
    key: u64,
    /// The squares that a part of the frontier lands on, and their keys.
    landings: Vec<(Spot, u64)>,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
}

#[expect(
    clippy::inline_always,
    reason = "in the loops over squares, a call costs as much as its work"
)]
impl<'a> Dijkstra<'a> {
    pub fn new(
        position: Position<'a>,
        moves: &'a MoveList,
        roots: &[Square],
        direction: Direction,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let sign = if direction == Direction::Forward { 1 } else { -1 };
        let mut search = Self {
            position,
            moves,
            offsets: moves.moves().iter().map(|step| step.by * sign).collect(),
            longest: position.graph.piece.longest().cast_signed(),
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
        self.budget.spend(self.frontier.len() * self.offsets.len().div_ceil(8))?;
        if !self.packing.has_room(self.key) {
            return Err(Halt::OutOfMemory);
        }
        for first in (0..self.frontier.len()).step_by(SQUARES_AT_ONCE) {
            let mut part = first..self.frontier.len().min(first + SQUARES_AT_ONCE);
            if !self.moves.has_costs() && self.goal.is_none() {
                self.expand_equal_moves(part, &mut on_better)?;
            } else {
                part.try_for_each(|index| self.expand(self.frontier[index], &mut on_better))?;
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
        self.landings.clear();
        self.claim.reserve(&mut self.landings, part.len() * self.offsets.len())?;
        for index in part {
            let from = self.frontier[index];
            for number in set_bits(self.open_moves(from)?).map(usize::from) {
                let (offset, here) = (self.offsets[number], || self.pages.square(from));
                let start = || self.root.1.order([here(), here() + offset])[0];
                if !self.moves.is_plain()
                    && self.position.clear_way(&self.moves.moves()[number], start()).is_none()
                {
                    continue;
                }
                let spot = if from.is_inside(self.longest) {
                    Some(from.moved(offset))
                } else {
                    self.pages.near(from, offset)?
                };
                let Some(spot) = spot else { continue };
                self.pages[spot.page()].close(spot);
                self.landings.push((spot, 0));
            }
        }
        for (spot, key) in &mut self.landings {
            *key = self.key
                + self
                    .packing
                    .step(Cost(self.position.graph.landing_cost(self.pages.square(*spot))));
        }
        for &(spot, key) in &self.landings {
            let weight = if self.root.1 == Direction::Forward { key } else { self.key };
            self.weights.set(&mut self.pages, spot, weight)?;
            self.queue.push(key, spot)?;
            on_better(self.pages.square(spot), weight);
        }
        Ok(())
    }

    #[inline]
    fn next_frontier(&mut self) -> Result<bool, Halt> {
        self.frontier.clear();
        while self.frontier.is_empty() {
            let least = self.queue.pop_least(|spot| {
                // A square is queued again whenever its weight is lowered. Only its first turn counts.
                if !self.moves.has_costs() || self.pages[spot.page()].close(spot) {
                    self.claim.reserve(&mut self.frontier, 1)?;
                    self.frontier.push(spot);
                }
                Ok(())
            })?;
            let Some(key) = least else { return Ok(false) };
            self.key = key;
        }
        Ok(true)
    }

    #[inline(always)]
    fn expand(&mut self, from: Spot, on_better: &mut impl FnMut(Square, u64)) -> Result<(), Halt> {
        let (graph, direction, here) = (self.position.graph, self.root.1, self.pages.square(from));
        let weight_here = self.key - self.lead(here);
        for number in set_bits(self.open_moves(from)?).map(usize::from) {
            let square = here + self.offsets[number];
            let [start, end] = direction.order([here, square]);
            let cost = self.position.move_cost(&self.moves.moves()[number], start, end);
            let (Some(cost), Some(spot)) = (cost, self.pages.near(from, self.offsets[number])?)
            else {
                continue;
            };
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

    /// A bit for each move that lands on an open square.
    #[inline(always)]
    fn open_moves(&mut self, from: Spot) -> Result<u64, Halt> {
        if from.is_inside(self.longest) {
            let page = &self.pages[from.page()];
            let add = |open: u64, &offset| open << 1 | u64::from(page.is_open(from.moved(offset)));
            return Ok(self.offsets.iter().rev().fold(0, add));
        }
        self.offsets.iter().rev().try_fold(0, |open, &offset| {
            let landing = self.pages.near(from, offset)?;
            Ok(open << 1 | u64::from(landing.is_some_and(|it| self.pages[it.page()].is_open(it))))
        })
    }

    #[inline(always)]
    fn reach(&mut self, spot: Spot, square: Square, weight: u64) -> Result<(), Halt> {
        self.weights.set(&mut self.pages, spot, weight)?;
        if !self.moves.has_costs() {
            self.pages[spot.page()].close(spot);
        }
        self.queue.push(weight + self.lead(square), spot)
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
        self.frontier.iter().map(|&spot| self.pages.square(spot))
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

    #[inline(always)]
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
