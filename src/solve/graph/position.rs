//! A piece on a square, the moves that it has, and a pair of ends.

use super::Graph;
use super::length::{Cost, Length};
use crate::board::{Board, Move, Offset, Square, Way};

/// Whether a search follows the moves from a source, or reverses them from a destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// Turns a source and a destination into a search's root and goal, and back.
    pub fn order<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self == Self::Forward { [first, second] } else { [second, first] }
    }

    /// Where a search in this direction gets to with a move, and the `via` squares of that `way`. Both count from the square that it leaves.
    pub fn follow(self, by: Offset, way: &Way) -> (Offset, Vec<Offset>) {
        match self {
            Self::Forward => (by, way.via.clone()),
            Self::Backward => (-by, way.via.iter().map(|&via| via + -by).collect()),
        }
    }

    pub fn reversed(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

impl<'a> Graph<'a> {
    pub fn position(&'a self, source: Square) -> Position<'a> {
        Position { graph: self, source, source_square: SourceSquare::Vacated }
    }

    /// For a search that several sources share. Each that is blocked stays blocked.
    pub fn shared_position(&'a self, source: Square) -> Position<'a> {
        Position { graph: self, source, source_square: SourceSquare::AsListed }
    }

    pub fn pair(&'a self, source: Square, destination: Square) -> Pair<'a> {
        Pair { position: self.position(source), destination }
    }
}

/// What becomes of a source that is listed as blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SourceSquare {
    /// It counts as free, since the piece is leaving it.
    Vacated,
    AsListed,
}

/// A piece standing on a square of a board.
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    pub graph: &'a Graph<'a>,
    pub source: Square,
    source_square: SourceSquare,
}

impl Position<'_> {
    /// The square that counts as free even if it is blocked.
    pub fn vacated(self) -> Option<Square> {
        (self.source_square == SourceSquare::Vacated).then_some(self.source)
    }

    pub fn is_free(self, square: Square) -> bool {
        self.vacated() == Some(square) || self.graph.board.is_free(square)
    }

    fn is_passable(self, square: Square) -> bool {
        self.vacated() == Some(square) || self.graph.board.is_passable(square)
    }

    /// Whether every square of the board is free.
    pub fn is_open(self) -> bool {
        self.graph.board.is_open_but_for(self.source)
    }

    /// The squares one move from `square`, or one move before it, free or not. Each comes with the length of its move.
    pub fn all_neighbours(
        self,
        square: Square,
        direction: Direction,
    ) -> impl Iterator<Item = (Square, Length)> {
        self.graph.piece.moves.iter().filter_map(move |listed| {
            let by = if direction == Direction::Forward { listed.by } else { -listed.by };
            let [from, to] = direction.order([square, square + by]);
            let cost = u64::from(self.clear_way(listed, from)?.cost) * self.graph.landing_cost(to);
            Some((square + by, Length { cost: Cost(cost), moves: 1 }))
        })
    }

    /// Those of them that are free.
    pub fn neighbours(self, square: Square, direction: Direction) -> Vec<(Square, Length)> {
        self.all_neighbours(square, direction).filter(|&(it, _)| self.is_free(it)).collect()
    }

    /// Those one move from the source.
    pub fn first_moves(self) -> Vec<(Square, Length)> {
        self.neighbours(self.source, Direction::Forward)
    }

    /// The cheapest way of making the move that is clear.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs more than the usual case")]
    pub fn clear_way(self, listed: &Move, from: Square) -> Option<&Way> {
        'ways: for way in &listed.ways {
            for &offset in &way.via {
                if !self.is_passable(from + offset) {
                    continue 'ways;
                }
            }
            return Some(way);
        }
        None
    }
}

/// A position, and a square of the same board to bring the piece to.
#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    pub position: Position<'a>,
    pub destination: Square,
}

impl<'a> Pair<'a> {
    pub fn board(self) -> &'a Board {
        self.position.graph.board
    }

    pub fn ends(self) -> [Square; 2] {
        [self.position.source, self.destination]
    }

    pub fn offset(self) -> Offset {
        self.destination - self.position.source
    }

    /// Grows with the distance from `square` to the straight line between the ends.
    pub fn deviation(self, square: Square) -> u128 {
        let Offset { x, y } = self.offset();
        Offset { x: -y, y: x }.wide_dot(square - self.position.source).unsigned_abs()
    }

    /// No path is shorter than this.
    pub fn fewest_moves(self) -> u64 {
        self.position.graph.piece.fewest_moves(self.offset())
    }
}
