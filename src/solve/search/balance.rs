//! Which side of a bidirectional search goes next.

/// How many times the work of one side the other may do.
const MOST_IMBALANCE: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    done: usize,
    waiting: usize,
}

impl Effort {
    /// Takes the work of a turn, and that which is now waiting.
    pub fn add(&mut self, done: usize, waiting: usize) {
        *self = Self { done: self.done + done, waiting };
    }
}

/// Whether the forward side goes. It starts, since the other side cannot land on a blocked source.
///
/// After that, the side with less waiting gains ground more cheaply. Yet neither may starve: an
/// enclosed end must be found out, even if the other end walks a narrow corridor without end.
#[inline]
pub fn goes_next([forward, backward]: [Effort; 2]) -> bool {
    let is_starved = |side: Effort, other: Effort| side.done * MOST_IMBALANCE < other.done;
    is_starved(forward, backward)
        || (forward.waiting <= backward.waiting && !is_starved(backward, forward))
}
