//! The `piece` field: pieces by name.

use super::json::Json;
use crate::board::{Board, Leaper, Octant, Offset, Piece, Way};
use crate::query::error::Error;

/// The most squares that a sliding piece goes on 8 x 8.
const LONGEST_SLIDE: i64 = 7;

/// A move into one octant, as `[x, y]`, its `via` squares and its cost. The piece has its mirror images too.
type OctantMove = ([i64; 2], &'static [[i64; 2]], u16);

#[derive(Clone, Copy)]
enum NamedMoves {
    Shapes(&'static [OctantMove]),
    /// Any number of these steps in one direction, over free squares.
    Slides(&'static [[i64; 2]]),
    OneWay(&'static [[i64; 2]]),
}

const STRAIGHT: [i64; 2] = [1, 0];
const DIAGONAL: [i64; 2] = [1, 1];

const PIECES: [(&str, NamedMoves); 15] = [
    ("knight", NamedMoves::Shapes(&[([2, 1], &[], 1)])),
    ("camel", NamedMoves::Shapes(&[([3, 1], &[], 1)])),
    ("zebra", NamedMoves::Shapes(&[([3, 2], &[], 1)])),
    ("giraffe", NamedMoves::Shapes(&[([4, 1], &[], 1)])),
    ("orthogonal", NamedMoves::Shapes(&[(STRAIGHT, &[], 1)])),
    ("wazir", NamedMoves::Shapes(&[(STRAIGHT, &[], 1)])),
    ("king", NamedMoves::Shapes(&[(STRAIGHT, &[], 1), (DIAGONAL, &[], 1)])),
    ("octile", NamedMoves::Shapes(&[(STRAIGHT, &[], 10), (DIAGONAL, &[[1, 0], [0, 1]], 14)])),
    ("xiangqi_horse", NamedMoves::Shapes(&[([2, 1], &[[1, 0]], 1)])),
    ("janggi_elephant", NamedMoves::Shapes(&[([3, 2], &[[1, 0], [2, 1]], 1)])),
    ("shogi_knight", NamedMoves::OneWay(&[[1, 2], [-1, 2]])),
    ("shogi_knight_gote", NamedMoves::OneWay(&[[1, -2], [-1, -2]])),
    ("rook", NamedMoves::Slides(&[STRAIGHT])),
    ("bishop", NamedMoves::Slides(&[DIAGONAL])),
    ("queen", NamedMoves::Slides(&[STRAIGHT, DIAGONAL])),
];

/// One of [`PIECES`].
#[derive(Clone, Copy)]
pub struct NamedPiece {
    pub name: &'static str,
    moves: NamedMoves,
}

impl NamedPiece {
    pub fn find(wanted: &str) -> Option<Self> {
        let &(name, moves) = PIECES.iter().find(|(name, _)| *name == wanted)?;
        Some(Self { name, moves })
    }

    pub fn read(json: Json<'_>, board: &Board) -> Result<Self, Error> {
        let wanted =
            json.string().unwrap_or_default().trim().to_lowercase().replace([' ', '-'], "_");
        let piece = Self::find(&wanted).ok_or_else(|| {
            json.expected(format_args!("one of {}", PIECES.map(|(name, _)| name).join(", ")))
        })?;
        if matches!(piece.moves, NamedMoves::Slides(_)) && !board.is_small() {
            return Err(json.invalid(format_args!(
                "is a {}, whose slides are listed moves of up to {LONGEST_SLIDE} squares. So it takes no board over 8 x 8.",
                piece.name
            )));
        }
        Ok(piece)
    }

    pub fn piece(self) -> Result<Piece, Error> {
        let mut entries = Vec::new();
        match self.moves {
            NamedMoves::Shapes(shapes) => {
                for &(by, via, cost) in shapes {
                    entries.extend(mirror_images(by).map(|turn| {
                        (turn(by), Way { cost, via: via.iter().copied().map(&turn).collect() })
                    }));
                }
            }
            NamedMoves::Slides(steps) => {
                for step in steps.iter().flat_map(|&by| mirror_images(by).map(move |turn| turn(by)))
                {
                    let via = |length| (1..length).map(|it| step * it).collect();
                    entries.extend(
                        (1..=LONGEST_SLIDE).map(|it| (step * it, Way { cost: 1, via: via(it) })),
                    );
                }
            }
            NamedMoves::OneWay(all) => {
                entries.extend(all.iter().map(|&[x, y]| (Offset { x, y }, Way::PLAIN)));
            }
        }
        Piece::new(entries).ok_or_else(Error::internal)
    }
}

/// For each different image of `by`, the reflection that gives it.
fn mirror_images([x, y]: [i64; 2]) -> impl Iterator<Item = impl Fn([i64; 2]) -> Offset> {
    let images = Leaper::new(x, y).into_iter().flat_map(|leaper| leaper.moves(Octant::ANY));
    images.map(|image| move |[x, y]: [i64; 2]| Octant::of(image).turn(Offset { x, y }))
}
