//! Subgradient ascent: raises the [`OneTree`]'s bound by changing the penalties.
//!
//! The step starts at a share of the gap to the best route, and shrinks by a fixed factor each round.
//! It does not wait for the bound to rise, because on clustered stops that happens only once the
//! penalties have grown to the distance between the clusters.

use super::one_tree::{MAX_WEIGHT, OneTree};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::cycle::{Edge, Edges, PerEdge};

/// The first step, as a share of the gap. The last is that, divided by the rounds.
const FIRST_STEP: f64 = 0.3;
/// The share of the last direction that the next one keeps, which damps zigzags.
const MOMENTUM: f64 = 0.85;

/// What an ascent has shown about the routes that are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    NoneIsBetter,
    OneMayBeBetter,
}

/// The weights that a better route is sought within.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// No better route weighs more.
    pub most: i64,
    /// The least that two routes can differ by.
    pub unit: i64,
}

impl Target {
    /// How far `bound` is below the weight of the best route.
    #[expect(clippy::cast_precision_loss, reason = "it only steers the search")]
    pub fn gap(self, bound: i64) -> f64 {
        (self.most + self.unit - bound) as f64
    }
}

pub struct Ascent {
    /// The penalties that gave the highest bound, and their tree.
    pub penalties: Vec<i64>,
    pub tree: OneTree,
    /// In how many of the later rounds each edge was in the tree, and the number of those rounds.
    uses: PerEdge<u32>,
    counted_rounds: u32,
}

impl Ascent {
    pub fn new(edges: &Edges, claim: &mut Claim<'_>) -> Result<Self, Halt> {
        Ok(Self {
            penalties: vec![0; edges.vertex_count()],
            tree: OneTree::default(),
            uses: PerEdge::filled(edges.count(), 0, claim)?,
            counted_rounds: 0,
        })
    }

    /// Goes on from the present penalties. It ends early if the tree is a cycle.
    #[expect(clippy::cast_possible_truncation, reason = "any penalties give a true bound")]
    pub fn run(
        &mut self,
        rounds: u32,
        target: Target,
        budget: &Budget<'_>,
    ) -> Result<Verdict, Halt> {
        let mut penalties = self.penalties.clone();
        let mut direction = vec![0.0; penalties.len()];
        let mut highest = i64::MIN;
        let mut step = 0.0;
        let shrink = shrink_factor(rounds);
        self.uses.0.fill(0);
        self.counted_rounds = 0;
        for round in 0..rounds {
            if !self.tree.span(&penalties, budget)? || self.tree.bound > target.most {
                return Ok(Verdict::NoneIsBetter);
            }
            if self.tree.is_cycle() {
                self.penalties = penalties;
                return Ok(Verdict::OneMayBeBetter);
            }
            if self.tree.bound > highest {
                highest = self.tree.bound;
                self.penalties.copy_from_slice(&penalties);
            }
            if round == 0 {
                step = FIRST_STEP * target.gap(self.tree.bound);
            }
            if round >= rounds / 3 {
                self.count_uses();
            }
            for (vertex, &degree) in self.tree.degrees.iter().enumerate() {
                direction[vertex] =
                    MOMENTUM * direction[vertex] + (1.0 - MOMENTUM) * f64::from(degree - 2);
                let penalty = penalties[vertex].saturating_add((step * direction[vertex]) as i64);
                penalties[vertex] = penalty.clamp(-MAX_WEIGHT, MAX_WEIGHT);
            }
            step *= shrink;
        }
        self.tree.span(&self.penalties, budget)?;
        Ok(Verdict::OneMayBeBetter)
    }

    fn count_uses(&mut self) {
        self.counted_rounds += 1;
        for edge in self.tree.edges() {
            self.uses[edge] += 1;
        }
    }

    /// The share of the last ascent's trees that had the edge. It is near the edge's value in the linear relaxation.
    pub fn share_of(&self, edge: Edge) -> f64 {
        f64::from(self.uses[edge]) / f64::from(self.counted_rounds.max(1))
    }
}

/// Over all the rounds, it divides a step by about their number. Plain arithmetic gives the same
/// factor on every machine, which `powf` may not.
fn shrink_factor(rounds: u32) -> f64 {
    1.0 - 0.7 * f64::from(rounds.ilog2()) / f64::from(rounds)
}
