//! The move to make from each square of a map, or the move that led there.
//!
//! The neighbours' labels are final, so it is the move to the neighbour with the best label after that move.
//! Label and move are packed into one key, and each move is tried on a whole row at once:
//!
//! ```text
//! | cost | moves | index of the root | number of the move |
//! ```
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use std::ops::Range;

use fearless_simd::dispatch;
use num_traits::{AsPrimitive, PrimInt};

use super::DistanceMap;
use super::free_cells::FreeCells;
use crate::board::{Offset, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::Direction;
use crate::solve::search::simd::best_level;
use crate::solve::search::spec::SearchSpec;

pub const NO_STEP: i8 = -1;
const TESTS_PER_STEP: usize = 32;

/// For each cell of `map`, the number of a move in the graph's list. `spec` is that of its search.
pub fn find(
    map: &DistanceMap,
    spec: &SearchSpec<'_, '_>,
    budget: &Budget<'_>,
) -> Result<Vec<i8>, Halt> {
    let graph = spec.position.graph;
    let bits = |greatest: u64| (u64::BITS - greatest.leading_zeros()) as usize;
    let moves = u64::from(map.greatest_distance().cast_unsigned());
    let cost = map.greatest_cost().map_or(moves, i64::cast_unsigned);
    let last_root = if map.indexes.is_empty() { 0 } else { spec.roots.len() - 1 };
    let root_shift = bits(graph.piece.move_count() as u64 - 1);
    let moves_shift = root_shift + bits(last_root as u64);
    let cost_shift = moves_shift + bits(moves + 1);
    let most_cost = cost + graph.dearest_move.0;
    let max_cost = spec.max.map_or(most_cost, |max| max.cost.0.min(most_cost));
    let pass = Pass { map, spec, budget, root_shift, moves_shift, cost_shift, max_cost };
    // One more bit marks the squares that have no label, and one lets a move be added to those.
    match cost_shift + bits(most_cost) + 2 {
        ..=32 => dispatch!(best_level(), _simd => pass.run::<u32>()),
        33..=64 => dispatch!(best_level(), _simd => pass.run::<u64>()),
        _ => pass.run::<u128>(),
    }
}

/// One way to make a move, as seen from the square that gets the step.
struct Way<K> {
    neighbour: Offset,
    via: Vec<Offset>,
    /// What it adds to a key for each unit of its landing's cost, and besides.
    per_cost: K,
    fixed: K,
}

struct Pass<'p> {
    map: &'p DistanceMap,
    spec: &'p SearchSpec<'p, 'p>,
    budget: &'p Budget<'p>,
    root_shift: usize,
    moves_shift: usize,
    cost_shift: usize,
    max_cost: u64,
}

impl Pass<'_> {
    #[inline(always)]
    fn run<K: PrimInt + AsPrimitive<i8>>(&self) -> Result<Vec<i8>, Halt>
    where
        u64: AsPrimitive<K>,
    {
        let window = self.map.window;
        let graph = self.spec.position.graph;
        let is_forward = self.spec.direction == Direction::Forward;
        let ways = self.ways::<K>();
        let via = ways.iter().flat_map(|way| way.via.iter().copied());
        let free = FreeCells::new(self.spec.position, window, via, self.budget)?;
        let mut claim = self.budget.claim();
        claim.add(self.map.distances.len() * size_of::<K>())?;
        let unreached = K::max_value() >> 1;
        let keys = self.keys(unreached);
        let beyond_max = (self.max_cost + 1).as_() << self.cost_shift;
        let number_mask = (K::one() << self.root_shift) - K::one();

        let mut steps = Vec::with_capacity(keys.len());
        let mut best = vec![unreached; window.width];
        let mut clear = vec![0; window.width];
        let flat = vec![1; window.width];
        for (distances, y) in self.map.distances.chunks(window.width).zip(window.corner.y..) {
            self.budget.spend(ways.len() * (1 + window.width / TESTS_PER_STEP))?;
            best.fill(unreached);
            for way in &ways {
                let start = Square { y, ..window.corner };
                let Some((columns, first)) = self.overlap(start, way.neighbour) else { continue };
                let length = columns.len();
                let here = start + Offset { x: (-way.neighbour.x).max(0), y: 0 };
                let landing = if is_forward { here } else { here + way.neighbour };
                let landings = graph.terrain.map_or(&flat[..], |it| it.row_from(landing));
                let dearest = graph.terrain.map_or(1, |it| it.most);
                free.all_of(here, &way.via, &mut clear[..length]);
                let inputs = keys[first..][..length].iter().zip(landings).zip(&clear);
                for (best, ((&key, &cost), &is_clear)) in best[columns].iter_mut().zip(inputs) {
                    let after = key + u64::from(cost.min(dearest)).as_() * way.per_cost + way.fixed;
                    *best = (*best).min(if is_clear == 0 { unreached } else { after });
                }
            }
            // A unit may stand on a blocked square, but no path leads to one.
            let least_distance = if is_forward { 1 } else { DistanceMap::UNREACHED };
            steps.extend(best.iter().zip(distances).map(|(&best, &distance)| {
                let has_step = best < beyond_max && distance >= least_distance && distance != 0;
                if has_step { (best & number_mask).as_() } else { NO_STEP }
            }));
        }
        Ok(steps)
    }

    fn ways<K: PrimInt + 'static>(&self) -> Vec<Way<K>>
    where
        u64: AsPrimitive<K>,
    {
        let direction = self.spec.direction;
        let mut ways = Vec::new();
        for (step, number) in self.spec.position.graph.move_list().moves().iter().zip(0_u64..) {
            for way in &step.ways {
                let (neighbour, via) = direction.reversed().follow(step.by, way);
                let per_cost = u64::from(way.cost).as_() << self.cost_shift;
                let fixed = K::one() << self.moves_shift | number.as_();
                ways.push(Way { neighbour, via, per_cost, fixed });
            }
        }
        ways
    }

    #[inline(always)]
    fn keys<K: PrimInt + 'static>(&self, unreached: K) -> Vec<K>
    where
        u64: AsPrimitive<K>,
    {
        let DistanceMap { distances, costs, indexes, .. } = self.map;
        let field = |value: i64, shift: usize| value.cast_unsigned().as_() << shift;
        let key = |distance: i32, cost: i64| {
            let label = field(cost, self.cost_shift) | field(distance.into(), self.moves_shift);
            if distance == DistanceMap::UNREACHED { unreached } else { label }
        };
        let mut keys = vec![K::zero(); distances.len()];
        if costs.is_empty() {
            // Each move costs 1.
            for (into, &distance) in keys.iter_mut().zip(distances) {
                *into = key(distance, distance.into());
            }
        }
        for (into, (&distance, &cost)) in keys.iter_mut().zip(distances.iter().zip(costs)) {
            *into = key(distance, cost);
        }
        for (into, &index) in keys.iter_mut().zip(indexes) {
            *into = *into | field(index.max(0).into(), self.root_shift);
        }
        keys
    }

    /// The columns of the row from `start` whose neighbour at `offset` is in the window, and the cell of the first neighbour.
    fn overlap(&self, start: Square, offset: Offset) -> Option<(Range<usize>, usize)> {
        let window = self.map.window;
        let row = usize::try_from(start.y + offset.y - window.corner.y).ok();
        let [before, after] = [-offset.x, offset.x].map(|it| usize::try_from(it).unwrap_or(0));
        let columns = before..window.width.checked_sub(after).filter(|&end| end > before)?;
        Some((columns, row.filter(|&row| row < window.height)? * window.width + after))
    }
}
