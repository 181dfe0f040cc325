//! Any piece: a leaper, or a list of one-way moves.

use super::leaper::{Leaper, Octant};
use super::octagon::Octagon;
use super::square::Offset;

#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    Leaper(Leaper),
    Listed(&'a MoveList),
}

impl Piece<'_> {
    #[inline]
    pub fn octagon(self) -> Octagon {
        match self {
            Self::Leaper(leaper) => leaper.octagon(),
            Self::Listed(list) => list.octagon,
        }
    }

    /// The most that one move goes along either axis.
    pub fn longest(self) -> u64 {
        self.octagon().straight
    }

    /// How many different moves it has.
    #[inline]
    pub fn move_count(self) -> usize {
        match self {
            Self::Leaper(leaper) => leaper.move_count(),
            Self::Listed(list) => list.moves.len(),
        }
    }

    /// No path along `offset` is shorter than this, on any board.
    #[inline]
    pub fn fewest_moves(self, offset: Offset) -> u64 {
        self.octagon().times_to_hold(Octagon::around(offset))
    }

    /// As [`Leaper::with_parity`]. The paths of listed moves can have any parity.
    pub fn with_parity(self, moves: u64, offset: Offset) -> u64 {
        match self {
            Self::Leaper(leaper) => leaper.with_parity(moves, offset),
            Self::Listed(_) => moves,
        }
    }

    /// Whether it is known that each move can be made backwards too.
    pub fn is_reversible(self) -> bool {
        matches!(self, Self::Leaper(_))
    }
}

#[derive(Debug)]
pub struct Move {
    pub by: Offset,
    /// The move is legal if all the squares of any one of these lists are free.
    pub via: Vec<Vec<Offset>>,
}

impl Move {
    fn has_via(&self) -> bool {
        !self.via.iter().any(Vec::is_empty)
    }
}

/// Moves that all go to different squares.
#[derive(Debug)]
pub struct MoveList {
    moves: Vec<Move>,
    octagon: Octagon,
}

impl MoveList {
    /// Takes each move with its `via` squares, and merges those that go to the same square.
    /// `None` unless one goes somewhere, and none farther than [`Leaper::MAX_LEAP`].
    pub fn new(entries: impl IntoIterator<Item = (Offset, Vec<Offset>)>) -> Option<Self> {
        let mut moves: Vec<Move> = Vec::new();
        for (by, via) in entries {
            match moves.iter_mut().find(|known| known.by == by) {
                Some(known) => known.via.push(via),
                None => moves.push(Move { by, via: vec![via] }),
            }
        }
        let octagon = moves.iter().map(|it| Octagon::around(it.by)).reduce(Octagon::union)?;
        (1..=Leaper::MAX_LEAP.into()).contains(&octagon.straight).then_some(Self { moves, octagon })
    }

    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The piece that has these moves: a leaper if they are exactly one's, since its solvers are faster.
    pub fn piece(&self) -> Piece<'_> {
        let has = |by| self.moves.iter().any(|it| it.by == by && !it.has_via());
        let (long, short) = self.moves[0].by.lengths();
        (Leaper::new(short, long))
            .filter(|leaper| {
                leaper.move_count() == self.moves.len() && leaper.moves(Octant::ANY).all(has)
            })
            .map_or(Piece::Listed(self), Piece::Leaper)
    }
}
