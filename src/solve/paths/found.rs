//! A destination that was reached: its length, and on request one path.

use super::walk::{Labels, Reached, Walk};
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Length, Pair};

pub struct Found<'a> {
    pub pair: Pair<'a>,
    pub length: Length,
    pub(in crate::solve) known: Known<'a>,
}

pub enum Known<'a> {
    /// It says nothing about any other path.
    OnePath(Box<dyn OnePath + 'a>),
    Labels(Box<dyn Labelled + 'a>),
}

pub trait OnePath {
    /// Fills an empty `path`, from the source to the destination.
    fn trace(&self, path: &mut Vec<Square>, budget: &Budget<'_>) -> Result<(), Halt>;
}

/// A finished search, or a formula, whose labels can be walked.
pub trait Labelled {
    /// They lead from one end to the other, or only as far as the [`Self::meeting`] if there is one.
    fn labels(&self) -> &dyn Labels;

    fn meeting(&self) -> Option<Meeting<'_>> {
        None
    }

    /// Extends [`Self::labels`] to every square of every best path.
    fn complete(&mut self, _budget: &Budget<'_>) -> Result<(), Halt> {
        Ok(())
    }
}

/// Where a search from the source met one from the destination.
pub struct Meeting<'a> {
    /// The square, and its length from the source.
    pub middle: Reached,
    pub backward: &'a dyn Labels,
}

impl<'a> Found<'a> {
    pub(in crate::solve) fn one_path(pair: Pair<'a>, moves: u64, path: impl OnePath + 'a) -> Self {
        Self { pair, length: Length::unit(moves), known: Known::OnePath(Box::new(path)) }
    }

    pub(in crate::solve) fn labelled(
        pair: Pair<'a>,
        length: Length,
        search: impl Labelled + 'a,
    ) -> Self {
        Self { pair, length, known: Known::Labels(Box::new(search)) }
    }

    pub fn distance(&self) -> u64 {
        self.length.moves
    }

    /// One best path, both ends included.
    pub fn path(&self, budget: &Budget<'_>) -> Result<Vec<Square>, Halt> {
        let moves = usize::try_from(self.distance()).map_err(|_| Halt::OutOfMemory)?;
        let (mut path, mut claim) = (Vec::new(), budget.claim());
        claim.add((moves + 1).saturating_mul(size_of::<Square>()))?;
        path.try_reserve_exact(moves + 1).map_err(|_| Halt::OutOfMemory)?;
        match &self.known {
            Known::OnePath(known) => known.trace(&mut path, budget)?,
            Known::Labels(search) => {
                let (first, rest) = self.walks(&**search);
                path.push(first.start.0);
                first.run(budget, |square| path.push(square))?;
                first.orient(&mut path);
                rest.map(|walk| walk.run(budget, |square| path.push(square))).transpose()?;
            }
        }
        Ok(path)
    }

    /// Makes `pair` the ends of [`Self::path`]. After a search from several squares, it may have had others.
    pub(in crate::solve) fn settle_ends(&mut self, budget: &Budget<'_>) -> Result<(), Halt> {
        let Known::Labels(search) = &self.known else { return Ok(()) };
        let (first, rest) = self.walks(&**search);
        let root = first.run(budget, drop)?;
        let other_end = rest.map_or(Ok(first.start.0), |rest| rest.run(budget, drop))?;
        [self.pair.position.source, self.pair.destination] =
            search.labels().root().1.order([root, other_end]);
        Ok(())
    }

    /// The walk from one end to the other; or those from the meeting to the source and to the destination.
    fn walks<'s>(&'s self, search: &'s dyn Labelled) -> (Walk<'s>, Option<Walk<'s>>) {
        let Some(Meeting { middle, backward }) = search.meeting() else {
            return (Walk::between(self.pair, self.length, search.labels()), None);
        };
        let rest = self.length.checked_sub(middle.1).expect("the middle is on the path");
        let position = self.pair.position;
        let to_destination = Walk::new(position, (middle.0, rest), backward);
        (Walk::new(position, middle, search.labels()), Some(to_destination))
    }
}

/// A search that serves several pairs.
impl Labelled for &dyn Labels {
    fn labels(&self) -> &dyn Labels {
        *self
    }
}
