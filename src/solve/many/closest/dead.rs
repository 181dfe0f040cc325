//! The squares that are known to be out of reach of every source.
//!
//! If no source reaches a square, then none reaches any square that leads to it. Costs do not matter
//! for that, so a plain backward flood finds those squares, and each only once.

use std::collections::VecDeque;

use foldhash::HashSet;

use crate::board::{Square, table_entry_bytes};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::{Graph, Position};
use crate::solve::many::shortcuts::Shortcuts;
use crate::solve::search::pages::{Access, Pages, Spot};

pub struct DeadSquares<'a> {
    position: Position<'a>,
    /// A square is open until a flood comes to it.
    pages: Pages<'a>,
    /// The squares of the present flood whose moves have not been tried.
    queue: VecDeque<Spot>,
    /// Every path from a source has one of these squares after its last shortcut, or as its first landing.
    entrances: HashSet<Square>,
    /// Whether the present flood has come to one of them.
    has_met_entrance: bool,
    budget: &'a Budget<'a>,
    entrances_claim: Claim<'a>,
    queue_claim: Claim<'a>,
}

impl<'a> DeadSquares<'a> {
    pub fn new(
        graph: &'a Graph<'a>,
        sources: &[Square],
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let position = graph.shared_position(sources[0]);
        let mut dead = Self {
            position,
            pages: Pages::new(position, Access::BySpot, budget),
            queue: VecDeque::new(),
            entrances: HashSet::default(),
            has_met_entrance: false,
            budget,
            entrances_claim: budget.claim(),
            queue_claim: budget.claim(),
        };
        dead.set_sources(sources)?;
        Ok(dead)
    }

    /// They are the same as before, or fewer.
    pub fn set_sources(&mut self, sources: &[Square]) -> Result<(), Halt> {
        let graph = self.position.graph;
        let shortcuts = Shortcuts::new(graph, self.budget)?;
        self.entrances.clear();
        for &source in sources {
            self.budget
                .spend(graph.piece.move_count() + graph.steps_per_square + shortcuts.steps())?;
            let first_moves = graph.position(source).first_moves();
            self.entrances.extend(first_moves.into_iter().map(|(square, _)| square));
            self.entrances.extend(shortcuts.landings(source));
            self.entrances_claim
                .resize(self.entrances.len() * table_entry_bytes::<Square, ()>())?;
        }
        Ok(())
    }

    /// Takes a free square.
    pub fn contains(&self, square: Square) -> bool {
        let page = self.pages.find(square);
        page.is_some_and(|page| !self.pages[page].is_open(Spot::new(page, square)))
    }

    /// Starts a flood from free `squares`, for at most `steps`. Tells whether that proves them out
    /// of reach. If not, the sources that do reach them must be dropped before this is used again.
    pub fn try_to_prove(&mut self, squares: &[Square], steps: u64) -> Result<bool, Halt> {
        self.queue.clear();
        self.has_met_entrance = false;
        for &square in squares {
            let page = self.pages.find_or_make(square)?.expect("the square is on the board");
            self.add(Spot::new(page, square));
        }
        let stop_at = self.budget.steps_left().saturating_sub(steps);
        while !self.has_met_entrance && self.budget.steps_left() > stop_at {
            if !self.expand_next()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Goes on with the flood, for at most `steps`.
    pub fn extend(&mut self, steps: u64) -> Result<(), Halt> {
        let stop_at = self.budget.steps_left().saturating_sub(steps);
        while self.budget.steps_left() > stop_at && self.expand_next()? {}
        Ok(())
    }

    /// Tells whether there was a square in the queue.
    fn expand_next(&mut self) -> Result<bool, Halt> {
        let Some(spot) = self.queue.pop_front() else { return Ok(false) };
        let graph = self.position.graph;
        self.budget.spend(graph.steps_per_square)?;
        self.queue_claim.resize(self.queue.capacity() * size_of::<Spot>())?;
        for step in graph.move_list().moves() {
            if let Some(from) = self.pages.near(spot, -step.by)?
                && self.pages[from.page()].is_open(from)
                && self.position.clear_way(step, self.pages.square(from)).is_some()
            {
                self.add(from);
            }
        }
        Ok(true)
    }

    fn add(&mut self, spot: Spot) {
        self.pages[spot.page()].close(spot);
        self.has_met_entrance |= self.entrances.contains(&self.pages.square(spot));
        self.queue.push_back(spot);
    }
}
