//! What the solvers are asked about.

use crate::board::{Board, Move, MoveList, Octant, Offset, Piece, Square};

/// Whether a search follows the moves from a source, or reverses them from a destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub fn reversed(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

/// A board, and the piece that moves on it.
#[derive(Clone, Copy, Debug)]
pub struct Graph<'a> {
    pub board: &'a Board,
    pub piece: Piece<'a>,
}

impl<'a> Graph<'a> {
    pub fn position(self, source: Square) -> Position<'a> {
        Position { board: self.board, piece: self.piece, source }
    }

    pub fn pair(self, source: Square, destination: Square) -> Pair<'a> {
        Pair { position: self.position(source), destination }
    }

    /// A blocked source that the piece leaves can clear a `via` square. The moves from such a
    /// source differ from everyone else's, so it can share no search with other sources.
    pub fn needs_own_search(self, source: Square) -> bool {
        !self.board.is_free(source) && self.piece.has_via()
    }
}

/// A piece standing on a square of a board.
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    pub board: &'a Board,
    pub piece: Piece<'a>,
    pub source: Square,
}

impl Position<'_> {
    /// The source counts as free even if it is blocked, since the piece is leaving it.
    #[inline]
    pub fn is_free(self, square: Square) -> bool {
        self.board.is_free(square) || square == self.source
    }

    /// The squares one move from `square`, or one move before it, whether they are free or not.
    /// A leaper's come in order of how nearly they lie along `aim`.
    #[inline]
    pub fn neighbours(
        self,
        square: Square,
        direction: Direction,
        aim: Offset,
    ) -> impl Iterator<Item = Square> + Clone {
        let octant = Octant::of(aim);
        let shapes = if let Piece::Leaper(leaper) = self.piece {
            leaper.shapes()
        } else {
            [Offset::ZERO; 8]
        };
        (0..self.piece.move_count()).filter_map(move |number| match self.piece {
            Piece::Leaper(_) => Some(square + octant.turn(shapes[number])),
            Piece::Listed(list) => self.listed_neighbour(list, number, square, direction),
        })
    }

    #[inline(never)]
    fn listed_neighbour(
        self,
        list: &MoveList,
        number: usize,
        square: Square,
        direction: Direction,
    ) -> Option<Square> {
        let step = &list.moves()[number];
        let (from, neighbour) = match direction {
            Direction::Forward => (square, square + step.by),
            Direction::Backward => (square + -step.by, square + -step.by),
        };
        self.is_clear(step, from).then_some(neighbour)
    }

    /// Whether the `via` squares allow making `step` from this square.
    #[inline]
    pub fn is_clear(self, step: &Move, from: Square) -> bool {
        step.via.iter().any(|via| via.iter().all(|&offset| self.is_free(from + offset)))
    }
}

/// A position, and a square of the same board to bring the piece to.
#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    pub position: Position<'a>,
    pub destination: Square,
}

impl Pair<'_> {
    #[inline]
    pub fn offset(self) -> Offset {
        self.destination - self.position.source
    }

    /// About how many squares a bidirectional BFS covers, if the path makes no long detour.
    pub fn bfs_squares(self) -> u64 {
        let position = self.position;
        let across = self.fewest_moves() * u64::from(position.piece.longest());
        // Each of two searches goes half the distance, over an octagon that fills about 7/8 of its box.
        let octagons = (across.saturating_mul(across) / 4).saturating_mul(7);
        position.board.extent().sides().map_or(octagons, |(width, height)| {
            let within_reach = |side: i64| side.cast_unsigned().min(2 * across).max(8);
            octagons.min(within_reach(width).saturating_mul(within_reach(height)))
        })
    }

    /// No path is shorter than this.
    pub fn fewest_moves(self) -> u64 {
        self.position.piece.fewest_moves(self.offset())
    }
}
