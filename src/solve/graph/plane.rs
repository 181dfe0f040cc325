//! Any leaper's shortest path on the open plane, with no search.
//!
//! With the common factor divided out, let the leaps be `a < b`. Moves `(±a, ±b)` add up to
//! `(a p, b s)`, and moves `(±b, ±a)` to `(b q, a r)`. That takes `max(|p|, |s|) + max(|q|, |r|)`
//! moves, provided that `p` and `s` have one parity, and `q` and `r` too. The cost is convex, so
//! the best whole numbers lie near the best real ones.

use super::knight::plane_distance;
use crate::board::{Extent, Leaper, Octant, Offset};
use crate::solve::budget::{Budget, Halt};

/// Each try of a value of `p` takes a few divisions. A short leap needs too few to be charged for them.
const TRIES_PER_CHARGE: usize = 32;
const STEPS_PER_CHARGE: usize = 8;

/// How many times to make each of four moves, in any order.
pub type MoveCounts = [(Offset, i64); 4];

#[derive(Clone, Copy, Debug)]
pub struct Plane {
    pub leaper: Leaper,
    /// The two lengths, divided by their common factor.
    short: i64,
    long: i64,
    /// The inverse of `short`, modulo `long`.
    inverse: i64,
}

#[expect(clippy::many_single_char_names, reason = "they are those of the module's formula")]
impl Plane {
    /// `None` unless the board has room for two long and two short leaps side by side, which the
    /// plane's paths need.
    pub fn within(leaper: Leaper, extent: Extent) -> Option<Self> {
        let [short, long] = [leaper.short(), leaper.long()].map(i64::from);
        if extent.sides().is_some_and(|(width, height)| width.min(height) < 2 * (short + long)) {
            return None;
        }
        let short = short / leaper.unit();
        let long = long / leaper.unit();
        let inverse = (1..long).find(|inverse| inverse * short % long == 1).unwrap_or(0);
        Some(Self { leaper, short, long, inverse })
    }

    /// `offset` is on the leaper's lattice.
    pub fn distance(self, offset: Offset, budget: &Budget<'_>) -> Result<u64, Halt> {
        if self.leaper == Leaper::KNIGHT {
            return budget.spend(1).map(|()| plane_distance(offset));
        }
        Ok(self.moves(offset, budget)?.iter().map(|(_, count)| count.cast_unsigned()).sum())
    }

    /// The moves of one shortest path along `offset`, which is on the leaper's lattice.
    pub fn moves(self, offset: Offset, budget: &Budget<'_>) -> Result<MoveCounts, Halt> {
        budget.spend(1)?;
        let unit = self.leaper.unit();
        let octant = Octant::of(offset);
        let Offset { x, y } = octant.measure(offset);
        let x = x / unit;
        let y = y / unit;
        let a = self.short;
        let b = self.long;
        let [first, second] = if a == 0 {
            [[(Offset { x: 1, y: 0 }, x), (Offset { x: 0, y: 1 }, y)], [(Offset::ZERO, 0); 2]]
        } else if a == b {
            [mirrored([1, 1], [x, y]), [(Offset::ZERO, 0); 2]]
        } else {
            let [p, q, r, s] = self.minimise(x, y, budget)?;
            [mirrored([a, b], [p, s]), mirrored([b, a], [q, r])]
        };
        let moves = [first[0], first[1], second[0], second[1]];
        Ok(moves.map(|(step, count)| (octant.turn(step * unit), count)))
    }

    /// The cheapest `[p, q, r, s]` for `x >= y >= 0`.
    ///
    /// It tries each `p` outwards from the real optimum, until the cost with real `r` and `s` can
    /// no longer win. Where that cost is flat, `4 b` values are enough: the cost is linear between
    /// lines with directions `(a, ±b)` and `(b, ±a)`, and twice such a step keeps the parities.
    fn minimise(self, x: i64, y: i64, budget: &Budget<'_>) -> Result<[i64; 4], Halt> {
        let a = self.short;
        let b = self.long;
        // The greatest number up to `limit` that, times `a`, leaves a multiple of `b` of `total`.
        let at_most =
            |limit: i64, total: i64| limit - (limit - total % b * self.inverse).rem_euclid(b);
        let below = at_most(((b * y - a * x) / (b * b - a * a)).max(0), x);
        let (mut least, mut best, mut tries) = (i64::MAX, [0; 4], 0);
        for (first, step) in [(below, -b), (below + b, b)] {
            for p in (0..=4 * b).map(|index| first + index * step) {
                let q = (x - a * p) / b;
                if q.abs() + p.abs().max((y - a * q.abs() + b - 1) / b) >= least {
                    break;
                }
                tries += 1;
                // `r` is free up to `|q|`. Two values on each side cover both parities.
                let nearest = at_most(q.abs().min(y / a), y);
                for r in [nearest - b, nearest, nearest + b, nearest + 2 * b] {
                    let s = (y - a * r) / b;
                    let cost = p.abs().max(s.abs()) + q.abs().max(r.abs());
                    if (p ^ s | q ^ r) & 1 == 0 && cost < least {
                        least = cost;
                        best = [p, q, r, s];
                    }
                }
            }
        }
        budget.spend(tries / TRIES_PER_CHARGE * STEPS_PER_CHARGE).map(|()| best)
    }
}

/// The fewest mirror images of `(x, y)` whose signs add up to `columns` and `rows`.
fn mirrored([x, y]: [i64; 2], [columns, rows]: [i64; 2]) -> [(Offset, i64); 2] {
    let along = i64::midpoint(columns, rows);
    let against = (columns - rows) / 2;
    [
        (Offset { x, y } * along.signum(), along.abs()),
        (Offset { x, y: -y } * against.signum(), against.abs()),
    ]
}
