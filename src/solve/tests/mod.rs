//! Each method by itself, which requests cannot select, held against the plain BFS.

mod agreement;
mod far_ends;
mod huge_boards;
#[path = "../../../tests/common/plain.rs"]
mod plain;

use std::sync::atomic::AtomicBool;

use super::closed_form::lattice;
use super::guided::FallbackPolicy;
use super::input::Position;
use super::*;
use crate::board::{Board, Extent, Leaper, Piece, Square};
use plain::{Plain, Point};

static NEVER: AtomicBool = AtomicBool::new(false);
const DEFAULTS: Allowance = Allowance::of_bytes(64 << 20);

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

fn pair_on<'a>(board: &'a Board, plain: &Plain, [source, destination]: [Point; 2]) -> Pair<'a> {
    let leaper = Leaper::new(plain.leap[0], plain.leap[1]).unwrap();
    Pair {
        position: Position { board, piece: Piece::Leaper(leaper), source: square(source) },
        destination: square(destination),
    }
}

fn leaper_of(pair: Pair<'_>) -> Leaper {
    let Piece::Leaper(leaper) = pair.position.piece else { panic!("not a leaper") };
    leaper
}

fn by_bfs<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Solution<'a> {
    super::find::solution(pair, state::by_bfs(pair, budget), budget)
}

fn by_guided<'a>(pair: Pair<'a>, fallback: FallbackPolicy, budget: &'a Budget<'a>) -> Solution<'a> {
    super::find::solution(pair, state::by_guided(pair, leaper_of(pair), fallback, budget), budget)
}
