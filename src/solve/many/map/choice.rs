//! Which moves join each square of a map to its neighbours on best paths: all of them, and one as its step.
//!
//! The neighbours' labels are final, so those are the moves to the neighbours with the best label after the move.
//! Label and move are packed into one key, and each move is tried on a whole row at once:
//!
//! ```text
//! | cost | moves | index of the root | number of the move |
//! ```
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::dispatch;
use num_traits::{AsPrimitive, PrimInt};

use super::rows::{RowMoves, RowWay};
use super::{BestMoves, DistanceMap, MapOptions};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::Direction;
use crate::solve::search::simd::best_level;
use crate::solve::search::spec::SearchSpec;

pub const NO_STEP: i8 = -1;

/// The steps and the best moves. Each is empty unless `options` ask for it. `spec` is that of the map's search.
pub fn find(
    map: &DistanceMap,
    options: MapOptions,
    spec: &SearchSpec<'_, '_>,
    budget: &Budget<'_>,
) -> Result<(Vec<i8>, BestMoves), Halt> {
    let graph = spec.position.graph;
    let bits = |greatest: u64| (u64::BITS - greatest.leading_zeros()) as usize;
    let moves = u64::from(map.greatest_distance().cast_unsigned());
    let cost = map.greatest_cost().map_or(moves, i64::cast_unsigned);
    let last_root = if map.indexes.is_empty() { 0 } else { spec.roots.len() - 1 };
    let root_shift = bits(graph.piece.moves.len() as u64 - 1);
    let moves_shift = root_shift + bits(last_root as u64);
    let cost_shift = moves_shift + bits(moves + 1);
    let most_cost = cost + graph.dearest_move.0;
    let max_cost = spec.max.map_or(most_cost, |max| max.cost.0.min(most_cost));
    let pass =
        MoveChoice { map, options, spec, budget, root_shift, moves_shift, cost_shift, max_cost };
    // One more bit marks the squares that have no label, and one lets a move be added to those.
    match cost_shift + bits(most_cost) + 2 {
        ..=32 => dispatch!(best_level(), _simd => pass.run::<u32>()),
        33..=64 => dispatch!(best_level(), _simd => pass.run::<u64>()),
        _ => pass.run::<u128>(),
    }
}

struct MoveChoice<'p> {
    map: &'p DistanceMap,
    options: MapOptions,
    spec: &'p SearchSpec<'p, 'p>,
    budget: &'p Budget<'p>,
    root_shift: usize,
    moves_shift: usize,
    cost_shift: usize,
    max_cost: u64,
}

impl MoveChoice<'_> {
    #[inline(always)]
    fn run<K: PrimInt + AsPrimitive<i8>>(&self) -> Result<(Vec<i8>, BestMoves), Halt>
    where
        u64: AsPrimitive<K>,
    {
        let window = self.map.window;
        let is_forward = self.spec.direction == Direction::Forward;
        let ways = RowWay::all(self.spec);
        let mut rows = RowMoves::new(self.spec, window, &ways, self.budget)?;
        let dearest = rows.dearest_landing;
        let mut claim = self.budget.claim();
        claim.add(self.map.distances.len() * size_of::<K>())?;
        let unreached = K::max_value() >> 1;
        let keys = self.keys(unreached);
        let beyond_max = (self.max_cost + 1).as_() << self.cost_shift;
        let number_mask = (K::one() << self.root_shift) - K::one();

        let mut steps = Vec::with_capacity(if self.options.steps { keys.len() } else { 0 });
        let mut best_moves = BestMoves::default();
        if self.options.best_moves {
            best_moves = BestMoves::new(window, self.spec)?;
        }
        let mut best = vec![unreached; window.width];
        for (distances, y) in self.map.distances.chunks(window.width).zip(window.corner.y..) {
            self.budget.spend(rows.steps_per_row)?;
            best.fill(unreached);
            for way in &ways {
                let Some(span) = rows.span(y, way) else { continue };
                // What the move adds to a key for each unit of its landing's cost, and besides.
                let per_cost = u64::from(way.cost).as_() << self.cost_shift;
                let fixed = K::one() << self.moves_shift | (way.number as u64).as_();
                let inputs = keys[span.neighbours].iter().zip(span.landings).zip(span.clear);
                let after = inputs.map(|((&key, &cost), &is_clear)| {
                    let after = key + u64::from(cost.min(dearest)).as_() * per_cost + fixed;
                    if is_clear == 0 { unreached } else { after }
                });
                if self.options.best_moves {
                    let length = |key: K| key >> self.moves_shift;
                    let is_best = after
                        .clone()
                        .zip(&keys[span.first..])
                        .map(|(after, &key)| length(after) == length(key));
                    best_moves.mark(way.number, span.first, is_best);
                }
                if self.options.steps {
                    for (best, after) in best[span.first % window.width..].iter_mut().zip(after) {
                        *best = after.min(*best);
                    }
                }
            }
            if !self.options.steps {
                continue;
            }
            // A unit may stand on a blocked square, but no path leads to one.
            let least_distance = if is_forward { 1 } else { DistanceMap::UNREACHED };
            steps.extend(best.iter().zip(distances).map(|(&best, &distance)| {
                let has_step = best < beyond_max && distance >= least_distance && distance != 0;
                if has_step { (best & number_mask).as_() } else { NO_STEP }
            }));
        }
        Ok((steps, best_moves))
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
}
