//! Far ends with few obstacles: a lower bound, and a route that meets it.
//!
//! ```text
//!      .--.                                  .--.
//!     / r  \      gap: the plane's path     /  r \
//!    |  S---a- - - - - - - - - - - - - - - b---D  |
//!     \    /              ##                \    /
//!      '--'                                  '--'
//! ```
//!
//! A BFS goes `r` moves from each end. Every path crosses both frontiers, so `2 r` plus the least
//! open-plane distance between them is a lower bound. If the moves of that plane path can be
//! ordered to miss every obstacle and edge, the bound is the distance. If not, `r` doubles.

mod clearance;
mod segment;
mod segmented_path;

use std::cmp::Reverse;

use crate::board::{Octant, Offset, Square};
use crate::solve::budget::{Budget, Claim, Halt, Outcome};
use crate::solve::graph::{Direction, Length, Pair, Plane};
use crate::solve::paths::{Found, Reached, Walk};
use crate::solve::search::bfs::{Bfs, Purpose};
use crate::solve::search::pages::{PAGE_SIDE, Pages};
use clearance::Clearance;
use segmented_path::SegmentedPath;

const ROUTES_PER_RADIUS: usize = 16;
/// One route in this many is the straight one, which is the only kind that fits a narrow passage.
const STRAIGHT_SHARE: usize = 4;
/// After a blocked route, how many other squares of each frontier are tried as its end.
const DRAWS_PER_END: usize = 8;
/// How many squares of a frontier are tried as the start of a way out.
const ESCAPE_STARTS: usize = 8;
/// Added to the pages that fit, so that under a small limit a search still gets its try.
const SPARE_PAGES: usize = 1024;

/// The plane's path on a board with nothing blocked, if it keeps within the edges.
pub fn open_route<'a>(
    pair: Pair<'a>,
    plane: Plane,
    budget: &Budget<'_>,
) -> Result<Outcome<Found<'a>>, Halt> {
    let route = SegmentedPath::straight(pair.position.source, plane.moves(pair.offset(), budget)?);
    let is_clear = Clearance::of_edges(pair.position, budget).allows(&route)?;
    Ok(if is_clear { Outcome::Solved(route.into_found(pair)) } else { Outcome::Undecided })
}

/// Looks for a proof for about `steps`. No rule excludes the pair.
pub fn search<'a>(
    pair: Pair<'a>,
    plane: Plane,
    steps: u64,
    budget: &'a Budget<'a>,
) -> Result<Outcome<Found<'a>>, Halt> {
    let Pair { position, destination } = pair;
    let Some(clearance) = Clearance::of_obstacles(position, budget)? else {
        return Ok(Outcome::Undecided);
    };
    let sides = [
        Bfs::new(position, &[position.source], Direction::Forward, Purpose::Paths, budget)?,
        Bfs::new(position, &[destination], Direction::Backward, Purpose::Paths, budget)?,
    ];
    let frontiers = Default::default();
    let claim = budget.claim();
    let mut search = FarEndsSearch { pair, plane, clearance, budget, sides, frontiers, claim };
    match budget.attempt(|| budget.within(steps, || search.prove()))? {
        Outcome::Undecided if search.is_hopeless()? => Err(Halt::OutOfMemory),
        outcome => Ok(outcome.map(|route| route.into_found(pair))),
    }
}

struct FarEndsSearch<'a> {
    pair: Pair<'a>,
    plane: Plane,
    clearance: Clearance<'a>,
    budget: &'a Budget<'a>,
    /// From the source, and from the destination.
    sides: [Bfs<'a>; 2],
    frontiers: [Vec<Square>; 2],
    claim: Claim<'a>,
}

impl FarEndsSearch<'_> {
    fn prove(&mut self) -> Result<Outcome<SegmentedPath>, Halt> {
        // The seed is fixed, so that one request always gets one path.
        let mut rng = fastrand::Rng::with_seed(0);
        let mut bound = self.plane.distance(self.pair.offset(), self.budget)?;
        let mut radius = 0;
        // The bound holds only while the two searches cannot have met.
        while 2 * radius < bound {
            for (side, frontier) in self.sides.iter_mut().zip(&mut self.frontiers) {
                while side.depth < radius {
                    if !side.advance()? {
                        return Ok(Outcome::Unreachable);
                    }
                }
                frontier.clear();
                self.claim.reserve(frontier, side.frontier_count())?;
                frontier.extend(side.frontier());
                self.budget.spend(frontier.len())?;
            }
            let (gap, nearest) = self.nearest_pair(bound - 2 * radius)?;
            bound = 2 * radius + gap;
            if let Outcome::Solved(route) = self.clear_route(gap, nearest, &mut rng)? {
                return self.join(route).map(Outcome::Solved);
            }
            radius = (2 * radius).max(1);
        }
        Ok(Outcome::Undecided)
    }

    /// The least plane distance between the frontiers, known to be `at_least`, and a pair that has it.
    fn nearest_pair(&mut self, at_least: u64) -> Result<(u64, [Square; 2]), Halt> {
        // Progress in the main direction bounds the distance, so the leading squares come first.
        let Self { pair, plane, budget, .. } = *self;
        let octant = Octant::of(pair.offset());
        let best_move = plane.leaper.shapes()[0];
        let aim = octant.measure(pair.offset());
        let main = Offset { x: 1, y: (aim.y * best_move.x > aim.x * best_move.y).into() };
        let direction = octant.turn(main);
        let most_per_move = main.dot(best_move);
        let progress = |square: Square| direction.dot(square - pair.destination);
        let [starts, ends] = &mut self.frontiers;
        starts.sort_by_key(|&square| Reverse(progress(square)));
        ends.sort_by_key(|&square| progress(square));

        let mut best = (plane.distance(ends[0] - starts[0], budget)?, [starts[0], ends[0]]);
        for &start in &*starts {
            for &end in &*ends {
                // All these distances have one parity, so a better one is at least two less.
                if best.0 <= at_least
                    || direction.dot(end - start) > (best.0.cast_signed() - 2) * most_per_move
                {
                    break;
                }
                let distance = plane.distance(end - start, budget)?;
                if distance < best.0 {
                    best = (distance, [start, end]);
                }
            }
        }
        Ok(best)
    }

    /// Tries a few routes of `gap` moves between the frontiers, starting from one pair that has them.
    fn clear_route(
        &self,
        gap: u64,
        mut ends: [Square; 2],
        rng: &mut fastrand::Rng,
    ) -> Result<Outcome<SegmentedPath>, Halt> {
        for attempt in 0..ROUTES_PER_RADIUS {
            let moves = self.plane.moves(ends[1] - ends[0], self.budget)?;
            let route = if attempt % STRAIGHT_SHARE == 0 {
                SegmentedPath::straight(ends[0], moves)
            } else {
                SegmentedPath::shifted(ends[0], moves, rng)
            };
            if self.clearance.allows(&route)? {
                return Ok(Outcome::Solved(route));
            }
            // Draws other ends from the frontiers at random, and keeps those that also have the least gap.
            for side in [0, 1].repeat(DRAWS_PER_END) {
                let mut other = ends;
                other[side] = self.frontiers[side][rng.usize(..self.frontiers[side].len())];
                if self.plane.distance(other[1] - other[0], self.budget)? == gap {
                    ends = other;
                }
            }
        }
        for route in SegmentedPath::bent(ends[0], self.plane.moves(ends[1] - ends[0], self.budget)?)
        {
            if self.clearance.allows(&route)? {
                return Ok(Outcome::Solved(route));
            }
        }
        Ok(Outcome::Undecided)
    }

    /// Adds the paths from the source to the route's start, and from its end to the destination.
    fn join(&self, mut route: SegmentedPath) -> Result<SegmentedPath, Halt> {
        let starts = [route.segments[0].square(0), route.segments[2].end()];
        for ((side, start), squares) in
            self.sides.iter().zip(starts).zip([&mut route.head, &mut route.tail])
        {
            Walk::new(self.pair.position, Reached::new(start, Length::unit(side.depth)), side)
                .run(self.budget, |square| squares.push(square))?;
        }
        route.head.reverse();
        Ok(route)
    }

    /// Whether no search could finish in memory. To find a path, it would have to hold the path's
    /// pages. To find an end enclosed, it would have to hold all the pages that the end can reach.
    fn is_hopeless(&self) -> Result<bool, Halt> {
        let most_pages = self.budget.spare_bytes() / Pages::BYTES + SPARE_PAGES;
        let most_pages = i64::try_from(most_pages).unwrap_or(i64::MAX);
        let (apart, _) = self.pair.offset().lengths();
        if apart.cast_signed() / (PAGE_SIDE + i64::from(self.plane.leaper.long())) <= most_pages {
            return Ok(false);
        }
        let [first, second] = &self.frontiers;
        let moves = PAGE_SIDE * most_pages;
        Ok(self.can_escape(first, moves)? && self.can_escape(second, moves)?)
    }

    /// Whether one move can be repeated this many times from a square of `frontier`.
    fn can_escape(&self, frontier: &[Square], moves: i64) -> Result<bool, Halt> {
        for &start in frontier.iter().take(ESCAPE_STARTS) {
            for step in self.plane.leaper.moves(Octant::ANY) {
                let run =
                    SegmentedPath::straight(start, [moves, 0, 0, 0].map(|count| (step, count)));
                if self.clearance.allows(&run)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
