//! The characters that only lay a grid's squares out.

use super::legend::Legend;
use super::text::is_blank;
use crate::query::read::cell::starts_with_number;

/// These are layout if they stand only in lines that hold nothing else, such as the top of a frame.
pub const RULES: [char; 5] = ['-', '+', '=', '_', ':'];
const ASCII_LAYOUT: &str = " \t\r\n,;|()[]{}<>'\"`";

/// The field `separator`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    Inferred,
    Nothing,
    Given(char),
}

/// White space, `, ; |`, brackets, quotes and box drawing, apart from what the legend lists.
#[derive(Clone, Copy)]
pub struct Layout<'l> {
    ascii: [bool; 128],
    /// Which of [`RULES`] are layout.
    rules: [Option<char>; 5],
    pub separator: Separator,
    pub legend: &'l Legend<'l>,
}

impl<'l> Layout<'l> {
    /// It takes every unlisted one of [`RULES`] for layout.
    pub fn new(legend: &'l Legend<'l>, separator: Separator) -> Self {
        let mut ascii = [false; 128];
        for character in ASCII_LAYOUT.chars() {
            ascii[character as usize] = !legend.lists(character);
        }
        let rules = RULES.map(|rule| (!legend.lists(rule)).then_some(rule));
        Self { ascii, rules, separator, legend }
    }

    /// Keeps only the rules that are no cells of these lines: `-` in `+---+` above `|..#|`, but not above `|.-#|`.
    pub fn fitted_to<'r, I: Iterator<Item = &'r str>>(self, lines: impl Fn() -> I) -> Self {
        let has_layout_line = lines().any(|line| self.fills(line));
        let is_cell = |rule| lines().any(|line| self.has_as_cell(line, rule));
        Self {
            rules: self.rules.map(|it| it.filter(|&it| has_layout_line && !is_cell(it))),
            ..self
        }
    }

    /// The sign of a number among others, as in `0 -1`, is no cell.
    fn has_as_cell(&self, line: &str, rule: char) -> bool {
        if !line.contains(rule) {
            return false;
        }
        if self.fills(line) {
            return rule == '+' && has_opening(line);
        }
        let has_several_runs = self.runs(line).nth(1).is_some();
        self.runs(line).any(|run| {
            let may_have_sign = has_several_runs && starts_with_number(run);
            run[usize::from(may_have_sign)..].contains(rule)
        })
    }

    /// Whether it is layout in a row of cells.
    #[inline]
    pub fn has(&self, character: char) -> bool {
        let is_layout = match self.ascii.get(character as usize) {
            Some(&is_layout) => is_layout,
            None => is_layout_beyond_ascii(character) && !self.legend.lists(character),
        };
        is_layout || self.separator == Separator::Given(character)
    }

    /// Whether the text has nothing else.
    pub fn fills(&self, text: &str) -> bool {
        text.chars().all(|it| self.has(it) || self.rules.contains(&Some(it)))
    }

    /// Whether it is a line such as the top of a frame.
    pub fn is_rule_line(&self, line: &str) -> bool {
        line.contains(|it| RULES.contains(&it) || matches!(it, '─' | '━' | '═')) && self.fills(line)
    }

    /// The parts of a row between its layout: `0` and `12` in `[0, 12]`.
    pub fn runs<'r>(&self, row: &'r str) -> impl Iterator<Item = &'r str> {
        row.split(|it| self.has(it)).filter(|run| !run.is_empty())
    }

    /// The row without the layout at its ends.
    pub fn trim<'r>(&self, row: &'r str) -> &'r str {
        row.trim_matches(|it| self.has(it))
    }

    pub fn trim_start<'r>(&self, row: &'r str) -> &'r str {
        row.trim_start_matches(|it| self.has(it))
    }

    /// Whether it is a digit that the legend does not list, and so may be part of a longer number or of a label.
    pub fn is_unlisted_digit(&self, character: char) -> bool {
        character.is_ascii_digit() && !self.legend.lists(character)
    }
}

/// A frame has no gap between two corners, so `+--+  +` is a row of a maze.
pub fn has_opening(line: &str) -> bool {
    line.trim().split('+').any(|wall| !wall.is_empty() && is_blank(wall))
}

/// White space, quotes, brackets and box drawing.
fn is_layout_beyond_ascii(character: char) -> bool {
    is_drawn(character)
        || character.is_whitespace()
        || matches!(character, '‘'..='‟' | '«' | '»' | '‹' | '›' | '⟦'..='⟯' | '〈'..='】' | '（' | '）')
}

/// Bars, box drawing, and the pieces of tall brackets.
pub fn is_drawn(character: char) -> bool {
    matches!(character, '|' | '─'..='╿' | '⎛'..='⎭')
}
