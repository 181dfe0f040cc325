//! What the solvers are asked about: a graph, a position on it, or a pair of ends.

use std::cell::OnceCell;

use super::budget::{Budget, Halt};
use super::closed_form::{Class, Cone, Hull, Lattice, Plane, Strip};
use super::engine::{Engine, Ties};
use super::length::{Cost, Length};
use crate::board::{
    Board, Leaper, Move, MoveList, Octant, Offset, Piece, RectangleTree, Square, Terrain, Way,
};

/// How many squares can be tested against the board's tiles in one step of the budget.
const TESTS_PER_STEP: usize = 8;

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
    /// Only if some landings cost more than others.
    pub(super) terrain: Option<&'a Terrain>,
    /// A cost that all moves or all landings share. Every [`Cost`] on this graph leaves that factor out.
    pub cost_unit: u64,
    /// The least and the most that a move costs, with its landing.
    pub(super) cheapest_move: Cost,
    pub(super) dearest_move: Cost,
    /// What it takes to try every move from one square, with its `via` squares.
    pub(super) steps_per_square: usize,
    /// A leaper's moves as a list, once an engine has asked for them.
    leaps: OnceCell<MoveList>,
    hull: OnceCell<Hull>,
    blocked_tiles: OnceCell<usize>,
    lattice: Lattice,
    strip: Option<Strip>,
    pub(super) cone: Cone,
    /// For a leaper without costs, if the board is wide enough for the paths of the open plane.
    pub(super) plane: Option<Plane>,
    /// The blocked tiles. The first proof for far ends builds it.
    pub(super) tile_tree: OnceCell<RectangleTree>,
}

impl<'a> Graph<'a> {
    pub fn new(board: &'a Board, piece: Piece<'a>, budget: &Budget<'_>) -> Result<Self, Halt> {
        let [cheapest, dearest] = match piece {
            Piece::Leaper(_) => [1, 1],
            Piece::Listed(list) => [list.cheapest, list.dearest].map(u64::from),
        };
        // Landings that are all free of cost also wipe out the differences between moves.
        let terrain =
            board.terrain().filter(|it| it.least < it.most || (it.most == 0 && cheapest < dearest));
        let [least, most] = terrain.map_or([1, 1], |it| [it.least, it.most].map(u64::from));
        let tests = piece.move_count() + via_squares(piece);
        // A `via` square is also looked up in the tree of blocked rectangles.
        budget.slow_down(1 + 2 * board.rectangles().levels() * via_squares(piece) / tests);
        let mut graph = Self {
            board,
            piece,
            terrain,
            cost_unit: board.terrain().filter(|_| terrain.is_none()).map_or(1, |it| it.most.into()),
            cheapest_move: Cost(cheapest * least),
            dearest_move: Cost(dearest * most),
            steps_per_square: tests.div_ceil(TESTS_PER_STEP),
            leaps: OnceCell::new(),
            hull: OnceCell::new(),
            blocked_tiles: OnceCell::new(),
            lattice: match piece {
                Piece::Leaper(leaper) => Lattice::spanned_by(leaper.moves(Octant::ANY)),
                Piece::Listed(list) => Lattice::spanned_by(list.moves().iter().map(|step| step.by)),
            },
            strip: None,
            cone: Cone::default(),
            plane: None,
            tile_tree: OnceCell::new(),
        };
        match piece {
            Piece::Listed(list) => graph.cone = Cone::spanned_by(list.moves(), budget)?,
            Piece::Leaper(leaper) => {
                graph.strip = Strip::new(leaper, board.extent(), budget)?;
                graph.plane = Plane::within(leaper, board.extent())
                    .filter(|_| !board.is_small() && terrain.is_none());
            }
        }
        Ok(graph)
    }

    pub(super) fn move_list(&self) -> &MoveList {
        match self.piece {
            Piece::Leaper(leaper) => self.leaps.get_or_init(|| MoveList::of_leaper(leaper)),
            Piece::Listed(list) => list,
        }
    }

    /// As [`Board::count_blocked_tiles`].
    pub(super) fn blocked_tiles(&self) -> usize {
        *self.blocked_tiles.get_or_init(|| self.board.count_blocked_tiles())
    }

    pub(super) fn hull(&self) -> &Hull {
        let least_landing = self.terrain.map_or(1, |terrain| terrain.least);
        self.hull.get_or_init(|| Hull::new(self.move_list().moves(), least_landing))
    }

    /// The piece, if it is a leaper whose moves all cost the same.
    #[inline]
    pub fn plain_leaper(&self) -> Option<Leaper> {
        if let (Piece::Leaper(leaper), None) = (self.piece, self.terrain) {
            Some(leaper)
        } else {
            None
        }
    }

    /// If not, every move has a [`Cost`] of 1.
    pub fn has_costs(&self) -> bool {
        [self.cheapest_move, self.dearest_move] != [Cost(1); 2]
    }

    /// Whether some move, with its landing, costs nothing.
    pub fn has_free_moves(&self) -> bool {
        self.cheapest_move == Cost(0) || self.cost_unit == 0
    }

    /// No path of at least this many moves is better.
    pub(super) fn least_length(&self, moves: u64) -> Length {
        Length { cost: Cost(self.cheapest_move.0.saturating_mul(moves)), moves }
    }

    /// No path within `max` goes farther than this along either axis.
    pub(super) fn radius_of(&self, max: Option<Length>) -> u64 {
        let moves = max.and_then(|max| max.cost.0.checked_div(self.cheapest_move.0));
        moves.unwrap_or(u64::MAX).saturating_mul(self.piece.longest())
    }

    /// The worst length whose whole cost is at most `max_cost`.
    pub fn length_within(&self, max_cost: u64) -> Length {
        Length {
            cost: Cost(max_cost.checked_div(self.cost_unit).unwrap_or(u64::MAX)),
            moves: u64::MAX,
        }
    }

    /// The cost of a path, with [`Self::cost_unit`] multiplied back in.
    pub fn whole_cost(&self, length: Length) -> u128 {
        u128::from(length.cost.0) * u128::from(self.cost_unit)
    }

    #[inline]
    pub(super) fn landing_cost(&self, square: Square) -> u64 {
        self.terrain.map_or(1, |terrain| terrain.cost(square).into())
    }

    /// For a reversible piece: the length of the best path back, from that of the best path there.
    /// It takes the same squares, but lands on the first and not on the last.
    pub(super) fn length_back(&self, [from, to]: [Square; 2], there: Length) -> Length {
        Length {
            cost: Cost(there.cost.0 + self.landing_cost(from) - self.landing_cost(to)),
            ..there
        }
    }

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
        squares / Engine::first_for(self, Ties::Ignored).squares_per_step()
    }
}

fn via_squares(piece: Piece<'_>) -> usize {
    match piece {
        Piece::Leaper(_) => 0,
        Piece::Listed(list) => list.ways().map(|(_, way)| way.via.len()).sum(),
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
    #[inline]
    pub fn vacated(self) -> Option<Square> {
        (self.source_square == SourceSquare::Vacated).then_some(self.source)
    }

    #[inline]
    pub fn is_free(self, square: Square) -> bool {
        self.vacated() == Some(square) || self.graph.board.is_free(square)
    }

    /// Whether every square of the board is free.
    #[inline]
    pub fn is_open(self) -> bool {
        self.graph.board.is_open_but_for(self.source)
    }

    /// Calls `each` with the squares one move from `square`, or one move before it, free or not,
    /// until it returns `false`. Each comes with the length of its move. A leaper's come in order
    /// of how nearly they lie along `aim`.
    #[inline]
    pub fn for_each_neighbour(
        self,
        square: Square,
        direction: Direction,
        aim: Offset,
        mut each: impl FnMut(Square, Length) -> bool,
    ) {
        match self.graph.piece {
            Piece::Leaper(leaper) => {
                let octant = Octant::of(aim);
                leaper.shapes()[..leaper.move_count()].iter().all(|&shape| {
                    let neighbour = square + octant.turn(shape);
                    let [_, to] = direction.order([square, neighbour]);
                    each(neighbour, Length { cost: Cost(self.graph.landing_cost(to)), moves: 1 })
                })
            }
            Piece::Listed(list) => list.moves().iter().all(|step| {
                let neighbour =
                    square + if direction == Direction::Forward { step.by } else { -step.by };
                let [from, to] = direction.order([square, neighbour]);
                self.move_cost(step, from, to)
                    .is_none_or(|cost| each(neighbour, Length { cost, moves: 1 }))
            }),
        };
    }

    /// The free squares one move from the source, each with the length of that move.
    pub fn first_moves(self) -> Vec<(Square, Length)> {
        let mut moves = Vec::new();
        self.for_each_neighbour(self.source, Direction::Forward, Offset::ZERO, |square, step| {
            moves.extend(self.is_free(square).then_some((square, step)));
            true
        });
        moves
    }

    /// The cost of the cheapest way of making `step` that is clear, with its landing.
    #[inline]
    pub fn move_cost(self, step: &Move, from: Square, to: Square) -> Option<Cost> {
        Some(Cost(u64::from(self.clear_way(step, from)?.cost) * self.graph.landing_cost(to)))
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs more than the usual case")]
    pub fn clear_way(self, step: &Move, from: Square) -> Option<&Way> {
        'ways: for way in &step.ways {
            for &offset in &way.via {
                if !self.is_free(from + offset) {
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
        let Offset { x, y } = self.offset();
        Offset { x: -y, y: x }.wide_dot(square - self.position.source).unsigned_abs()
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
