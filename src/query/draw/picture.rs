//! What is shown: which part of the board, which way up, and what is on each square.

use foldhash::HashMap;

use super::scene::{Finding, Scene, counted};
use crate::board::{Extent, Name, Offset, Rectangle, Square};
use crate::query::setup::Setup;

const MARGIN: Offset = Offset { x: 2, y: 2 };

/// The sizes of a style, in squares.
#[derive(Clone, Copy)]
pub struct Sides {
    /// A board with no longer side is shown whole. Of a larger one, the part around the answer is.
    pub whole: u16,
    pub most: u16,
}

/// What a square is like, under any piece or number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Floor,
    /// It costs this much more than the cheapest.
    Terrain(u16),
    Attacked,
    Blocked,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Source,
    Stop,
    Destination,
}

pub struct Picture<'p> {
    pub scene: &'p Scene<'p>,
    pub setup: &'p Setup<'p>,
    area: Rectangle,
    /// For each square of a path, the move that first lands there.
    first_landings: HashMap<Square, u32>,
}

impl<'p> Picture<'p> {
    /// `None` if it is too large.
    pub fn new(scene: &'p Scene<'p>, setup: &'p Setup<'p>, sides: Sides) -> Option<Self> {
        let area = area(scene, setup.board.extent(), sides)?;
        let mut picture = Self { scene, setup, area, first_landings: HashMap::default() };
        for (&square, moves) in picture.path().iter().zip(0..) {
            picture.first_landings.entry(square).or_insert(moves);
        }
        Some(picture)
    }

    /// The columns and the rows that are shown.
    pub fn size(&self) -> [i64; 2] {
        let Offset { x, y } = self.area.diagonal();
        [x + 1, y + 1]
    }

    pub fn square_count(&self) -> usize {
        let [columns, rows] = self.size();
        (columns * rows).try_into().unwrap_or(usize::MAX)
    }

    /// A chessboard has names, and rank 1 at the bottom. Any other has numbers, and its first row at the top.
    pub fn is_chessboard(&self) -> bool {
        self.scene.has_names || self.setup.rules.is_some()
    }

    /// The square in a column and a row of the picture, counted from its top left.
    pub fn square(&self, [column, row]: [i64; 2]) -> Square {
        let [low, .., high] = self.area.corners();
        Square {
            x: low.x + column,
            y: if self.is_chessboard() { high.y - row } else { low.y + row },
        }
    }

    /// The reverse of [`Self::square`], if the square is shown.
    pub fn place(&self, square: Square) -> Option<[i64; 2]> {
        let Offset { x, y } = square - self.square([0, 0]);
        self.area.overlaps(Rectangle::of(square)).then_some([x, y.abs()])
    }

    pub fn column_label(&self, column: i64) -> String {
        let Square { x, .. } = self.square([column, 0]);
        if self.is_chessboard() {
            return Name(Square { x, y: 0 }).to_string().trim_end_matches('1').to_owned();
        }
        (x + self.setup.notation.first()).to_string()
    }

    pub fn row_label(&self, row: i64) -> String {
        let first = if self.is_chessboard() { 1 } else { self.setup.notation.first() };
        (self.square([0, row]).y + first).to_string()
    }

    pub fn ground(&self, square: Square) -> Ground {
        let board = &self.setup.board;
        if board.is_free(square) {
            let extra = board.terrain().map_or(0, |terrain| terrain.cost(square) - terrain.least);
            return if extra == 0 { Ground::Floor } else { Ground::Terrain(extra) };
        }
        if board.is_unsafe(square) { Ground::Attacked } else { Ground::Blocked }
    }

    /// The letter of the FEN's piece that stands there.
    pub fn man(&self, square: Square) -> Option<char> {
        Some(self.setup.rules.as_ref()?.placement.on(square)?.letter)
    }

    /// The move that first lands there, or on a map the distance.
    pub fn number(&self, square: Square) -> Option<u32> {
        match self.scene.finding {
            Finding::Map(map) => map.distance(square),
            _ => self.first_landings.get(&square).copied(),
        }
    }

    pub fn path(&self) -> &'p [Square] {
        match &self.scene.finding {
            Finding::Path(path) | Finding::NoPath(path) => path,
            Finding::Hidden | Finding::Map(_) => &[],
        }
    }

    pub fn ends(&self) -> [(End, &'p [Square]); 3] {
        let Scene { sources, stops, destinations, .. } = *self.scene;
        [(End::Source, sources), (End::Destination, destinations), (End::Stop, stops)]
    }

    /// Such as "A trip from a1 through 3 squares."
    pub fn question(&self) -> String {
        let part = |word: &str, squares: &[Square]| match *squares {
            [] => String::new(),
            [only] => {
                format!(" {word} {}", self.setup.notation.describe(only, self.is_chessboard()))
            }
            _ => format!(" {word} {}", counted(squares.len() as u64, "square")),
        };
        let Scene { subject, sources, stops, destinations, .. } = *self.scene;
        [subject, &part("from", sources), &part("through", stops), &part("to", destinations), "."]
            .concat()
    }

    /// A puzzle does not give it away.
    pub fn result(&self) -> Option<&str> {
        (!matches!(self.scene.finding, Finding::Hidden)).then_some(&self.scene.result)
    }
}

/// The first of these that fits: the whole board, the answer with a margin, and the answer alone.
fn area(scene: &Scene<'_>, extent: Extent, sides: Sides) -> Option<Rectangle> {
    let ends = [scene.sources, scene.stops, scene.destinations].into_iter().flatten();
    let answer = match &scene.finding {
        Finding::Hidden => around(ends.copied()),
        Finding::Path(path) => around(path.iter().copied()),
        Finding::NoPath(path) => around(ends.chain(path).copied()),
        Finding::Map(map) => around(map.reached()),
    };
    // The solution of a puzzle may go anywhere.
    let shows_no_answer = answer.is_none() || matches!(scene.finding, Finding::Hidden);
    let whole_side = if shows_no_answer { sides.most } else { sides.whole };
    let fits = |area: &Rectangle, side: u16| area.diagonal().lengths().0 < side.into();
    let whole = Rectangle::of_extent(extent);
    let with_margin = answer.map(|it| it.grown(MARGIN).clipped_to(extent));
    let choices = [whole.filter(|it| fits(it, whole_side)), with_margin, answer];
    choices.into_iter().flatten().find(|it| fits(it, sides.most))
}

fn around(squares: impl Iterator<Item = Square>) -> Option<Rectangle> {
    squares.map(Rectangle::of).reduce(Rectangle::union)
}
