//! What is shown: which part of the board, which way up, and what is on each square.

use foldhash::HashMap;

use super::NoPicture;
use super::scene::{Coordinates, Finding, Scene};
use crate::board::{MAX_COST, Name, Offset, Rectangle, Square, Window};
use crate::solve::{Budget, PassableSquares};

const MARGIN: Offset = Offset { x: 2, y: 2 };
/// It keeps a large picture out of the small lane.
const STEPS_PER_SQUARE: usize = 4;

/// What a square is like, under any piece or number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    /// With the cost of landing there.
    Free(u16),
    /// It is empty, but not safe to land on.
    Attacked,
    Blocked,
}

/// The sizes of a style, in squares.
#[derive(Clone, Copy)]
pub struct SideLimits {
    /// A board with no longer side is shown whole. Of a larger one, the part around the answer is.
    pub whole: u16,
    pub most: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Source,
    Stop,
    Destination,
}

pub struct Picture<'p> {
    pub scene: &'p Scene<'p>,
    area: Rectangle,
    passable: PassableSquares<'p>,
    /// The different costs of the free squares that are shown, from the least.
    pub costs: Vec<u16>,
    /// For each square of a path, the move that first lands there.
    first_landings: HashMap<Square, u32>,
}

impl<'p> Picture<'p> {
    pub fn new(
        scene: &'p Scene<'p>,
        sides: SideLimits,
        budget: &'p Budget<'p>,
    ) -> Result<Self, NoPicture> {
        let area = area(scene, sides).ok_or(NoPicture::TooLarge)?;
        let window = Window::over(area).ok_or(NoPicture::TooLarge)?;
        budget.spend(STEPS_PER_SQUARE * window.cell_count())?;
        let passable = PassableSquares::new(scene.board, area, None, budget)?;
        let mut first_landings = HashMap::default();
        for (&square, moves) in scene.finding.path().iter().zip(0..) {
            first_landings.entry(square).or_insert(moves);
        }
        let mut picture = Self { scene, area, passable, costs: Vec::new(), first_landings };
        if scene.board.terrain().is_some() {
            picture.costs = picture.different_costs(window);
        }
        Ok(picture)
    }

    fn different_costs(&self, window: Window) -> Vec<u16> {
        let mut is_used = vec![false; usize::from(MAX_COST) + 1];
        for square in window.squares() {
            if let Ground::Free(cost) = self.ground(square) {
                is_used[usize::from(cost)] = true;
            }
        }
        (0..=MAX_COST).filter(|&cost| is_used[usize::from(cost)]).collect()
    }

    /// The columns and the rows that are shown.
    pub fn size(&self) -> [i64; 2] {
        let Offset { x, y } = self.area.diagonal();
        [x + 1, y + 1]
    }

    pub fn is_chessboard(&self) -> bool {
        self.scene.coordinates == Coordinates::Names
    }

    /// The square in a column and a row of the picture, counted from its top left.
    pub fn square(&self, [column, row]: [i64; 2]) -> Square {
        let [low, .., high] = self.area.corners();
        let flip = self.scene.options.flip;
        Square {
            x: if flip { high.x - column } else { low.x + column },
            y: if self.is_chessboard() == flip { low.y + row } else { high.y - row },
        }
    }

    /// The reverse of [`Self::square`], if the square is shown.
    pub fn place(&self, square: Square) -> Option<[i64; 2]> {
        let Offset { x, y } = square - self.square([0, 0]);
        self.area.overlaps(Rectangle::of(square)).then_some([x.abs(), y.abs()])
    }

    pub fn column_label(&self, column: i64) -> String {
        let Square { x, .. } = self.square([column, 0]);
        match self.scene.coordinates {
            Coordinates::Names => {
                Name(Square { x, y: 0 }).to_string().trim_end_matches('1').to_owned()
            }
            Coordinates::NumbersFrom(first) => (x + first).to_string(),
        }
    }

    pub fn row_label(&self, row: i64) -> String {
        let Square { y, .. } = self.square([0, row]);
        match self.scene.coordinates {
            Coordinates::Names => (y + 1).to_string(),
            Coordinates::NumbersFrom(first) => (y + first).to_string(),
        }
    }

    /// A puzzle leaves the attacked squares for its solver to work out.
    pub fn ground(&self, square: Square) -> Ground {
        let Scene { board, finding, .. } = self.scene;
        if !self.passable.contains(square) {
            Ground::Blocked
        } else if board.is_unsafe(square) && !matches!(finding, Finding::Hidden) {
            Ground::Attacked
        } else {
            Ground::Free(board.terrain().map_or(1, |it| it.cost(square) * it.unit))
        }
    }

    /// The letter of the piece that stands there at the start.
    pub fn piece(&self, square: Square) -> Option<char> {
        Some(self.scene.placement?.on(square)?.letter)
    }

    /// Whether the path takes a piece there.
    pub fn is_capture(&self, square: Square) -> bool {
        self.piece(square).is_some() && self.first_landings.get(&square).is_some_and(|&it| it > 0)
    }

    /// The move that first lands there, or on a map the distance.
    pub fn number(&self, square: Square) -> Option<u32> {
        match self.scene.finding {
            Finding::Map(map) => map.distance(square),
            _ => self.first_landings.get(&square).copied(),
        }
    }

    pub fn ends(&self) -> [(End, &'p [Square]); 3] {
        let Scene { sources, stops, destinations, .. } = *self.scene;
        [(End::Source, sources), (End::Destination, destinations), (End::Stop, stops)]
    }
}

/// The first of these that fits: the whole board, the answer with a margin, and the answer alone.
fn area(scene: &Scene<'_>, sides: SideLimits) -> Option<Rectangle> {
    let extent = scene.board.extent();
    let ends = [scene.sources, scene.stops, scene.destinations].into_iter().flatten();
    let answer = match scene.finding {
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
