//! Which side of a bidirectional search goes next.

use crate::solve::graph::Direction;

/// How many times the work of one side the other may do.
const MOST_IMBALANCE: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
struct Work {
    done: usize,
    waiting: usize,
}

#[derive(Debug, Default)]
pub struct Balance {
    forward: Work,
    backward: Work,
}

impl Balance {
    /// Takes the work of a side's turn, and that which is now waiting there.
    pub fn record(&mut self, side: Direction, done: usize, waiting: usize) {
        let work = if side == Direction::Forward { &mut self.forward } else { &mut self.backward };
        work.done += done;
        work.waiting = waiting;
    }

    /// The forward side starts, since the other cannot land on a blocked source.
    ///
    /// After that, the side with less waiting gains ground more cheaply. Yet neither may starve: an
    /// enclosed end must be found out, even if the other end walks a narrow corridor without end.
    pub fn next_side(&self) -> Direction {
        let Self { forward, backward } = *self;
        let is_starved = |side: Work, other: Work| side.done * MOST_IMBALANCE < other.done;
        let is_cheaper = forward.waiting <= backward.waiting;
        if is_starved(forward, backward) || (is_cheaper && !is_starved(backward, forward)) {
            Direction::Forward
        } else {
            Direction::Backward
        }
    }
}
