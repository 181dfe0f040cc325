//! A destination that was reached, and the questions that can then be asked about the way there.

use num_bigint::BigUint;

use super::budget::{Budget, Halt};
use super::formula::Formula;
use super::meeting::Meeting;
use super::probe::Probe;
use super::walk::{Labels, Walk};
use super::{Query, count, list};
use crate::board::Square;

/// What each method leaves behind to walk back on.
#[derive(Debug)]
pub enum Trail<'a> {
    /// Rooted at the destination.
    Formula(Formula, u64),
    Guided(Probe<'a>),
    Bfs(Meeting<'a>),
}

#[derive(Debug)]
pub struct Found<'a> {
    pub(super) query: Query<'a>,
    pub(super) trail: Trail<'a>,
    pub(super) budget: &'a Budget<'a>,
}

impl Found<'_> {
    pub fn distance(&self) -> u64 {
        match &self.trail {
            Trail::Formula(_, distance) => *distance,
            Trail::Guided(probe) => probe.bound(),
            Trail::Bfs(meeting) => meeting.distance(),
        }
    }

    /// One shortest path, both ends included. The caller checks first that it wants one this long.
    pub fn path(&self) -> Result<Vec<Square>, Halt> {
        let moves = usize::try_from(self.distance()).map_err(|_| Halt::OutOfMemory)?;
        let mut path = Vec::new();
        path.try_reserve_exact(moves + 1).map_err(|_| Halt::OutOfMemory)?;
        match &self.trail {
            Trail::Formula(formula, _) => self.trace(formula, &mut path)?,
            Trail::Guided(probe) => self.trace(probe.labels(), &mut path)?,
            Trail::Bfs(meeting) => meeting.trace(&mut path, self.budget)?,
        }
        Ok(path)
    }

    /// Different shortest paths: `most` of them, or all if there are fewer.
    /// The caller checks first that it wants this many of this length.
    pub fn paths(&mut self, most: usize) -> Result<Vec<Vec<Square>>, Halt> {
        // A probe often knows enough ways already, and finding all of them can cost far more.
        if matches!(self.trail, Trail::Guided(_)) {
            let known = self.known_paths(most)?;
            if known.len() == most {
                return Ok(known);
            }
        }
        self.complete()?;
        self.known_paths(most)
    }

    /// The number of shortest paths.
    pub fn count(&mut self) -> Result<BigUint, Halt> {
        self.complete()?;
        count::ways(&self.walk(self.labels()), self.budget)
    }

    fn known_paths(&self, most: usize) -> Result<Vec<Vec<Square>>, Halt> {
        let mut paths = list::ways(&self.walk(self.labels()), most, self.budget)?;
        for path in &mut paths {
            self.start_at_source(path);
        }
        Ok(paths)
    }

    /// Labels every square of every shortest path.
    fn complete(&mut self) -> Result<(), Halt> {
        match &mut self.trail {
            Trail::Formula(..) => Ok(()),
            Trail::Guided(probe) => probe.complete(self.budget),
            Trail::Bfs(meeting) => meeting.complete(),
        }
    }

    fn labels(&self) -> &dyn Labels {
        match &self.trail {
            Trail::Formula(formula, _) => formula,
            Trail::Guided(probe) => probe.labels(),
            Trail::Bfs(meeting) => meeting.labels(),
        }
    }

    fn walk<'l, L: ?Sized>(&self, labels: &'l L) -> Walk<'l, L> {
        let Query { piece, destination } = self.query;
        let start = match &self.trail {
            Trail::Formula(..) => piece.source,
            Trail::Guided(probe) => probe.goal(),
            Trail::Bfs(_) => destination,
        };
        let root = if start == destination { piece.source } else { destination };
        Walk { labels, leaper: piece.leaper, start, root, distance: self.distance() }
    }

    fn trace(&self, labels: &impl Labels, path: &mut Vec<Square>) -> Result<(), Halt> {
        let walk = self.walk(labels);
        path.push(walk.start);
        walk.extend(path, self.budget)?;
        self.start_at_source(path);
        Ok(())
    }

    fn start_at_source(&self, path: &mut [Square]) {
        if path.first() != Some(&self.query.piece.source) {
            path.reverse();
        }
    }
}
