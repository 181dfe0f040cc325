//! The classes of squares on a board too narrow for a long and a short leap side by side.
//!
//! On an endless strip, the squares that a leaper reaches in one row repeat with one period.
//! For a knight on two rows, that period is 4:
//!
//! ```text
//! N . . . N . . . N
//! . . N . . . N . .
//! ```

use super::lattice::{Class, modulo};
use crate::board::{Extent, Leaper, Octant, Square, gcd};
use crate::solve::budget::{Budget, Halt};

#[derive(Debug)]
pub struct Strip {
    /// The strip runs along the y axis, so its rows are the board's columns.
    is_upright: bool,
    /// For each row: the first row that has a path to it, and a column that such a path from column 0 ends on.
    rows: Vec<Option<Square>>,
    /// For each of those first rows, the period of the paths that return to it.
    periods: Vec<i64>,
}

#[expect(clippy::cast_possible_truncation, reason = "a strip has under 2,000 rows")]
fn index(row: i64) -> usize {
    row.cast_unsigned() as usize
}

impl Strip {
    /// `None` on a wider board, where the lattice is the only rule.
    pub fn new(leaper: Leaper, extent: Extent, budget: &Budget<'_>) -> Result<Option<Self>, Halt> {
        let roomy = i64::from(leaper.short() + leaper.long());
        let (is_upright, breadth) = match extent.sides() {
            Some((_, height)) if height < roomy => (false, height),
            Some((width, _)) if width < roomy => (true, width),
            _ => return Ok(None),
        };
        budget.spend(4 * index(breadth))?;
        let (mut rows, mut periods) = (vec![None; index(breadth)], vec![0; index(breadth)]);
        for (first, period) in (0..).zip(&mut periods) {
            let mut stack = vec![Square { x: 0, y: first }];
            while let Some(square) = stack.pop() {
                if let Some(Square { x, .. }) = rows[index(square.y)] {
                    *period = gcd(*period, (square.x - x).abs());
                } else {
                    rows[index(square.y)] = Some(Square { y: first, ..square });
                    let landings = leaper.moves(Octant::ANY).map(|leap| square + leap);
                    stack.extend(landings.filter(|next| (0..breadth).contains(&next.y)));
                }
            }
        }
        Ok(Some(Self { is_upright, rows, periods }))
    }

    pub fn class(&self, Square { x, y }: Square) -> Class {
        let (column, row) = if self.is_upright { (y, x) } else { (x, y) };
        let reached = self.rows[index(row)].unwrap_or(Square { x: 0, y: row });
        Class([reached.y, modulo(column - reached.x, self.periods[index(reached.y)])])
    }
}
