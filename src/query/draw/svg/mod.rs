//! A picture as SVG. It has no ids and no style sheet, so several can stand in one page.
//!
//! No text of the request goes into it, so nothing needs escaping.

mod figures;
mod frame;
mod men;
mod shades;
mod squares;

use std::fmt::{self, Display, Formatter};

use super::picture::{Picture, Sides};
use super::scene::Finding;
use crate::board::Square;

pub const SIDES: Sides = Sides { whole: 256, most: 1000 };

/// The side of a square.
const UNIT: i64 = 40;
/// The longer side of a large board, unless the page gives it another.
const MOST_PIXELS: i64 = 960;
/// With more squares a side, checks and a FEN's pieces would be too small to see, and a map's numbers to read.
const MOST_DETAILED_SIDE: i64 = 40;
const MOST_HEAT_SHADES: usize = 32;

pub struct Svg<'s>(pub &'s Picture<'s>);

impl Display for Svg<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.open(out)?;
        writeln!(out, r#"<g transform="scale({UNIT})" fill="none" shape-rendering="crispEdges">"#)?;
        self.floor(out)?;
        self.heat(out)?;
        self.ground(out)?;
        writeln!(out, "</g>")?;
        self.coordinates(out)?;
        self.legend(out)?;
        writeln!(out, r#"<g stroke-linejoin="round" stroke-linecap="round" font-weight="bold">"#)?;
        self.path(out)?;
        self.ends(out)?;
        self.men(out)?;
        self.numbers(out)?;
        write!(out, "</g>\n</svg>")
    }
}

impl Svg<'_> {
    fn longer_side(&self) -> i64 {
        let [columns, rows] = self.0.size();
        columns.max(rows)
    }

    fn is_detailed(&self) -> bool {
        self.longer_side() <= MOST_DETAILED_SIDE
    }

    /// The size of labels and of the ends. It grows with a large board, which is shown smaller.
    fn font_size(&self) -> i64 {
        (UNIT * self.longer_side() * 13 / MOST_PIXELS).max(14)
    }

    /// The centre of a square that is shown.
    fn centre(&self, square: Square) -> Option<[i64; 2]> {
        Some(self.0.place(square)?.map(|at| at * UNIT + UNIT / 2))
    }

    fn man(&self, square: Square) -> Option<char> {
        self.0.man(square).filter(|_| self.is_detailed())
    }

    /// The greatest distance of a map, and the number of shades up to it.
    fn heat_scale(&self) -> Option<(usize, usize)> {
        let Finding::Map(map) = self.0.scene.finding else { return None };
        let distances = map.counts().len();
        Some((distances - 1, distances.min(MOST_HEAT_SHADES)))
    }
}
