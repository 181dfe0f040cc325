//! Held and Karp's lower bound on a Hamiltonian cycle.
//!
//! A 1-tree is a spanning tree of all vertices but one, plus two edges at that one. Every cycle is
//! a 1-tree, so the least 1-tree is a lower bound. A penalty on a vertex, added to each of its edges,
//! changes all cycles alike, but steers that tree towards two edges at every vertex. Penalties are
//! whole numbers, so the bound is exact.

use crate::solve::budget::{Budget, Halt};
use crate::solve::cycle::{Constraints, Edge, EdgeState, PerEdge};

/// Taken off the weight of a forced edge, so that it is chosen first.
const FORCED: i64 = 1 << 60;
/// No sum of 200 weights and penalties within this overflows.
pub const MAX_WEIGHT: i64 = 1 << 53;
const NO_EDGE: i64 = i64::MAX;

#[derive(Clone, Copy)]
struct Arc {
    to: usize,
    weight: i64,
    edge: Edge,
}

/// The vertex apart from the spanning tree is the last. One of its edges is forced.
#[derive(Default)]
pub struct OneTree {
    /// For each vertex, the edges that are not deleted.
    arcs: Vec<Vec<Arc>>,
    /// Each vertex, with the arc that joins it to those before it. Vertex 0 is the root, and is left out.
    /// The last vertex stands at the end, twice.
    joins: Vec<(usize, Arc)>,
    pub degrees: Vec<i32>,
    pub bound: i64,
    /// For Prim's algorithm: the vertices next to the tree, and the best arc to each vertex so far.
    fringe: Vec<usize>,
    nearest: Vec<Arc>,
}

impl OneTree {
    /// Takes in the graph as it is now.
    pub fn prepare(
        &mut self,
        constraints: &Constraints<'_>,
        weights: &PerEdge<i64>,
        budget: &Budget<'_>,
    ) -> Result<(), Halt> {
        budget.spend_branch_steps(constraints.edges.count())?;
        self.arcs.resize(constraints.edges.vertex_count(), Vec::new());
        self.arcs.iter_mut().for_each(Vec::clear);
        for (edge, ends) in constraints.edges.all() {
            let weight = match constraints.state(edge) {
                EdgeState::Deleted => continue,
                EdgeState::Forced => weights[edge] - FORCED,
                EdgeState::Undecided => weights[edge],
            };
            let [a, b] = ends.map(usize::from);
            self.arcs[a].push(Arc { to: b, weight, edge });
            self.arcs[b].push(Arc { to: a, weight, edge });
        }
        Ok(())
    }

    /// Finds the least 1-tree under `penalties`. Tells whether there is one.
    pub fn span(&mut self, penalties: &[i64], budget: &Budget<'_>) -> Result<bool, Halt> {
        let last = self.arcs.len() - 1;
        let mut vertex = 0;
        let mut steps = 0;
        self.nearest.clear();
        self.nearest.resize(last + 1, Arc { to: 0, weight: NO_EDGE, edge: Edge(0) });
        // Nothing is nearer than this, so a vertex that has it is never joined again.
        self.nearest[0].weight = i64::MIN;
        self.nearest[last].weight = i64::MIN;
        self.joins.clear();
        loop {
            for &Arc { to, weight, edge } in &self.arcs[vertex] {
                let weight = weight + penalties[vertex] + penalties[to];
                if weight < self.nearest[to].weight {
                    if self.nearest[to].weight == NO_EDGE {
                        self.fringe.push(to);
                    }
                    self.nearest[to] = Arc { to: vertex, weight, edge };
                }
            }
            steps += 4 + usize::midpoint(self.arcs[vertex].len(), self.fringe.len());
            let Some(best) =
                (0..self.fringe.len()).min_by_key(|&at| self.nearest[self.fringe[at]].weight)
            else {
                break;
            };
            vertex = self.fringe.swap_remove(best);
            self.joins.push((vertex, self.nearest[vertex]));
            self.nearest[vertex].weight = i64::MIN;
        }
        budget.spend_branch_steps(steps)?;
        let arcs = self.arcs[last]
            .iter()
            .map(|&arc| Arc { weight: arc.weight + penalties[last] + penalties[arc.to], ..arc });
        let first = arcs.clone().min_by_key(|arc| arc.weight);
        let second =
            arcs.filter(|arc| first.is_some_and(|it| it.to != arc.to)).min_by_key(|arc| arc.weight);
        self.joins.extend([first, second].into_iter().flatten().map(|arc| (last, arc)));

        self.degrees.clear();
        self.degrees.resize(last + 1, 0);
        self.bound = -2 * penalties.iter().sum::<i64>();
        for &(vertex, arc) in &self.joins {
            self.degrees[vertex] += 1;
            self.degrees[arc.to] += 1;
            self.bound += arc.weight + if arc.weight < -FORCED / 2 { FORCED } else { 0 };
        }
        Ok(self.joins.len() == last + 1)
    }

    pub fn is_cycle(&self) -> bool {
        self.degrees.iter().all(|&degree| degree == 2)
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.joins.iter().map(|(_, arc)| arc.edge)
    }

    /// The vertices that the tree joins to this one.
    pub fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let both_ways = self.joins.iter().flat_map(|&(from, arc)| [(from, arc.to), (arc.to, from)]);
        both_ways.filter(move |&(from, _)| from == vertex).map(|(_, to)| to)
    }

    /// The edges that would take the bound above `most`. Each would have to replace the heaviest
    /// edge on the tree's path between its ends.
    pub fn too_dear(
        &self,
        penalties: &[i64],
        most: i64,
        budget: &Budget<'_>,
    ) -> Result<Vec<Edge>, Halt> {
        let count = self.arcs.len();
        budget.spend_branch_steps(count * count / 2)?;
        let mut heaviest = vec![-FORCED; count * count];
        let (spanning, ends) = self.joins.split_at(count - 2);
        for (index, &(vertex, arc)) in spanning.iter().enumerate() {
            for earlier in spanning[..index].iter().map(|&(it, _)| it).chain([0]) {
                let weight = heaviest[arc.to * count + earlier].max(arc.weight);
                heaviest[vertex * count + earlier] = weight;
                heaviest[earlier * count + vertex] = weight;
            }
        }
        heaviest[(count - 1) * count..].fill(ends[1].1.weight);
        let from_each = self
            .arcs
            .iter()
            .enumerate()
            .flat_map(|(from, arcs)| arcs.iter().map(move |arc| (from, arc)));
        let is_too_dear = |&(from, arc): &(usize, &Arc)| {
            let added =
                arc.weight + penalties[from] + penalties[arc.to] - heaviest[from * count + arc.to];
            arc.to < from && arc.weight > -FORCED / 2 && self.bound + added > most
        };
        Ok(from_each.filter(is_too_dear).map(|(_, arc)| arc.edge).collect())
    }
}
