//! Whether a trip's legs cost the same both ways, or nearly so, once a cost for arriving at each stop is taken off.
//!
//! On terrain, a reversible piece pays for a leg's last square and not for its first, and that is the whole difference.
//! If its moves differ in cost, each change of terrain along the leg adds a little.

use super::Costs;

/// Legs are nearly symmetric if they differ from their reverses by at most one part in this many: along a good route, and in all.
const NEARLY_ON_ROUTE: i64 = 400;
const NEARLY_IN_ALL: i64 = 25;

/// How symmetric legs must be for their stops not to be split.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    Exact,
    Near,
}

/// What arriving at each stop costs. `None` unless the rest of each leg has this symmetry. `order` is a good one.
pub fn arrivals(costs: &Costs, order: &[usize], symmetry: Symmetry) -> Option<Vec<i64>> {
    let stops = 0..costs.stops;
    let pairs: Vec<_> =
        stops.clone().flat_map(|from| stops.clone().map(move |to| [from, to])).collect();
    if !pairs.iter().all(|&[from, to]| costs.has_leg(from, to)) {
        return None;
    }
    let arrivals = fitted_to_short_legs(costs);
    let rest = |from: usize, to: usize| costs.leg(from, to) - arrivals[to];
    let difference = |[from, to]: [usize; 2]| (rest(from, to) - rest(to, from)).abs();
    let is_within = |legs: &[[usize; 2]], parts: i64| {
        let total: i64 = legs.iter().map(|&[from, to]| costs.leg(from, to)).sum();
        legs.iter().copied().map(difference).sum::<i64>() <= total / parts
    };
    let has_symmetry = match symmetry {
        Symmetry::Exact => pairs.iter().all(|&leg| difference(leg) == 0),
        Symmetry::Near => {
            let route: Vec<_> = order.windows(2).map(|leg| [leg[0], leg[1]]).collect();
            is_within(&route, NEARLY_ON_ROUTE) && is_within(&pairs, NEARLY_IN_ALL)
        }
    };
    has_symmetry.then_some(arrivals)
}

/// They make the legs of a minimum spanning tree exactly symmetric. A good route has mostly those.
fn fitted_to_short_legs(costs: &Costs) -> Vec<i64> {
    let there_and_back = |a: usize, b: usize| costs.leg(a, b) + costs.leg(b, a);
    let mut arrivals = vec![0; costs.stops];
    // Prim's algorithm: each stop outside the tree, and the nearest one inside.
    let mut outside: Vec<_> = (1..costs.stops).map(|stop| [stop, 0]).collect();
    while let Some(at) =
        (0..outside.len()).min_by_key(|&at| there_and_back(outside[at][0], outside[at][1]))
    {
        let [stop, nearest] = outside.swap_remove(at);
        arrivals[stop] = arrivals[nearest] + costs.leg(nearest, stop) - costs.leg(stop, nearest);
        for [other, nearest] in &mut outside {
            if there_and_back(*other, stop) < there_and_back(*other, *nearest) {
                *nearest = stop;
            }
        }
    }
    arrivals
}
