//! The colours of the squares. The unit of length is a square.

use std::fmt::{self, Formatter};

use super::Svg;
use super::shades::{heat, paint};
use crate::board::Square;
use crate::query::draw::picture::Ground;

const BLOCKED: &str = "#3a3f47";
const ATTACKED: &str = "#e0392b";
/// From the cheapest to the dearest.
const TERRAIN: [&str; 5] = ["#9cc86a", "#74ab4c", "#4f8f3c", "#77662e", "#55381f"];

impl Svg<'_> {
    pub(super) fn floor(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let [columns, rows] = self.0.size();
        let is_chequered = self.0.is_chessboard() && self.heat_scale().is_none();
        let [light, dark] =
            if is_chequered { ["#f3e6cb", "#c9a97e"] } else { ["#f7f5f0", "#ebe7de"] };
        writeln!(out, r#"<rect width="{columns}" height="{rows}" fill="{light}"/>"#)?;
        paint(out, self.0.size(), &[dark], |place| {
            let Square { x, y } = self.0.square(place);
            (self.is_detailed() && (x + y) % 2 == 0).then_some(0)
        })
    }

    pub(super) fn heat(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Some((greatest, shades)) = self.heat_scale() else { return Ok(()) };
        let colours: Vec<_> = (0..shades).map(|index| heat(index, shades)).collect();
        paint(out, self.0.size(), &colours, |place| {
            let distance = self.0.number(self.0.square(place))? as usize;
            Some(distance * shades / (greatest + 1))
        })
    }

    /// Terrain and attacks let the floor and a map's colours show through.
    pub(super) fn ground(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let size = self.0.size();
        let ground = |place| self.0.ground(self.0.square(place));
        if let Some(terrain) = self.0.setup.board.terrain() {
            let range = usize::from(terrain.most - terrain.least);
            let opacity = if self.heat_scale().is_some() { ".3" } else { ".7" };
            writeln!(out, r#"<g stroke-opacity="{opacity}">"#)?;
            paint(out, size, &TERRAIN, |place| match ground(place) {
                Ground::Terrain(extra) => Some((usize::from(extra) * TERRAIN.len() - 1) / range),
                _ => None,
            })?;
            writeln!(out, "</g>")?;
        }
        if self.0.setup.rules.is_some() {
            writeln!(out, r#"<g stroke-opacity=".4">"#)?;
            paint(out, size, &[ATTACKED], |place| {
                (ground(place) == Ground::Attacked).then_some(0)
            })?;
            writeln!(out, "</g>")?;
        }
        paint(out, size, &[BLOCKED], |place| {
            (ground(place) == Ground::Blocked && self.man(self.0.square(place)).is_none())
                .then_some(0)
        })
    }
}
