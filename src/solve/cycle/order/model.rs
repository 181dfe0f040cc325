//! A trip as an undirected graph with weights, for branch and bound.
//!
//! A route becomes a Hamiltonian cycle through a forced edge from the end back to the start. If legs are
//! nearly symmetric, an edge weighs as much as its cheaper way, so a cycle may weigh less than its route.
//! Otherwise each stop is split into an entry and an exit, joined by a forced edge.

use super::Costs;
use super::ascent::Target;
use super::one_tree::{MAX_WEIGHT, OneTree};
use crate::board::gcd;
use crate::solve::budget::{Claim, Halt};
use crate::solve::cycle::{Edge, Edges, PerEdge, Vertex};

/// Weights are scaled up by this at most, so that penalties can be fractions of a move.
const MOST_SCALE: i64 = 1 << 12;

/// The last two vertices are the start and the end.
pub struct Model<'c> {
    costs: &'c Costs,
    pub edges: Edges,
    /// The leg of each edge. The forced edges come first, and have none.
    legs: Vec<Option<[usize; 2]>>,
    /// If the stops are not split: what arriving at each costs, as in [`super::symmetry`].
    arrivals: Option<Vec<i64>>,
    /// The common factor of all costs, and what weights are multiplied by once that is divided out.
    unit: i64,
    pub scale: i64,
    /// Whether, as for a leaper, all routes between two places have costs of one parity.
    has_parity: bool,
}

impl<'c> Model<'c> {
    /// Without `arrivals`, the stops are split.
    pub fn new(
        costs: &'c Costs,
        arrivals: Option<Vec<i64>>,
        claim: &mut Claim<'_>,
    ) -> Result<Self, Halt> {
        let stops = 0..costs.stops;
        let start = costs.start();
        let end = costs.end();
        let pairs = || stops.clone().flat_map(|from| stops.clone().map(move |to| [from, to]));
        let is_symmetric = arrivals.is_some();
        let legs = pairs().filter(|&[from, to]| from < to || (from > to && !is_symmetric));
        let legs = legs.chain(stops.clone().flat_map(|stop| [[start, stop], [stop, end]]));
        let legs: Vec<_> = legs.filter(|&[from, to]| costs.has_leg(from, to)).collect();

        // A split stop's entry has its own number, and its exit comes after all the entries.
        let splits = if is_symmetric { 0 } else { costs.stops };
        let vertex = |number: usize| Vertex(number.try_into().unwrap_or(u32::MAX));
        let entry = |place: usize| vertex(if place < start { place } else { place + splits });
        let ends = |&[from, to]: &[usize; 2]| [vertex(from + splits), entry(to)];
        let forced = (0..splits).map(|stop| [stop, stop]).chain([[start, end]]);
        let ends: Vec<_> = forced.chain(legs.iter().copied()).map(|leg| ends(&leg)).collect();
        // The 1-tree holds each edge twice more, and a table of all pairs of vertices.
        claim.add(ends.len() * 16 * size_of::<i64>())?;

        let between_stops = || pairs().filter(|&[from, to]| costs.has_leg(from, to));
        let leg_costs = || {
            let all =
                legs.iter().copied().chain(between_stops()).map(|[from, to]| costs.leg(from, to));
            all.chain(arrivals.iter().flatten().map(|it| it.abs()))
        };
        let unit = leg_costs().fold(0, gcd).max(1);
        let scale =
            (MAX_WEIGHT / 4 / (leg_costs().max().unwrap_or(0) / unit + 1)).clamp(1, MOST_SCALE);
        let from_start = |stop| costs.leg(start, stop) / unit;
        let has_parity = pairs().all(|[a, b]| {
            !costs.has_leg(a, b)
                || (from_start(a) + costs.leg(a, b) / unit + from_start(b)) % 2 == 0
        });
        Ok(Self {
            costs,
            edges: Edges::new(costs.stops + splits + 2, ends, claim)?,
            legs: std::iter::repeat_n(None, splits + 1).chain(legs.into_iter().map(Some)).collect(),
            arrivals,
            unit,
            scale,
            has_parity,
        })
    }

    pub fn forced(&self) -> impl Iterator<Item = Edge> {
        self.edges
            .all()
            .zip(&self.legs)
            .take_while(|(_, leg)| leg.is_none())
            .map(|((edge, _), _)| edge)
    }

    /// Sets the weights for seeking a route that costs less than `total`.
    ///
    /// With parity, the last stop fixes that of the route. A route whose parity differs from that of
    /// `total` less one must be one cheaper still, so its last edge gets one more.
    pub fn weigh(&self, total: i64, weights: &mut PerEdge<i64>) -> Target {
        let costs = self.costs;
        let most = total / self.unit - 1;
        let arrival = |place: usize| {
            self.arrivals.as_ref().and_then(|all| all.get(place)).map_or(0, |it| it / self.unit)
        };
        for (weight, leg) in weights.0.iter_mut().zip(&self.legs) {
            let Some([from, to]) = *leg else { continue };
            let cost = costs.leg(from, to) / self.unit;
            let is_padded = to == costs.end()
                && self.has_parity
                && (costs.leg(costs.start(), from) / self.unit + cost + most) % 2 != 0;
            let mut least = cost - arrival(to);
            if self.arrivals.is_some() && from.max(to) < costs.stops {
                least = least.min(costs.leg(to, from) / self.unit - arrival(from));
            }
            *weight = (least + i64::from(is_padded)) * self.scale;
        }
        let arrivals: i64 = (0..costs.stops).map(arrival).sum();
        Target { most: (most - arrivals) * self.scale, unit: self.scale }
    }

    /// No route costs less, if no cycle weighs less than `bound` under the weights for `total`.
    pub fn least_total(&self, total: i64, target: Target, bound: i64) -> i64 {
        let padding = i64::from(self.has_parity);
        total - ((target.most - bound) / self.scale + 1 + padding) * self.unit
    }

    /// The route of a 1-tree that is a cycle.
    pub fn route(&self, tree: &OneTree) -> Vec<usize> {
        let end = self.edges.vertex_count() - 1;
        let mut route = vec![self.costs.start()];
        let mut before = end;
        let mut here = end - 1;
        while let Some(next) = tree.neighbours(here).find(|&it| it != before && it != end) {
            // The exit of a split stop is left out.
            if next < self.costs.stops {
                route.push(next);
            }
            before = here;
            here = next;
        }
        route.push(self.costs.end());
        route
    }
}
