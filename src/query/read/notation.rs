//! How a caller writes squares. `origin`, `axes` and names go no further than this.

use std::fmt::Write;

use super::json::Json;
use crate::board::{Extent, MAX_COORDINATE, Name, Offset, Square};
use crate::query::error::{Error, Kind};

const SQUARE: &str = "a pair of integers such as [0, 7], or a name such as \"a8\"";
const SQUARE_OR_LETTER: &str =
    "a pair of integers such as [0, 7], a name such as \"a8\", or a piece's letter such as \"N\"";
const PAIR_OR_MARK: &str =
    "a pair of integers such as [0, 7], or the one cell that marks the square, such as \"S\"";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Zero,
    One,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axes {
    Xy,
    RowCol,
}

/// What gave the board its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeFrom {
    Default,
    Fields,
    Grid,
    Fen,
}

#[derive(Clone, Copy, Debug)]
pub struct Notation {
    pub(super) extent: Extent,
    pub(super) size: SizeFrom,
    pub(super) origin: Origin,
    pub(super) axes: Axes,
}

impl Notation {
    /// A square of the board, from a pair or a name.
    pub fn read(self, json: Json<'_>) -> Result<Square, Error> {
        if json.is_string() {
            return self.read_name(json);
        }
        let pair = json
            .pair(-MAX_COORDINATE..=MAX_COORDINATE, SQUARE)
            .map_err(|error| list_of_squares(json).unwrap_or(error))?;
        self.locate(pair).ok_or_else(|| self.off_board(json, pair))
    }

    /// Whether a square that was read is written as a name. On a `grid`, a string is a mark. A FEN's letter counts as a name.
    pub fn is_name(self, json: Json<'_>) -> bool {
        json.is_string() && self.size != SizeFrom::Grid
    }

    pub fn write(self, square: Square) -> [i64; 2] {
        self.order([square.x + self.first(), square.y + self.first()])
    }

    /// For a sentence: as a name, or as a pair.
    pub fn describe(self, square: Square, as_name: bool) -> String {
        if as_name { Name(square).to_string() } else { format!("{:?}", self.write(square)) }
    }

    /// The reverse of [`Self::write`].
    fn square(self, pair: [i64; 2]) -> Square {
        let [x, y] = self.order(pair).map(|number| number - self.first());
        Square { x, y }
    }

    pub fn offset(self, pair: [i64; 2]) -> Offset {
        let [x, y] = self.order(pair);
        Offset { x, y }
    }

    /// The reverse of [`Self::offset`].
    pub fn write_offset(self, Offset { x, y }: Offset) -> [i64; 2] {
        self.order([x, y])
    }

    /// The number of the first column and row.
    pub fn first(self) -> i64 {
        i64::from(self.origin == Origin::One && self.extent != Extent::Infinite)
    }

    /// Turns `[x, y]` into the caller's order, and back.
    fn order(self, [a, b]: [i64; 2]) -> [i64; 2] {
        if self.axes == Axes::RowCol { [b, a] } else { [a, b] }
    }

    /// The square of a pair, if it is on the board.
    pub fn locate(self, pair: [i64; 2]) -> Option<Square> {
        let is_in_range = pair.iter().all(|it| it.abs() <= MAX_COORDINATE);
        Some(self.square(pair)).filter(|&square| is_in_range && self.extent.contains(square))
    }

    #[inline(never)]
    fn read_name(self, json: Json<'_>) -> Result<Square, Error> {
        let wanted = match self.size {
            SizeFrom::Grid => PAIR_OR_MARK,
            SizeFrom::Fen => SQUARE_OR_LETTER,
            SizeFrom::Default | SizeFrom::Fields => SQUARE,
        };
        let Name(square) = Name::parse(&json.string()?).ok_or_else(|| json.expected(wanted))?;
        let refuse =
            |reason| json.invalid(format_args!("is a name, but {reason}. Write it as a pair."));
        let Some((width, height)) = self.extent.sides() else {
            return Err(refuse("on an infinite board some squares have none"));
        };
        if self.size == SizeFrom::Grid {
            return Err(refuse("chess counts rows from the bottom and a `grid` from the top"));
        }
        if self.extent.contains(square) {
            return Ok(square);
        }
        let axis = if square.x < width { "row" } else { "column" };
        let name = json.quote();
        let last = Name(Square { x: width - 1, y: height - 1 });
        let hint = self.default_size_hint();
        let complaint = format!(
            "is {name}, whose {axis} is off the board. Its squares run from a1 to {last}.{hint}"
        );
        Err(json.blame(Kind::OffBoard, complaint))
    }

    #[cold]
    fn off_board(self, json: Json<'_>, pair: [i64; 2]) -> Error {
        let (width, height) = self.extent.sides().unwrap_or_default();
        let [x, y] = self.order(pair);
        let first = self.first();
        let (axis, number, side, length) = if (first..first + width).contains(&x) {
            ("y (the row)", y, "height", height)
        } else {
            ("x (the column)", x, "width", width)
        };
        let last = first + length - 1;
        let mut complaint = format!(
            "is off the board: {axis} is {number}, but with a {side} of {length} it runs from {first} to {last}."
        );
        let (origin, other_first) = if first == 0 { (Origin::One, 1) } else { (Origin::Zero, 0) };
        if (Self { origin, ..self }).locate(pair).is_some() {
            let _ = write!(
                complaint,
                " If you count from {other_first}, give the board `origin: {other_first}`."
            );
        }
        if self.locate([pair[1], pair[0]]).is_some() {
            complaint += match self.axes {
                Axes::Xy => " If you write [row, column], give the board `axes: \"row_col\"`.",
                Axes::RowCol => " If you write [x, y], give the board `axes: \"xy\"`.",
            };
        }
        if (Self { origin, ..self }).locate(pair).is_none() {
            complaint += self.default_size_hint();
        }
        json.blame(Kind::OffBoard, complaint)
    }

    fn default_size_hint(self) -> &'static str {
        match self.size {
            SizeFrom::Default => {
                r#" 8 x 8 is the default: for another size send "board": {"width": 200, "height": 200}, or "board": {"infinite": true}."#
            }
            SizeFrom::Fields | SizeFrom::Grid | SizeFrom::Fen => "",
        }
    }
}

/// The error for a list of squares in the place of one, if that is what `json` is.
#[cold]
fn list_of_squares(json: Json<'_>) -> Option<Error> {
    let mut has_squares = false;
    let listed = json.items("", |item| {
        has_squares = item.is_array() || Name::parse(&item.string()?).is_some();
        if has_squares { Ok(()) } else { Err(item.expected(SQUARE)) }
    });
    let advice = "/knight/nearest takes lists and finds the closest pair, /knight/table gives every distance, and /knight/trip visits them all.";
    (listed.is_ok() && has_squares).then(|| {
        json.invalid(format_args!(
            "is a list of squares, but must be one square: {SQUARE}. {advice}"
        ))
    })
}
