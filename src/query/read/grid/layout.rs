//! The characters that only lay a grid's squares out.

use super::legend::Legend;
use super::text::{first_line, split_rows};
use crate::query::read::cell::starts_with_number;

/// These are layout if they stand only in lines that hold nothing else, such as the top of a frame.
pub const RULES: [char; 5] = ['-', '+', '=', '_', ':'];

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
    lists_unusual: bool,
    /// A line of nothing but layout. A table may repeat it below every row, and comparing is faster than reading.
    rule_line: &'l str,
    pub separator: Separator,
    pub legend: &'l Legend<'l>,
}

impl<'l> Layout<'l> {
    pub fn new(legend: &'l Legend<'l>, separator: Separator, text: &'l str) -> Self {
        let mut ascii = [false; 128];
        " \t\r\n,;|()[]{}<>'\"`".chars().for_each(|it| ascii[it as usize] = !legend.lists(it));
        let rules = RULES.map(|rule| (!legend.lists(rule)).then_some(rule));
        let lists_unusual = legend.lists_any(is_unusual);
        let mut widest = Self { ascii, rules, lists_unusual, rule_line: "", separator, legend };
        let lines = || split_rows(text, first_line);
        // The first is often the top of a frame, which is unlike the others.
        let Some(rule_line) = lines().filter(|line| widest.fills(line)).take(2).last() else {
            return Self { rules: [None; 5], ..widest };
        };
        widest.rule_line = rule_line;
        let is_rule =
            |&rule: &char| !lines().any(|it| it.contains(rule) && widest.has_as_cell(it, rule));
        let layout = Self { rules: rules.map(|it| it.filter(is_rule)), rule_line: "", ..widest };
        if layout.fills(rule_line) { Self { rule_line, ..layout } } else { layout }
    }

    /// The sign of a number among others is no cell.
    fn has_as_cell(&self, line: &str, rule: char) -> bool {
        if self.fills(line) {
            return false;
        }
        let is_among_others = self.runs(line).nth(1).is_some();
        let sign = |run| usize::from(is_among_others && starts_with_number(run));
        self.runs(line).any(|run| run[sign(run)..].contains(rule))
    }

    /// Whether it is layout in a row of cells.
    #[inline]
    pub fn has(&self, character: char) -> bool {
        let usual = self.ascii.get(character as usize).copied();
        usual.unwrap_or_else(|| self.has_unusual(character))
            || self.separator == Separator::Given(character)
    }

    #[inline(never)]
    fn has_unusual(&self, character: char) -> bool {
        is_unusual(character) && !(self.lists_unusual && self.legend.lists(character))
    }

    /// Whether the text has nothing else.
    pub fn fills(&self, text: &str) -> bool {
        text == self.rule_line
            || text.chars().all(|it| self.has(it) || self.rules.contains(&Some(it)))
    }

    /// The parts of a row between its layout.
    pub fn runs<'r>(&self, row: &'r str) -> impl Iterator<Item = &'r str> {
        row.split(|it| self.has(it)).filter(|run| !run.is_empty())
    }
}

/// White space, quotes, brackets and box drawing from beyond ASCII.
fn is_unusual(character: char) -> bool {
    is_drawn(character)
        || character.is_whitespace()
        || matches!(character, '‘'..='‟' | '«' | '»' | '‹' | '›' | '⟦'..='⟯' | '〈'..='】' | '（' | '）')
}

/// Bars, box drawing, and the pieces of tall brackets.
pub fn is_drawn(character: char) -> bool {
    matches!(character, '|' | '─'..='╿' | '⎛'..='⎭')
}
