//! Which edges a Hamiltonian cycle must or must not use, with constraint propagation and a trail for undoing.
//!
//! A vertex with only two edges left forces both. One with two forced edges loses the rest. The
//! edge that would close a forced path into a cycle too early is deleted.

use super::edges::{Edge, Edges, PerEdge, PerVertex, Vertex};
use crate::solve::budget::{Claim, Halt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeState {
    Undecided,
    Forced,
    Deleted,
}

/// No cycle is left. This vertex would have too few edges, or too many.
#[derive(Clone, Copy, Debug)]
pub struct Conflict(pub Vertex);

#[derive(Debug)]
pub struct Constraints<'e> {
    pub edges: &'e Edges,
    states: PerEdge<EdgeState>,
    /// The edges of each vertex that are not deleted, and those that are forced.
    degrees: PerVertex<u32>,
    forced: PerVertex<u8>,
    forced_count: usize,
    /// For the end of a forced path, its other end. A vertex with no forced edge is a path by itself.
    other_ends: PerVertex<Vertex>,
    /// The edges that have been decided, in order.
    pub trail: Vec<Edge>,
    /// How much of the trail has been propagated.
    propagated: usize,
    /// The edges looked at, for the caller to charge.
    pub steps: usize,
}

impl<'e> Constraints<'e> {
    pub fn new(edges: &'e Edges, claim: &mut Claim<'_>) -> Result<Self, Halt> {
        let vertices = edges.vertex_count();
        let mut degrees = PerVertex::filled(vertices, 0, claim)?;
        let mut other_ends = PerVertex::filled(vertices, Vertex(0), claim)?;
        for vertex in edges.vertices() {
            degrees[vertex] = edges.of(vertex).len().try_into().unwrap_or(u32::MAX);
            other_ends[vertex] = vertex;
        }
        claim.add(edges.count() * size_of::<Edge>())?;
        Ok(Self {
            edges,
            states: PerEdge::filled(edges.count(), EdgeState::Undecided, claim)?,
            degrees,
            forced: PerVertex::filled(vertices, 0, claim)?,
            forced_count: 0,
            other_ends,
            trail: Vec::with_capacity(edges.count()),
            propagated: 0,
            steps: 0,
        })
    }

    /// Applies the rules to every vertex. After that, only changes need propagating.
    pub fn start(&mut self) -> Result<(), Conflict> {
        self.edges.vertices().try_for_each(|vertex| self.check(vertex))
    }

    pub fn state(&self, edge: Edge) -> EdgeState {
        self.states[edge]
    }

    pub fn is_undecided(&self, edge: Edge) -> bool {
        self.states[edge] == EdgeState::Undecided
    }

    /// The other end of the vertex's forced path, unless it lies inside that path.
    pub fn other_end(&self, vertex: Vertex) -> Option<Vertex> {
        (self.forced[vertex] < 2).then(|| self.other_ends[vertex])
    }

    pub fn force(&mut self, edge: Edge) -> Result<(), Conflict> {
        let [a, b] = self.edges.ends(edge);
        match self.states[edge] {
            EdgeState::Undecided => {}
            EdgeState::Forced => return Ok(()),
            EdgeState::Deleted => return Err(Conflict(a)),
        }
        let [first, last] =
            [self.other_end(a).ok_or(Conflict(a))?, self.other_end(b).ok_or(Conflict(b))?];
        self.other_ends[first] = last;
        self.other_ends[last] = first;
        self.forced[a] += 1;
        self.forced[b] += 1;
        self.forced_count += 1;
        self.states[edge] = EdgeState::Forced;
        self.trail.push(edge);
        if self.forced_count + 1 < self.edges.vertex_count()
            && let Some(closing) = self.edges.between(first, last)
        {
            self.delete(closing);
        }
        Ok(())
    }

    /// Only an undecided edge is deleted.
    pub fn delete(&mut self, edge: Edge) {
        if self.is_undecided(edge) {
            self.states[edge] = EdgeState::Deleted;
            self.trail.push(edge);
            for end in self.edges.ends(edge) {
                self.degrees[end] -= 1;
            }
        }
    }

    pub fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(&edge) = self.trail.get(self.propagated) {
            self.propagated += 1;
            self.edges.ends(edge).into_iter().try_for_each(|end| self.check(end))?;
        }
        Ok(())
    }

    fn check(&mut self, vertex: Vertex) -> Result<(), Conflict> {
        let edges = self.edges.of(vertex);
        self.steps += 1;
        match (self.degrees[vertex], self.forced[vertex]) {
            (..2, _) => return Err(Conflict(vertex)),
            (2, ..2) => {
                for &edge in edges {
                    if self.is_undecided(edge) {
                        self.force(edge)?;
                    }
                }
            }
            (3.., 2) => {
                for &edge in edges {
                    self.delete(edge);
                }
            }
            _ => return Ok(()),
        }
        self.steps += edges.len();
        Ok(())
    }

    /// Goes back to when the trail had this length, and was all propagated.
    pub fn undo(&mut self, length: usize) {
        self.steps += self.trail.len() - length;
        for edge in self.trail.drain(length..).rev() {
            let ends = self.edges.ends(edge);
            if std::mem::replace(&mut self.states[edge], EdgeState::Undecided) == EdgeState::Deleted
            {
                for end in ends {
                    self.degrees[end] += 1;
                }
                continue;
            }
            self.forced_count -= 1;
            // A vertex that became an inner one still knows the far end of its old path.
            let far_ends =
                ends.map(|end| if self.forced[end] == 2 { self.other_ends[end] } else { end });
            for (end, far_end) in ends.into_iter().zip(far_ends) {
                self.forced[end] -= 1;
                self.other_ends[far_end] = end;
            }
        }
        self.propagated = length;
    }
}
