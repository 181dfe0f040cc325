//! A good order, for an upper bound: iterated local search with 2-opt and Or-opt moves.

use fastrand::Rng;

use super::Costs;
use crate::solve::budget::{Budget, Halt};

/// An Or-opt move takes up to this many stops elsewhere.
const LONGEST_MOVED: usize = 3;
/// Trying all the moves of one stop takes this many steps for each place.
const STEPS_PER_PLACE: usize = 4;

/// The best route so far, from the start to the end.
pub struct BestRoute<'c> {
    costs: &'c Costs,
    route: Vec<usize>,
    pub total: i64,
    rng: Rng,
}

impl<'c> BestRoute<'c> {
    pub fn new(costs: &'c Costs, order: &[usize]) -> Self {
        let route = costs.route(order);
        // The seed is fixed, so that one request always gets one order.
        Self { costs, total: costs.total(&route), route, rng: Rng::with_seed(0) }
    }

    pub fn order(&self) -> Vec<usize> {
        self.route[1..=self.costs.stops].to_vec()
    }

    /// A route that only ties is taken too, which lets the search drift. Tells whether it was better.
    pub fn offer(&mut self, route: Vec<usize>) -> bool {
        let total = self.costs.total(&route);
        let is_better = total < self.total;
        if total <= self.total {
            self.total = total;
            self.route = route;
        }
        is_better
    }

    /// Tries the moves of every stop, and then goes on as [`Self::improve`].
    pub fn search(&mut self, rounds: usize, budget: &Budget<'_>) -> Result<(), Halt> {
        let mut route = self.route.clone();
        descend(self.costs, &mut route, self.order(), budget)?;
        self.offer(route);
        self.improve(rounds, budget)
    }

    /// Each round swaps two random stretches of the route, and then improves it until no move does.
    pub fn improve(&mut self, rounds: usize, budget: &Budget<'_>) -> Result<(), Halt> {
        for _ in 0..rounds {
            let mut route = self.route.clone();
            let mut cuts = [(); 3].map(|()| self.rng.usize(1..route.len()));
            cuts.sort_unstable();
            let changed = cuts.iter().flat_map(|&at| [route[at - 1], route[at]]).collect();
            route[cuts[0]..cuts[2]].rotate_left(cuts[1] - cuts[0]);
            descend(self.costs, &mut route, changed, budget)?;
            self.offer(route);
        }
        Ok(())
    }
}

/// Makes improving moves at the `changed` places, and at those that they change.
fn descend(
    costs: &Costs,
    route: &mut [usize],
    mut changed: Vec<usize>,
    budget: &Budget<'_>,
) -> Result<(), Halt> {
    while let Some(place) = changed.pop() {
        budget.spend_branch_steps(STEPS_PER_PLACE * route.len())?;
        let Some(at) = route.iter().position(|&it| it == place).filter(|_| place < costs.stops)
        else {
            continue;
        };
        let Some(around_cuts) = two_opt(costs, route, at).or_else(|| or_opt(costs, route, at))
        else {
            continue;
        };
        for place in around_cuts {
            if !changed.contains(&place) {
                changed.push(place);
            }
        }
    }
    Ok(())
}

/// Reverses a stretch that starts or ends at `at`, if that is cheaper. Returns the places around the cuts.
fn two_opt(costs: &Costs, route: &mut [usize], at: usize) -> Option<Vec<usize>> {
    let leg = |from: usize, to: usize| costs.leg(route[from], route[to]);
    // What the legs inside a stretch cost more, when they are made backwards.
    let turned = |at: usize| leg(at + 1, at) - leg(at, at + 1);
    let gains = |first: usize, last: usize, inside: i64| {
        let change = leg(first - 1, last) + leg(first, last + 1)
            - leg(first - 1, first)
            - leg(last, last + 1);
        (change + inside < 0).then_some((first, last))
    };
    let mut ahead = 0;
    let mut behind = 0;
    let mut onwards = (at + 1..route.len() - 1).filter_map(|last| {
        ahead += turned(last - 1);
        gains(at, last, ahead)
    });
    let (first, last) = onwards.next().or_else(|| {
        (1..at).rev().find_map(|first| {
            behind += turned(first);
            gains(first, at, behind)
        })
    })?;
    route[first..=last].reverse();
    Some([first - 1, first, last, last + 1].map(|at| route[at]).into())
}

/// Moves a short stretch that starts at `first` elsewhere, either way round, if that is cheaper.
fn or_opt(costs: &Costs, route: &mut [usize], first: usize) -> Option<Vec<usize>> {
    let leg = |from: usize, to: usize| costs.leg(route[from], route[to]);
    let (last, gap, is_turned) = (first..route.len() - 1).take(LONGEST_MOVED).find_map(|last| {
        let saved = leg(first - 1, first) + leg(last, last + 1) - leg(first - 1, last + 1);
        let turned: i64 = (first..last).map(|at| leg(at + 1, at) - leg(at, at + 1)).sum();
        (0..first - 1).chain(last + 1..route.len() - 1).find_map(|gap| {
            let straight = leg(gap, first) + leg(last, gap + 1);
            let reversed = leg(gap, last) + leg(first, gap + 1) + turned;
            (straight.min(reversed) - leg(gap, gap + 1) < saved).then_some((
                last,
                gap,
                reversed < straight,
            ))
        })
    })?;
    let changed = [first - 1, first, last, last + 1, gap, gap + 1].map(|at| route[at]).into();
    if is_turned {
        route[first..=last].reverse();
    }
    if gap < first {
        route[gap + 1..=last].rotate_right(last + 1 - first);
    } else {
        route[first..=gap].rotate_left(last + 1 - first);
    }
    Some(changed)
}
