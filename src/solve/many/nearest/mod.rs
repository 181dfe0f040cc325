//! The nearest pair of one source and one destination.
//!
//! One bidirectional BFS from all the squares finds it, and is the cheapest unless the board is
//! huge and the squares far apart. There, branch and bound over single pairs is. The two take
//! turns with growing step limits, so the cost is a small multiple of the better one's.

use foldhash::HashMap;

use crate::board::{Piece, Rectangle, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::Graph;
use crate::solve::outcome::Outcome;
use crate::solve::paths::Found;
use crate::solve::search::BidirectionalBfs;
use crate::solve::strategy::{Solver, find};

/// Enough for a leaper's BFS over a million squares.
const FIRST_STEPS: u64 = 1 << 16;
const FIRST_STEPS_PER_SQUARE: u64 = 64;

pub struct Nearest<'a> {
    pub source_index: usize,
    pub destination_index: usize,
    pub found: Found<'a>,
}

/// The last solver used, and its result. `Ok(None)` means that every pair is proved unreachable.
pub fn nearest<'a>(
    graph: &'a Graph<'a>,
    sources: &[Square],
    destinations: &[Square],
    budget: &'a Budget<'a>,
) -> (Solver, Result<Option<Nearest<'a>>, Halt>) {
    let mut search = Search { graph, budget, solver: Solver::Rule, best: None };
    let [sources, destinations] = [sources, destinations].map(Distinct::new);
    let result = search.run(&sources, &destinations).and_then(|found| {
        let Some(found) = found else { return Ok(None) };
        let [source, destination] = found.ends(budget)?;
        let (source_index, destination_index) =
            (sources.indexes[&source], destinations.indexes[&destination]);
        Ok(Some(Nearest { source_index, destination_index, found }))
    });
    (search.solver, result)
}

/// A list without its repeats, and where each square first stood in it.
struct Distinct {
    squares: Vec<Square>,
    indexes: HashMap<Square, usize>,
}

impl Distinct {
    fn new(list: &[Square]) -> Self {
        let mut indexes = HashMap::default();
        let is_first =
            |&(index, &square): &(usize, &Square)| *indexes.entry(square).or_insert(index) == index;
        Self {
            squares: list.iter().enumerate().filter(is_first).map(|(_, &square)| square).collect(),
            indexes,
        }
    }
}

#[derive(Clone, Copy)]
enum Method {
    Bfs,
    BranchAndBound,
}

struct Search<'a> {
    graph: &'a Graph<'a>,
    budget: &'a Budget<'a>,
    solver: Solver,
    /// The least distance so far, and its pair.
    best: Option<(u64, [Square; 2])>,
}

impl<'a> Search<'a> {
    fn run(
        &mut self,
        sources: &Distinct,
        destinations: &Distinct,
    ) -> Result<Option<Found<'a>>, Halt> {
        let Self { graph, budget, .. } = *self;
        if let Some(&both) =
            sources.squares.iter().find(|square| destinations.indexes.contains_key(square))
        {
            return self.find([both; 2]);
        }
        let mut destinations: Vec<_> =
            destinations.squares.iter().copied().filter(|&it| graph.board.is_free(it)).collect();
        let (mut apart, mut together): (Vec<_>, Vec<_>) =
            sources.squares.iter().partition(|&&it| graph.needs_own_search(it));
        // A search is kept only until the next starts, so that each has all of the memory.
        let mut last = None;
        for group in apart.chunks_mut(1).chain([&mut together[..]]) {
            budget.spend(group.len() + destinations.len())?;
            drop(last.take());
            last = self.improve(group, &mut destinations)?;
        }
        match (last, self.best) {
            (None, Some((_, ends))) => self.find(ends),
            (last, _) => Ok(last),
        }
    }

    /// Lowers `best` to the nearest of these pairs. Returns the search for it if that is at hand.
    fn improve(
        &mut self,
        sources: &mut [Square],
        destinations: &mut [Square],
    ) -> Result<Option<Found<'a>>, Halt> {
        let is_open = self.graph.board.is_open() && matches!(self.graph.piece, Piece::Leaper(_));
        let mut methods = match sources.len().saturating_mul(destinations.len()) {
            0 => return Ok(None),
            1 => vec![Method::BranchAndBound],
            _ if is_open => vec![Method::BranchAndBound, Method::Bfs],
            _ => vec![Method::Bfs, Method::BranchAndBound],
        };
        let mut steps =
            FIRST_STEPS + FIRST_STEPS_PER_SQUARE * (sources.len() + destinations.len()) as u64;
        loop {
            let (budget, is_last) = (self.budget, methods.len() == 1);
            let result =
                budget.within(if is_last { u64::MAX } else { steps }, || match methods[0] {
                    Method::Bfs => self.bfs(sources, destinations).map(Outcome::proved),
                    Method::BranchAndBound => {
                        self.by_colour(sources, destinations).map(|()| Outcome::Unreachable)
                    }
                });
            match result {
                Ok(Outcome::Solved(found)) => return Ok(Some(found)),
                Ok(Outcome::Unreachable) => return Ok(None),
                Ok(Outcome::Undecided) => methods.rotate_left(1),
                Err(Halt::OutOfMemory) if !is_last => methods = vec![methods[1]],
                Err(halt) => return Err(halt),
            }
            steps = steps.saturating_mul(2);
        }
    }

    /// Only a pair within this distance would be better than the best so far.
    fn max_distance(&self) -> u64 {
        self.best.map_or(u64::MAX, |(distance, _)| distance - 1)
    }

    fn bfs(
        &mut self,
        sources: &[Square],
        destinations: &[Square],
    ) -> Result<Option<Found<'a>>, Halt> {
        let Self { graph, budget, .. } = *self;
        self.solver = Solver::Bfs;
        let search = BidirectionalBfs::search(
            graph.position(sources[0]),
            [sources, destinations],
            self.max_distance(),
            budget,
        )?;
        let Some(search) = search else { return Ok(None) };
        self.best = Some((search.distance(), search.ends(budget)?));
        Ok(Some(search))
    }

    /// Between lists of one colour each, all distances have one parity, which sharpens the bound.
    fn by_colour(
        &mut self,
        sources: &mut [Square],
        destinations: &mut [Square],
    ) -> Result<(), Halt> {
        let piece = self.graph.piece;
        let is_light = |&square: &Square| piece.with_parity(0, square - Square { x: 0, y: 0 });
        sources.sort_by_key(is_light);
        destinations.sort_by_key(is_light);
        for sources in sources.chunk_by_mut(|a, b| is_light(a) == is_light(b)) {
            for destinations in destinations.chunk_by_mut(|a, b| is_light(a) == is_light(b)) {
                self.branch_and_bound(sources, destinations)?;
            }
        }
        Ok(())
    }

    /// Halves the wider list, nearer half first, and skips lists too far apart to matter.
    fn branch_and_bound(
        &mut self,
        sources: &mut [Square],
        destinations: &mut [Square],
    ) -> Result<(), Halt> {
        self.budget.spend(1 + (sources.len() + destinations.len()) / 4)?;
        let boxes = [bounds(sources), bounds(destinations)];
        let (piece, offset) = (self.graph.piece, destinations[0] - sources[0]);
        // The lists have no square in common, so every pair needs a move.
        let fewest =
            |a: Rectangle, b| piece.with_parity(piece.fewest_moves(a.gap(b)).max(1), offset);
        if fewest(boxes[0], boxes[1]) > self.max_distance() {
            return Ok(());
        }
        if let (&mut [source], &mut [destination]) = (&mut *sources, &mut *destinations) {
            let distance = self.find([source, destination])?.map(|found| found.distance());
            if let Some(distance) = distance.filter(|&distance| distance <= self.max_distance()) {
                self.best = Some((distance, [source, destination]));
            }
            return Ok(());
        }
        let splits_sources = boxes[0].diagonal().lengths() > boxes[1].diagonal().lengths();
        let (split, other) =
            if splits_sources { (sources, destinations) } else { (destinations, sources) };
        let (size, other_box) =
            (boxes[usize::from(!splits_sources)].diagonal(), boxes[usize::from(splits_sources)]);
        let middle = split.len() / 2;
        split.select_nth_unstable_by_key(middle, |it| if size.x >= size.y { it.x } else { it.y });
        let mut halves: [_; 2] = split.split_at_mut(middle).into();
        halves.sort_by_key(|half| fewest(bounds(half), other_box));
        halves.into_iter().try_for_each(|half| {
            if splits_sources {
                self.branch_and_bound(half, other)
            } else {
                self.branch_and_bound(other, half)
            }
        })
    }

    fn find(&mut self, [source, destination]: [Square; 2]) -> Result<Option<Found<'a>>, Halt> {
        let (solver, found) = find(self.graph.pair(source, destination), self.budget);
        self.solver = solver;
        found
    }
}

fn bounds(squares: &[Square]) -> Rectangle {
    squares.iter().copied().map(Rectangle::of).fold(Rectangle::of(squares[0]), Rectangle::union)
}
