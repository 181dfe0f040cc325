//! A destination that was reached: its length, and on request one path.

use super::summary::Summary;
use super::walk::{Labels, Meeting, Reached, Walk};
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Length, Pair};

pub struct Found<'a> {
    pub pair: Pair<'a>,
    pub length: Length,
    pub summary: Summary,
    known: Known<'a>,
}

/// What the method has left behind, from which paths can be read.
enum Known<'a> {
    /// It says nothing about any other path.
    OnePath(Box<dyn OnePath + 'a>),
    Labels(Box<dyn Labels + 'a>),
    /// Those of a search that serves several pairs. They are complete.
    SharedLabels(&'a dyn Labels),
}

pub trait OnePath {
    /// Fills an empty `path`, from the source to the destination.
    fn trace(&self, path: &mut Vec<Square>, budget: &Budget<'_>) -> Result<(), Halt>;
}

impl<'a> Found<'a> {
    fn new(pair: Pair<'a>, length: Length, known: Known<'a>) -> Self {
        Self { pair, length, summary: Summary::default(), known }
    }

    pub(in crate::solve) fn one_path(pair: Pair<'a>, moves: u64, path: impl OnePath + 'a) -> Self {
        Self::new(pair, Length::unit(moves), Known::OnePath(Box::new(path)))
    }

    pub(in crate::solve) fn labelled(
        pair: Pair<'a>,
        length: Length,
        labels: impl Labels + 'a,
    ) -> Self {
        Self::new(pair, length, Known::Labels(Box::new(labels)))
    }

    pub(in crate::solve) fn shared(pair: Pair<'a>, length: Length, labels: &'a dyn Labels) -> Self {
        Self::new(pair, length, Known::SharedLabels(labels))
    }

    pub fn distance(&self) -> u64 {
        self.length.moves
    }

    /// One best path, both ends included.
    pub fn path(&self, budget: &Budget<'_>) -> Result<Vec<Square>, Halt> {
        let moves = usize::try_from(self.distance()).map_err(|_| Halt::OutOfMemory)?;
        let mut path = Vec::new();
        let mut claim = budget.claim();
        claim.add((moves + 1).saturating_mul(size_of::<Square>()))?;
        path.try_reserve_exact(moves + 1).map_err(|_| Halt::OutOfMemory)?;
        if let Known::OnePath(known) = &self.known {
            known.trace(&mut path, budget)?;
        } else {
            let (first, rest) = self.walks();
            path.push(first.start.square);
            first.run(budget, |square| path.push(square))?;
            first.orient(&mut path);
            if let Some(rest) = rest {
                rest.run(budget, |square| path.push(square))?;
            }
        }
        Ok(path)
    }

    /// If not, it knows only one path, and none of the methods below may be called.
    pub(in crate::solve) fn has_labels(&self) -> bool {
        !matches!(self.known, Known::OnePath(_))
    }

    /// Makes `pair` the ends of [`Self::path`]. After a search from several squares, it may have had others.
    pub(in crate::solve) fn settle_ends(&mut self, budget: &Budget<'_>) -> Result<(), Halt> {
        let (first, rest) = self.walks();
        let root = first.run(budget, drop)?;
        let other_end = match rest {
            Some(rest) => rest.run(budget, drop)?,
            None => first.start.square,
        };
        let (_, direction) = self.labels().root();
        [self.pair.position.source, self.pair.destination] = direction.order([root, other_end]);
        Ok(())
    }

    /// The best paths that the labels have so far, if they lead from one end to the other.
    pub(in crate::solve) fn walk_so_far(&self) -> Option<Walk<'_>> {
        let (first, rest) = self.walks();
        rest.is_none().then_some(first)
    }

    /// All the best paths.
    pub(in crate::solve) fn complete_walk(
        &mut self,
        budget: &Budget<'_>,
    ) -> Result<Walk<'_>, Halt> {
        if let Known::Labels(labels) = &mut self.known {
            labels.complete(budget)?;
        }
        Ok(Walk::between(self.pair, self.length, self.labels()))
    }

    /// The walk from one end to the other; or those from the meeting to the source and to the destination.
    fn walks(&self) -> (Walk<'_>, Option<Walk<'_>>) {
        let labels = self.labels();
        let Some(Meeting { middle, backward }) = labels.meeting() else {
            return (Walk::between(self.pair, self.length, labels), None);
        };
        let rest = self.length.checked_sub(middle.length).expect("the middle is on the path");
        let rest = Reached::new(middle.square, rest);
        let position = self.pair.position;
        (Walk::new(position, middle, labels), Some(Walk::new(position, rest, backward)))
    }

    fn labels(&self) -> &dyn Labels {
        match &self.known {
            Known::OnePath(_) => unreachable!("only a search or a formula is walked"),
            Known::Labels(labels) => &**labels,
            Known::SharedLabels(labels) => *labels,
        }
    }
}
