//! Hadlock's minimum-detour search, from one end.
//!
//! By the heuristic, a move brings the goal either one closer or one farther. The
//! search tries every path of `bound` moves, depth first, before it allows two more. So each square
//! is first reached at its true distance, and the order within one bound is left to the [`Steering`].
//!
//! The same holds for listed moves that are all one leaper's, with that leaper's heuristic.

use std::cmp::Reverse;

use super::heuristic::Heuristic;
use super::stack::Stack;
use super::steering::Steering;
use crate::board::{Leaper, Octant, Offset, Square};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::{Direction, Length, Pair, Position};
use crate::solve::paths::Labels;
use crate::solve::search::bfs::{PageSquares, Purpose, Visited};
use crate::solve::search::pages::{PAGE_SIDE, PageId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Arrived,
    /// No path of any length exists.
    Enclosed,
    /// Nearer to the goal than before, within this bound.
    Gained,
    /// No nearer than before.
    Stalled,
}

#[derive(Debug)]
pub struct HadlockSearch<'a> {
    position: Position<'a>,
    visited: Visited<'a>,
    /// The leaper's moves along and across an octant, and the same turned into each octant.
    shapes: [Offset; 8],
    moves: Box<[[Offset; 8]; 8]>,
    heuristic: Heuristic,
    goal: Square,
    /// No path is shorter. Once the search has arrived, this is the distance.
    pub bound: u64,
    first_bound: u64,
    label: LabelKind,
    /// Reached squares whose moves are untried, each with its heuristic value.
    stack: Stack<'a>,
    /// Where paths of this bound branch off the shorter ones, the nearest to the goal last.
    detours: Vec<PageSquares>,
    /// The pages with squares reached within this bound. They may repeat.
    touched: Vec<PageId>,
    steering: Steering,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
}

/// What is kept for each square that is reached.
#[derive(Clone, Copy, Debug)]
enum LabelKind {
    Distance,
    /// How often the bound had been raised. Unlike the distance it never falls, as a piece that is not reversible needs.
    Detours,
}

#[expect(clippy::inline_always, reason = "a call is slow beside the work on one square")]
impl<'a> HadlockSearch<'a> {
    pub fn new(
        Pair { position, destination }: Pair<'a>,
        leaper: Leaper,
        direction: Direction,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let [root, goal] = direction.order([position.source, destination]);
        let heuristic = Heuristic::new(leaper);
        let bound = heuristic.of(goal - root);
        let mut claim = budget.claim();
        let mut stack = Stack::new(budget);
        stack.push((root, bound))?;
        let (mut visited, roots) =
            Visited::new(position, &[root], direction, Purpose::Paths, budget)?;
        let mut touched = Vec::new();
        claim.reserve(&mut touched, 1)?;
        touched.extend(roots.iter().map(|entry| entry.page));
        for entry in roots {
            visited.recycle(entry);
        }
        Ok(Self {
            position,
            visited,
            shapes: leaper.shapes(),
            moves: Box::new(Octant::all().map(|octant| leaper.shapes().map(|it| octant.turn(it)))),
            heuristic,
            goal,
            bound,
            first_bound: bound,
            label: if position.graph.piece.is_reversible {
                LabelKind::Distance
            } else {
                LabelKind::Detours
            },
            stack,
            detours: Vec::new(),
            touched,
            steering: Steering::new(),
            budget,
            claim,
        })
    }

    /// Tries the moves of one square.
    pub fn step(&mut self) -> Result<Progress, Halt> {
        let Some((square, remaining)) = self.stack.pop() else { return self.refill() };
        if remaining == 0 {
            return Ok(Progress::Arrived);
        }
        let has_gained = self.steering.gains(remaining, self.stack.height());
        self.push_closer(square, remaining - 1)?;
        if has_gained {
            return Ok(Progress::Gained);
        }
        if self.steering.stall() {
            self.steering.change_direction(&mut self.stack, self.goal, self.shapes[0]);
        }
        Ok(Progress::Stalled)
    }

    /// The lowest heuristic value reached within this bound.
    pub fn nearest(&self) -> u64 {
        self.steering.nearest
    }

    #[inline(always)]
    fn push_closer(&mut self, square: Square, remaining: u64) -> Result<(), Halt> {
        let octant = self.steering.octant(self.goal - square);
        let aim = octant.measure(self.goal - square);
        let mut candidates = self.heuristic.candidates(aim, &self.shapes, remaining);
        // The most direct move keeps to the middle of the equally good paths, so it goes on top.
        while let Some(number) = candidates.checked_ilog2() {
            candidates ^= 1 << number;
            let next = square + self.moves[octant.number()][number as usize];
            if self.heuristic.is_within(self.goal - next, remaining) && self.can_move(square, next)
            {
                self.push_if_open(next, remaining)?;
            }
        }
        Ok(())
    }

    /// Listed moves may lack one of the leaper's, or need a clear way.
    #[inline(always)]
    fn can_move(&self, square: Square, next: Square) -> bool {
        self.position.graph.piece.leaper.is_some() || self.has_move(square, next)
    }

    #[inline(never)]
    fn has_move(&self, square: Square, next: Square) -> bool {
        let (_, direction) = self.visited.root();
        let [from, to] = direction.order([square, next]);
        let listed = self.position.graph.piece.moves.iter().find(|listed| listed.by == to - from);
        listed.is_some_and(|listed| self.position.clear_way(listed, from).is_some())
    }

    #[inline(always)]
    fn push_if_open(&mut self, square: Square, remaining: u64) -> Result<(), Halt> {
        let label = match self.label {
            LabelKind::Distance => self.bound - remaining,
            LabelKind::Detours => (self.bound - self.first_bound) / 2,
        };
        let Some(page) = self.visited.visit(square, label)? else { return Ok(()) };
        if self.touched.last() != Some(&page) {
            self.claim.reserve(&mut self.touched, 1)?;
            self.touched.push(page);
        }
        self.stack.push((square, remaining))
    }

    /// Stacks the next page of detours, raising the bound if this one has none left.
    fn refill(&mut self) -> Result<Progress, Halt> {
        if self.detours.is_empty() {
            self.raise_bound()?;
        }
        let Some(entry) = self.detours.pop() else { return Ok(Progress::Enclosed) };
        let squares = entry.squares(self.visited.corner(entry.page), |_| u64::MAX);
        let mut sorted: Vec<_> =
            squares.map(|square| (square, self.heuristic.of(self.goal - square))).collect();
        self.visited.recycle(entry);
        self.budget.spend(sorted.len() / 4)?;
        sorted.sort_unstable_by_key(|&(_, remaining)| Reverse(remaining));
        for (square, remaining) in sorted {
            self.push_if_open(square, remaining)?;
        }
        Ok(Progress::Stalled)
    }

    /// Once a bound is exhausted, every open neighbour of its squares is a detour. One expansion
    /// finds them all, so none has to be stored earlier.
    fn raise_bound(&mut self) -> Result<(), Halt> {
        self.detours = self.visited.open_neighbours(&self.touched)?;
        self.touched.clear();
        let visited = &self.visited;
        let goal = self.goal;
        self.detours.sort_unstable_by_key(|entry| {
            let centre = visited.corner(entry.page) + Offset { x: 1, y: 1 } * (PAGE_SIDE / 2);
            let (far, near) = (goal - centre).lengths();
            Reverse(2 * far + near)
        });
        self.bound += 2;
        self.steering.nearest = u64::MAX;
        Ok(())
    }
}

impl Labels for HadlockSearch<'_> {
    fn root(&self) -> (Square, Direction) {
        self.visited.root()
    }

    fn is_at(&self, square: Square, length: Length) -> bool {
        match self.label {
            LabelKind::Distance => self.visited.is_at(square, length),
            LabelKind::Detours => self.visited.distance(square).is_some_and(|detours| {
                let remaining = self.heuristic.of(self.goal - square);
                self.first_bound + 2 * detours == length.moves + remaining
            }),
        }
    }

    /// Goes on after arriving, until the bound has no squares left.
    fn complete(&mut self, budget: &Budget<'_>) -> Result<(), Halt> {
        while self.stack.height() > 0 || !self.detours.is_empty() {
            budget.spend(1)?;
            self.step()?;
        }
        Ok(())
    }
}
