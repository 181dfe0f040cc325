//! A sharper bound than the octagon: Gomory's relaxation, for one kind of the octagon's edges.
//!
//! Two moves make full progress towards an edge, but they reach only one class of squares among
//! several. Changing class takes other moves, which lose some progress. A small table holds the
//! least that must be lost for each class.
//!
//! With a weaker bound, a longer leaper has to rule out a wide area even among few obstacles.

use std::ops::Range;
use std::sync::OnceLock;

use crate::board::{Leaper, Octant, Offset};

/// The tables add nothing for shorter leaps, and grow with the square of longer ones.
const LEAPS: Range<u16> = 3..8;

#[derive(Debug)]
pub struct GomoryBound {
    /// The weights of x and y in the progress towards the edge, and in the class.
    progress: Offset,
    class: Offset,
    /// The progress of the two best moves.
    best_progress: i64,
    losses: Vec<i64>,
    worst_loss: i64,
}

/// The four edges of one kind are quarter turns of each other.
fn quarter_turns(Offset { x, y }: Offset) -> [Offset; 4] {
    [(x, y), (y, -x), (-x, -y), (-y, x)].map(|(x, y)| Offset { x, y })
}

impl GomoryBound {
    /// Both bounds, if they help this leaper. They are built once in a process, so no request pays for them.
    pub fn both(leaper: Leaper) -> Option<&'static [Self; 2]> {
        static BUILT: [OnceLock<[GomoryBound; 2]>; 64] = [const { OnceLock::new() }; _];
        (leaper.unit() == 1 && LEAPS.contains(&leaper.long())).then(|| {
            BUILT[usize::from(LEAPS.end * leaper.long() + leaper.short())]
                .get_or_init(|| [Self::upright(leaper), Self::slanted(leaper)])
        })
    }

    /// The edge across an axis. The leaper's lengths differ, are not 0, and have no common factor.
    fn upright(leaper: Leaper) -> Self {
        let short = i64::from(leaper.short());
        let long = i64::from(leaper.long());
        Self::new(
            leaper,
            Offset { x: 1, y: 0 },
            Offset { x: short, y: long },
            2 * leaper.short() * leaper.long(),
        )
    }

    /// The edge across a diagonal, for the same leapers.
    fn slanted(leaper: Leaper) -> Self {
        let short = i64::from(leaper.short());
        let long = i64::from(leaper.long());
        Self::new(
            leaper,
            Offset { x: 1, y: 1 },
            Offset { x: long, y: -short },
            leaper.long().pow(2) - leaper.short().pow(2),
        )
    }

    fn new(leaper: Leaper, progress: Offset, class: Offset, classes: u16) -> Self {
        let best_progress =
            progress.dot(Offset { x: leaper.long().into(), y: leaper.short().into() });
        let mut edge = Self {
            progress,
            class,
            best_progress,
            losses: vec![i64::MAX; classes.into()],
            worst_loss: 0,
        };
        let mut waiting = std::collections::VecDeque::from([(Offset::ZERO, 0)]);
        while let Some((offset, loss)) = waiting.pop_front() {
            let class = edge.class_of(offset);
            if loss < edge.losses[class] {
                edge.losses[class] = loss;
                waiting.extend(
                    leaper
                        .moves(Octant::ANY)
                        .map(|leap| (offset + leap, loss + best_progress - progress.dot(leap))),
                );
            }
        }
        // A leaper that keeps its colour never enters half of the classes.
        edge.worst_loss =
            edge.losses.iter().copied().filter(|&loss| loss < i64::MAX).max().unwrap_or(0);
        edge
    }

    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_possible_wrap,
        reason = "there are few classes"
    )]
    fn class_of(&self, offset: Offset) -> usize {
        self.class.dot(offset).rem_euclid(self.losses.len() as i64).cast_unsigned() as usize
    }

    /// The progress that a path along `offset` makes, and the least that it loses.
    fn cost(&self, offset: Offset) -> i64 {
        self.progress.dot(offset) + self.losses[self.class_of(offset)]
    }

    pub fn fewest_moves(&self, offset: Offset) -> u64 {
        let cost =
            quarter_turns(offset).into_iter().map(|turned| self.cost(turned)).fold(0, i64::max);
        (cost / self.best_progress).cast_unsigned()
    }

    /// Whether [`Self::fewest_moves`] is at most `moves`, with no division for the edges that are far off.
    pub fn allows(&self, offset: Offset, moves: u64) -> bool {
        let most = moves.cast_signed() * self.best_progress;
        let allows = |turned| {
            self.progress.dot(turned) + self.worst_loss <= most || self.cost(turned) <= most
        };
        quarter_turns(offset).into_iter().all(allows)
    }
}
