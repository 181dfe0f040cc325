//! A lower bound on a leaper's distance that every move changes by exactly one.
//!
//! It is the least number of moves whose [`Octagon`] holds the offset, rounded up to the right parity.
//! For a knight that is the formula, but for its two exceptions. Longer leaps use [`GomoryBound`].

use super::gomory::GomoryBound;
use crate::board::{Leaper, Octagon, Offset};

#[derive(Debug)]
pub struct Heuristic {
    leaper: Leaper,
    edges: Option<&'static [GomoryBound; 2]>,
}

impl Heuristic {
    pub fn new(leaper: Leaper) -> Self {
        Self { leaper, edges: GomoryBound::both(leaper) }
    }

    /// `offset` is on the leaper's lattice.
    pub fn of(&self, offset: Offset) -> u64 {
        if let Some([upright, slanted]) = self.edges {
            return upright.fewest_moves(offset).max(slanted.fewest_moves(offset));
        }
        self.leaper.with_parity(self.leaper.fewest_moves(offset), offset)
    }

    /// A bit for each move that lowers the heuristic of `offset` to `target`, and for some that do not.
    /// It checks only two edges of the octagon: those that an offset in the first octant is nearest to.
    pub fn candidates(&self, offset: Offset, moves: &[Offset; 8], target: u64) -> u8 {
        let Octagon { straight, diagonal } = self.leaper.octagon();
        // What a move must gain along the axis, and on both axes together.
        let along = offset.x - (target * straight).cast_signed();
        let in_all = offset.x + offset.y - (target * diagonal).cast_signed();
        moves.iter().rev().fold(0, |set, leap| {
            set << 1 | (u8::from(leap.x >= along) & u8::from(leap.x + leap.y >= in_all))
        })
    }

    /// Whether the heuristic of `offset`, which has the parity of `target`, is at most that.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "for a knight, a call costs more than the check")]
    pub fn is_within(&self, offset: Offset, target: u64) -> bool {
        self.leaper.octagon().holds(target, Octagon::around(offset))
            && self.edges.is_none_or(|edges| edges.iter().all(|edge| edge.allows(offset, target)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_are_built_once() {
        let [first, second] =
            [(); 2].map(|()| Heuristic::new(Leaper::new(2, 3).unwrap()).edges.unwrap());
        assert!(std::ptr::eq(first, second));
    }

    /// The guided search's exactness rests on this.
    #[test]
    fn every_move_changes_the_heuristic_by_one_and_the_quick_checks_agree() {
        let rng = &mut fastrand::Rng::with_seed(0);
        for leaper in
            (1..12).flat_map(|long| (0..=long).filter_map(move |short| Leaper::new(short, long)))
        {
            let heuristic = Heuristic::new(leaper);
            let moves = leaper.shapes();
            assert_eq!(heuristic.of(Offset { x: 0, y: 0 }), 0);
            for most in [2, 8, 1000].into_iter().cycle().take(600) {
                let times = moves.map(|leap| (leap, rng.i64(0..most)));
                let x = times.iter().map(|(leap, times)| leap.x * times).sum();
                let y = times.iter().map(|(leap, times)| leap.y * times).sum();
                let before = heuristic.of(Offset { x, y });
                let Some(closer) = before.checked_sub(1) else { continue };
                let candidates = heuristic.candidates(Offset { x, y }, &moves, closer);
                for (number, leap) in moves.iter().enumerate() {
                    let after = Offset { x: x - leap.x, y: y - leap.y };
                    let gains = candidates >> number & 1 == 1 && heuristic.is_within(after, closer);
                    let expected = if gains { closer } else { before + 1 };
                    assert_eq!(heuristic.of(after), expected, "{leaper:?} {x} {y}");
                }
            }
        }
    }
}
