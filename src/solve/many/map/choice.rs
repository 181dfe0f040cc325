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

use super::rows::{RowMoves, RowPart, RowWay};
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

/// An unsigned integer that is wide enough for the keys of a map.
trait Key: PrimInt + AsPrimitive<i8> {
    fn of(number: u64) -> Self;

    /// That of a square with no label.
    #[inline(always)]
    fn unreached() -> Self {
        Self::max_value() >> 1
    }
}

impl<K: PrimInt + AsPrimitive<i8>> Key for K
where
    u64: AsPrimitive<K>,
{
    #[inline(always)]
    fn of(number: u64) -> Self {
        number.as_()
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
    fn run<K: Key>(&self) -> Result<(Vec<i8>, BestMoves), Halt> {
        let ways = RowWay::all(self.spec);
        let mut rows = RowMoves::new(self.spec, self.map.window, &ways, self.budget)?;
        let mut claim = self.budget.claim();
        claim.add(self.map.distances.len() * size_of::<K>())?;
        let keys = self.keys::<K>();
        let mut steps = Vec::new();
        let mut best_moves = BestMoves::default();
        if self.options.steps {
            steps = self.steps(&keys, &ways, &mut rows)?;
        }
        if self.options.best_moves {
            best_moves = self.best_moves(&keys, &ways, &mut rows)?;
        }
        Ok((steps, best_moves))
    }

    /// For each cell, the number of the move with the least key.
    #[inline(always)]
    fn steps<K: Key>(
        &self,
        keys: &[K],
        ways: &[RowWay],
        rows: &mut RowMoves<'_>,
    ) -> Result<Vec<i8>, Halt> {
        let window = self.map.window;
        let beyond_max = K::of(self.max_cost + 1) << self.cost_shift;
        let number_mask = (K::one() << self.root_shift) - K::one();
        // A unit may stand on a blocked square, but no path leads to one.
        let is_forward = self.spec.direction == Direction::Forward;
        let least_distance = if is_forward { 1 } else { DistanceMap::UNREACHED };
        let mut steps = Vec::with_capacity(keys.len());
        let mut best = vec![K::unreached(); window.width];
        for (distances, y) in self.map.distances.chunks(window.width).zip(window.corner.y..) {
            self.budget.spend(rows.steps_per_row)?;
            best.fill(K::unreached());
            for way in ways {
                let Some(span) = rows.span(y, way) else { continue };
                let columns = &mut best[span.first % window.width..];
                for (best, after) in columns.iter_mut().zip(self.after_move(keys, way, span)) {
                    *best = after.min(*best);
                }
            }
            steps.extend(best.iter().zip(distances).map(|(&best, &distance)| {
                let has_step = best < beyond_max && distance >= least_distance && distance != 0;
                if has_step { (best & number_mask).as_() } else { NO_STEP }
            }));
        }
        Ok(steps)
    }

    /// The moves that give a square just the length that it has.
    #[inline(always)]
    fn best_moves<K: Key>(
        &self,
        keys: &[K],
        ways: &[RowWay],
        rows: &mut RowMoves<'_>,
    ) -> Result<BestMoves, Halt> {
        let window = self.map.window;
        let length = |key: K| key >> self.moves_shift;
        let mut best_moves = BestMoves::new(window, self.spec)?;
        for y in (window.corner.y..).take(window.height) {
            self.budget.spend(rows.steps_per_row)?;
            for way in ways {
                let Some(span) = rows.span(y, way) else { continue };
                let first = span.first;
                let both = self.after_move(keys, way, span).zip(&keys[first..]);
                best_moves.mark(
                    way.number,
                    first,
                    both.map(|(after, &own)| length(after) == length(own)),
                );
            }
        }
        Ok(best_moves)
    }

    /// For each square of the span, its neighbour's key with the move added.
    #[inline(always)]
    fn after_move<K: Key>(
        &self,
        keys: &[K],
        way: &RowWay,
        span: RowPart<'_>,
    ) -> impl Iterator<Item = K> {
        // What the move adds to a key for each unit of its landing's cost, and besides.
        let per_cost = K::of(way.cost.into()) << self.cost_shift;
        let fixed = K::one() << self.moves_shift | K::of(way.number as u64);
        let dearest = self.spec.position.graph.terrain.map_or(1, |terrain| terrain.most);
        let inputs = keys[span.neighbours].iter().zip(span.landings).zip(span.clear);
        inputs.map(move |((&key, &cost), &is_clear)| {
            let after = key + K::of(cost.min(dearest).into()) * per_cost + fixed;
            if is_clear == 0 { K::unreached() } else { after }
        })
    }

    #[inline(always)]
    fn keys<K: Key>(&self) -> Vec<K> {
        let DistanceMap { distances, costs, indexes, .. } = self.map;
        let field = |value: i64, shift: usize| K::of(value.cast_unsigned()) << shift;
        let key = |distance: i32, cost: i64| {
            let label = field(cost, self.cost_shift) | field(distance.into(), self.moves_shift);
            if distance == DistanceMap::UNREACHED { K::unreached() } else { label }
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
