//! The legal moves of a stage, and the BFS within it. A set of squares is an integer with a bit for each cell.

use bnum::types::{U512, U4096};
use num_traits::PrimInt;

use super::game::Game;
use super::threats::Threats;
use crate::board::{Offset, Square, Way, Window};

/// The index of a square in [`Game::cells`]. On a chessboard it is the square's bit in its tile.
pub type CellIndex = usize;

/// The piece is on `cell` after this many moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    pub cell: CellIndex,
    pub moves: u32,
}

/// A stage as BFS sees it.
#[derive(Default)]
pub struct Entrances {
    /// The square of the start, and then those of the stage's other events.
    pub cells: Vec<CellIndex>,
    /// The first arrival on each of those that leads into the stage.
    pub arrivals: Vec<Arrival>,
}

/// The same for boards of any size. An exit is a capture or a stop that the stage does not have.
pub trait StageSearch {
    /// Whether some path may land there, in whichever stage. `false` proves that none does.
    fn may_reach(&self, cell: CellIndex) -> bool;

    /// No path between the two has fewer moves, in whichever stage. `None` proves that there is none.
    fn fewest_moves(&self, from: CellIndex, to: CellIndex) -> Option<u32>;

    /// Adds the first landing on each exit and on each goal to `landings`, up to `max_moves`.
    fn explore(&self, stage: &Entrances, max_moves: u32, landings: &mut Vec<Arrival>);

    /// The squares that the stage first reaches one move before `landing`, and that have a legal move to it.
    fn predecessors(&self, stage: &Entrances, landing: Arrival) -> Vec<CellIndex>;
}

/// For a piece that has left `source`. It takes the narrowest integer that has a bit for each cell.
pub fn new(
    game: Game<'_>,
    source: Square,
    events: &[CellIndex],
    goals: &[CellIndex],
) -> Box<dyn StageSearch> {
    match game.cells.cell_count() {
        ..=64 => Box::new(Bitboards::<u64>::new(game, source, events, goals)),
        65..=128 => Box::new(Bitboards::<u128>::new(game, source, events, goals)),
        129..=512 => Box::new(Bitboards::<U512>::new(game, source, events, goals)),
        _ => Box::new(Bitboards::<U4096>::new(game, source, events, goals)),
    }
}

/// A piece has no more ways of making its moves.
const MAX_WAYS: usize = 64;

/// One way to make a move. Its offsets are rotations to the left.
struct Rotation<B> {
    by: u32,
    via: Vec<u32>,
    /// The squares from which it stays on the board, so that no bit wraps round.
    origins: B,
}

struct Bitboards<B> {
    ways: Vec<Rotation<B>>,
    /// At the start, once the piece has left.
    empty: B,
    captures: B,
    threats: Option<Threats>,
    events: B,
    goals: B,
    /// It has every square that some path lands on.
    may_reach: B,
}

/// The moves that are legal while no more pieces are taken.
struct LegalMoves<'m, B> {
    ways: &'m [Rotation<B>],
    /// For each way, the squares from which it is clear.
    clear: [B; MAX_WAYS],
    landable: B,
}

impl<B: PrimInt> LegalMoves<'_, B> {
    fn after(&self, squares: B) -> B {
        let mut landings = B::zero();
        for (way, &clear) in self.ways.iter().zip(&self.clear) {
            landings = landings | (squares & clear).rotate_left(way.by);
        }
        landings & self.landable
    }

    fn before(&self, squares: B) -> B {
        let mut origins = B::zero();
        for (way, &clear) in self.ways.iter().zip(&self.clear) {
            origins = origins | (squares & self.landable).rotate_right(way.by) & clear;
        }
        origins
    }
}

impl<B: PrimInt> Bitboards<B> {
    fn new(game: Game<'_>, source: Square, events: &[CellIndex], goals: &[CellIndex]) -> Self {
        let Game { graph, rules, cells, .. } = game;
        let set = |squares: &[Square]| set_of::<B>(squares.iter().map(|&it| cells.index(it)));
        let passable = cells.squares().filter(|&square| graph.board.is_passable(square));
        let pieces = rules.placement.pieces().filter(|piece| piece.square != rules.home(source));
        let occupied = set_of::<B>(pieces.map(|piece| cells.index(piece.square)));
        let empty = set_of::<B>(passable.map(|square| cells.index(square))) & !occupied;
        let ways = graph.piece.ways().map(|(by, way)| Rotation::new(by, way, cells));
        let mut bitboards = Self {
            ways: ways.collect(),
            empty: empty | set(&[source]),
            captures: set(&rules.captures) & !set(&[source]),
            threats: rules.threats_from(source),
            events: set_of(events.iter().copied()),
            goals: set_of(goals.iter().copied()),
            may_reach: set(&[source]),
        };
        bitboards.extend_may_reach();
        bitboards
    }

    /// They include the legal moves of every stage that takes only pieces within `may_reach`.
    /// Those pieces attack nothing and can be passed, but still block other enemies.
    fn relaxed_moves(&self) -> LegalMoves<'_, B> {
        self.legal_moves(self.may_reach & self.captures, B::zero())
    }

    fn extend_may_reach(&mut self) {
        loop {
            let grown = self.may_reach | self.relaxed_moves().after(self.may_reach);
            if grown == self.may_reach {
                return;
            }
            self.may_reach = grown;
        }
    }

    /// The pieces on `taken` attack nothing and can be passed. Those on `gone` block no enemy.
    fn legal_moves(&self, taken: B, gone: B) -> LegalMoves<'_, B> {
        let mut landable = self.empty | self.captures;
        if let Some(threats) = &self.threats {
            let [taken, gone] = [taken, gone].map(|it| it.to_u64().expect("it is a chessboard"));
            landable = landable & B::from(threats.safe_squares(taken, gone)).expect("it fits");
        }
        let passable = self.empty | taken;
        let mut clear = [B::zero(); MAX_WAYS];
        for (clear, way) in clear.iter_mut().zip(&self.ways) {
            *clear = way.via.iter().fold(way.origins, |all, &via| all & passable.rotate_right(via));
        }
        LegalMoves { ways: &self.ways, clear, landable }
    }

    /// The stage's legal moves, and its exits.
    fn enter(&self, stage: &Entrances) -> (LegalMoves<'_, B>, B) {
        let done = set_of::<B>(stage.cells.iter().copied());
        let taken = done & self.captures;
        (self.legal_moves(taken, taken), self.events & !done)
    }
}

impl<B: PrimInt> StageSearch for Bitboards<B> {
    fn may_reach(&self, cell: CellIndex) -> bool {
        self.may_reach & bit(cell) != B::zero()
    }

    fn fewest_moves(&self, from: CellIndex, to: CellIndex) -> Option<u32> {
        let start = [Arrival { cell: from, moves: 0 }];
        let moves = self.relaxed_moves();
        let mut layers = layers(&moves, B::zero(), &start);
        layers.find(|&(_, layer)| layer & bit(to) != B::zero()).map(|(moves, _)| moves)
    }

    fn explore(&self, stage: &Entrances, max_moves: u32, landings: &mut Vec<Arrival>) {
        let (legal, exits) = self.enter(stage);
        let wanted = (exits | self.goals) & self.may_reach;
        let mut missing = wanted;
        for (moves, layer) in layers(&legal, exits, &stage.arrivals) {
            if moves > max_moves {
                break;
            }
            landings.extend(cells_of(layer & wanted).map(|cell| Arrival { cell, moves }));
            missing = missing & !layer;
            if missing == B::zero() {
                break;
            }
        }
    }

    fn predecessors(&self, stage: &Entrances, landing: Arrival) -> Vec<CellIndex> {
        let (legal, exits) = self.enter(stage);
        let mut layers = layers(&legal, exits, &stage.arrivals);
        let before = layers.find(|&(moves, _)| moves + 1 == landing.moves);
        let layer = before.map_or(B::zero(), |(_, layer)| layer);
        cells_of(layer & !exits & legal.before(bit(landing.cell))).collect()
    }
}

/// BFS from the arrivals, each of which joins at its own time. It gives each number of moves, with
/// the squares that are first reached then. It lands on exits, and does not go on from them.
fn layers<B: PrimInt>(
    legal: &LegalMoves<'_, B>,
    exits: B,
    arrivals: &[Arrival],
) -> impl Iterator<Item = (u32, B)> {
    let first = arrivals.iter().map(|it| it.moves).min().unwrap_or(0);
    let last = arrivals.iter().map(|it| it.moves).max().unwrap_or(0);
    let mut reached = B::zero();
    let mut layer = B::zero();
    (first..=u32::MAX).map_while(move |moves| {
        let joining = arrivals.iter().filter(|it| it.moves == moves).map(|it| it.cell);
        layer = (legal.after(layer & !exits) | set_of(joining)) & !reached;
        reached = reached | layer;
        (layer != B::zero() || moves < last).then_some((moves, layer))
    })
}

impl<B: PrimInt> Rotation<B> {
    fn new(by: Offset, way: &Way, cells: Window) -> Self {
        let [width, height] = [cells.width, cells.height].map(|it| it.cast_signed() as i64);
        let offsets = || way.via.iter().chain([&by, &Offset::ZERO]);
        // The columns or rows from which all the offsets stay on the board.
        let span = |side: i64, along: fn(&Offset) -> i64| {
            let lengths = || offsets().map(along);
            -lengths().min().unwrap_or(0)..side - lengths().max().unwrap_or(0)
        };
        let columns = span(width, |offset| offset.x);
        let first_row = set_of::<B>(columns.map(|x| cells.index(Square { x, y: 0 })));
        let rows = span(height, |offset| offset.y);
        let origins = rows.map(|y| first_row << cells.index(Square { x: 0, y }));
        let rotation = |offset: &Offset| {
            let bits = i64::from(B::zero().count_zeros());
            let left = (offset.y * width + offset.x).rem_euclid(bits);
            u32::try_from(left).expect("it is less than the number of bits")
        };
        Self {
            by: rotation(&by),
            via: way.via.iter().map(rotation).collect(),
            origins: origins.fold(B::zero(), B::bitor),
        }
    }
}

fn bit<B: PrimInt>(cell: CellIndex) -> B {
    B::one() << cell
}

fn set_of<B: PrimInt>(cells: impl Iterator<Item = CellIndex>) -> B {
    cells.fold(B::zero(), |set, cell| set | bit(cell))
}

fn cells_of<B: PrimInt>(mut set: B) -> impl Iterator<Item = CellIndex> {
    std::iter::from_fn(move || {
        if set == B::zero() {
            return None;
        }
        let cell = set.trailing_zeros() as usize;
        set = set ^ bit(cell);
        Some(cell)
    })
}
