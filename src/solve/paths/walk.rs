//! The walk back: from a labelled square to the root that the labels count from.

use crate::board::{Piece, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Pair, Position};
use crate::solve::length::Length;

/// What a solver knows about the lengths of best paths from its root.
pub trait Labels {
    /// The root, or the first of several, and the way that the paths run from it.
    fn root(&self) -> (Square, Direction);

    /// Whether the best path to `square` is known to have `length`. This is only asked about the
    /// neighbours of a labelled square, with the length that would make them its predecessors.
    fn is_at(&self, square: Square, length: Length) -> bool;
}

/// A square, and the length of its best path.
pub type Label = (Square, Length);

/// The best paths from `start` to the root that `labels` knows of.
#[derive(Clone, Copy)]
pub struct Walk<'a> {
    pub position: Position<'a>,
    pub start: Label,
    labels: &'a dyn Labels,
    root: Square,
    /// That of the search which made the labels.
    direction: Direction,
}

impl<'a> Walk<'a> {
    pub fn new(position: Position<'a>, start: Label, labels: &'a dyn Labels) -> Self {
        let (root, direction) = labels.root();
        Self { position, start, labels, root, direction }
    }

    /// For labels that have one end of `pair` as their root, and reach the other.
    pub fn between(pair: Pair<'a>, length: Length, labels: &'a dyn Labels) -> Self {
        let [_, start] = labels.root().1.order(pair.ends());
        Self::new(pair.position, (start, length), labels)
    }

    /// The squares one move nearer to the root on a best path. Every labelled square but the root has one.
    #[inline]
    pub fn predecessors(&self, (square, length): Label) -> impl Iterator<Item = Label> {
        (self.position.neighbours(square, self.direction.reversed(), self.root - square))
            .filter_map(move |(neighbour, step)| Some((neighbour, length.checked_sub(step)?)))
            .filter(|&(neighbour, length)| self.labels.is_at(neighbour, length))
    }

    /// The predecessor that lies most nearly towards the root, which keeps a path straight.
    #[inline]
    fn most_direct(&self, label @ (square, _): Label) -> Option<Label> {
        if let Piece::Leaper(_) = self.position.graph.piece {
            return self.predecessors(label).next();
        }
        // The cosine of the angle, squared with its sign, and times a factor that is the same for all.
        let alignment = |&(next, _): &Label| {
            let (step, aim) = (next - square, self.root - square);
            let along = i128::from(step.dot(aim));
            along * along.abs() / i128::from(step.dot(step))
        };
        self.predecessors(label).max_by_key(alignment)
    }

    /// Calls `each` with the squares of one path after `start`. Returns the root that it ends on.
    pub fn run(&self, budget: &Budget<'_>, mut each: impl FnMut(Square)) -> Result<Square, Halt> {
        let (mut label, steps) = (self.start, self.position.graph.piece.move_count().div_ceil(8));
        while label.1.moves > 0 {
            budget.spend(steps)?;
            label = self.most_direct(label).expect("it was reached from a predecessor");
            each(label.0);
        }
        Ok(label.0)
    }

    /// Turns the squares of this walk into a path in the order of the moves.
    pub fn orient(&self, squares: &mut [Square]) {
        if self.direction == Direction::Forward {
            squares.reverse();
        }
    }
}
