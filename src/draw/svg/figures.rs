//! What is drawn on the squares. The marks differ in shape, so that they can be told apart in print with no colour.

use std::fmt::Write;

use super::pieces::PieceSet;
use super::{Drawn, INK, Svg, UNIT};
use crate::board::Square;
use crate::draw::picture::{End, Ground};

const PATH: &str = "#1449a8";
/// A longer path has a number at every hundredth move.
const MOST_NUMBERED_MOVES: usize = 10_000;

/// A cross.
pub fn attack_mark([x, y]: [i64; 2], radius: i64) -> String {
    let across = 2 * radius;
    format!(
        r##"<path class="attacked" d="M{x} {y}m-{radius} -{radius}l{across} {across}m0 -{across}l-{across} {across}" stroke="#6b4a3a" stroke-width="{}"/>"##,
        radius / 3
    )
}

/// A stroke through the piece.
pub fn capture_mark([x, y]: [i64; 2]) -> String {
    let stroke = format!("M{x} {y}m-14 -14l28 28");
    format!(
        r##"<g class="taken"><path d="{stroke}" stroke="#fff" stroke-width="7"/><path d="{stroke}" stroke="#c4162a" stroke-width="3.5"/></g>"##
    )
}

impl Svg<'_> {
    /// The squares that get a cross. A source may be attacked too, but has its own marks.
    /// Only a chessboard has any, and that is shown whole.
    pub(super) fn attacked_squares(&self) -> impl Iterator<Item = Square> {
        self.picture.scene.board.unsafe_empty_squares().filter(|&it| {
            self.picture.ground(it) == Ground::Attacked
                && !self.has_piece(it)
                && self.picture.number(it).is_none()
        })
    }

    pub(super) fn attacks(&self, out: &mut String) -> Drawn {
        for centre in self.attacked_squares().filter_map(|it| self.centre(it)) {
            writeln!(out, "{}", attack_mark(centre, UNIT / 6))?;
        }
        Ok(())
    }

    pub(super) fn path(&self, out: &mut String) -> Drawn {
        let path = self.picture.scene.finding.path();
        if path.len() < 2 {
            return Ok(());
        }
        self.budget.spend(path.len())?;
        let width = self.line_width();
        write!(out, r#"<polyline fill="none" stroke="{PATH}" stroke-width="{width}" points=""#)?;
        for [x, y] in path.iter().filter_map(|&square| self.centre(square)) {
            write!(out, "{x},{y} ")?;
        }
        Ok(writeln!(out, r#""/>"#)?)
    }

    /// With no numbers the line is all that shows the path, so it is bold. A tour's must leave gaps.
    fn line_width(&self) -> i64 {
        let thin = (self.font_size() / 4).clamp(4, UNIT);
        let path = self.picture.scene.finding.path();
        let is_step = |pair: &[Square]| (pair[1] - pair[0]).lengths().0 == 1;
        if self.has_numbers() {
            thin
        } else if path.windows(2).all(is_step) {
            (UNIT / 3).max(3 * thin)
        } else if self.is_dense(path) {
            thin.min(UNIT / 8)
        } else {
            2 * thin
        }
    }

    fn is_dense(&self, path: &[Square]) -> bool {
        let [columns, rows] = self.picture.size();
        2 * path.len().cast_signed() as i64 > columns * rows
    }

    /// A source is a ring, a stop a diamond, and a destination a square.
    pub(super) fn ends(&self, out: &mut String) -> Drawn {
        let radius = (self.font_size() * 2 / 3).max(17);
        for (end, squares) in self.picture.ends() {
            self.budget.spend(squares.len())?;
            let (name, colour) = match end {
                End::Source => ("sources", "#0d6b30"),
                End::Stop => ("stops", "#b85c00"),
                End::Destination => ("destinations", "#c4162a"),
            };
            let shape = outline(end, radius);
            let centres = squares.iter().filter_map(|&square| self.centre(square));
            let data: Vec<_> = centres.map(|[x, y]| format!("M{x} {y}{shape}")).collect();
            if !data.is_empty() {
                write!(
                    out,
                    r##"<path class="{name}" fill="#fff" fill-opacity=".6" stroke="{colour}" "##
                )?;
                writeln!(out, r#"stroke-width="{}" d="{}"/>"#, (radius / 4).max(3), data.concat())?;
            }
        }
        Ok(())
    }

    pub(super) fn pieces(&self, out: &mut String) -> Drawn {
        let Some(placement) = self.picture.scene.placement.filter(|_| self.is_detailed()) else {
            return Ok(());
        };
        let set = PieceSet::for_letters(placement.pieces().map(|piece| piece.letter));
        for piece in placement.pieces() {
            let Some(centre) = self.centre(piece.square) else { continue };
            set.draw(out, piece.letter, centre.map(|at| at - UNIT / 2))?;
            if self.picture.is_capture(piece.square) {
                writeln!(out, "{}", capture_mark(centre))?;
            }
        }
        Ok(())
    }

    pub(super) fn numbers(&self, out: &mut String) -> Drawn {
        let ink = if self.is_detailed() { INK } else { "#fff" };
        writeln!(out, r#"<g class="numbers" fill="{ink}">"#)?;
        if self.has_numbers() {
            for square in self.numbered_squares() {
                self.budget.spend(1)?;
                self.number(out, square)?;
            }
        }
        Ok(writeln!(out, "</g>")?)
    }

    fn numbered_squares(&self) -> Vec<Square> {
        if self.heat_scale().is_some() {
            return self.squares().collect();
        }
        let path = self.picture.scene.finding.path();
        let interval = if path.len() > MOST_NUMBERED_MOVES { 100 } else { 1 };
        let landings = path.iter().copied().zip(0..).step_by(interval);
        let first_landings = landings.filter(|&(it, moves)| self.picture.number(it) == Some(moves));
        first_landings.map(|(square, _)| square).collect()
    }

    /// A path's number is on a disc. Beside a piece, a number is smaller and in the corner.
    fn number(&self, out: &mut String, square: Square) -> Drawn {
        let (Some(number), Some([x, y])) = (self.picture.number(square), self.centre(square))
        else {
            return Ok(());
        };
        let is_beside_piece = self.has_piece(square);
        let (x, y, radius) = if is_beside_piece { (x + 12, y - 12, 8) } else { (x, y, 13) };
        if is_beside_piece || self.heat_scale().is_none() {
            // On a large board, white discs would hide the line.
            let fill = if self.is_detailed() { "#fff" } else { PATH };
            write!(
                out,
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{PATH}" stroke-width="2"/>"#
            )?;
        }
        let digits = i64::from(number.max(1).ilog10()) + 1;
        let font = (radius * 4 / 3).min(radius * 7 / (2 * digits + 2));
        Ok(writeln!(out, r#"<text x="{x}" y="{y}" dy=".35em" font-size="{font}">{number}</text>"#)?)
    }
}

/// Path data that starts from the centre.
fn outline(end: End, radius: i64) -> String {
    let across = 2 * radius;
    match end {
        End::Source => {
            let half = format!("a{radius} {radius} 0 0 0");
            format!("m-{radius} 0{half} {across} 0{half} -{across} 0z")
        }
        End::Stop => {
            let reach = radius * 5 / 4;
            format!("m-{reach} 0l{reach} -{reach} {reach} {reach} -{reach} {reach}z")
        }
        End::Destination => format!("m-{radius} -{radius}h{across}v{across}h-{across}z"),
    }
}
