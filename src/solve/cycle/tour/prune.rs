//! Two rules that look at the whole graph. Each is a depth-first search with a stack of its own.

use super::factor::Factor;
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::cycle::{Conflict, Constraints, PerVertex, Vertex};

/// The order of a vertex that has not been reached, and of one whose component is complete.
const UNSEEN: u32 = 0;
const DONE: u32 = u32::MAX;

pub struct Pruner<'a> {
    /// When the search reached each vertex, and the earliest that it found a way back to.
    order: PerVertex<u32>,
    low: PerVertex<u32>,
    /// The search's path: each vertex, and how many of its edges have been tried.
    path: Vec<(Vertex, u32)>,
    /// The vertices whose component is not complete.
    pending: Vec<Vertex>,
    _claim: Claim<'a>,
}

impl<'a> Pruner<'a> {
    pub fn new(vertices: usize, budget: &'a Budget<'a>) -> Result<Self, Halt> {
        let mut claim = budget.claim();
        claim.add(vertices * size_of::<((Vertex, u32), Vertex)>())?;
        Ok(Self {
            order: PerVertex::filled(vertices, UNSEEN, &mut claim)?,
            low: PerVertex::filled(vertices, UNSEEN, &mut claim)?,
            path: Vec::with_capacity(vertices),
            pending: Vec::with_capacity(vertices),
            _claim: claim,
        })
    }

    /// Forces the edges that are in every 2-factor, and deletes those that are in none.
    ///
    /// Two factors differ by alternating cycles. Direct the edges outside the factor from left to
    /// right, and those inside it back. Then an edge can change only if it is on a directed cycle:
    /// only if its ends are in one strongly connected component.
    pub fn decide_by_components(
        &mut self,
        factor: &Factor<'_>,
        constraints: &mut Constraints<'_>,
    ) -> Result<(), Conflict> {
        self.find_components(factor, constraints);
        for (edge, [left, right]) in constraints.edges.all() {
            if self.low[left] != self.low[right] {
                if factor.has(edge) { constraints.force(edge)? } else { constraints.delete(edge) }
            }
        }
        Ok(())
    }

    /// Tarjan's algorithm. It leaves the number of each vertex's component in `low`.
    fn find_components(&mut self, factor: &Factor<'_>, constraints: &Constraints<'_>) {
        let edges = constraints.edges;
        let mut time = UNSEEN;
        self.order.0.fill(UNSEEN);
        for root in edges.vertices() {
            if self.order[root] == UNSEEN {
                self.enter(root, &mut time);
            }
            while let Some((vertex, tried)) = self.path.last_mut() {
                let vertex = *vertex;
                if let Some(&edge) = edges.of(vertex).get(*tried as usize) {
                    *tried += 1;
                    let [left, right] = edges.ends(edge);
                    let is_chosen = factor.edges_of(vertex).contains(&edge);
                    let next = if is_chosen { left } else { right };
                    if next == vertex || !constraints.is_undecided(edge) {
                        continue;
                    }
                    match self.order[next] {
                        UNSEEN => self.enter(next, &mut time),
                        order => self.low[vertex] = self.low[vertex].min(order),
                    }
                    continue;
                }
                self.path.pop();
                let low = self.low[vertex];
                if low == self.order[vertex] {
                    while let Some(member) = self.pending.pop_if(|it| self.order[*it] >= low) {
                        self.order[member] = DONE;
                        self.low[member] = low;
                    }
                } else if let Some(&(parent, _)) = self.path.last() {
                    self.low[parent] = self.low[parent].min(low);
                }
            }
        }
    }

    fn enter(&mut self, vertex: Vertex, time: &mut u32) {
        *time += 1;
        self.order[vertex] = *time;
        self.low[vertex] = *time;
        self.path.push((vertex, 0));
        self.pending.push(vertex);
    }

    /// Whether the graph is connected and has no cut vertex, with each forced path taken as one
    /// vertex. A cycle through all vertices makes it so.
    pub fn is_biconnected(&mut self, constraints: &Constraints<'_>) -> bool {
        let edges = constraints.edges;
        // A forced path goes by its end that has the lower number.
        let name = |vertex: Vertex| {
            constraints.other_end(vertex).map(|other| Vertex(vertex.0.min(other.0)))
        };
        let count = edges.vertices().filter(|&vertex| name(vertex) == Some(vertex)).count();
        let Some(root) = edges.vertices().find_map(name) else { return true };
        let mut time = UNSEEN;
        let mut root_children = 0;
        self.order.0.fill(UNSEEN);
        self.enter(root, &mut time);
        while let Some((vertex, tried)) = self.path.last_mut() {
            let vertex = *vertex;
            let index = *tried as usize;
            *tried += 1;
            let end = match index.checked_sub(edges.of(vertex).len()) {
                None => Some((vertex, index)),
                Some(rest) => {
                    constraints.other_end(vertex).filter(|&other| other != vertex).zip(Some(rest))
                }
            };
            if let Some((end, &edge)) =
                end.and_then(|(end, index)| Some((end, edges.of(end).get(index)?)))
            {
                match name(edges.other_end(edge, end)).filter(|_| constraints.is_undecided(edge)) {
                    Some(next) if self.order[next] == UNSEEN => self.enter(next, &mut time),
                    Some(next) => self.low[vertex] = self.low[vertex].min(self.order[next]),
                    None => {}
                }
                continue;
            }
            self.path.pop();
            let Some(&(parent, _)) = self.path.last() else { break };
            self.low[parent] = self.low[parent].min(self.low[vertex]);
            root_children += u32::from(parent == root);
            if root_children > 1 || (parent != root && self.low[vertex] >= self.order[parent]) {
                break;
            }
        }
        let is_finished = self.path.is_empty();
        self.path.clear();
        self.pending.clear();
        is_finished && time as usize == count
    }
}
