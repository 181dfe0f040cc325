//! The search over stages, and the walk back through them.

use super::bitboards::{self, Arrival, CellIndex, Entrances, StageSearch};
use super::game::Game;
use super::goals::{FirstLanding, Goals, Wanted};
use super::level::Level;
use crate::board::{Square, Window};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Event, Length, Position, Stage};
use crate::solve::paths::{Labels, Reached};

/// What it takes to search one stage of a chessboard, besides trying each way of making a move.
const STEPS_PER_STAGE: usize = 8;

/// What one search is asked.
#[derive(Clone, Copy)]
pub struct Query<'q> {
    /// The square that the piece has left.
    pub source: Square,
    /// Where this search starts: the source, or the end of an earlier leg.
    pub root: Square,
    /// The stages in which it starts.
    pub starts: &'q [FirstLanding],
    /// A landing on a goal counts only once all these have been landed on.
    pub stops: &'q [Square],
    pub goals: &'q [Square],
    pub wanted: Wanted,
    pub max_moves: u32,
}

impl<'q> Query<'q> {
    /// The best paths from `source` to each of `goals`.
    pub fn new(source: Square, goals: &'q [Square]) -> Self {
        Self {
            source,
            root: source,
            starts: &[FirstLanding { stage: Stage::FIRST, moves: 0 }],
            stops: &[],
            goals,
            wanted: Wanted::BestOnEach,
            max_moves: u32::MAX,
        }
    }
}

/// The squares of a search's events.
struct Events {
    /// By the event's index.
    cells: Vec<CellIndex>,
    /// By cell. A square with no event has the start, which adds nothing to a stage.
    on: Vec<Event>,
    /// It has the events of the stops.
    with_stops: Stage,
}

impl Events {
    fn new(game: Game<'_>, query: &Query<'_>) -> Result<Self, Halt> {
        let cells = game.cells;
        let mut events = Self {
            cells: vec![cells.index(query.root)],
            on: vec![Event::START; cells.cell_count()],
            with_stops: Stage::FIRST,
        };
        let mut unused = Event::after_start();
        for &square in game.rules.captures.iter().chain(query.stops) {
            let cell = cells.index(square);
            if square != query.source && events.on[cell] == Event::START {
                events.on[cell] = unused.next().ok_or(Halt::OutOfMemory)?;
                events.cells.push(cell);
            }
        }
        for &stop in query.stops {
            events.with_stops = events.with_stops.with(events.on[cells.index(stop)]);
        }
        Ok(events)
    }

    /// For the stage with this index. One stage leaves the memory of `lists` to the next.
    fn write_entrances(&self, level: &Level<'_>, index: usize, lists: &mut Entrances) {
        lists.cells.clear();
        lists.arrivals.clear();
        for (event, moves) in level.entrances(index) {
            let cell = self.cells[event.index()];
            lists.cells.push(cell);
            lists.arrivals.extend(moves.map(|moves| Arrival { cell, moves }));
        }
    }
}

pub struct PlayedSearch<'a> {
    cells: Window,
    events: Events,
    within_stage: Box<dyn StageSearch>,
    /// By the size of their stages.
    levels: Vec<Level<'a>>,
    goals: Goals<'a>,
}

impl<'a> PlayedSearch<'a> {
    pub fn run(game: Game<'a>, query: &Query<'_>) -> Result<Self, Halt> {
        let search = || {
            let mut search = Self::new(game, query)?;
            search.explore_stages(game)?;
            Ok(search)
        };
        search().map_err(Halt::in_played_position)
    }

    fn new(game: Game<'a>, query: &Query<'_>) -> Result<Self, Halt> {
        let Game { cells, budget, .. } = game;
        budget.spend(cells.cell_count() + query.goals.len() + query.stops.len())?;
        let events = Events::new(game, query)?;
        let mut goals: Vec<_> = query.goals.iter().map(|&goal| cells.index(goal)).collect();
        goals.sort_unstable();
        goals.dedup();
        let within_stage = bitboards::new(game, query.source, &events.cells[1..], &goals);
        goals.retain(|&goal| within_stage.may_reach(goal));
        let mut levels: Vec<_> = (0..=events.cells.len() + 1).map(|_| Level::new(budget)).collect();
        // With no goal in reach, the search starts in no stage.
        if !goals.is_empty() {
            for &FirstLanding { stage, moves } in query.starts {
                levels[stage.size()].enter(stage, Event::START, moves)?;
            }
        }
        let goals = Goals::new(query.wanted, goals, cells.cell_count(), query.max_moves, budget);
        Ok(Self { cells, events, within_stage, levels, goals })
    }

    fn explore_stages(&mut self, game: Game<'_>) -> Result<(), Halt> {
        let steps = STEPS_PER_STAGE + game.graph.piece.moves.len();
        let entrances = &mut Entrances::default();
        let mut landings = Vec::new();
        for size in 1..=self.events.cells.len() {
            let [.., level, next_level] = &mut self.levels[..=size + 1] else { unreachable!() };
            level.finish()?;
            for (index, &stage) in level.stages().iter().enumerate() {
                game.budget.spend(steps)?;
                self.events.write_entrances(level, index, entrances);
                self.within_stage.explore(entrances, self.goals.max_moves, &mut landings);
                for landing in landings.drain(..) {
                    let event = self.events.on[landing.cell];
                    if !stage.has(event) {
                        next_level.enter(stage.with(event), event, landing.moves)?;
                    } else if stage.has_all_of(self.events.with_stops) {
                        self.goals.add(stage, landing)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Of the best path to a goal, if the query wanted that.
    pub fn length(&self, goal: Square) -> Option<Length> {
        self.goals.fewest_moves(self.cells.index(goal)).map(|moves| Length::unit(moves.into()))
    }

    pub fn landings(&self, goal: Square) -> &[FirstLanding] {
        self.goals.landings(self.cells.index(goal))
    }

    /// One best path, from `end` back to the root.
    pub fn trace(&self, end: Reached) -> impl Iterator<Item = Reached> {
        std::iter::successors(Some(end), |&label| self.all_predecessors(label).next())
    }

    fn all_predecessors(&self, label: Reached) -> impl Iterator<Item = Reached> {
        let cell = self.cells.index(label.square);
        let best_landings = if label.stage.is_some() { &[] } else { self.goals.landings(cell) };
        let stages = label.stage.into_iter().chain(best_landings.iter().map(|it| it.stage));
        // The move stayed in its stage, or it was the event that led into that.
        let event = self.events.on[cell];
        let stages_before = stages.flat_map(move |stage| [stage.without(event), Some(stage)]);
        stages_before.flatten().flat_map(move |stage| {
            let cells = self.predecessors_in(stage, cell, label.length);
            cells.into_iter().map(move |cell| Reached {
                square: self.cells.square(cell),
                length: Length::unit(label.length.moves - 1),
                stage: Some(stage),
            })
        })
    }

    fn predecessors_in(&self, stage: Stage, cell: CellIndex, length: Length) -> Vec<CellIndex> {
        let level = &self.levels[stage.size()];
        let (Some(index), Ok(moves)) = (level.find(stage), length.moves.try_into()) else {
            return Vec::new();
        };
        let entrances = &mut Entrances::default();
        self.events.write_entrances(level, index, entrances);
        self.within_stage.predecessors(entrances, Arrival { cell, moves })
    }
}

impl Labels for PlayedSearch<'_> {
    fn root(&self) -> (Square, Direction) {
        (self.cells.square(self.events.cells[Event::START.index()]), Direction::Forward)
    }

    fn is_at(&self, square: Square, length: Length) -> bool {
        self.length(square) == Some(length)
    }

    fn predecessors(&self, _: Position<'_>, label: Reached, each: &mut dyn FnMut(Reached)) {
        self.all_predecessors(label).for_each(each);
    }

    fn walk_back(
        &self,
        _: Position<'_>,
        label: Reached,
        budget: &Budget<'_>,
        each: &mut dyn FnMut(Square),
    ) -> Result<Square, Halt> {
        for earlier in self.trace(label).skip(1) {
            budget.spend(STEPS_PER_STAGE)?;
            each(earlier.square);
        }
        Ok(self.root().0)
    }
}
