//! Hadlock's minimum-detour search for a knight, from one end.
//!
//! With the formula as its estimate, a move brings the goal either one closer or one farther. The
//! probe tries every way of `bound` moves, depth first, before it allows two more. So each square
//! is first reached at its true distance, and the order within one bound is free to choose.

use super::Piece;
use super::budget::{Budget, Claim, Halt};
use super::formula::free_distance;
use super::visited::{Patch, Visited};
use crate::board::{Heading, Leaper, Offset, Square};

/// Steps without getting nearer before the first swerve.
const FIRST_PATIENCE: usize = 256;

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
        let bound = free_distance(goal - root);
        let (mut claim, mut stack) = (budget.claim(), Vec::new());
        claim.reserve(&mut stack, 32)?;
        stack.push((root, bound));
        let visited = Visited::new(piece, root, budget)?;
        Ok(Self {
            visited,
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
        if self.stall.steps > FIRST_PATIENCE << (self.stall.swerves / 2) {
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
        let first = self.stack.len();
        for offset in Leaper::KNIGHT.moves(heading) {
            let next = square + offset;
            if free_distance(self.goal - next) == estimate
                && self.visited.visit(next, self.bound - estimate)?
            {
                self.stack.push((next, estimate));
            }
        }
        // The most direct move keeps to the middle of the equally good ways, so it goes on top.
        self.stack[first..].reverse();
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
        let (heading, (far, near)) = (Heading::of(offset), offset.lengths());
        self.stall.heading = Some(match to_other_side {
            false => heading,
            true if far > 2 * near => heading.past_axis(),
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
            let estimate = free_distance(self.goal - square);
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
            std::cmp::Reverse(free_distance(goal - centre))
        });
        self.bound += 2;
        self.nearest = u64::MAX;
        Ok(())
    }
}
