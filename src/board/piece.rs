//! Any piece: a leaper, or a list of one-way moves.

use super::leaper::{Leaper, Octant};
use super::square::Offset;

#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    Leaper(Leaper),
    Listed(&'a MoveList),
}

impl Piece<'_> {
    /// The most that one move goes along either axis.
    pub fn longest(self) -> u16 {
        match self {
            Self::Leaper(leaper) => leaper.long(),
            Self::Listed(list) => list.longest,
        }
    }

    /// How many different moves it has.
    #[inline]
    pub fn move_count(self) -> usize {
        match self {
            Self::Leaper(leaper) => leaper.move_count(),
            Self::Listed(list) => list.moves.len(),
        }
    }

    /// No path along `offset` is shorter than this, on any board. It grows with both lengths.
    pub fn fewest_moves(self, offset: Offset) -> u64 {
        match self {
            Self::Leaper(leaper) => leaper.fewest_moves(offset),
            Self::Listed(list) => offset.lengths().0.div_ceil(list.longest.into()),
        }
    }

    /// Whether some move needs squares to be free besides the one that it lands on.
    pub fn has_via(self) -> bool {
        matches!(self, Self::Listed(list) if list.moves.iter().any(Move::has_via))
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
    longest: u16,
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
        let longest = moves.iter().map(|it| it.by.lengths().0).max()?.try_into().ok()?;
        (1..=Leaper::MAX_LEAP).contains(&longest).then_some(Self { moves, longest })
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
