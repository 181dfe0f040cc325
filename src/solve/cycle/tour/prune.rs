//! Two rules that look at the whole graph.

use super::factor::Factor;
use super::low_links::{Finished, LowLinks};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::cycle::{Conflict, Constraints, Vertex};

/// The order of a vertex whose component is complete.
const DONE: u32 = u32::MAX;

pub struct Pruner<'a> {
    search: LowLinks<'a>,
    /// The finished vertices whose component is not complete.
    pending: Vec<u32>,
    _claim: Claim<'a>,
}

impl<'a> Pruner<'a> {
    pub fn new(vertices: usize, budget: &'a Budget<'a>) -> Result<Self, Halt> {
        let mut claim = budget.claim();
        claim.add(vertices * size_of::<u32>())?;
        let search = LowLinks::new(vertices, budget)?;
        Ok(Self { search, pending: Vec::with_capacity(vertices), _claim: claim })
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
        for (edge, ends) in constraints.edges.all() {
            let [left, right] = ends.map(|end| self.search.low[usize::from(end)]);
            if left != right {
                if factor.has(edge) { constraints.force(edge)? } else { constraints.delete(edge) }
            }
        }
        Ok(())
    }

    /// Tarjan's algorithm. It leaves the number of each vertex's component in `low`.
    fn find_components(&mut self, factor: &Factor<'_>, constraints: &Constraints<'_>) {
        let edges = constraints.edges;
        let neighbour = |vertex, index| {
            let &edge = edges.of(Vertex(vertex)).get(index)?;
            let [left, right] = edges.ends(edge);
            let next = if factor.edges_of(Vertex(vertex)).contains(&edge) { left } else { right };
            Some(if constraints.is_undecided(edge) { next.0 } else { vertex })
        };
        self.search.clear();
        for root in edges.vertices() {
            self.search.enter(root.0);
            while let Some(Finished { vertex, .. }) = self.search.next_finished(neighbour) {
                let LowLinks { order, low, .. } = &mut self.search;
                let first = order[vertex as usize];
                self.pending.push(vertex);
                if low[vertex as usize] == first {
                    while let Some(member) = self.pending.pop_if(|it| order[*it as usize] >= first)
                    {
                        order[member as usize] = DONE;
                        low[member as usize] = first;
                    }
                }
            }
        }
    }

    /// Whether the graph is connected and has no cut vertex, with each forced path taken as one
    /// vertex. A cycle through all vertices makes it so.
    pub fn is_biconnected(&mut self, constraints: &Constraints<'_>) -> bool {
        let edges = constraints.edges;
        // A forced path goes by its end that has the lower number.
        let name = |vertex: Vertex| Some(vertex.0.min(constraints.other_end(vertex)?.0));
        let neighbour = |vertex, mut index| {
            let mut end = Vertex(vertex);
            if index >= edges.of(end).len() {
                index -= edges.of(end).len();
                end = constraints.other_end(end).filter(|&other| other != end)?;
            }
            let &edge = edges.of(end).get(index)?;
            let next = name(edges.other_end(edge, end));
            Some(next.filter(|_| constraints.is_undecided(edge)).unwrap_or(vertex))
        };
        let count = edges.vertices().filter(|&vertex| name(vertex) == Some(vertex.0)).count();
        let Some(root) = edges.vertices().find_map(name) else { return true };
        self.search.clear();
        self.search.enter(root);
        // The first part that is cut off must be all but the root.
        let mut finished = std::iter::from_fn(|| self.search.next_finished(neighbour));
        let first_cut = finished.find_map(|it| it.cut_off_by);
        first_cut.is_none_or(|cut| cut == root) && self.search.reached as usize == count
    }
}
