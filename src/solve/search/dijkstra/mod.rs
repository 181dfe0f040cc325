//! Dijkstra's algorithm, a square at a time: the engine for moves that are too long for a sweep. It also takes
//! searches that are too small for a sweep, or that one has no room for.

mod bidirectional;
mod moves;
mod queue;
mod store;

use std::cmp::Reverse;

use super::label::{Label, Packing};
use super::pages::{Access, Pages, Spot};
use super::spec::SearchSpec;
use crate::board::Square;
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::{Cost, Direction, Graph, Length};
use crate::solve::paths::Labels;
pub use bidirectional::BidirectionalDijkstra;
use moves::{Landing, PageMoves};
use queue::BucketQueue;
use store::LabelStore;

/// A longer frontier is expanded in parts, so that their landings stay in the cache.
const SQUARES_AT_ONCE: usize = 256;

/// What the order of the queue proves about the first path that reaches a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FirstPath {
    MayImprove,
    /// All moves to the square cost the same.
    IsBest,
    /// Backward, all moves from the square cost the same, and its key includes one of them. So each square is queued only once.
    IsBestOneMoveAhead,
}

impl FirstPath {
    fn of(spec: &SearchSpec<'_, '_>) -> Self {
        let graph = spec.position.graph;
        if graph.piece.costs_differ() {
            Self::MayImprove
        } else if spec.direction == Direction::Forward || graph.terrain.is_none() {
            Self::IsBest
        } else if spec.goal.is_some() {
            Self::IsBestOneMoveAhead
        } else {
            // A flood reads the labels off the keys.
            Self::MayImprove
        }
    }
}

#[derive(Debug)]
pub struct Dijkstra<'a> {
    graph: &'a Graph<'a>,
    root: (Square, Direction),
    moves: PageMoves<'a>,
    first_path: FirstPath,
    /// Their first bitmap tells which squares are open: free, and with no final label yet.
    pages: Pages<'a>,
    labels: LabelStore<'a>,
    queue: BucketQueue<'a>,
    /// The squares that have just left the queue, and the key that they all had.
    frontier: Vec<Spot>,
    key: Label,
    landings: Vec<Landing>,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
}

impl<'a> Dijkstra<'a> {
    /// The best roots are the first frontier.
    pub fn new(spec: &SearchSpec<'a, '_>, budget: &'a Budget<'a>) -> Result<Self, Halt> {
        let mut search = Self {
            graph: spec.position.graph,
            root: (spec.roots[0], spec.direction),
            moves: PageMoves::new(spec),
            first_path: FirstPath::of(spec),
            pages: Pages::new(spec.position, Access::BySpot, budget),
            labels: LabelStore::new(
                Packing::new(spec, u64::BITS - 1),
                spec.position.graph.board.extent(),
                budget,
            ),
            queue: BucketQueue::new(budget),
            frontier: Vec::new(),
            key: Label::default(),
            landings: Vec::new(),
            budget,
            claim: budget.claim(),
        };
        budget.spend(4 + spec.roots.len())?;
        for (root, label) in Label::of_roots(spec) {
            search.add_root(root, label)?;
        }
        search.next_frontier();
        Ok(search)
    }

    fn add_root(&mut self, root: Square, label: Label) -> Result<(), Halt> {
        let page = self.pages.find_or_make(root)?.expect("a root is on the board");
        let spot = Spot::new(page, root);
        if self.labels.get(&self.pages, spot).is_some() {
            return Ok(());
        }
        self.labels.set(&mut self.pages, [spot].into_iter(), label)?;
        if self.first_path == FirstPath::MayImprove {
            // It may be blocked.
            self.pages[page].open(spot);
        } else {
            self.pages[page].close(spot);
        }
        let mut key = label;
        if self.first_path == FirstPath::IsBestOneMoveAhead {
            key = label.after(Cost(self.graph.landing_cost(root)));
        }
        self.queue.extend(key, [spot].into_iter())
    }

    /// Tries the moves of the frontier, and replaces it with the squares of the next key. Tells
    /// whether there are any. `on_better` hears of each square whose label is set or lowered.
    pub fn advance(&mut self, mut on_better: impl FnMut(Square, Length)) -> Result<bool, Halt> {
        self.budget.spend(self.frontier.len() * self.graph.steps_per_square)?;
        // Long moves miss the cache. In short loops the processor waits for many loads at once,
        // so the work is done in stages.
        for part in std::mem::take(&mut self.frontier).chunks(SQUARES_AT_ONCE) {
            let mut count = self.find_landings(part)?;
            self.add_landing_costs(count);
            if self.first_path == FirstPath::MayImprove {
                count = self.keep_improvements(count);
            }
            self.label_and_enqueue(count, &mut on_better)?;
        }
        Ok(self.next_frontier())
    }

    /// Writes the landings of `part` at the start of their list, and returns their number.
    fn find_landings(&mut self, part: &[Spot]) -> Result<usize, Halt> {
        let room = part.len() * self.graph.piece.moves.len();
        let filler = || Landing { from: part[0], to: part[0], cost: 0 };
        self.claim.lengthen(&mut self.landings, room, filler)?;
        self.moves.land(self.first_path, &mut self.pages, part, &mut self.landings)
    }

    fn add_landing_costs(&mut self, count: usize) {
        let Some(terrain) = self.graph.terrain else { return };
        let pays_for_from =
            self.root.1 == Direction::Backward && self.first_path == FirstPath::MayImprove;
        for landing in &mut self.landings[..count] {
            let spot = if pays_for_from { landing.from } else { landing.to };
            landing.cost *= u32::from(terrain.cost(self.pages.square(spot)));
        }
    }

    /// Keeps only the landings that improve their square, and returns their number.
    fn keep_improvements(&mut self, count: usize) -> usize {
        let mut kept = 0;
        for index in 0..count {
            let landing = self.landings[index];
            let label = self.key.after(Cost(landing.cost.into()));
            if self.labels.get(&self.pages, landing.to).is_none_or(|known| label < known) {
                self.landings[kept] = landing;
                kept += 1;
            }
        }
        kept
    }

    fn label_and_enqueue(
        &mut self,
        count: usize,
        on_better: &mut impl FnMut(Square, Length),
    ) -> Result<(), Halt> {
        let landings = &mut self.landings[..count];
        // If a square is landed on twice, the cheaper label is set last.
        landings.sort_unstable_by_key(|landing| Reverse(landing.cost));
        for equal in landings.chunk_by(|a, b| a.cost == b.cost) {
            let key = self.key.after(Cost(equal[0].cost.into()));
            let label =
                if self.first_path == FirstPath::IsBestOneMoveAhead { self.key } else { key };
            let spots = equal.iter().map(|landing| landing.to);
            self.labels.set(&mut self.pages, spots.clone(), label)?;
            for spot in spots.clone() {
                on_better(self.pages.square(spot), label.length);
            }
            self.queue.extend(key, spots)?;
        }
        Ok(())
    }

    /// As [`Self::advance`], without trying the moves.
    pub fn next_frontier(&mut self) -> bool {
        while let Some((key, mut spots)) = self.queue.pop() {
            if self.first_path == FirstPath::MayImprove {
                // A square is queued again whenever its label is lowered. Only its first turn counts.
                spots.retain(|&spot| self.pages[spot.page()].close(spot));
            }
            if !spots.is_empty() {
                self.frontier = spots;
                self.key = key;
                return true;
            }
        }
        false
    }

    pub fn frontier(&self) -> impl Iterator<Item = Square> {
        self.frontier.iter().map(|&spot| self.pages.square(spot))
    }

    /// In a search with no goal, it is the final label of the frontier's squares.
    pub fn key(&self) -> Label {
        self.key
    }

    /// That of the best path so far.
    pub fn label(&self, square: Square) -> Option<Label> {
        self.labels.get(&self.pages, Spot::new(self.pages.find(square)?, square))
    }
}

impl Labels for Dijkstra<'_> {
    fn root(&self) -> (Square, Direction) {
        self.root
    }

    fn is_at(&self, square: Square, length: Length) -> bool {
        self.label(square).is_some_and(|label| label.length == length)
    }
}
