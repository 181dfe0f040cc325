//! A FEN's pieces in SVG. They are outlines, so that no font needs chess symbols.

use std::fmt::{self, Write};

/// Each is drawn in a square of 40 x 40, as its outline and the lines inside it.
const CHESS_PIECES: [(char, &str, &str); 6] = [
    (
        'k',
        "M18.7 3h2.6v2.7h2.7v2.6h-2.7v3.2c2 1 2.5 3 2 5c6-5 13 0 10 6l-5 7.5v1h1.7v4h-20v-4h1.7v-1l-5-7.5c-3-6 4-11 10-6c-.5-2 0-4 2-5v-3.2h-2.7v-2.6h2.7z",
        "M12 31h16M16.7 16.5l3.3 10l3.3-10",
    ),
    (
        'q',
        "M10 35v-4h1.5l-5.5-17.5l7.5 8l0-13l4.3 11.5l2.2-13.5l2.2 13.5l4.3-11.5l0 13l7.5-8l-5.5 17.5h1.5v4zM4 12a2 2 0 1 0 0-.1zM11.5 7.5a2 2 0 1 0 0-.1zM18 5.5a2 2 0 1 0 0-.1zM24.5 7.5a2 2 0 1 0 0-.1zM32 12a2 2 0 1 0 0-.1z",
        "M12 31h16M11.5 27q8.5-2.5 17 0",
    ),
    (
        'r',
        "M9.5 35v-4h2.5l2-3v-12l-3-2.5v-6.5h4v3h3v-3h4v3h3v-3h4v6.5l-3 2.5v12l2 3h2.5v4z",
        "M12.5 31h15M14.5 16h11M14.5 28h11",
    ),
    (
        'b',
        "M10 35v-4h4.5l1.5-5c-7-5-2-12.5 3-16.5a2.4 2.4 0 1 1 2 0c5 4 10 11.5 3 16.5l1.5 5h4.5v4z",
        "M15 31h10M16.5 26h7M23 14.5l-3.5 5.5",
    ),
    (
        'n',
        "M11 35v-4h1.5c0-6 6-7 7-12c-2.5 2-4.5 1.5-6.5 3.5c-2 2.5-7 0-5.5-3.5l5-8.5l2-1.5l.5-4.5l3.5 3.2c10 .3 13 11.3 11.5 23.3h1.5v4z",
        "M13 31h16.5M15 13.5l1-.8M22.5 11.5q5 4 4.5 15",
    ),
    (
        'p',
        "M11 35v-4h2q4.5-4 4.5-10h-3v-2.5h2.8a5 5 0 1 1 5.4 0h2.8v2.5h-3q0 6 4.5 10h2v4z",
        "M13.5 31h13",
    ),
];

/// The pieces of other games are discs with their letters.
#[derive(Clone, Copy)]
pub enum PieceSet {
    Chess,
    Discs,
}

impl PieceSet {
    pub fn for_letters(mut letters: impl Iterator<Item = char>) -> Self {
        if letters.all(|it| chess_piece(it).is_some()) { Self::Chess } else { Self::Discs }
    }

    /// Takes the top left corner of the piece's square.
    pub fn draw(self, out: &mut String, letter: char, [x, y]: [i64; 2]) -> fmt::Result {
        let (body, lines) =
            if letter.is_ascii_uppercase() { ("#fff", "#222") } else { ("#333", "#eee") };
        write!(
            out,
            r##"<g transform="translate({x} {y})" fill="{body}" stroke="#222" stroke-width="1.3">"##
        )?;
        if let (Self::Chess, Some((outline, inside))) = (self, chess_piece(letter)) {
            write!(
                out,
                r#"<path d="{outline}"/><path d="{inside}" fill="none" stroke="{lines}"/>"#
            )?;
        } else {
            let capital = letter.to_ascii_uppercase();
            write!(
                out,
                r#"<circle cx="20" cy="20" r="15"/><text x="20" y="26" font-size="17" fill="{lines}" stroke="none">{capital}</text>"#
            )?;
        }
        writeln!(out, "</g>")
    }
}

fn chess_piece(letter: char) -> Option<(&'static str, &'static str)> {
    let found = CHESS_PIECES.iter().find(|(it, ..)| it.eq_ignore_ascii_case(&letter));
    found.map(|&(_, outline, inside)| (outline, inside))
}
