//! A lower bound on a leaper's distance that every move changes by exactly one.
//!
//! It is the least number of moves whose [`Octagon`] holds the offset, rounded up to the right parity.
//! For a knight that is the formula, but for its two exceptions. Longer leaps use [`GomoryBound`].

use super::gomory::GomoryBound;
use crate::board::{Leaper, Octagon, Offset, set_bits};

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

    /// Which of the `wanted` moves lower the heuristic of `offset` to `target`. Each set has a bit for each move.
    #[inline]
    pub fn gaining(&self, offset: Offset, moves: &[Offset; 8], wanted: u8, target: u64) -> u64 {
        let after = |number: u8| offset + -moves[usize::from(number)];
        let in_octagon = u64::from(wanted)
            & (0..8).fold(0, |set, number| {
                set | u64::from(self.is_in_octagon(after(number), target)) << number
            });
        let Some(edges) = self.edges else { return in_octagon };
        set_bits(in_octagon)
            .filter(|&number| edges.iter().all(|edge| edge.allows(after(number), target)))
            .fold(0, |set, number| set | 1 << number)
    }

    /// Whether the heuristic of `offset`, which has the parity of `target`, is at most that.
    #[inline]
    pub fn is_within(&self, offset: Offset, target: u64) -> bool {
        self.is_in_octagon(offset, target)
            && self.edges.is_none_or(|edges| edges.iter().all(|edge| edge.allows(offset, target)))
    }

    #[inline]
    fn is_in_octagon(&self, offset: Offset, moves: u64) -> bool {
        self.leaper.octagon().holds(moves, Octagon::around(offset))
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
    fn every_move_changes_the_heuristic_by_one_and_gaining_tells_which_way() {
        let rng = &mut fastrand::Rng::with_seed(0);
        for leaper in
            (1..12).flat_map(|long| (0..=long).filter_map(move |short| Leaper::new(short, long)))
        {
            let (heuristic, moves) = (Heuristic::new(leaper), leaper.shapes());
            assert_eq!(heuristic.of(Offset { x: 0, y: 0 }), 0);
            for most in [2, 8, 1000].into_iter().cycle().take(600) {
                let times = moves.map(|step| (step, rng.i64(0..most)));
                let x = times.iter().map(|(step, times)| step.x * times).sum();
                let y = times.iter().map(|(step, times)| step.y * times).sum();
                let before = heuristic.of(Offset { x, y });
                let Some(closer) = before.checked_sub(1) else { continue };
                let gaining = heuristic.gaining(Offset { x, y }, &moves, u8::MAX, closer);
                for (number, step) in moves.iter().enumerate() {
                    let expected = if gaining >> number & 1 == 1 { closer } else { before + 1 };
                    assert_eq!(
                        heuristic.of(Offset { x: x - step.x, y: y - step.y }),
                        expected,
                        "{leaper:?} {x} {y}"
                    );
                }
            }
        }
    }
}
