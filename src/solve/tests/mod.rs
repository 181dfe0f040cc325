//! Each method by itself, which requests cannot select, held against the plain BFS.

mod agreement;
mod directed;
mod engines;
mod far_ends;
mod huge_boards;
#[path = "../../../tests/common/plain.rs"]
mod plain;

use std::sync::atomic::AtomicBool;

use fearless_simd::Level;

use super::budget::Outcome;
use super::graph::Plane;
use super::pair::all_paths::{count_paths, first_moves};
use super::pair::guided::FallbackPolicy;
use super::pair::{guided, strategy};
use super::search::{simd, sweep};
use super::*;
use crate::board::{Board, Extent, Leaper, Offset, Piece, Square};
use plain::{Plain, Point};

static NEVER: AtomicBool = AtomicBool::new(false);
const DEFAULTS: Allowance = Allowance::of_bytes(64 << 20);

/// The instruction sets of this machine.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels
}

fn square([x, y]: Point) -> Square {
    Square { x, y }
}

fn points(path: &[Square]) -> Vec<Point> {
    path.iter().map(|square| [square.x, square.y]).collect()
}

fn board_of(plain: &Plain) -> Board {
    let mut board = Board::open(Extent::finite(plain.width, plain.height).unwrap());
    for square in plain.blocked.iter().copied().map(square) {
        board.block(square, usize::MAX).unwrap();
    }
    board
}

fn leaper_of([a, b]: Point) -> Leaper {
    Leaper::new(a, b).unwrap()
}

fn graph_of(board: &Board, leap: Point) -> Graph<'_> {
    let piece = Box::leak(Box::new(Piece::of_leaper(leaper_of(leap))));
    Graph::new(board, piece, &Budget::new(DEFAULTS, &NEVER)).unwrap()
}

fn pair_on<'a>(graph: &'a Graph<'a>, [source, destination]: [Point; 2]) -> Pair<'a> {
    graph.pair(square(source), square(destination))
}

fn plane_of(leap: Point) -> Plane {
    Plane::within(leaper_of(leap), Extent::Infinite).unwrap()
}

fn plane_distance(leap: Point, offset: Offset) -> u64 {
    plane_of(leap).distance(offset, &Budget::new(DEFAULTS, &NEVER)).unwrap()
}

fn path_of(found: &Found<'_>) -> Vec<Point> {
    points(&found.path(&Budget::new(DEFAULTS, &NEVER)).unwrap())
}

fn by_bfs<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Solution<'a> {
    let Pair { position, destination } = pair;
    let found = search::between(position, [&[position.source], &[destination]], None, budget);
    Solution { solver: Solver::Bfs, found }
}

fn by_guided<'a>(pair: Pair<'a>, fallback: FallbackPolicy, budget: &'a Budget<'a>) -> Solution<'a> {
    let leaper = pair.position.graph.piece.bounding_leaper.unwrap();
    match guided::search(pair, leaper, fallback, budget) {
        Ok(Outcome::Undecided) => by_bfs(pair, budget),
        outcome => Solution { solver: Solver::Guided, found: outcome.map(Outcome::solved) },
    }
}
