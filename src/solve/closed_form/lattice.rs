//! Squares that a leaper can never reach, whatever is blocked, told without a search.

use crate::board::{Leaper, Octant, Offset, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::input::Pair;

/// The squares that a leaper reaches with no edges in its way.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    /// The common factor of the two lengths.
    pub unit: i64,
    keeps_colour: bool,
}

impl Lattice {
    pub fn of(leaper: Leaper) -> Self {
        let (short, long) = (i64::from(leaper.short()), i64::from(leaper.long()));
        let unit = gcd(short, long);
        Self { unit, keeps_colour: (short + long) / unit % 2 == 0 }
    }

    fn contains(self, Offset { x, y }: Offset) -> bool {
        let Self { unit, keeps_colour } = self;
        x % unit == 0 && y % unit == 0 && !(keeps_colour && (x + y) / unit % 2 != 0)
    }

    /// Whether every path along `offset`, which is on the lattice, has an odd number of moves.
    pub fn is_odd(self, Offset { x, y }: Offset) -> bool {
        // A leaper that keeps its colour changes between odd and even columns instead.
        let changing = if self.keeps_colour { x } else { x + y };
        changing / self.unit % 2 != 0
    }
}

/// `false` proves the destination unreachable. `true` proves nothing.
pub fn may_reach(pair: Pair<'_>, leaper: Leaper, budget: &Budget<'_>) -> Result<bool, Halt> {
    let Pair { position, destination } = pair;
    let source = position.source;
    if !Lattice::of(leaper).contains(destination - source) {
        return Ok(false);
    }
    // With room for a long and a short leap side by side, the lattice is the only rule.
    let roomy = i64::from(leaper.short() + leaper.long());
    let flip = |Square { x, y }| Square { x: y, y: x };
    match position.board.extent().sides() {
        Some((_, height)) if height < roomy => {
            may_cross_strip(leaper, height, source, destination, budget)
        }
        Some((width, _)) if width < roomy => {
            may_cross_strip(leaper, width, flip(source), flip(destination), budget)
        }
        _ => Ok(true),
    }
}

/// On an endless strip, the squares of a row that can be reached repeat with one period. Finds one
/// such column for each row, and takes the period from the paths that return to a row.
fn may_cross_strip(
    leaper: Leaper,
    rows: i64,
    from: Square,
    to: Square,
    budget: &Budget<'_>,
) -> Result<bool, Halt> {
    let mut columns = foldhash::HashMap::from_iter([(from.y, from.x)]);
    let mut waiting = vec![from];
    let mut period = 0;
    while let Some(square) = waiting.pop() {
        budget.spend(1)?;
        let landings = leaper.moves(Octant::ANY).map(|offset| square + offset);
        for next in landings.filter(|next| (0..rows).contains(&next.y)) {
            let known = *columns.entry(next.y).or_insert_with(|| {
                waiting.push(next);
                next.x
            });
            period = gcd(period, (next.x - known).abs());
        }
    }
    Ok(columns.get(&to.y).is_some_and(|&x| x == to.x || (to.x - x).checked_rem(period) == Some(0)))
}

pub fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
