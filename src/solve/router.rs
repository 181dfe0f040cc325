//! The one place where a question goes either to the methods for a board that stays as it is, or to the search in a played position.

use super::budget::{Budget, Halt};
use super::graph::{Graph, Length};
use super::many::{self, DistanceMap, EndKind, ManyPairs, MapEnds, MapOptions, Range};
use super::pair::strategy::{Solution, Solver};
use super::paths::{Found, SummaryOptions};
use super::played::{Change, Game, Rules};
use super::trip::{Plan, Trip, TripHalt};
use crate::board::{Square, Window};

pub struct Router<'a> {
    pub graph: Graph<'a>,
    /// Only for a FEN that is small enough to be played.
    position: Option<(&'a Rules, Window)>,
    is_played: bool,
    budget: &'a Budget<'a>,
}

impl<'a> Router<'a> {
    /// Takes the rules of a FEN, and whether its position changes. One that does has no costs, and has a [`Rules::window`].
    pub fn new(
        graph: Graph<'a>,
        rules: Option<&'a Rules>,
        change: Option<Change>,
        budget: &'a Budget<'a>,
    ) -> Self {
        let position = rules.zip(Rules::window(graph.board));
        if let (Some((_, cells)), Some(_)) = (position, change) {
            // A set of squares takes a word for each 64.
            budget.slow_down(cells.cell_count().div_ceil(64));
        }
        Self { graph, position, is_played: change.is_some(), budget }
    }

    fn game_if(&self, is_needed: bool) -> Option<Game<'_>> {
        let (rules, cells) = self.position.filter(|_| is_needed)?;
        Some(Game { graph: &self.graph, rules, cells, budget: self.budget })
    }

    fn game(&self) -> Option<Game<'_>> {
        self.game_if(self.is_played)
    }

    /// The solver of its maps and ranges.
    pub fn flood_solver(&self) -> Solver {
        if self.is_played { Solver::Played } else { Solver::of_search(&self.graph) }
    }

    /// As [`ManyPairs::list`].
    pub fn list<E>(
        &self,
        pairs: &[[Square; 2]],
        wanted: SummaryOptions,
        mut each: impl FnMut(usize, Solution<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        match self.game() {
            Some(game) => game.pairs(
                pairs.iter().map(|&[source, _]| source),
                |index| &pairs[index][1..],
                |[index, _], solution| each(index, solution),
            ),
            None => ManyPairs::new(&self.graph, self.budget).summarising(wanted).list(pairs, each),
        }
    }

    /// As [`ManyPairs::table`].
    pub fn table<E>(
        &self,
        sources: &[Square],
        destinations: &[Square],
        each: impl FnMut([usize; 2], Solution<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        match self.game() {
            Some(game) => game.pairs(sources.iter().copied(), |_| destinations, each),
            None => ManyPairs::new(&self.graph, self.budget).table(sources, destinations, each),
        }
    }

    /// As [`many::nearest`].
    pub fn nearest(&self, sources: &[Square], destinations: &[Square]) -> Solution<'_> {
        match self.game() {
            Some(game) => {
                Solution { solver: Solver::Played, found: game.nearest(sources, destinations) }
            }
            None => many::nearest(&self.graph, sources, destinations, self.budget),
        }
    }

    /// As [`many::closest`].
    pub fn closest<E>(
        &self,
        pairs: &[[Square; 2]],
        each: impl FnMut(usize, Result<Found<'_>, Halt>) -> Result<(), E>,
    ) -> Result<(), E> {
        match self.game() {
            Some(game) => game.closest(pairs, each),
            None => many::closest(&self.graph, pairs, self.budget, each),
        }
    }

    /// A played position has no map to destinations, and none with steps.
    pub fn map(
        &self,
        ends: MapEnds<'_>,
        window: Window,
        options: MapOptions,
    ) -> Result<DistanceMap, Halt> {
        // Each of several pieces can pass its own square, which a search that they share would not allow.
        let needs_own_searches = ends.kind == EndKind::Sources
            && self.graph.piece.passes_squares()
            && !self.graph.is_weighted()
            && !options.steps;
        match self.game_if(self.is_played || needs_own_searches) {
            Some(game) => {
                let labels = game.labels(ends.squares, options.max)?;
                let counts = options.best_moves.then(|| game.counts(ends.squares, options.max));
                let counts = counts.transpose()?.unwrap_or_default();
                Ok(DistanceMap::of_labels(&self.graph, window, options, labels, counts))
            }
            None => DistanceMap::compute(&self.graph, ends, window, options, self.budget),
        }
    }

    /// As [`Range::compute`].
    pub fn range(&self, source: Square, max: Length, most: usize) -> Result<Option<Range>, Halt> {
        match self.game() {
            Some(game) => {
                Range::of_labels(source, game.labels(&[source], Some(max))?, most, self.budget)
            }
            None => Range::compute(self.graph.position(source), max, most, self.budget),
        }
    }

    /// It may answer [`Plan::TooLong`] for a trip of more than `max_moves`.
    pub fn trip(&self, trip: &Trip<'_>, max_moves: u128) -> Result<Plan, TripHalt> {
        let Some(game) = self.game() else { return trip.plan(max_moves) };
        let plan = game.trip(trip).map_err(TripHalt::Played)?;
        (trip.on_search)(Solver::Played, matches!(plan, Plan::Found(_)));
        Ok(plan)
    }
}
