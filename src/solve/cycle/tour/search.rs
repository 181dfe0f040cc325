//! The search for a 2-factor that has one cycle.
//!
//! Two searches take turns. Perturbing the factor at random soon finds a cycle if there are many.
//! Branching is exhaustive, so it finds a rare one, or proves that there is none.

use fastrand::Rng;

use super::factor::{Factor, Repair};
use super::merge::Cycles;
use super::prune::Pruner;
use super::reduction::Reduction;
use super::squares::FreeSquares;
use super::{NoTour, Reason, cuts};
use crate::solve::budget::{Budget, Halt};
use crate::solve::cycle::{Conflict, Constraints, Edge, Vertex};

/// The first turn of each search is enough for some tens of passes over the graph. Each is a quarter longer than the last.
const FIRST_STEPS_PER_EDGE: u64 = 300;
/// The repair after a perturbation should stay near it. It gets these steps, and some for its cycle's share of the edges.
const REPAIR_STEPS: usize = 1000;
const REPAIR_STEPS_PER_EDGE: usize = 20;
/// The two passes of [`Pruner`] each look at an edge from both ends.
const PRUNE_STEPS_PER_EDGE: usize = 5;

/// The vertices in the order of [`Factor::cycle`] from vertex 0.
pub fn find_cycle<'a>(
    reduction: &'a Reduction<'a>,
    squares: &FreeSquares<'_>,
    budget: &'a Budget<'a>,
) -> Result<Vec<Vertex>, NoTour> {
    let edges = &reduction.edges;
    let mut claim = budget.claim();
    budget.spend(edges.count() / 2)?;
    let mut constraints = Constraints::new(edges, &mut claim)?;
    (reduction.forced().try_for_each(|edge| constraints.force(edge)))
        .and_then(|()| constraints.start())
        .and_then(|()| constraints.propagate())
        .map_err(|Conflict(vertex)| {
            reduction
                .square_of(vertex)
                .map_or(Reason::Exhausted, |it| Reason::Forced(squares.square(it)))
        })?;
    // The seed is fixed, so that one request always gets one tour.
    let mut factor = Factor::empty(edges, budget)?;
    let mut rng = Rng::with_seed(0);
    factor.follow(&constraints.trail, &constraints, &mut rng)?;
    factor.fill_greedily(&constraints)?;
    factor.join_far_gaps(&constraints, &mut rng, budget)?;
    let cycles = Cycles::new(edges.vertex_count(), budget)?;
    let followed = constraints.trail.len();
    let mut search = CycleSearch { reduction, constraints, factor, cycles, followed, rng, budget };
    search.run(squares)?;
    Ok(search.factor.cycle(Vertex(0)).collect())
}

struct CycleSearch<'a> {
    reduction: &'a Reduction<'a>,
    constraints: Constraints<'a>,
    factor: Factor<'a>,
    cycles: Cycles<'a>,
    /// How much of the trail the factor has taken in.
    followed: usize,
    rng: Rng,
    budget: &'a Budget<'a>,
}

/// How a turn of one of the two searches ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Turn {
    /// The factor is one cycle.
    Found,
    Impossible,
    Undecided,
}

/// Which edge branching decides first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FirstChoice {
    OutOfSmallestCycle,
    /// Where the tour ends.
    AtHub,
}

impl CycleSearch<'_> {
    /// If it succeeds, the factor is one cycle.
    fn run(&mut self, squares: &FreeSquares<'_>) -> Result<(), NoTour> {
        let edges = self.constraints.edges;
        if !self.settle()? {
            return Err(Reason::Exhausted.into());
        }
        // Most boards end here. The memory of the rules below is claimed only for those that do not.
        let mut turn = if self.merge()? { Turn::Found } else { self.perturb_once()? };
        if turn == Turn::Undecided
            && self.reduction.hubs().next().is_some()
            && let Some(numbers) = cuts::three_ends(self.reduction, self.budget)?
        {
            return Err(Reason::CutOff(numbers.map(|it| squares.square(it))).into());
        }
        if turn == Turn::Undecided {
            let mut pruner = Pruner::new(edges.vertex_count(), self.budget)?;
            turn = self.take_turns(&mut pruner)?;
        }
        if turn == Turn::Found { Ok(()) } else { Err(Reason::Exhausted.into()) }
    }

    /// Until one of the two searches decides.
    fn take_turns(&mut self, pruner: &mut Pruner<'_>) -> Result<Turn, Halt> {
        let mut steps = FIRST_STEPS_PER_EDGE * self.constraints.edges.count() as u64;
        let mut first_choice = FirstChoice::OutOfSmallestCycle;
        loop {
            if !self.prune(pruner)? {
                return Ok(Turn::Impossible);
            }
            let mut turn = self.perturb(steps)?;
            if turn == Turn::Undecided {
                turn = self.branch(pruner, steps, first_choice)?;
            }
            if turn != Turn::Undecided {
                return Ok(turn);
            }
            steps += steps / 4;
            first_choice = match first_choice {
                FirstChoice::OutOfSmallestCycle => FirstChoice::AtHub,
                FirstChoice::AtHub => FirstChoice::OutOfSmallestCycle,
            };
        }
    }

    fn merge(&mut self) -> Result<bool, Halt> {
        self.cycles.merge(&mut self.factor, &self.constraints, self.budget)
    }

    /// Propagates, and repairs the factor. Tells whether a cycle is still possible.
    fn settle(&mut self) -> Result<bool, Halt> {
        Ok(self.settle_within(usize::MAX)? == Repair::Done)
    }

    fn settle_within(&mut self, most_steps: usize) -> Result<Repair, Halt> {
        let propagated = self.constraints.propagate();
        self.budget.spend_branch_steps(std::mem::take(&mut self.constraints.steps))?;
        if propagated.is_err() {
            return Ok(Repair::Impossible);
        }
        let Self { constraints, factor, rng, .. } = self;
        factor.follow(&constraints.trail[self.followed..], constraints, rng)?;
        self.followed = constraints.trail.len();
        factor.repair(constraints, most_steps, rng, self.budget)
    }

    /// The factor stays as it is: it obeys fewer constraints too.
    fn undo(&mut self, length: usize) {
        self.constraints.undo(length);
        self.followed = self.followed.min(length);
    }

    /// As [`Self::settle`], with the rules of [`Pruner`] too, until they decide no more edges.
    fn prune(&mut self, pruner: &mut Pruner<'_>) -> Result<bool, Halt> {
        while self.settle()? {
            let decided = self.constraints.trail.len();
            self.budget
                .spend_branch_steps(PRUNE_STEPS_PER_EDGE * self.constraints.edges.count())?;
            if pruner.decide_by_components(&self.factor, &mut self.constraints).is_err() {
                break;
            }
            if self.constraints.trail.len() == decided {
                return Ok(pruner.is_biconnected(&self.constraints));
            }
        }
        Ok(false)
    }

    fn perturb(&mut self, steps: u64) -> Result<Turn, Halt> {
        let until = self.budget.branch_steps_left().saturating_sub(steps);
        let mut turn = if self.merge()? { Turn::Found } else { Turn::Undecided };
        while turn == Turn::Undecided && self.budget.branch_steps_left() > until {
            turn = self.perturb_once()?;
        }
        Ok(turn)
    }

    /// Makes the factor take an edge out of each cycle but the largest, and merges again.
    fn perturb_once(&mut self) -> Result<Turn, Halt> {
        let count = self.cycles.all.len();
        let edges = self.constraints.edges.count();
        let largest = (0..count).max_by_key(|&cycle| self.cycles.all[cycle].1);
        let mut exits = Vec::new();
        for cycle in (0..count).filter(|&cycle| Some(cycle) != largest) {
            // A hub reaches every cycle, but can serve only one or two.
            let wants_hub = self.rng.usize(..count) == 0;
            exits.extend(self.random_exit(cycle, wants_hub)?);
        }
        for exit in exits {
            if !self.constraints.is_undecided(exit) {
                continue;
            }
            let length = self.constraints.trail.len();
            let repair = match self.constraints.force(exit) {
                Ok(()) => {
                    self.settle_within(REPAIR_STEPS + REPAIR_STEPS_PER_EDGE * edges / count)?
                }
                Err(_) => Repair::Impossible,
            };
            self.undo(length);
            if repair == Repair::Impossible {
                self.constraints.delete(exit);
            }
            if !self.settle()? {
                return Ok(Turn::Impossible);
            }
        }
        Ok(if self.merge()? { Turn::Found } else { Turn::Undecided })
    }

    /// Depth first: forces an edge out of the smallest cycle, and if that fails, deletes it.
    fn branch(
        &mut self,
        pruner: &mut Pruner<'_>,
        steps: u64,
        first_choice: FirstChoice,
    ) -> Result<Turn, Halt> {
        let until = self.budget.branch_steps_left().saturating_sub(steps);
        let mut choices = Vec::new();
        let mut claim = self.budget.claim();
        let mut is_possible = true;
        loop {
            if !(is_possible && self.prune(pruner)?) {
                let Some((length, edge)) = choices.pop() else { return Ok(Turn::Impossible) };
                self.undo(length);
                self.constraints.delete(edge);
                is_possible = true;
            } else if self.merge()? {
                return Ok(Turn::Found);
            } else if self.budget.branch_steps_left() <= until {
                // What was deleted before the first choice stays deleted.
                if let Some(&(length, _)) = choices.first() {
                    self.undo(length);
                }
                return Ok(Turn::Undecided);
            } else if let Some(edge) = self.next_choice(first_choice)? {
                claim.reserve(&mut choices, 1)?;
                choices.push((self.constraints.trail.len(), edge));
                is_possible = self.constraints.force(edge).is_ok();
            } else {
                is_possible = false;
            }
        }
    }

    /// `None` if the smallest cycle has no way out.
    fn next_choice(&mut self, first_choice: FirstChoice) -> Result<Option<Edge>, Halt> {
        if first_choice == FirstChoice::AtHub {
            let mut at_hubs = self.reduction.hubs().flat_map(|hub| self.factor.edges_of(hub));
            if let Some(edge) = at_hubs.find(|&edge| self.constraints.is_undecided(edge)) {
                return Ok(Some(edge));
            }
        }
        let smallest = (0..self.cycles.all.len()).min_by_key(|&cycle| self.cycles.all[cycle].1);
        self.random_exit(smallest.unwrap_or(0), false)
    }

    /// An undecided edge that leaves the cycle: one at a hub or not, as wanted, if there is such an edge.
    fn random_exit(&mut self, cycle: usize, wants_hub: bool) -> Result<Option<Edge>, Halt> {
        let edges = self.constraints.edges;
        let mut best = None;
        for vertex in self.factor.cycle(self.cycles.all[cycle].0) {
            self.budget.spend_branch_steps(edges.of(vertex).len())?;
            for &edge in edges.of(vertex) {
                let other = edges.other_end(edge, vertex);
                if self.cycles.of(other) != cycle && self.constraints.is_undecided(edge) {
                    let is_at_hub = self.reduction.is_hub(vertex) || self.reduction.is_hub(other);
                    best = best.max(Some((is_at_hub == wants_hub, self.rng.u32(..), edge.0)));
                }
            }
        }
        Ok(best.map(|(.., edge)| Edge(edge)))
    }
}
