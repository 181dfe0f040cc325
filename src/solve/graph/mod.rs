//! What the solvers are asked about: a graph, a position on it, or a pair of ends.
//!
//! [`Lattice`], [`Strip`] and [`Cone`] prove a pair unreachable with no search. [`Plane`] and [`Hull`]
//! give lower bounds.

mod cone;
mod hull;
pub mod knight;
mod lattice;
mod length;
mod plane;
mod position;
mod stage;
mod strip;

use std::cell::OnceCell;

use super::budget::{Budget, Halt};
use crate::board::{Board, Leaper, Piece, RectangleTree, Square, Terrain};
use cone::Cone;
pub use hull::{Facet, Hull};
pub use lattice::Class;
use lattice::Lattice;
pub use length::{Cost, Length};
pub use plane::{MoveCounts, Plane};
pub use position::{Direction, Pair, Position};
pub use stage::{Event, Stage};
use strip::Strip;

/// How many squares can be tested against the board's tiles in one step of the budget.
const TESTS_PER_STEP: usize = 8;
/// Straight routes are likely to be clear if at most one tile in this many has a blocked square.
const SPARSE_SHARE: usize = 512;
/// Up to one blocked square in this many, a sweep with a goal is quicker than BFS.
const OPEN_SHARE: usize = 8;
/// On a board of more tiles than this, 8192 x 8192, a search may not fit in memory.
const HUGE_TILES: usize = 1 << 20;

/// A board, the piece that moves on it, and what is the same for all its pairs.
#[derive(Debug)]
pub struct Graph<'a> {
    pub board: &'a Board,
    pub piece: &'a Piece,
    /// Only if some landings cost more than others.
    pub(super) terrain: Option<&'a Terrain>,
    /// A cost that all moves or all landings share. Every [`Cost`] on this graph leaves that factor out.
    pub cost_unit: u64,
    /// The least and the most that a move costs, with its landing.
    pub(super) cheapest_move: Cost,
    pub(super) dearest_move: Cost,
    /// What it takes to try every move from one square, with its `via` squares.
    pub(super) steps_per_square: usize,
    hull: OnceCell<Hull>,
    blocked_tiles: OnceCell<usize>,
    /// Apart from those of large rectangles.
    blocked_squares: OnceCell<usize>,
    lattice: Lattice,
    strip: Option<Strip>,
    pub(super) cone: Cone,
    /// For a leaper without costs, if the board is wide enough for the paths of the open plane.
    pub(super) plane: Option<Plane>,
    /// The blocked tiles. The first proof for far ends builds it.
    pub(super) tile_tree: OnceCell<RectangleTree>,
}

impl<'a> Graph<'a> {
    pub fn new(board: &'a Board, piece: &'a Piece, budget: &Budget<'_>) -> Result<Self, Halt> {
        let [cheapest, dearest] = [piece.cheapest, piece.dearest].map(u64::from);
        // Landings that are all free of cost also wipe out the differences between moves.
        let terrain =
            board.terrain().filter(|it| it.least < it.most || (it.most == 0 && cheapest < dearest));
        let [least, most] = terrain.map_or([1, 1], |it| [it.least, it.most].map(u64::from));
        let via_squares: usize = piece.ways().map(|(_, way)| way.via.len()).sum();
        let tests = piece.moves.len() + via_squares;
        // A `via` square is also looked up in the tree of blocked rectangles.
        budget.slow_down(1 + 2 * board.rectangles().levels() * via_squares / tests);
        let terrain_unit = match board.terrain() {
            Some(it) if it.most == 0 && terrain.is_none() => 0,
            other => other.map_or(1, |it| it.unit.into()),
        };
        let mut graph = Self {
            board,
            piece,
            terrain,
            cost_unit: terrain_unit * u64::from(piece.cost_unit),
            cheapest_move: Cost(cheapest * least),
            dearest_move: Cost(dearest * most),
            steps_per_square: tests.div_ceil(TESTS_PER_STEP),
            hull: OnceCell::new(),
            blocked_tiles: OnceCell::new(),
            blocked_squares: OnceCell::new(),
            lattice: Lattice::spanned_by(piece.offsets()),
            strip: None,
            cone: Cone::default(),
            plane: None,
            tile_tree: OnceCell::new(),
        };
        match piece.leaper {
            None => graph.cone = Cone::spanned_by(piece, budget)?,
            Some(leaper) => {
                graph.strip = Strip::new(leaper, board.extent(), budget)?;
                graph.plane = Plane::within(leaper, board.extent())
                    .filter(|_| !board.is_small() && terrain.is_none());
            }
        }
        Ok(graph)
    }

    /// As [`Board::count_blocked_tiles`].
    pub(super) fn blocked_tiles(&self) -> usize {
        *self.blocked_tiles.get_or_init(|| self.board.count_blocked_tiles())
    }

    pub(super) fn is_sparse_or_huge(&self) -> bool {
        let most = self.blocked_tiles().saturating_mul(SPARSE_SHARE).min(HUGE_TILES);
        let tiles = self.board.extent().tiles();
        tiles.is_none_or(|(columns, rows)| columns.saturating_mul(rows) > most)
    }

    /// Whether best paths are likely to be nearly as short as on the open board.
    pub(super) fn is_mostly_open(&self) -> bool {
        let (columns, rows) = self.board.extent().tiles().unwrap_or_default();
        let count = || self.board.tiles().count_squares();
        self.is_sparse_or_huge()
            || *self.blocked_squares.get_or_init(count) * OPEN_SHARE < 64 * columns * rows
    }

    pub(super) fn hull(&self) -> &Hull {
        let least_landing = self.terrain.map_or(1, |terrain| terrain.least);
        self.hull.get_or_init(|| Hull::new(&self.piece.moves, least_landing))
    }

    /// The piece, if it is a leaper whose moves all cost the same.
    pub fn plain_leaper(&self) -> Option<Leaper> {
        self.piece.leaper.filter(|_| self.terrain.is_none())
    }

    /// If not, every move has a [`Cost`] of 1.
    pub fn is_weighted(&self) -> bool {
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

    /// No path joins squares of different classes.
    pub(super) fn class(&self, square: Square) -> Class {
        self.strip.as_ref().map_or_else(|| self.lattice.class(square), |strip| strip.class(square))
    }

    /// `false` proves that there is no path, whatever is blocked. `true` proves nothing.
    pub fn may_reach(&self, from: Square, to: Square) -> bool {
        self.class(from) == self.class(to) && self.cone.contains(to - from)
    }

    /// As [`Self::may_reach`], whatever the board's size too.
    pub fn may_reach_on_any_board(&self, from: Square, to: Square) -> bool {
        self.lattice.class(from) == self.lattice.class(to) && self.cone.contains(to - from)
    }
}
