//! A 2-factor: two edges at each vertex, which make up cycles that cover the graph.
//!
//! A vertex that has fewer gains one along an augmenting path. That alternates between edges
//! outside the factor and inside it, and swaps them:
//!
//! ```text
//! short . . . o ===== o . . . short     becomes     o ===== o . . . o ===== o
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;

use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::cycle::{Constraints, Edge, EdgeState, Edges, PerVertex, Vertex};

const NO_EDGE: Edge = Edge(u32::MAX);
/// Stands for the root of a tree that has found its path.
const FINISHED: Vertex = Vertex(u32::MAX);
/// With more gaps than this, most have a partner near them.
const FEW_GAPS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    Done,
    /// No 2-factor obeys the constraints.
    Impossible,
    OutOfSteps,
}

/// How the search of one phase reached a vertex.
#[derive(Clone, Copy, Default)]
struct Visit {
    phase: u32,
    root: Vertex,
    by: Edge,
}

pub struct Factor<'e> {
    edges: &'e Edges,
    /// Each vertex's edges. If it has only one, that is the first.
    chosen: PerVertex<[Edge; 2]>,
    /// Has each vertex of the left side that is short of an edge. It may have others, and repeats.
    short: Vec<Vertex>,
    visits: PerVertex<Visit>,
    queue: Vec<Vertex>,
    phase: u32,
    claim: Claim<'e>,
}

impl<'e> Factor<'e> {
    pub fn empty(edges: &'e Edges, budget: &'e Budget<'e>) -> Result<Self, Halt> {
        let mut claim = budget.claim();
        let count = edges.vertex_count();
        let chosen = PerVertex::filled(count, [NO_EDGE; 2], &mut claim)?;
        let visits = PerVertex::filled(count, Visit::default(), &mut claim)?;
        claim.add(count / 2 * size_of::<Vertex>())?;
        Ok(Self {
            edges,
            chosen,
            short: Vec::new(),
            visits,
            queue: Vec::with_capacity(count / 2),
            phase: 0,
            claim,
        })
    }

    /// Gives each vertex in turn its first edges that still fit. On a board that fills row after row, with few gaps.
    pub fn fill_greedily(&mut self, constraints: &Constraints<'_>) -> Result<(), Halt> {
        for vertex in self.edges.vertices() {
            for &edge in self.edges.of(vertex) {
                if !self.is_short(vertex) {
                    break;
                }
                let fits = self.is_short(self.edges.other_end(edge, vertex))
                    && self.chosen[vertex][0] != edge;
                if fits && constraints.is_undecided(edge) {
                    self.add(edge);
                }
            }
            if self.is_short(vertex) && self.is_left(vertex) {
                self.note_short(vertex)?;
            }
        }
        Ok(())
    }

    pub fn edges_of(&self, vertex: Vertex) -> [Edge; 2] {
        self.chosen[vertex]
    }

    pub fn has(&self, edge: Edge) -> bool {
        self.chosen[self.edges.ends(edge)[0]].contains(&edge)
    }

    /// The vertices of the cycle through `start`, first along the edge that has the lower number.
    pub fn cycle(&self, start: Vertex) -> impl Iterator<Item = Vertex> {
        let [first, second] = self.chosen[start];
        let onwards = move |&(vertex, by): &(Vertex, Edge)| {
            let [first, second] = self.chosen[vertex];
            let edge = Edge(first.0 ^ second.0 ^ by.0);
            Some((self.edges.other_end(edge, vertex), edge)).filter(|&(next, _)| next != start)
        };
        std::iter::successors(Some((start, Edge(first.0.max(second.0)))), onwards)
            .map(|(vertex, _)| vertex)
    }

    fn is_short(&self, vertex: Vertex) -> bool {
        self.chosen[vertex][1] == NO_EDGE
    }

    fn is_left(&self, vertex: Vertex) -> bool {
        self.edges.ends(self.edges.of(vertex)[0])[0] == vertex
    }

    fn add(&mut self, edge: Edge) {
        for end in self.edges.ends(edge) {
            let [first, _] = self.chosen[end];
            self.chosen[end] = [edge, first];
        }
    }

    fn remove(&mut self, edge: Edge) {
        for end in self.edges.ends(edge) {
            let [first, second] = self.chosen[end];
            self.chosen[end] = [Edge(first.0 ^ second.0 ^ edge.0), NO_EDGE];
        }
    }

    /// Swaps two edges for two others that have the same four ends.
    pub fn exchange(&mut self, old: [Edge; 2], new: [Edge; 2]) {
        for edge in old {
            self.remove(edge);
        }
        for edge in new {
            self.add(edge);
        }
    }

    fn note_short(&mut self, vertex: Vertex) -> Result<(), Halt> {
        self.claim.reserve(&mut self.short, 1).map(|()| self.short.push(vertex))
    }

    /// Takes in the forced edges among `decided`, and drops the deleted ones. It may then be short of some.
    pub fn follow(
        &mut self,
        decided: &[Edge],
        constraints: &Constraints<'_>,
        rng: &mut Rng,
    ) -> Result<(), Halt> {
        let with_state =
            |state| decided.iter().copied().filter(move |&edge| constraints.state(edge) == state);
        for edge in with_state(EdgeState::Deleted) {
            self.drop_if_chosen(edge)?;
        }
        for edge in with_state(EdgeState::Forced) {
            if !self.has(edge) {
                for end in self.edges.ends(edge) {
                    let mut edges = self.chosen[end];
                    if rng.bool() {
                        edges.reverse();
                    }
                    if !self.is_short(end) {
                        let [first, second] = edges;
                        self.drop_if_chosen(if constraints.is_undecided(first) {
                            first
                        } else {
                            second
                        })?;
                    }
                }
                self.add(edge);
            }
        }
        Ok(())
    }

    fn drop_if_chosen(&mut self, edge: Edge) -> Result<(), Halt> {
        if !self.has(edge) {
            return Ok(());
        }
        self.remove(edge);
        self.note_short(self.edges.ends(edge)[0])
    }

    /// Gives every vertex two edges. It takes about `most_steps` at most.
    pub fn repair(
        &mut self,
        constraints: &Constraints<'_>,
        mut most_steps: usize,
        rng: &mut Rng,
        budget: &Budget<'_>,
    ) -> Result<Repair, Halt> {
        loop {
            let mut unfinished = self.start_phase();
            let roots = unfinished;
            let mut next = 0;
            if roots == 0 {
                return Ok(Repair::Done);
            }
            // One BFS from all the short vertices. Each grows a tree, until that finds a path.
            while let Some(&left) = self.queue.get(next).filter(|_| unfinished > 0) {
                next += 1;
                let root = self.visits[left].root;
                if root != FINISHED && self.visits[root].root != FINISHED {
                    let steps = 2 * self.edges.of(left).len();
                    budget.spend_branch_steps(steps)?;
                    let Some(rest) = most_steps.checked_sub(steps) else {
                        return Ok(Repair::OutOfSteps);
                    };
                    most_steps = rest;
                    unfinished -= usize::from(self.grow(left, constraints, rng));
                }
            }
            if unfinished == roots {
                return Ok(Repair::Impossible);
            }
        }
    }

    /// The greedy fill often leaves a few gaps that lie a whole board apart, and BFS would cover
    /// all that is between them. Vertices are numbered row by row, so this searches best first for
    /// the rows of the gaps, and uses one path at a time. What it leaves is for [`Self::repair`].
    pub fn join_far_gaps(
        &mut self,
        constraints: &Constraints<'_>,
        rng: &mut Rng,
        budget: &Budget<'_>,
    ) -> Result<(), Halt> {
        let is_goal = |&vertex: &Vertex| self.is_short(vertex) && !self.is_left(vertex);
        let mut goals: Vec<_> = self.edges.vertices().filter(is_goal).take(FEW_GAPS + 1).collect();
        let mut heap = BinaryHeap::new();
        let mut claim = budget.claim();
        while (1..=FEW_GAPS).contains(&goals.len()) {
            self.start_phase();
            heap.clear();
            loop {
                let apart = |left: Vertex| goals.iter().map(|goal| goal.0.abs_diff(left.0)).min();
                for left in self.queue.drain(..) {
                    claim.push(&mut heap, Reverse((apart(left), left.0)))?;
                }
                let Some(Reverse((_, left))) = heap.pop() else { return Ok(()) };
                budget.spend_branch_steps(4 * self.edges.of(Vertex(left)).len())?;
                if self.grow(Vertex(left), constraints, rng) {
                    break;
                }
            }
            goals.retain(|&goal| self.is_short(goal));
        }
        Ok(())
    }

    /// Returns the number of short vertices, which are now in the queue.
    fn start_phase(&mut self) -> usize {
        if self.phase == u32::MAX {
            self.visits.0.fill(Visit::default());
        }
        self.phase = self.phase % u32::MAX + 1;
        self.queue.clear();
        for &root in &self.short {
            if self.is_short(root) && self.visits[root].phase != self.phase {
                self.visits[root] = Visit { phase: self.phase, root, by: NO_EDGE };
                self.queue.push(root);
            }
        }
        self.short.clear();
        self.short.extend(&self.queue);
        self.queue.len()
    }

    /// Goes on from a vertex of the left side. Tells whether that found an augmenting path, and used it.
    fn grow(&mut self, left: Vertex, constraints: &Constraints<'_>, rng: &mut Rng) -> bool {
        let edges = self.edges.of(left);
        let chosen = self.chosen[left];
        let Visit { phase, root, .. } = self.visits[left];
        // Starting at a random edge keeps repairs from undoing the same change every time.
        let (before, after) = edges.split_at(rng.usize(..edges.len()));
        for &edge in after.iter().chain(before) {
            let right = self.edges.other_end(edge, left);
            if self.visits[right].phase == phase
                || chosen.contains(&edge)
                || !constraints.is_undecided(edge)
            {
                continue;
            }
            self.visits[right] = Visit { phase, root, by: edge };
            if self.is_short(right) {
                self.augment(edge);
                self.visits[root].root = FINISHED;
                return true;
            }
            for by in self.chosen[right].into_iter().filter(|&it| constraints.is_undecided(it)) {
                let next = self.edges.other_end(by, right);
                if self.visits[next].phase != phase {
                    self.visits[next] = Visit { phase, root, by };
                    self.queue.push(next);
                }
            }
        }
        false
    }

    /// Swaps the edges from this one back to its tree's root.
    fn augment(&mut self, mut edge: Edge) {
        loop {
            let by = self.visits[self.edges.ends(edge)[0]].by;
            if by == NO_EDGE {
                return self.add(edge);
            }
            self.remove(by);
            self.add(edge);
            edge = self.visits[self.edges.ends(by)[1]].by;
        }
    }
}
