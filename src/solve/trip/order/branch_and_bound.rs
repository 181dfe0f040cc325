//! Proves an order the best, by depth-first branch and bound on [`OneTree`]'s bound.

use super::Costs;
use super::local_search::Best;
use super::model::Model;
use super::one_tree::{MAX_WEIGHT, OneTree};
use crate::solve::budget::{Budget, Halt};
use crate::solve::cycle::{Constraints, Edge, PerEdge};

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
