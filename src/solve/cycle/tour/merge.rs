//! Joins the cycles of a 2-factor wherever two of them run side by side.
//!
//! ```text
//! === a ===== b ===           === a       b ===
//!     :       :      becomes      |       |
//! === d ===== c ===           === d       c ===
//! ```

use super::factor::Factor;
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::cycle::{Constraints, Edge, PerVertex, Vertex};

const UNNUMBERED: u32 = u32::MAX;

pub struct Cycles<'a> {
    /// The number of each vertex's cycle. While merging, its cycle is the root of that number in `parents`.
    numbers: PerVertex<u32>,
    parents: Vec<u32>,
    /// For each cycle, a vertex and how many it has.
    pub all: Vec<(Vertex, u32)>,
    claim: Claim<'a>,
}

impl<'a> Cycles<'a> {
    pub fn new(vertices: usize, budget: &'a Budget<'a>) -> Result<Self, Halt> {
        let mut claim = budget.claim();
        let numbers = PerVertex::filled(vertices, UNNUMBERED, &mut claim)?;
        Ok(Self { numbers, parents: Vec::new(), all: Vec::new(), claim })
    }

    /// The index in [`Self::all`] of the vertex's cycle. It stands until the next merge.
    pub fn of(&self, vertex: Vertex) -> usize {
        self.numbers[vertex] as usize
    }

    /// Merges what one pass over the edges can. Tells whether only one cycle is left.
    pub fn merge(
        &mut self,
        factor: &mut Factor<'_>,
        constraints: &Constraints<'_>,
        budget: &Budget<'_>,
    ) -> Result<bool, Halt> {
        let edges = constraints.edges;
        budget.spend_branch_steps(2 * edges.vertex_count() + edges.count())?;
        self.number(factor, constraints)?;
        let mut left = self.all.len();
        for (edge, [a, d]) in edges.all() {
            if left == 1 {
                break;
            }
            if self.numbers[a] == self.numbers[d] || !constraints.is_undecided(edge) {
                continue;
            }
            let roots = [a, d].map(|vertex| self.root(vertex));
            if roots[0] != roots[1] {
                budget.spend_branch_steps(16)?;
                if exchange_at(edge, factor, constraints) {
                    self.parents[roots[0].max(roots[1]) as usize] = roots[0].min(roots[1]);
                    left -= 1;
                }
            }
        }
        if (2..self.all.len()).contains(&left) {
            self.number(factor, constraints)?;
        }
        Ok(left == 1)
    }

    fn number(&mut self, factor: &Factor<'_>, constraints: &Constraints<'_>) -> Result<(), Halt> {
        self.numbers.0.fill(UNNUMBERED);
        self.all.clear();
        self.parents.clear();
        let mut number = 0;
        for start in constraints.edges.vertices() {
            if self.numbers[start] == UNNUMBERED {
                let length = factor.cycle(start).fold(0, |length, vertex| {
                    self.numbers[vertex] = number;
                    length + 1
                });
                self.claim.reserve(&mut self.all, 1)?;
                self.claim.reserve(&mut self.parents, 1)?;
                self.all.push((start, length));
                self.parents.push(number);
                number += 1;
            }
        }
        Ok(())
    }

    /// Union-find, with path halving.
    fn root(&mut self, vertex: Vertex) -> u32 {
        let mut number = self.numbers[vertex];
        while self.parents[number as usize] != number {
            let grandparent = self.parents[self.parents[number as usize] as usize];
            self.parents[number as usize] = grandparent;
            number = grandparent;
        }
        number
    }
}

/// Tells whether it found the other three edges of the picture, for this edge from `a` to `d`.
fn exchange_at(edge: Edge, factor: &mut Factor<'_>, constraints: &Constraints<'_>) -> bool {
    let edges = constraints.edges;
    let is_undecided = |edge: &Edge| constraints.is_undecided(*edge);
    let [a, d] = edges.ends(edge);
    for to_b in factor.edges_of(a).into_iter().filter(is_undecided) {
        for to_c in factor.edges_of(d).into_iter().filter(is_undecided) {
            if let Some(across) = edges
                .between(edges.other_end(to_b, a), edges.other_end(to_c, d))
                .filter(is_undecided)
            {
                factor.exchange([to_b, to_c], [edge, across]);
                return true;
            }
        }
    }
    false
}
