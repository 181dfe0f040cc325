//! The order in which a Hadlock search tries squares within one bound. Any order is exact; a good one is quick.

use super::stack::Stack;
use crate::board::{Octant, Offset, Square};

/// More stalls than this suggest a wall. It doubles each time that both ways round have been tried.
const STALLS_BEFORE_DIRECTION_CHANGE: usize = 256;

#[derive(Debug)]
pub struct Steering {
    /// The lowest heuristic value reached within this bound.
    pub nearest: u64,
    /// The squares tried since the search last got nearer, or changed direction.
    stalls: usize,
    direction_changes: usize,
    /// The height of the stack when it last got nearer.
    height: usize,
    /// The direction to follow instead of aiming at the goal.
    octant: Option<Octant>,
}

impl Steering {
    pub fn new() -> Self {
        Self { nearest: u64::MAX, stalls: 0, direction_changes: 0, height: 0, octant: None }
    }

    /// Takes the heuristic value of a square that has just left a stack of this height. Tells whether it is the nearest so far.
    pub fn gains(&mut self, remaining: u64, height: usize) -> bool {
        let is_nearest = remaining < self.nearest;
        if is_nearest {
            *self = Self { nearest: remaining, height, ..Self::new() };
        }
        is_nearest
    }

    /// The moves that go most directly into this octant are tried first.
    pub fn octant(&self, to_goal: Offset) -> Octant {
        self.octant.unwrap_or_else(|| Octant::of(to_goal))
    }

    /// Counts a square that was no nearer. Tells whether it is time to change direction.
    pub fn stall(&mut self) -> bool {
        self.stalls += 1;
        self.stalls > STALLS_BEFORE_DIRECTION_CHANGE << (self.direction_changes / 2)
    }

    /// Plain backtracking would fill the whole wedge in front of a wall. This resumes from an
    /// earlier square, twice as far back each time, and steers left and right in turn.
    /// `direct_move` is the leaper's move that goes farthest along an octant.
    ///
    /// ```text
    ///       3 - - - - - - -
    ///      /       1 - -#
    /// root - - - -+- - -#     goal
    ///              2 - -#
    /// ```
    #[cold]
    pub fn change_direction(&mut self, stack: &mut Stack<'_>, goal: Square, direct_move: Offset) {
        let to_other_side = self.direction_changes % 2 == 1;
        let back = self.stalls / 2 + usize::from(to_other_side);
        let Some((square, _)) = stack.raise(self.height.saturating_sub(back)) else { return };
        let offset = goal - square;
        let octant = Octant::of(offset);
        let aim = octant.measure(offset);
        self.octant = Some(if !to_other_side {
            octant
        } else if aim.x * direct_move.y > aim.y * direct_move.x {
            octant.past_axis()
        } else {
            octant.past_diagonal()
        });
        self.direction_changes += 1;
        self.stalls = 0;
    }
}
