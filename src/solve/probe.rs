//! Hadlock's minimum-detour search, from one end.
//!
//! By the estimate, a move brings the goal either one closer or one farther. The
//! probe tries every way of `bound` moves, depth first, before it allows two more. So each square
//! is first reached at its true distance, and the order within one bound is free to choose.

use super::Piece;
use super::budget::{Budget, Claim, Halt};
use super::estimate::Estimate;
use super::visited::{Patch, Visited};
use crate::board::{Heading, Offset, Square};

/// Doubled after each swerve to both sides.
const STALLS_BEFORE_SWERVE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Arrived,
    /// No way of any length exists.
    Enclosed,
    /// Nearer to the goal than before, within this bound.
    Gained,
    Stalled,
}

#[derive(Debug)]
pub struct Probe<'a> {
    visited: Visited<'a>,
    shapes: [Offset; 8],
    estimate: Estimate,
    goal: Square,
    bound: u64,
    /// Reached squares whose moves are untried, each with its estimate.
    stack: Vec<(Square, u64)>,
    /// Where ways of this bound branch off the shorter ones, the nearest to the goal last.
    detours: Vec<Patch>,
    nearest: u64,
    stall: Stall,
    claim: Claim<'a>,
}

/// What has happened since the probe last got nearer.
#[derive(Debug, Default)]
struct Stall {
    steps: usize,
    swerves: usize,
    /// The height of the stack before it.
    height: usize,
    /// Held in place of aiming at the goal.
    heading: Option<Heading>,
}

impl<'a> Probe<'a> {
    pub fn new(
        piece: Piece<'a>,
        root: Square,
        goal: Square,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let estimate = Estimate::new(piece.leaper);
        let bound = estimate.of(goal - root);
        let (mut claim, mut stack) = (budget.claim(), Vec::new());
        claim.reserve(&mut stack, 32)?;
        stack.push((root, bound));
        let visited = Visited::new(piece, root, budget)?;
        Ok(Self {
            visited,
            shapes: piece.leaper.shapes(),
            estimate,
            goal,
            bound,
            stack,
            detours: Vec::new(),
            nearest: u64::MAX,
            stall: Stall::default(),
            claim,
        })
    }

    /// No way is shorter. Once the probe has arrived, this is the distance.
    pub fn bound(&self) -> u64 {
        self.bound
    }

    /// The estimate of the square nearest to the goal, within this bound.
    pub fn nearest(&self) -> u64 {
        self.nearest
    }

    pub fn goal(&self) -> Square {
        self.goal
    }

    pub fn labels(&self) -> &Visited<'a> {
        &self.visited
    }

    /// Tries the moves of one square.
    #[inline]
    pub fn step(&mut self) -> Result<Step, Halt> {
        let Some((square, estimate)) = self.stack.pop() else { return self.refill() };
        if estimate == 0 {
            return Ok(Step::Arrived);
        }
        let gained = estimate < self.nearest;
        if gained {
            self.nearest = estimate;
            self.stall = Stall { height: self.stack.len(), ..Stall::default() };
        }
        self.push_closer(square, estimate - 1)?;
        if gained {
            return Ok(Step::Gained);
        }
        self.stall.steps += 1;
        if self.stall.steps > STALLS_BEFORE_SWERVE << (self.stall.swerves / 2) {
            self.swerve();
        }
        Ok(Step::Stalled)
    }

    /// Goes on after arriving, until every square of every shortest path is reached.
    pub fn complete(&mut self, budget: &Budget<'_>) -> Result<(), Halt> {
        while !(self.stack.is_empty() && self.detours.is_empty()) {
            budget.spend(1)?;
            self.step()?;
        }
        Ok(())
    }

    #[inline]
    fn push_closer(&mut self, square: Square, estimate: u64) -> Result<(), Halt> {
        self.claim.reserve(&mut self.stack, 8)?;
        let heading = self.stall.heading.unwrap_or_else(|| Heading::of(self.goal - square));
        let mut gaining =
            self.estimate.gaining(heading.measure(self.goal - square), &self.shapes, estimate);
        // The most direct move keeps to the middle of the equally good ways, so it goes on top.
        while let Some(number) = gaining.checked_ilog2() {
            gaining ^= 1 << number;
            let next = square + heading.turn(self.shapes[number as usize]);
            if self.visited.visit(next, self.bound - estimate)? {
                self.stack.push((next, estimate));
            }
        }
        Ok(())
    }

    /// Plain backtracking would fill the whole wedge in front of a wall. This goes back up the
    /// trail, twice as far each time, and holds a course to one side and then to the other.
    #[cold]
    fn swerve(&mut self) {
        let Some(top) = self.stack.len().checked_sub(1) else { return };
        let to_other_side = self.stall.swerves % 2 == 1;
        let back = self.stall.steps / 2 + usize::from(to_other_side);
        self.stack.swap(self.stall.height.saturating_sub(back).min(top), top);
        let offset = self.goal - self.stack[top].0;
        let heading = Heading::of(offset);
        let (aim, best) = (heading.measure(offset), self.shapes[0]);
        self.stall.heading = Some(match to_other_side {
            false => heading,
            true if aim.x * best.y > aim.y * best.x => heading.past_axis(),
            true => heading.past_diagonal(),
        });
        self.stall.swerves += 1;
        self.stall.steps = 0;
    }

    /// Stacks the next tile of detours, raising the bound if this one has none left.
    fn refill(&mut self) -> Result<Step, Halt> {
        if self.detours.is_empty() {
            self.raise_bound()?;
        }
        let Some(patch) = self.detours.pop() else { return Ok(Step::Enclosed) };
        self.claim.reserve(&mut self.stack, patch.squares.count_ones() as usize)?;
        for square in self.visited.tile(patch).squares(patch.squares) {
            let estimate = self.estimate.of(self.goal - square);
            if self.visited.visit(square, self.bound - estimate)? {
                self.stack.push((square, estimate));
            }
        }
        Ok(Step::Stalled)
    }

    /// Every open neighbour of the squares of the spent bound is a move away from the goal, so
    /// one spread finds all the detours and none had to be stored on the way.
    fn raise_bound(&mut self) -> Result<(), Halt> {
        self.visited.take_noted(&mut self.detours)?;
        self.visited.spread(&mut self.detours)?;
        let (visited, goal) = (&self.visited, self.goal);
        self.detours.sort_unstable_by_key(|&patch| {
            let centre = visited.tile(patch).corner() + Offset { x: 4, y: 4 };
            let (far, near) = (goal - centre).lengths();
            std::cmp::Reverse(2 * far + near)
        });
        self.bound += 2;
        self.nearest = u64::MAX;
        Ok(())
    }
}
