//! What lies around the board: the paper, the title and the coordinates.

use std::fmt::Write;

use super::caption::Caption;
use super::{Drawn, MOST_PIXELS, Svg, UNIT};

impl Svg<'_> {
    /// The start tag, the title and the paper. The board's top left corner is at 0, 0.
    pub(super) fn open(&self, out: &mut String, caption: &Caption) -> Drawn {
        let [columns, rows] = self.picture.size();
        let font = self.font_size();
        let row_labels = [0, rows - 1].map(|row| self.picture.row_label(row));
        let left = font + text_width(&row_labels, font);
        let right = font.max(text_width(&[self.picture.column_label(columns - 1)], font) / 2);
        let top = if self.picture.is_chessboard() { font } else { 2 * font };
        let width = left + caption.width + right;
        let height = top + caption.bottom;
        let longer = (UNIT * self.longer_side()).max(MOST_PIXELS);
        let [pixels_across, pixels_down] = [width, height].map(|it| it * MOST_PIXELS / longer);
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="-{left} -{top} {width} {height}" "#
        )?;
        writeln!(
            out,
            r#"width="{pixels_across}" height="{pixels_down}" font-family="sans-serif" text-anchor="middle">"#
        )?;
        writeln!(out, "<title>{}</title>", self.picture.scene.title)?;
        writeln!(
            out,
            r##"<rect x="-{left}" y="-{top}" width="{width}" height="{height}" fill="#fff"/>"##
        )?;
        Ok(())
    }

    pub(super) fn coordinates(&self, out: &mut String) -> Drawn {
        let [columns, rows] = self.picture.size();
        let font = self.font_size();
        let widest =
            text_width(&[0, columns - 1].map(|column| self.picture.column_label(column)), font);
        let y = if self.picture.is_chessboard() { rows * UNIT + font * 5 / 4 } else { -font / 2 };
        writeln!(out, r##"<g class="coordinates" font-size="{font}" fill="#5b6168">"##)?;
        for (x, label) in
            spaced_labels(columns, widest + font / 2, |it| self.picture.column_label(it))
        {
            writeln!(out, r#"<text x="{x}" y="{y}">{label}</text>"#)?;
        }
        for (y, label) in spaced_labels(rows, font * 3 / 2, |it| self.picture.row_label(it)) {
            writeln!(
                out,
                r#"<text x="-{}" y="{y}" dy=".35em" text-anchor="end">{label}</text>"#,
                font / 2
            )?;
        }
        Ok(writeln!(out, "</g>")?)
    }
}

/// About that of the longest of these.
fn text_width(labels: &[String], font: i64) -> i64 {
    let characters = labels.iter().map(String::len).max().unwrap_or_default();
    characters.cast_signed() as i64 * font * 2 / 3
}

/// The positions and labels of some columns or rows, with at least `room` between them. Where labels are numbers, they are round ones.
fn spaced_labels(
    count: i64,
    room: i64,
    label: impl Fn(i64) -> String,
) -> impl Iterator<Item = (i64, String)> {
    let step = [1, 2, 5, 10, 20, 50, 100].into_iter().find(|it| it * UNIT >= room).unwrap_or(200);
    (0..count).filter_map(move |index| {
        let label = label(index);
        let is_shown = label.parse::<i64>().unwrap_or(index) % step == 0;
        is_shown.then_some((index * UNIT + UNIT / 2, label))
    })
}
