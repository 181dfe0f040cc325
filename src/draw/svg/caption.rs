//! What stands below the board: the caption, and a key to the marks and colours.

use std::fmt::Write;

use super::figures::{attack_mark, capture_mark};
use super::shades::heat;
use super::squares::PLAIN_FLOOR;
use super::{Drawn, INK, Svg, UNIT};
use crate::draw::NoPicture;

/// A narrow board gets a wider picture, so that its caption has lines of about this many characters.
const SHORTEST_LINE: i64 = 30;

/// The caption's size follows the board's, so that it can be read when a large board is fitted to a page.
const LINES_PER_SIDE: i64 = 40;

/// It is laid out from left to right, and wraps as text does.
pub struct Caption {
    pub markup: String,
    pub width: i64,
    /// The lower edge of the picture, once it is complete. Before that, the top of the current line.
    pub bottom: i64,
    x: i64,
    font: i64,
}

impl Caption {
    /// A little more than the average in a sans-serif font.
    fn width_of(&self, text: &str) -> i64 {
        text.len().cast_signed() as i64 * self.font * 3 / 5
    }

    fn end_line(&mut self) {
        if self.x > 0 {
            self.x = 0;
            self.bottom += self.font * 3 / 2;
        }
    }

    fn text(&mut self, text: &str) -> Drawn {
        let baseline = self.bottom + self.font * 17 / 20;
        writeln!(self.markup, r#"<text x="{}" y="{baseline}">{text}</text>"#, self.x)?;
        self.x += self.width_of(text);
        Ok(())
    }

    fn paragraph(&mut self, text: &str) -> Drawn {
        let mut line = String::new();
        // A pair such as `[7, 0]` stays on one line.
        for word in text.split_inclusive(' ') {
            let is_full = self.width_of(&line) + self.width_of(word.trim_end()) > self.width;
            if is_full && !word.contains(']') {
                self.text(std::mem::take(&mut line).trim_end())?;
                self.end_line();
            }
            line += word;
        }
        self.text(&line)?;
        self.end_line();
        Ok(())
    }

    /// `sample` is drawn as on a square of the board.
    fn key_entry(&mut self, sample: &str, label: &str) -> Drawn {
        let font = self.font;
        if self.x + 2 * font + self.width_of(label) > self.width {
            self.end_line();
        }
        let Self { x, bottom, .. } = *self;
        writeln!(
            self.markup,
            r#"<g transform="translate({x} {bottom}) scale({font}) scale(.025)">{sample}</g>"#
        )?;
        self.x += font * 4 / 3;
        self.text(label)?;
        self.x += font / 2;
        Ok(())
    }

    fn heat_key(&mut self, greatest: usize, shades: usize) -> Drawn {
        self.text("0")?;
        self.x += self.font / 2;
        let Self { bottom, font, .. } = *self;
        let width = font / 3;
        for index in 0..shades {
            let colour = heat(index, shades);
            writeln!(
                self.markup,
                r#"<rect x="{}" y="{bottom}" width="{width}" height="{font}" fill="{colour}" shape-rendering="crispEdges"/>"#,
                self.x
            )?;
            self.x += width;
        }
        self.x += font / 2;
        self.text(&format!("{greatest} moves"))?;
        self.end_line();
        Ok(())
    }
}

impl Svg<'_> {
    pub(super) fn caption(&self) -> Result<Caption, NoPicture> {
        let [columns, rows] = self.picture.size();
        let label_size = self.font_size();
        let below_board = if self.picture.is_chessboard() { 2 * label_size } else { label_size };
        let font = label_size.max(self.longer_side() * UNIT / LINES_PER_SIDE);
        let mut caption = Caption {
            markup: format!(
                r#"<g class="caption" font-size="{font}" text-anchor="start" fill="{INK}">"#
            ),
            width: (columns * UNIT).max(SHORTEST_LINE * font * 3 / 5),
            bottom: rows * UNIT + below_board,
            x: 0,
            font,
        };
        caption.paragraph(&self.picture.scene.caption)?;
        caption.markup += r#"</g><g class="key" "#;
        writeln!(caption.markup, r#"font-size="{font}" text-anchor="start" fill="{INK}">"#)?;
        if let Some((greatest, shades)) = self.heat_scale().filter(|_| !self.has_numbers()) {
            caption.heat_key(greatest, shades)?;
        }
        for (sample, label) in self.key() {
            caption.key_entry(&sample, &label)?;
        }
        caption.end_line();
        caption.markup += "</g>\n";
        Ok(caption)
    }

    fn key(&self) -> Vec<(String, String)> {
        let mut key = Vec::new();
        if self.picture.scene.board.terrain().is_some() {
            for shade in self.terrain_shades() {
                let colour = shade.colour.unwrap_or(PLAIN_FLOOR[0]);
                let sample = format!(
                    r##"<rect width="{UNIT}" height="{UNIT}" fill="{colour}" fill-opacity="{}" stroke="#888" stroke-width="2"/>"##,
                    self.terrain_opacity()
                );
                let label = match shade.costs {
                    [least, most] if least == most => format!("cost {least}"),
                    [least, most] => format!("cost {least} to {most}"),
                };
                key.push((sample, label));
            }
        }
        if self.attacked_squares().next().is_some() {
            key.push((attack_mark([UNIT / 2; 2], UNIT / 3), "attacked".to_owned()));
        }
        if self.is_detailed()
            && self.picture.scene.finding.path().iter().any(|&it| self.picture.is_capture(it))
        {
            key.push((capture_mark([UNIT / 2; 2]), "taken".to_owned()));
        }
        key
    }
}
