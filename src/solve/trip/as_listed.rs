//! A trip through its stops as they are listed.
//!
//! Each leg takes a search of its own. When that is slow, one search from the source can often
//! tell sooner that there is no trip, or that there is one and it is too long.

use super::legs::{Leg, Trip, TripHalt, Waypoint};
use super::{Itinerary, Plan};
use crate::solve::budget::{Halt, Outcome};
use crate::solve::graph::Length;

/// Legs that take more steps than this together, some tens of milliseconds, count as slow.
const SLOW_STEPS: u64 = 1 << 20;
/// Enough to flood a board of some million squares. On a larger one the source shares no search.
const FLOOD_STEPS: u64 = 1 << 23;

impl Trip<'_> {
    pub(super) fn as_listed(&self, max_moves: u128) -> Result<Plan, TripHalt> {
        let order: Vec<_> = (0..self.stops.len()).collect();
        let legs = self.legs(&order);
        let mut lengths = vec![Outcome::Undecided; legs.len()];
        self.measure_while(&legs, &mut lengths, self.for_steps(SLOW_STEPS))?;
        if lengths.contains(&Outcome::Undecided) && !lengths.contains(&Outcome::Unreachable) {
            match self.exists(&order)? {
                Outcome::Unreachable => return self.unreachable(),
                Outcome::Solved(()) => self.measure_up_to(max_moves, &legs, &mut lengths)?,
                Outcome::Undecided => self.measure_while(&legs, &mut lengths, |_, _| true)?,
            }
        }
        if lengths.contains(&Outcome::Unreachable) {
            return self.unreachable();
        }
        let legs = lengths.into_iter().map(Outcome::solved).collect::<Option<_>>();
        Ok(legs.map_or(Plan::TooLong, |legs| {
            Plan::Found(Itinerary { order, legs, fewest_moves_proved: true, path: None })
        }))
    }

    fn for_steps(&self, steps: u64) -> impl Fn(Leg, Length) -> bool {
        let at_start = self.budget.steps_left();
        move |_, _| at_start - self.budget.steps_left() < steps
    }

    /// There is no trip unless the source reaches every place, and there is one if they all reach it too.
    fn exists(&self, order: &[usize]) -> Result<Outcome<()>, TripHalt> {
        let outward: Vec<_> = self.visits(order).map(|place| [Waypoint::Source, place]).collect();
        let reaches_all = self.all_have_paths(&outward)?;
        if reaches_all != Outcome::Solved(()) || self.is_reversible() {
            return Ok(reaches_all);
        }
        let homeward: Vec<_> = outward.into_iter().map(|[from, to]| [to, from]).collect();
        Ok(if self.all_have_paths(&homeward)? == reaches_all {
            reaches_all
        } else {
            Outcome::Undecided
        })
    }

    fn all_have_paths(&self, legs: &[Leg]) -> Result<Outcome<()>, TripHalt> {
        let mut lengths = vec![Outcome::Undecided; legs.len()];
        match self.measure_while(legs, &mut lengths, self.for_steps(FLOOD_STEPS)) {
            // These are not the trip's own legs, which may still fit.
            Ok(()) | Err(TripHalt::Search(_, _, Halt::OutOfMemory)) => {}
            Err(halt) => return Err(halt),
        }
        Ok(if lengths.contains(&Outcome::Unreachable) {
            Outcome::Unreachable
        } else if lengths.contains(&Outcome::Undecided) {
            Outcome::Undecided
        } else {
            Outcome::Solved(())
        })
    }

    /// Stops once a lower bound on the total passes `max_moves`.
    fn measure_up_to(
        &self,
        max_moves: u128,
        legs: &[Leg],
        lengths: &mut [Outcome<Length>],
    ) -> Result<(), TripHalt> {
        let at_least = |(&leg, length): (&Leg, &Outcome<Length>)| {
            length.solved().map_or_else(|| self.pair(leg).fewest_moves(), |length| length.moves)
        };
        let mut total: u128 = legs.iter().zip(&*lengths).map(at_least).map(u128::from).sum();
        self.measure_while(legs, lengths, |leg, length| {
            total += u128::from(length.moves - self.pair(leg).fewest_moves());
            total <= max_moves
        })
    }
}
