//! Proves an order the best, by depth-first branch and bound on the 1-tree bound.
//!
//! Most trips are settled by a short ascent and a few branches. So the search starts with little
//! effort, and starts again from the root with more. What it has proved at the root is kept.

use super::Costs;
use super::ascent::{Ascent, Target, Verdict};
use super::local_search::BestRoute;
use super::model::Model;
use super::symmetry::{Symmetry, arrivals};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::cycle::{Constraints, Edge, EdgeState, PerEdge};

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The rounds of ascent at the root, and at every other node.
    pub root_rounds: u32,
    pub node_rounds: u32,
    /// With more than one, both branches of each are tried, and the edge that raises the bounds most is taken.
    pub candidate_edges: usize,
    /// The rounds of local search at each node.
    pub local_rounds: usize,
}

pub const EFFORTS: [Effort; 4] = [
    Effort { root_rounds: 100, node_rounds: 30, candidate_edges: 1, local_rounds: 1 },
    Effort { root_rounds: 400, node_rounds: 30, candidate_edges: 1, local_rounds: 1 },
    Effort { root_rounds: 1600, node_rounds: 30, candidate_edges: 1, local_rounds: 1 },
    Effort { root_rounds: 1600, node_rounds: 60, candidate_edges: 24, local_rounds: 8 },
];
/// With any effort but the last, branching may take this many times the steps of the root.
const BRANCHING_SHARE: u64 = 3;
/// The rounds of ascent for trying one branch of a candidate.
const TRIAL_ROUNDS: u32 = 24;
/// A branch counts as closing at least this share of the gap, so that one that closes none does not hide the other.
const LEAST_GAIN: f64 = 0.02;

/// Improves `best` until it is the best. If it halts, `lower_bound` is what it has proved.
pub fn prove(
    costs: &Costs,
    symmetry: Symmetry,
    efforts: &[Effort],
    best: &mut BestRoute<'_>,
    lower_bound: &mut i64,
    budget: &Budget<'_>,
) -> Result<(), Halt> {
    let mut claim = budget.claim();
    let model = Model::new(costs, arrivals(costs, &best.order(), symmetry), &mut claim)?;
    let mut constraints = Constraints::new(&model.edges, &mut claim)?;
    let forced = model.forced().try_for_each(|edge| constraints.force(edge));
    if forced.and_then(|()| constraints.start()).is_err() {
        return Ok(());
    }
    let mut search = OrderSearch {
        model: &model,
        constraints,
        weights: PerEdge::filled(model.edges.count(), 0, &mut claim)?,
        ascent: Ascent::new(&model.edges, &mut claim)?,
        choices: Vec::new(),
        best,
        lower_bound,
        budget,
        claim,
    };
    for (index, &effort) in efforts.iter().enumerate() {
        let share = if index + 1 == efforts.len() { u64::MAX } else { BRANCHING_SHARE };
        if search.run(effort, share)? == Verdict::NoneIsBetter {
            break;
        }
    }
    Ok(())
}

/// An edge that was forced, and what to go back to in order to delete it.
struct Choice {
    edge: Edge,
    trail_length: usize,
    penalties: Vec<i64>,
}

struct OrderSearch<'s, 'c> {
    model: &'s Model<'s>,
    constraints: Constraints<'s>,
    weights: PerEdge<i64>,
    ascent: Ascent,
    /// From the root down to the present node.
    choices: Vec<Choice>,
    best: &'s mut BestRoute<'c>,
    lower_bound: &'s mut i64,
    budget: &'s Budget<'s>,
    claim: Claim<'s>,
}

impl OrderSearch<'_, '_> {
    /// Searches from the root, and goes back to it once branching has taken `share` times its steps.
    fn run(&mut self, effort: Effort, share: u64) -> Result<Verdict, Halt> {
        let before = self.budget.branch_steps_left();
        let mut next = self.visit(effort.root_rounds, effort)?;
        let after = self.budget.branch_steps_left();
        let stop_below = after.saturating_sub((before - after).saturating_mul(share));
        loop {
            let is_possible = match next {
                Some(edge) => self.choose(edge)?,
                None => match self.go_back() {
                    Some(edge) => {
                        self.constraints.delete(edge);
                        true
                    }
                    None => return Ok(Verdict::NoneIsBetter),
                },
            };
            if self.budget.branch_steps_left() < stop_below {
                while self.go_back().is_some() {}
                return Ok(Verdict::OneMayBeBetter);
            }
            self.best.improve(effort.local_rounds, self.budget)?;
            next = if is_possible { self.visit(effort.node_rounds, effort)? } else { None };
        }
    }

    /// Forces the edge. Tells whether that is possible.
    fn choose(&mut self, edge: Edge) -> Result<bool, Halt> {
        let penalties = self.ascent.penalties.clone();
        self.claim.add(size_of_val(&penalties[..]))?;
        self.choices.push(Choice { edge, trail_length: self.constraints.trail.len(), penalties });
        Ok(self.constraints.force(edge).is_ok())
    }

    /// Undoes the last choice, and returns its edge.
    fn go_back(&mut self) -> Option<Edge> {
        let Choice { edge, trail_length, penalties } = self.choices.pop()?;
        self.claim.release(size_of_val(&penalties[..]));
        self.constraints.undo(trail_length);
        self.ascent.penalties = penalties;
        Some(edge)
    }

    /// Returns an edge to branch on, unless the node holds no better route.
    fn visit(&mut self, mut rounds: u32, effort: Effort) -> Result<Option<Edge>, Halt> {
        loop {
            self.budget.spend_branch_steps(self.weights.0.len())?;
            let target = self.model.weigh(self.best.total, &mut self.weights);
            if self.bound(rounds, target)? == Verdict::NoneIsBetter {
                return Ok(None);
            }
            rounds = effort.node_rounds;
            let Ascent { tree, penalties, .. } = &self.ascent;
            if self.choices.is_empty() {
                let least = self.model.least_total(self.best.total, target, tree.bound);
                *self.lower_bound = least.max(*self.lower_bound);
            }
            if tree.is_cycle() && self.best.offer(self.model.route(tree)) {
                continue;
            }
            for edge in tree.too_dear(penalties, target.most, self.budget)? {
                self.constraints.delete(edge);
            }
            if self.constraints.propagate().is_err() {
                return Ok(None);
            }
            if let Some(edge) = self.branching_edge(effort.candidate_edges, target)? {
                return Ok(Some(edge));
            }
            // Its route has been offered, and no other cycle has all its edges.
            let tree = &self.ascent.tree;
            if tree.is_cycle()
                && tree.edges().all(|it| self.constraints.state(it) == EdgeState::Forced)
            {
                return Ok(None);
            }
        }
    }

    /// Propagates the constraints, and runs the ascent on the edges that are left.
    fn bound(&mut self, rounds: u32, target: Target) -> Result<Verdict, Halt> {
        let propagated = self.constraints.propagate();
        self.budget.spend_branch_steps(std::mem::take(&mut self.constraints.steps))?;
        if propagated.is_err() {
            return Ok(Verdict::NoneIsBetter);
        }
        self.ascent.tree.prepare(&self.constraints, &self.weights, self.budget)?;
        self.ascent.run(rounds, target, self.budget)
    }

    /// `None` if every edge is decided, or every edge of a tree that is a cycle.
    fn branching_edge(&mut self, candidates: usize, target: Target) -> Result<Option<Edge>, Halt> {
        // Such a cycle weighs less than its route. Only branching on its own edges rules it out.
        if self.ascent.tree.is_cycle() {
            let undecided =
                self.ascent.tree.edges().filter(|&it| self.constraints.is_undecided(it));
            return Ok(undecided.max_by_key(|&it| self.weights[it]));
        }
        let edges = self.most_doubtful_edges(candidates);
        if edges.len() <= 1 {
            return Ok(edges.first().copied());
        }
        let gap = target.gap(self.ascent.tree.bound);
        let mut best = (0.0, edges[0]);
        for edge in edges {
            let mut score = 1.0;
            for branch in [Branch::Force, Branch::Delete] {
                let Some(bound) = self.try_branch(edge, branch, target)? else {
                    return Ok(Some(edge));
                };
                score *= (1.0 - target.gap(bound) / gap).max(0.0) + LEAST_GAIN;
            }
            if score > best.0 {
                best = (score, edge);
            }
        }
        Ok(Some(best.1))
    }

    /// Long edges that were in about half of the ascent's trees come first.
    #[expect(clippy::cast_precision_loss, reason = "it only steers the search")]
    fn most_doubtful_edges(&self, count: usize) -> Vec<Edge> {
        let mut scored = Vec::new();
        for (edge, _) in self.model.edges.all().filter(|&(it, _)| self.constraints.is_undecided(it))
        {
            let share = self.ascent.share_of(edge);
            let length = (self.weights[edge].max(0) + self.model.scale) as f64;
            if share > 0.0 || scored.is_empty() {
                scored.push((share * (1.0 - share) * length.sqrt(), edge));
            }
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().take(count).map(|(_, edge)| edge).collect()
    }

    /// The bound after a short ascent on one branch. `None` if it holds no better route.
    fn try_branch(
        &mut self,
        edge: Edge,
        branch: Branch,
        target: Target,
    ) -> Result<Option<i64>, Halt> {
        let trail_length = self.constraints.trail.len();
        let penalties = self.ascent.penalties.clone();
        let is_possible = match branch {
            Branch::Force => self.constraints.force(edge).is_ok(),
            Branch::Delete => {
                self.constraints.delete(edge);
                true
            }
        };
        let is_open = is_possible && self.bound(TRIAL_ROUNDS, target)? == Verdict::OneMayBeBetter;
        self.constraints.undo(trail_length);
        self.ascent.penalties = penalties;
        Ok(is_open.then_some(self.ascent.tree.bound))
    }
}

#[derive(Clone, Copy)]
enum Branch {
    Force,
    Delete,
}
