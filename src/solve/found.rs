//! A destination that was reached: its distance, and on request its paths.

use num_bigint::BigUint;

use super::budget::{Budget, Halt};
use super::input::{Direction, Pair};
use super::paths::{Labels, Walk, check_countable, count_paths, list_paths};
use super::state::{self, SolverState};
use crate::board::Square;

#[derive(Debug)]
pub struct Found<'a> {
    pub(super) pair: Pair<'a>,
    pub(super) state: SolverState<'a>,
    pub(super) budget: &'a Budget<'a>,
}

impl Found<'_> {
    pub fn distance(&self) -> u64 {
        match &self.state {
            SolverState::Formula(_, distance) | SolverState::Shared(_, distance) => *distance,
            SolverState::Route(route) => route.distance(),
            SolverState::Greedy(path) => path.squares.len() as u64 - 1,
            SolverState::Guided(search) => search.bound,
            SolverState::Bfs(search) => search.distance,
        }
    }

    /// One shortest path, both ends included. The caller checks first that it wants one this long.
    pub fn path(&self) -> Result<Vec<Square>, Halt> {
        let moves = usize::try_from(self.distance()).map_err(|_| Halt::OutOfMemory)?;
        let mut path = Vec::new();
        path.try_reserve_exact(moves + 1).map_err(|_| Halt::OutOfMemory)?;
        match &self.state {
            SolverState::Formula(formula, _) => self.trace(formula, &mut path)?,
            SolverState::Guided(search) => self.trace(&search.visited, &mut path)?,
            SolverState::Route(route) => route.trace(&mut path, self.budget)?,
            SolverState::Greedy(greedy) => path.extend(&greedy.squares),
            SolverState::Bfs(search) => search.trace(&mut path, self.budget)?,
            SolverState::Shared(search, _) => self.trace(*search, &mut path)?,
        }
        Ok(path)
    }

    /// Different shortest paths: `most` of them, or all if there are fewer. The first is
    /// [`Self::path`], and asking for more only adds to the list.
    /// The caller checks first that it wants this many of this length.
    pub fn paths(&mut self, most: usize) -> Result<Vec<Vec<Square>>, Halt> {
        let mut paths = vec![self.path()?];
        if paths.len() < most {
            self.search_if_unlabelled()?;
        }
        // The guided search often has enough paths already, and finding all can cost far more.
        if paths.len() < most && matches!(self.state, SolverState::Guided(_)) {
            self.add_known_paths(&mut paths, most)?;
        }
        if paths.len() < most {
            self.complete()?;
            self.add_known_paths(&mut paths, most)?;
        }
        Ok(paths)
    }

    /// The number of shortest paths.
    pub fn count(&mut self) -> Result<BigUint, Halt> {
        check_countable(self.distance(), self.budget)?;
        self.search_if_unlabelled()?;
        self.complete()?;
        count_paths(&self.walk(self.labels()), self.budget)
    }

    fn add_known_paths(&self, paths: &mut Vec<Vec<Square>>, most: usize) -> Result<(), Halt> {
        let mut known = list_paths(&self.walk(self.labels()), most, self.budget)?;
        for path in &mut known {
            self.start_at_source(path);
        }
        let listed: foldhash::HashSet<_> = paths.iter().collect();
        known.retain(|path| !listed.contains(path));
        paths.extend(known.into_iter().take(most - paths.len()));
        Ok(())
    }

    /// One path says nothing about other paths, so a search has to take its place.
    fn search_if_unlabelled(&mut self) -> Result<(), Halt> {
        if matches!(self.state, SolverState::Route(_) | SolverState::Greedy(_)) {
            self.state = state::search(self.pair, self.budget).1?.expect("a path is known");
        }
        Ok(())
    }

    /// Labels every square of every shortest path.
    fn complete(&mut self) -> Result<(), Halt> {
        match &mut self.state {
            SolverState::Guided(search) => search.complete(self.budget),
            SolverState::Bfs(search) => search.complete(),
            _ => Ok(()),
        }
    }

    fn labels(&self) -> &dyn Labels {
        match &self.state {
            SolverState::Formula(formula, _) => formula,
            SolverState::Guided(search) => &search.visited,
            SolverState::Bfs(search) => &search.forward,
            SolverState::Shared(search, _) => *search,
            SolverState::Route(_) | SolverState::Greedy(_) => {
                unreachable!("a search has taken its place")
            }
        }
    }

    fn walk<'l, L: ?Sized>(&'l self, labels: &'l L) -> Walk<'l, L> {
        let Pair { position, destination } = self.pair;
        let direction = match &self.state {
            SolverState::Guided(search) if search.goal == destination => Direction::Forward,
            SolverState::Formula(..) | SolverState::Guided(_) => Direction::Backward,
            SolverState::Shared(search, _) => search.direction,
            _ => Direction::Forward,
        };
        let (root, start) = match direction {
            Direction::Forward => (position.source, destination),
            Direction::Backward => (destination, position.source),
        };
        Walk { labels, position, direction, start, root, distance: self.distance() }
    }

    fn trace(&self, labels: &impl Labels, path: &mut Vec<Square>) -> Result<(), Halt> {
        let walk = self.walk(labels);
        path.push(walk.start);
        walk.run(self.budget, |square| path.push(square))?;
        self.start_at_source(path);
        Ok(())
    }

    fn start_at_source(&self, path: &mut [Square]) {
        if path.first() != Some(&self.pair.position.source) {
            path.reverse();
        }
    }
}
