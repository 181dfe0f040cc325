//! Far ends with few obstacles: a lower bound, and a route that meets it.
//!
//! A BFS goes `r` moves from each end. Every path crosses both frontiers, so `2 r` plus the least
//! open-plane distance between them is a lower bound. If the moves of that plane path can be
//! ordered to miss every obstacle and edge, the bound is the distance. If not, `r` doubles.

mod route;
mod segment;

use std::cmp::Reverse;

use super::budget::{Budget, Claim, Halt};
use super::closed_form::plane::Plane;
use super::input::{Direction, Pair};
use super::paths::Walk;
use super::search::{Bfs, Pages};
use crate::board::{Leaper, Octant, Offset, Square, Tile};
pub use route::Route;

const ROUTES_PER_RADIUS: usize = 16;
/// For checking one route, besides some steps for each tile. One that runs along an edge can need
/// a step for every move, and is given up.
const STEPS_PER_ROUTE: u64 = 2000;

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "made once a search, and moved on at once")]
pub enum FarOutcome {
    Proved(Route),
    Unreachable,
    Undecided,
}

/// The plane's path on a board with nothing blocked, if it keeps within the edges.
pub fn open_route(
    pair: Pair<'_>,
    leaper: Leaper,
    budget: &Budget<'_>,
) -> Result<Option<Route>, Halt> {
    let plane = Plane::new(leaper);
    budget.spend(plane.steps())?;
    let route = Route::straight(pair.position.source, plane.moves(pair.offset()));
    Ok(is_clear(&route, pair, &mut [], budget)?.then_some(route))
}

fn is_clear(
    route: &Route,
    pair: Pair<'_>,
    tiles: &mut [Tile],
    budget: &Budget<'_>,
) -> Result<bool, Halt> {
    let clear = budget.within(STEPS_PER_ROUTE + 200 * tiles.len() as u64, || {
        let mut segments = route.segments.iter();
        segments.try_fold(true, |so_far, segment| {
            Ok(so_far && segment.is_clear(pair.position.board, tiles, budget)?)
        })
    })?;
    Ok(clear == Some(true))
}

/// Looks for a proof for about `steps`. The pair is on the leaper's lattice, and its destination free.
pub fn search<'a>(
    pair: Pair<'a>,
    leaper: Leaper,
    steps: u64,
    budget: &'a Budget<'a>,
) -> Result<FarOutcome, Halt> {
    let Pair { position, destination } = pair;
    let sides = [
        Bfs::new(position, &[position.source], Direction::Forward, budget)?,
        Bfs::new(position, &[destination], Direction::Backward, budget)?,
    ];
    let mut search = Search {
        pair,
        leaper,
        budget,
        sides,
        frontiers: Default::default(),
        tiles: Vec::new(),
        claim: budget.claim(),
    };
    // Among many obstacles hardly any route is clear, so this also gives up on such a board early.
    let most_tiles = steps / if position.board.is_sparse() { 4 } else { 128 };
    match budget.within(most_tiles, || search.list_tiles()) {
        Ok(Some(())) => {}
        Ok(None) | Err(Halt::OutOfMemory) => return Ok(FarOutcome::Undecided),
        Err(halt) => return Err(halt),
    }
    match budget.within(steps, || search.prove()) {
        Ok(None | Some(FarOutcome::Undecided)) | Err(Halt::OutOfMemory) => {
            search.refuse_if_hopeless().map(|()| FarOutcome::Undecided)
        }
        Ok(Some(outcome)) => Ok(outcome),
        Err(halt) => Err(halt),
    }
}

struct Search<'a> {
    pair: Pair<'a>,
    leaper: Leaper,
    budget: &'a Budget<'a>,
    /// From the source, and from the destination.
    sides: [Bfs<'a>; 2],
    frontiers: [Vec<Square>; 2],
    /// Those with a blocked square.
    tiles: Vec<Tile>,
    claim: Claim<'a>,
}

impl Search<'_> {
    fn list_tiles(&mut self) -> Result<(), Halt> {
        self.pair.position.board.try_for_each_blocked_tile(|tile| {
            self.budget.spend(1)?;
            self.claim.reserve(&mut self.tiles, 1).map(|()| self.tiles.push(tile))
        })
    }

    fn prove(&mut self) -> Result<FarOutcome, Halt> {
        let plane = Plane::new(self.leaper);
        // The seed is fixed, so that one request always gets one path.
        let mut rng = fastrand::Rng::with_seed(0);
        let (mut bound, mut radius) = (plane.distance(self.pair.offset()), 0);
        // The bound holds only while the two searches cannot have met.
        while 2 * radius < bound {
            for (side, frontier) in self.sides.iter_mut().zip(&mut self.frontiers) {
                while side.depth < radius {
                    if !side.advance()? {
                        return Ok(FarOutcome::Unreachable);
                    }
                }
                frontier.clear();
                side.for_each_in_frontier(|square| {
                    self.claim.reserve(frontier, 1).map(|()| frontier.push(square))
                })?;
                self.budget.spend(frontier.len())?;
            }
            let (gap, closest) = self.closest_pair(plane, bound - 2 * radius)?;
            bound = 2 * radius + gap;
            if let Some(route) = self.clear_route(plane, gap, closest, &mut rng)? {
                return self.join(route).map(FarOutcome::Proved);
            }
            radius = (2 * radius).max(1);
        }
        Ok(FarOutcome::Undecided)
    }

    /// The least plane distance between the frontiers, known to be `at_least`, and a pair that has it.
    fn closest_pair(&mut self, plane: Plane, at_least: u64) -> Result<(u64, [Square; 2]), Halt> {
        // Progress in the main direction bounds the distance, so the leading squares come first.
        let (offset, short, long) =
            (self.pair.offset(), i64::from(self.leaper.short()), i64::from(self.leaper.long()));
        let octant = Octant::of(offset);
        let is_slanted = octant.measure(offset).y * long > octant.measure(offset).x * short;
        let direction = octant.turn(Offset { x: 1, y: is_slanted.into() });
        let most_per_move = if is_slanted { long + short } else { long };
        let progress = |square: Square| direction.dot(square - self.pair.destination);
        let [starts, ends] = &mut self.frontiers;
        starts.sort_by_key(|&square| Reverse(progress(square)));
        ends.sort_by_key(|&square| progress(square));

        let mut best = (plane.distance(ends[0] - starts[0]), [starts[0], ends[0]]);
        for &start in &*starts {
            for &end in &*ends {
                // All these distances have one parity, so a better one is at least two less.
                if best.0 <= at_least
                    || direction.dot(end - start) > (best.0.cast_signed() - 2) * most_per_move
                {
                    break;
                }
                self.budget.spend(plane.steps())?;
                let distance = plane.distance(end - start);
                if distance < best.0 {
                    best = (distance, [start, end]);
                }
            }
        }
        Ok(best)
    }

    /// Tries a few routes of `gap` moves between the frontiers, starting from one pair that has them.
    fn clear_route(
        &mut self,
        plane: Plane,
        gap: u64,
        mut ends: [Square; 2],
        rng: &mut fastrand::Rng,
    ) -> Result<Option<Route>, Halt> {
        for attempt in 0..ROUTES_PER_RADIUS {
            let moves = plane.moves(ends[1] - ends[0]);
            let route = if attempt % 4 == 0 {
                Route::straight(ends[0], moves)
            } else {
                Route::shifted(ends[0], moves, rng)
            };
            if is_clear(&route, self.pair, &mut self.tiles, self.budget)? {
                return Ok(Some(route));
            }
            // Moves each end to another square of its frontier that is as close, if it draws one.
            for side in [0, 1].repeat(8) {
                self.budget.spend(plane.steps())?;
                let mut other = ends;
                other[side] = self.frontiers[side][rng.usize(..self.frontiers[side].len())];
                if plane.distance(other[1] - other[0]) == gap {
                    ends = other;
                }
            }
        }
        Ok(None)
    }

    /// Adds the paths from the source to the route's start, and from its end to the destination.
    fn join(&self, mut route: Route) -> Result<Route, Halt> {
        let Pair { position, destination } = self.pair;
        let starts = [route.segments[0].square(0), route.segments[2].end()];
        let parts = [(&mut route.head, position.source), (&mut route.tail, destination)];
        for ((labels, start), (squares, root)) in self.sides.iter().zip(starts).zip(parts) {
            let walk = Walk {
                labels,
                position,
                direction: labels.direction,
                start,
                root,
                distance: labels.depth,
            };
            walk.run(self.budget, |square| squares.push(square))?;
        }
        route.head.reverse();
        Ok(route)
    }

    /// Halts if no search could finish: any path covers more pages than the memory holds, and so
    /// does a straight run from near each end, which shows that neither is enclosed.
    fn refuse_if_hopeless(&mut self) -> Result<(), Halt> {
        let most_pages =
            i64::try_from(self.budget.spare_bytes() / Pages::BYTES + 1024).unwrap_or(i64::MAX);
        let (apart, _) = self.pair.offset().lengths();
        if apart.cast_signed() / (64 + i64::from(self.leaper.long())) <= most_pages {
            return Ok(());
        }
        'sides: for frontier in &self.frontiers {
            for &start in frontier.iter().take(8) {
                for step in self.leaper.moves(Octant::ANY) {
                    let run = Route::straight(
                        start,
                        [64 * most_pages, 0, 0, 0].map(|count| (step, count)),
                    );
                    if is_clear(&run, self.pair, &mut self.tiles, self.budget)? {
                        continue 'sides;
                    }
                }
            }
            return Ok(());
        }
        Err(Halt::OutOfMemory)
    }
}
