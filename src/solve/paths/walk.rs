//! The walk back: from a labelled square to the root that the labels count from.

use crate::board::{Octant, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Length, Pair, Position, Stage};

/// What a solver knows about the lengths of best paths from its root.
pub trait Labels {
    /// The root, or the first of several, and the way that the paths run from it.
    fn root(&self) -> (Square, Direction);

    /// Whether the best path to `square` is known to have `length`. This is only asked about the
    /// neighbours of a labelled square, with the length that would make them its predecessors.
    fn is_at(&self, square: Square, length: Length) -> bool;

    /// After a bidirectional search, the labels lead only as far as this.
    fn meeting(&self) -> Option<Meeting<'_>> {
        None
    }

    /// Extends the labels to every square of every best path. There is then no meeting.
    fn complete(&mut self, _budget: &Budget<'_>) -> Result<(), Halt> {
        Ok(())
    }

    /// Calls `each` with the squares one move nearer to the root on a best path.
    /// Every labelled square but the root has one.
    fn predecessors(&self, position: Position<'_>, label: Reached, each: &mut dyn FnMut(Reached)) {
        predecessors_of(self, position, label).for_each(each);
    }

    /// Calls `each` with the squares of one best path after that of `label`. Returns the root that it ends on.
    fn walk_back(
        &self,
        position: Position<'_>,
        mut label: Reached,
        budget: &Budget<'_>,
        each: &mut dyn FnMut(Square),
    ) -> Result<Square, Halt> {
        while label.length.moves > 0 {
            budget.spend(position.graph.steps_per_square)?;
            label = most_direct(self, position, label).expect("it was reached from a predecessor");
            each(label.square);
        }
        Ok(label.square)
    }
}

/// Where a search from the source met one from the destination.
pub struct Meeting<'a> {
    /// The square, and its length from the source.
    pub middle: Reached,
    pub backward: &'a dyn Labels,
}

/// The predecessor that lies most nearly towards the root, which keeps a path straight.
fn most_direct(
    labels: &(impl Labels + ?Sized),
    position: Position<'_>,
    label: Reached,
) -> Option<Reached> {
    let Reached { square, length, .. } = label;
    let aim = labels.root().0 - square;
    if let Some(leaper) = position.graph.plain_leaper() {
        // Its moves come most direct first, and each has the same length.
        let octant = Octant::of(aim);
        let rest = Length::unit(length.moves - 1);
        for shape in leaper.shapes() {
            let next = square + octant.turn(shape);
            if labels.is_at(next, rest) {
                return Some(Reached::new(next, rest));
            }
        }
        return None;
    }
    // The cosine of the angle, squared with its sign, and times a factor that is the same for all.
    let alignment = |next: &Reached| {
        let one_move = next.square - square;
        one_move.wide_dot(aim) * one_move.wide_dot(aim).abs() / one_move.wide_dot(one_move)
    };
    predecessors_of(labels, position, label).max_by_key(alignment)
}

fn predecessors_of(
    labels: &(impl Labels + ?Sized),
    position: Position<'_>,
    Reached { square, length, .. }: Reached,
) -> impl Iterator<Item = Reached> {
    let neighbours = position.all_neighbours(square, labels.root().1.reversed());
    neighbours.filter_map(move |(neighbour, one_move)| {
        let rest = length.checked_sub(one_move)?;
        labels.is_at(neighbour, rest).then(|| Reached::new(neighbour, rest))
    })
}

/// A square on a best path, and the length of the path up to there.
#[derive(Clone, Copy, Debug)]
pub struct Reached {
    pub square: Square,
    pub length: Length,
    /// In a played position, what the path has taken so far. `None` stands for any stage.
    pub stage: Option<Stage>,
}

impl Reached {
    pub fn new(square: Square, length: Length) -> Self {
        Self { square, length, stage: None }
    }
}

/// The best paths from `start` to the root that `labels` knows of.
#[derive(Clone, Copy)]
pub struct Walk<'a> {
    pub position: Position<'a>,
    pub start: Reached,
    labels: &'a dyn Labels,
    /// That of the search which made the labels.
    direction: Direction,
}

impl<'a> Walk<'a> {
    pub fn new(position: Position<'a>, start: Reached, labels: &'a dyn Labels) -> Self {
        Self { position, start, labels, direction: labels.root().1 }
    }

    /// For labels that have one end of `pair` as their root, and reach the other.
    pub fn between(pair: Pair<'a>, length: Length, labels: &'a dyn Labels) -> Self {
        let [_, start] = labels.root().1.order(pair.ends());
        Self::new(pair.position, Reached::new(start, length), labels)
    }

    /// As [`Labels::predecessors`].
    pub fn predecessors(&self, label: Reached, mut each: impl FnMut(Reached)) {
        self.labels.predecessors(self.position, label, &mut each);
    }

    /// As [`Labels::walk_back`].
    pub fn run(&self, budget: &Budget<'_>, mut each: impl FnMut(Square)) -> Result<Square, Halt> {
        self.labels.walk_back(self.position, self.start, budget, &mut each)
    }

    /// Turns the squares of this walk into a path in the order of the moves.
    pub fn orient(&self, squares: &mut [Square]) {
        if self.direction == Direction::Forward {
            squares.reverse();
        }
    }
}
