//! The colours of the squares. The unit of length is a square.

use std::fmt::Write;

use super::shades::heat;
use super::{Drawn, Svg};
use crate::board::Square;
use crate::draw::picture::Ground;

/// The light squares and the dark.
pub const PLAIN_FLOOR: [&str; 2] = ["#f7f5f0", "#ebe7de"];
const CHESSBOARD: [&str; 2] = ["#f3e6cb", "#c9a97e"];
const BLOCKED: &str = "#3a3f47";
/// A line among dark walls is hard to follow.
const PALE_BLOCKED: &str = "#a3a8af";
/// From the cheapest to the dearest. Each is darker, so they also differ in grey.
const TERRAIN: [&str; 5] = ["#a9d27a", "#6fa64a", "#41793a", "#66531f", "#47281a"];

/// The squares whose costs lie in one range.
pub struct TerrainShade {
    /// The least and the greatest.
    pub costs: [u16; 2],
    /// `None` for the cheapest squares, which show the floor.
    pub colour: Option<&'static str>,
}

impl Svg<'_> {
    pub(super) fn floor(&self, out: &mut String) -> Drawn {
        let [columns, rows] = self.picture.size();
        let is_chequered = self.picture.is_chessboard() && self.heat_scale().is_none();
        let [light, dark] = if is_chequered { CHESSBOARD } else { PLAIN_FLOOR };
        writeln!(out, r#"<rect width="{columns}" height="{rows}" fill="{light}"/>"#)?;
        // In grey, dark squares would look like terrain.
        if self.is_detailed() && self.picture.costs.len() < 2 {
            self.paint(out, &[dark], |Square { x, y }| ((x + y) % 2 == 0).then_some(0))?;
        }
        Ok(())
    }

    pub(super) fn heat(&self, out: &mut String) -> Drawn {
        let Some((greatest, shades)) = self.heat_scale() else { return Ok(()) };
        let colours: Vec<_> = (0..shades).map(|index| heat(index, shades)).collect();
        self.paint(out, &colours, |square| {
            Some(self.picture.number(square)? as usize * shades / (greatest + 1))
        })
    }

    /// Each cost has a colour of its own, the lightest first. If there are too many, neighbouring costs share one.
    pub(super) fn terrain_shades(&self) -> Vec<TerrainShade> {
        let Some((&least, dearer)) = self.picture.costs.split_first() else { return Vec::new() };
        let mut shades = vec![TerrainShade { costs: [least; 2], colour: None }];
        let groups = dearer.chunks(dearer.len().div_ceil(TERRAIN.len()).max(1));
        // With few shades, every second colour is easier to tell from the next.
        let colour_step = if groups.len() <= TERRAIN.len().div_ceil(2) { 2 } else { 1 };
        for (group, colour) in groups.zip(TERRAIN.into_iter().step_by(colour_step)) {
            shades.push(TerrainShade {
                costs: [group[0], group[group.len() - 1]],
                colour: Some(colour),
            });
        }
        shades
    }

    /// Terrain lets a map's colours show through.
    pub(super) fn terrain_opacity(&self) -> &'static str {
        if self.heat_scale().is_some() { ".3" } else { ".75" }
    }

    pub(super) fn terrain(&self, out: &mut String) -> Drawn {
        let shades = self.terrain_shades();
        let colours: Vec<_> = shades.iter().filter_map(|shade| shade.colour).collect();
        if colours.is_empty() {
            return Ok(());
        }
        writeln!(out, r#"<g stroke-opacity="{}">"#, self.terrain_opacity())?;
        self.paint(out, &colours, |square| match self.picture.ground(square) {
            Ground::Free(cost) => shades[1..].iter().rposition(|shade| shade.costs[0] <= cost),
            Ground::Attacked | Ground::Blocked => None,
        })?;
        Ok(writeln!(out, "</g>")?)
    }

    pub(super) fn walls(&self, out: &mut String) -> Drawn {
        let has_bold_line = !self.has_numbers() && !self.picture.scene.finding.path().is_empty();
        let colour =
            if has_bold_line && self.picture.costs.len() < 2 { PALE_BLOCKED } else { BLOCKED };
        self.paint(out, &[colour], |square| {
            (self.picture.ground(square) == Ground::Blocked && !self.has_piece(square)).then_some(0)
        })
    }
}
