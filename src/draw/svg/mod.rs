//! A picture as SVG. It has no ids and no style sheet, so several can stand in one page.
//!
//! No text of a request goes into it, so nothing needs escaping.

mod caption;
mod figures;
mod frame;
mod pieces;
mod shades;
mod squares;

use std::fmt::Write;

use super::NoPicture;
use super::picture::{Picture, SideLimits};
use super::scene::Finding;
use crate::board::Square;
use crate::solve::Budget;

pub const SIDE_LIMITS: SideLimits = SideLimits { whole: 256, most: 1000 };

/// The side of a square.
const UNIT: i64 = 40;
/// The longer side of a large board, unless the page gives it another.
const MOST_PIXELS: i64 = 960;
/// With more squares a side, checks and pieces would be too small to see, and numbers to read.
const MOST_DETAILED_SIDE: i64 = 40;
const MOST_HEAT_SHADES: usize = 32;
const INK: &str = "#22262b";

type Drawn = Result<(), NoPicture>;

pub fn draw(picture: &Picture<'_>, budget: &Budget<'_>) -> Result<String, NoPicture> {
    let svg = Svg { picture, budget };
    let mut out = String::new();
    let caption = svg.caption()?;
    svg.open(&mut out, &caption)?;
    writeln!(out, r#"<g transform="scale({UNIT})" fill="none" shape-rendering="crispEdges">"#)?;
    svg.floor(&mut out)?;
    svg.heat(&mut out)?;
    svg.terrain(&mut out)?;
    svg.walls(&mut out)?;
    writeln!(out, "</g>")?;
    svg.coordinates(&mut out)?;
    writeln!(out, r#"<g stroke-linejoin="round" stroke-linecap="round" font-weight="bold">"#)?;
    svg.attacks(&mut out)?;
    svg.path(&mut out)?;
    svg.ends(&mut out)?;
    svg.pieces(&mut out)?;
    svg.numbers(&mut out)?;
    write!(out, "</g>\n{}</svg>", caption.markup)?;
    Ok(out)
}

struct Svg<'s> {
    picture: &'s Picture<'s>,
    budget: &'s Budget<'s>,
}

impl Svg<'_> {
    fn longer_side(&self) -> i64 {
        let [columns, rows] = self.picture.size();
        columns.max(rows)
    }

    fn is_detailed(&self) -> bool {
        self.longer_side() <= MOST_DETAILED_SIDE
    }

    /// A large map never has them, as there would be a million.
    fn has_numbers(&self) -> bool {
        let is_wanted = self.picture.scene.options.numbers.unwrap_or(self.is_detailed());
        is_wanted && (self.is_detailed() || self.heat_scale().is_none())
    }

    /// The size of labels and of the ends. It grows with a large board, which is shown smaller.
    fn font_size(&self) -> i64 {
        (UNIT * self.longer_side() * 13 / MOST_PIXELS).max(14)
    }

    /// The centre of a square that is shown.
    fn centre(&self, square: Square) -> Option<[i64; 2]> {
        Some(self.picture.place(square)?.map(|at| at * UNIT + UNIT / 2))
    }

    /// Row by row.
    fn squares(&self) -> impl Iterator<Item = Square> {
        let [columns, rows] = self.picture.size();
        (0..rows).flat_map(move |row| (0..columns).map(move |it| self.picture.square([it, row])))
    }

    fn has_piece(&self, square: Square) -> bool {
        self.is_detailed() && self.picture.piece(square).is_some()
    }

    /// The greatest distance of a map, and the number of shades up to it.
    fn heat_scale(&self) -> Option<(usize, usize)> {
        let Finding::Map(map) = self.picture.scene.finding else { return None };
        let distances = map.counts().len();
        Some((distances - 1, distances.min(MOST_HEAT_SHADES)))
    }
}
