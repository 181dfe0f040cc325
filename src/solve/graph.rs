//! What the solvers are asked about: a graph, a position on it, or a pair of ends.

use std::cell::OnceCell;

use super::budget::{Budget, Halt};
use super::closed_form::{Class, Cone, Lattice, Plane, Strip};
use super::length::Length;
use crate::board::{Board, Move, MoveList, Octant, Offset, Piece, RectangleTree, Square};

/// The squares that a leaper's BFS covers for one step of the budget.
const SQUARES_PER_BFS_STEP: u64 = 16;

/// Whether a search follows the moves from a source, or reverses them from a destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// Turns a source and a destination into a search's root and goal, and back.
    pub fn order<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self == Self::Forward { [first, second] } else { [second, first] }
    }

    pub fn reversed(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

/// A board, the piece that moves on it, and what is the same for all its pairs.
#[derive(Debug)]
pub struct Graph<'a> {
    pub board: &'a Board,
    pub piece: Piece<'a>,
    lattice: Lattice,
    strip: Option<Strip>,
    pub(super) cone: Cone,
    /// For a leaper, if the board is wide enough for the paths of the open plane.
    pub(super) plane: Option<Plane>,
    /// The blocked tiles. The first proof for far ends builds it.
    pub(super) tile_tree: OnceCell<RectangleTree>,
}

impl<'a> Graph<'a> {
    pub fn new(board: &'a Board, piece: Piece<'a>, budget: &Budget<'_>) -> Result<Self, Halt> {
        let (lattice, strip, cone, plane) = match piece {
            Piece::Leaper(leaper) => (
                Lattice::spanned_by(leaper.moves(Octant::ANY)),
                Strip::new(leaper, board.extent(), budget)?,
                Cone::default(),
                Plane::within(leaper, board.extent()).filter(|_| !board.is_small()),
            ),
            Piece::Listed(list) => {
                let lattice = Lattice::spanned_by(list.moves().iter().map(|step| step.by));
                (lattice, None, Cone::spanned_by(list.moves(), budget)?, None)
            }
        };
        Ok(Self { board, piece, lattice, strip, cone, plane, tile_tree: OnceCell::new() })
    }

    pub fn position(&'a self, source: Square) -> Position<'a> {
        Position { graph: self, source }
    }

    pub fn pair(&'a self, source: Square, destination: Square) -> Pair<'a> {
        Pair { position: self.position(source), destination }
    }

    /// No path joins squares of different classes.
    pub(super) fn class(&self, square: Square) -> Class {
        self.strip.as_ref().map_or_else(|| self.lattice.class(square), |strip| strip.class(square))
    }

    /// `false` proves that there is no path, whatever is blocked. `true` proves nothing.
    pub(super) fn may_reach(&self, from: Square, to: Square) -> bool {
        self.class(from) == self.class(to) && self.cone.contains(to - from)
    }

    /// About how many steps it takes for this many searches to go `moves` deep each.
    pub(super) fn bfs_steps(&self, searches: u64, moves: u64) -> u64 {
        let across = 2 * moves * self.piece.longest() + 1;
        // A search covers an octagon, which fills about 7/8 of its box.
        let mut squares = (across.saturating_mul(across) / 8).saturating_mul(7 * searches);
        if let Some((width, height)) = self.board.extent().sides() {
            // A narrow board costs as much as one that fills a band of eight rows.
            let covered = |side: i64| side.cast_unsigned().min(searches * across).max(8);
            squares = squares.min(covered(width).saturating_mul(covered(height)));
        }
        match self.piece {
            Piece::Leaper(_) => squares / SQUARES_PER_BFS_STEP,
            Piece::Listed(_) => squares,
        }
    }
}

/// A piece standing on a square of a board.
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    pub graph: &'a Graph<'a>,
    pub source: Square,
}

impl Position<'_> {
    /// The source counts as free even if it is blocked, since the piece is leaving it.
    #[inline]
    pub fn is_free(self, square: Square) -> bool {
        self.graph.board.is_free(square) || square == self.source
    }

    /// Whether every square of the board is free.
    #[inline]
    pub fn is_open(self) -> bool {
        self.graph.board.is_open_but_for(self.source)
    }

    /// The squares one move from `square`, or one move before it, whether they are free or not.
    /// Each comes with the length of its move. A leaper's come in order of how nearly they lie along `aim`.
    #[inline]
    pub fn neighbours(
        self,
        square: Square,
        direction: Direction,
        aim: Offset,
    ) -> impl Iterator<Item = (Square, Length)> + Clone {
        let (piece, octant) = (self.graph.piece, Octant::of(aim));
        let shapes =
            if let Piece::Leaper(leaper) = piece { leaper.shapes() } else { [Offset::ZERO; 8] };
        (0..piece.move_count()).filter_map(move |number| match piece {
            Piece::Leaper(_) => Some((square + octant.turn(shapes[number]), Length::unit(1))),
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
    ) -> Option<(Square, Length)> {
        let step = &list.moves()[number];
        let (from, neighbour) = match direction {
            Direction::Forward => (square, square + step.by),
            Direction::Backward => (square + -step.by, square + -step.by),
        };
        self.is_clear(step, from).then_some((neighbour, Length::unit(1)))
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

impl<'a> Pair<'a> {
    #[inline]
    pub fn board(self) -> &'a Board {
        self.position.graph.board
    }

    #[inline]
    pub fn ends(self) -> [Square; 2] {
        [self.position.source, self.destination]
    }

    #[inline]
    pub fn offset(self) -> Offset {
        self.destination - self.position.source
    }

    /// Grows with the distance from `square` to the straight line between the ends.
    pub fn deviation(self, square: Square) -> u128 {
        let (line, offset) = (self.offset(), square - self.position.source);
        (i128::from(line.x) * i128::from(offset.y))
            .abs_diff(i128::from(line.y) * i128::from(offset.x))
    }

    /// About what a bidirectional BFS takes, if the path makes no long detour.
    pub fn bfs_steps(self) -> u64 {
        self.position.graph.bfs_steps(2, self.fewest_moves().div_ceil(2))
    }

    /// No path is shorter than this.
    pub fn fewest_moves(self) -> u64 {
        self.position.graph.piece.fewest_moves(self.offset())
    }
}
