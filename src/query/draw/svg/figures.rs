//! What is drawn on the squares: the path, the ends, a FEN's pieces and the numbers.

use std::fmt::{self, Formatter};

use super::men::Set;
use super::{Svg, UNIT};
use crate::board::Square;
use crate::query::draw::picture::End;

const INK: &str = "#22262b";
const PATH: &str = "#1f5fbf";
/// A longer path has a number at every hundredth move.
const MOST_NUMBERED_MOVES: usize = 10_000;

impl Svg<'_> {
    pub(super) fn path(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if self.0.path().len() < 2 {
            return Ok(());
        }
        let width = (self.font_size() / 4).clamp(4, UNIT);
        write!(out, r#"<polyline fill="none" stroke="{PATH}" stroke-width="{width}" points=""#)?;
        for [x, y] in self.0.path().iter().filter_map(|&square| self.centre(square)) {
            write!(out, "{x},{y} ")?;
        }
        writeln!(out, r#""/>"#)
    }

    /// Their shapes differ, for print with no colour: a ring, a diamond and a square.
    pub(super) fn ends(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let radius = (self.font_size() * 2 / 3).max(17);
        let across = 2 * radius;
        for (end, squares) in self.0.ends() {
            let (name, colour, shape) = match end {
                End::Source => {
                    let half = format!("a{radius} {radius} 0 0 0");
                    (
                        "sources",
                        "#14873f",
                        format!("m-{radius} 0{half} {across} 0{half} -{across} 0z"),
                    )
                }
                End::Stop => {
                    let reach = radius * 5 / 4;
                    (
                        "stops",
                        "#d97a00",
                        format!("m-{reach} 0l{reach} -{reach} {reach} {reach} -{reach} {reach}z"),
                    )
                }
                End::Destination => (
                    "destinations",
                    "#c4162a",
                    format!("m-{radius} -{radius}h{across}v{across}h-{across}z"),
                ),
            };
            let centres = squares.iter().filter_map(|&square| self.centre(square));
            let data: Vec<_> = centres.map(|[x, y]| format!("M{x} {y}{shape}")).collect();
            if !data.is_empty() {
                write!(
                    out,
                    r#"<path class="{name}" fill="{colour}" fill-opacity=".25" stroke="{colour}" "#
                )?;
                writeln!(out, r#"stroke-width="{}" d="{}"/>"#, (radius / 5).max(3), data.concat())?;
            }
        }
        Ok(())
    }

    pub(super) fn men(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Some(rules) = self.0.setup.rules.as_ref().filter(|_| self.is_detailed()) else {
            return Ok(());
        };
        let set = Set::for_letters(rules.placement.pieces().map(|man| man.letter));
        for man in rules.placement.pieces() {
            if let Some(place) = self.0.place(man.square) {
                set.draw(out, man.letter, place.map(|at| at * UNIT))?;
            }
        }
        Ok(())
    }

    pub(super) fn numbers(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let [columns, rows] = self.0.size();
        let is_map = self.heat_scale().is_some();
        let path = self.0.path();
        let ink = if self.is_detailed() { INK } else { "#fff" };
        writeln!(out, r#"<g class="numbers" fill="{ink}">"#)?;
        if is_map && self.is_detailed() {
            for place in (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row])) {
                self.number(out, self.0.square(place))?;
            }
        }
        let step = if path.len() > MOST_NUMBERED_MOVES { 100 } else { 1 };
        for (&square, moves) in path.iter().zip(0..).step_by(step) {
            if self.0.number(square) == Some(moves) {
                self.number(out, square)?;
            }
        }
        writeln!(out, "</g>")
    }

    /// A path's number is on a disc. Beside a piece, a number is smaller and in the corner.
    fn number(&self, out: &mut Formatter<'_>, square: Square) -> fmt::Result {
        let (Some(number), Some([x, y])) = (self.0.number(square), self.centre(square)) else {
            return Ok(());
        };
        let is_beside_man = self.man(square).is_some();
        let (x, y, radius) = if is_beside_man { (x + 12, y - 12, 7) } else { (x, y, 13) };
        if is_beside_man || self.heat_scale().is_none() {
            // On a large board, white discs would hide the line.
            let fill = if self.is_detailed() { "#fff" } else { PATH };
            write!(
                out,
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{PATH}" stroke-width="2"/>"#
            )?;
        }
        let digits = i64::from(number.max(1).ilog10()) + 1;
        let font = (radius * 4 / 3).min(radius * 7 / (2 * digits + 2));
        writeln!(out, r#"<text x="{x}" y="{y}" dy=".35em" font-size="{font}">{number}</text>"#)
    }
}
