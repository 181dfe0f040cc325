//! Proves an order the best, by depth-first branch and bound on [`OneTree`]'s bound.
//!
//! A route becomes a Hamiltonian cycle through a forced edge from the end back to the start. If
//! legs cost more one way than the other, each stop is split into an entry and an exit, joined by
//! a forced edge.

use super::Costs;
use super::local_search::Best;
use super::one_tree::{MAX_WEIGHT, OneTree};
use crate::board::gcd;
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::cycle::{Constraints, Edge, Edges, PerEdge, Vertex};

/// Weights are scaled up by this at most, so that penalties can be fractions of a move.
const MOST_SCALE: i64 = 1 << 12;
/// The rounds of local search for each stop, before the first bound; and after each node of the search tree.
const FIRST_ROUNDS_PER_STOP: usize = 2;
const ROUNDS_PER_NODE: usize = 1;
/// The ascent at the root is patient, for all other nodes start from its penalties.
const ROOT: Ascent = Ascent { first_step: 2.0, last_step: 0.002, patience: 30 };
const BELOW_ROOT: Ascent = Ascent { first_step: 1.0, last_step: 0.1, patience: 5 };
/// The share of the last direction that the next one keeps, which damps zigzags.
const MOMENTUM: f64 = 0.5;

/// The step is a share of the gap to the best route. It is halved when `patience` rounds raise no bound.
#[derive(Clone, Copy)]
struct Ascent {
    first_step: f64,
    last_step: f64,
    patience: u32,
}

/// Improves `best` until it is the best. If it halts, `lower_bound` is what it has proved.
pub fn prove(
    costs: &Costs,
    best: &mut Best<'_>,
    lower_bound: &mut i64,
    budget: &Budget<'_>,
) -> Result<(), Halt> {
    best.improve(FIRST_ROUNDS_PER_STOP * costs.stops, budget)?;
    let mut claim = budget.claim();
    let model = Model::new(costs, &mut claim)?;
    let (mut constraints, weights) = (
        Constraints::new(&model.edges, &mut claim)?,
        PerEdge::filled(model.edges.count(), 0, &mut claim)?,
    );
    let is_possible = model
        .forced()
        .try_for_each(|edge| constraints.force(edge))
        .and_then(|()| constraints.start())
        .is_ok();
    let penalties = vec![0; model.edges.vertex_count()];
    let mut search = Search {
        model: &model,
        constraints,
        weights,
        tree: OneTree::default(),
        penalties,
        best,
        budget,
    };
    // Each is the length of the trail, the edge that was forced, and the penalties before that.
    let mut choices: Vec<(usize, Edge, Vec<i64>)> = Vec::new();
    let mut next = if is_possible { search.visit(ROOT, Some(lower_bound))? } else { None };
    loop {
        let mut is_possible = true;
        if let Some(edge) = next {
            claim.add(size_of_val(&search.penalties[..]))?;
            choices.push((search.constraints.trail.len(), edge, search.penalties.clone()));
            is_possible = search.constraints.force(edge).is_ok();
        } else {
            let Some((length, edge, penalties)) = choices.pop() else { return Ok(()) };
            claim.release(size_of_val(&penalties[..]));
            search.constraints.undo(length);
            search.constraints.delete(edge);
            search.penalties = penalties;
        }
        search.best.improve(ROUNDS_PER_NODE, budget)?;
        let whole_bound = choices.is_empty().then_some(&mut *lower_bound);
        next = if is_possible { search.visit(BELOW_ROOT, whole_bound)? } else { None };
    }
}

/// The trip as an undirected graph. Its last two vertices are the start and the end.
struct Model<'c> {
    costs: &'c Costs,
    edges: Edges,
    /// The leg of each edge. The forced edges come first, and have none.
    legs: Vec<Option<[usize; 2]>>,
    /// If the stops are not split: what arriving at each costs, beyond a cost that is the same both ways.
    arrivals: Option<Vec<i64>>,
    /// The common factor of all costs, and what weights are multiplied by once that is divided out.
    unit: i64,
    scale: i64,
    /// Whether, as for a leaper, all routes between two places have costs of one parity.
    has_parity: bool,
}

impl<'c> Model<'c> {
    fn new(costs: &'c Costs, claim: &mut Claim<'_>) -> Result<Self, Halt> {
        let (stops, start, end) = (0..costs.stops, costs.start(), costs.end());
        let pairs = || stops.clone().flat_map(|from| stops.clone().map(move |to| [from, to]));
        let arrivals: Vec<_> =
            stops.clone().map(|stop| costs.leg(0, stop) - costs.leg(stop, 0)).collect();
        let is_symmetric = pairs().all(|[a, b]| {
            costs.has_leg(a, b) && costs.leg(a, b) - arrivals[b] == costs.leg(b, a) - arrivals[a]
        });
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

        let leg_costs = || {
            legs.iter()
                .map(|&[from, to]| costs.leg(from, to))
                .chain(arrivals.iter().map(|it| it.abs()).filter(|_| is_symmetric))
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
            arrivals: is_symmetric.then_some(arrivals),
            unit,
            scale,
            has_parity,
        })
    }

    fn forced(&self) -> impl Iterator<Item = Edge> {
        self.edges
            .all()
            .zip(&self.legs)
            .take_while(|(_, leg)| leg.is_none())
            .map(|((edge, _), _)| edge)
    }

    /// Sets the weights for seeking a route that costs less than `total`, and returns the most that such a cycle weighs.
    ///
    /// With parity, the last stop fixes that of the route. A route whose parity differs from that
    /// most must be one cheaper still, so its last edge gets one more.
    fn weigh(&self, total: i64, weights: &mut PerEdge<i64>) -> i64 {
        let (costs, most) = (self.costs, total / self.unit - 1);
        let arrival = |place: usize| {
            self.arrivals.as_ref().and_then(|all| all.get(place)).map_or(0, |it| it / self.unit)
        };
        for (weight, leg) in weights.0.iter_mut().zip(&self.legs) {
            let Some([from, to]) = *leg else { continue };
            let cost = costs.leg(from, to) / self.unit;
            let is_padded = to == costs.end()
                && self.has_parity
                && (costs.leg(costs.start(), from) / self.unit + cost + most) % 2 != 0;
            *weight = (cost - arrival(to) + i64::from(is_padded)) * self.scale;
        }
        (most - (0..costs.stops).map(arrival).sum::<i64>()) * self.scale
    }

    /// The route of a 1-tree that is a cycle.
    fn route(&self, tree: &OneTree) -> Vec<usize> {
        let (costs, last) = (self.costs, self.edges.vertex_count() - 1);
        let onwards = |&[before, here]: &[usize; 2]| {
            let mut neighbours =
                tree.edges_at(Vertex(here.try_into().ok()?)).map(|(other, ..)| other);
            Some([here, neighbours.find(|&it| it != before && it != last)?])
        };
        let stops = std::iter::successors(Some([last, last - 1]), onwards).map(|[_, here]| here);
        let stops = stops.skip(1).filter(|&vertex| vertex < costs.stops);
        [costs.start()].into_iter().chain(stops).chain([costs.end()]).collect()
    }
}

struct Search<'s, 'c> {
    model: &'s Model<'s>,
    constraints: Constraints<'s>,
    weights: PerEdge<i64>,
    tree: OneTree,
    penalties: Vec<i64>,
    best: &'s mut Best<'c>,
    budget: &'s Budget<'s>,
}

impl Search<'_, '_> {
    /// Returns an edge to branch on, unless the node holds no better route. `whole_bound` is given
    /// if the node holds all that is left to search.
    fn visit(
        &mut self,
        mut ascent: Ascent,
        mut whole_bound: Option<&mut i64>,
    ) -> Result<Option<Edge>, Halt> {
        while self.constraints.propagate().is_ok() {
            self.budget.spend_branch_steps(
                self.weights.0.len() + std::mem::take(&mut self.constraints.steps),
            )?;
            let (total, most) =
                (self.best.total, self.model.weigh(self.best.total, &mut self.weights));
            self.tree.prepare(&self.constraints, &self.weights, self.budget)?;
            if !self.ascend(std::mem::replace(&mut ascent, BELOW_ROOT), most)? {
                break;
            }
            if let Some(bound) = &mut whole_bound {
                let gap = (most - self.tree.bound) / self.model.scale
                    + 1
                    + i64::from(self.model.has_parity);
                **bound = (**bound).max(total - gap * self.model.unit);
            }
            if self.tree.is_cycle() {
                self.best.offer(self.model.route(&self.tree));
                continue;
            }
            let decided = self.constraints.trail.len();
            for edge in self.tree.too_dear(&self.penalties, most, self.budget)? {
                self.constraints.delete(edge);
            }
            if self.constraints.propagate().is_err() {
                break;
            }
            let edge = self.branching_edge();
            if edge.is_some() || self.constraints.trail.len() == decided {
                return Ok(edge);
            }
        }
        Ok(None)
    }

    /// The heaviest undecided edge at the vertex that has most edges in the tree.
    fn branching_edge(&self) -> Option<Edge> {
        let crowded =
            self.model.edges.vertices().filter(|&it| self.tree.degrees[usize::from(it)] > 2);
        let ranked = crowded.flat_map(|vertex| {
            let degree = self.tree.degrees[usize::from(vertex)];
            self.tree.edges_at(vertex).map(move |(_, edge, weight)| ((degree, weight), edge))
        });
        ranked
            .filter(|&(_, edge)| self.constraints.is_undecided(edge))
            .max_by_key(|&(rank, _)| rank)
            .map(|(_, edge)| edge)
    }

    /// Subgradient ascent. It leaves the best penalties and their tree. Tells whether the bound is still within `most`.
    #[expect(
        clippy::cast_precision_loss,
        clippy::cast_possible_truncation,
        reason = "any penalties give a true bound"
    )]
    fn ascend(
        &mut self,
        Ascent { first_step, last_step, patience }: Ascent,
        most: i64,
    ) -> Result<bool, Halt> {
        let (mut step, mut stalls, mut highest) = (first_step, 0, i64::MIN);
        let (mut penalties, mut direction) =
            (self.penalties.clone(), vec![0.0; self.penalties.len()]);
        while step >= last_step {
            if !self.tree.span(&penalties, self.budget)? || self.tree.bound > most {
                return Ok(false);
            }
            stalls += 1;
            if self.tree.bound > highest || self.tree.is_cycle() {
                // A tiny gain does not count as progress.
                stalls *= u32::from(self.tree.bound - (most - self.tree.bound) / 100 <= highest);
                highest = self.tree.bound;
                self.penalties.copy_from_slice(&penalties);
            }
            if self.tree.is_cycle() {
                return Ok(true);
            }
            if stalls == patience {
                (step, stalls) = (step / 2.0, 0);
            }
            let mut squared = 0.0;
            for (along, &degree) in direction.iter_mut().zip(&self.tree.degrees) {
                *along = f64::from(degree - 2) + MOMENTUM * *along;
                squared += *along * *along;
            }
            let length =
                step * (most + self.model.scale - self.tree.bound) as f64 / squared.max(1.0);
            for (penalty, along) in penalties.iter_mut().zip(&direction) {
                *penalty =
                    penalty.saturating_add((length * along) as i64).clamp(-MAX_WEIGHT, MAX_WEIGHT);
            }
        }
        self.tree.span(&self.penalties, self.budget)
    }
}
