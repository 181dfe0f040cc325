//! A part of a board as lines of text, with its coordinates.

use foldhash::HashMap;

use crate::board::{Board, Name, Offset, Rectangle, Square};
use crate::query::read::Notation;

/// A board with no longer side is drawn whole. A larger one is drawn with a margin around the marks.
const WHOLE_SIDE: i64 = 32;
const MARGIN: Offset = Offset { x: 2, y: 2 };
/// A larger picture does not fit a terminal.
const MOST_ROWS: i64 = 120;
const MOST_CHARACTERS: usize = 240;

#[derive(Clone, Copy)]
pub enum Labels {
    /// Rank 1 is at the bottom.
    Names,
    /// The first row is at the top.
    Numbers(Notation),
}

#[derive(Clone, Copy)]
pub enum Mark {
    Moves(u64),
    /// A square that was to be reached.
    Target,
}

pub struct Picture<'a> {
    board: &'a Board,
    labels: Labels,
    marks: HashMap<Square, Mark>,
}

impl<'a> Picture<'a> {
    pub fn new(board: &'a Board, labels: Labels) -> Self {
        Self { board, labels, marks: HashMap::default() }
    }

    /// A square keeps its first mark.
    pub fn mark(&mut self, square: Square, mark: Mark) {
        self.marks.entry(square).or_insert(mark);
    }

    /// `None` if it is too large to read.
    pub fn draw(&self) -> Option<String> {
        let [low, .., high] = self.area()?.corners();
        if high.y - low.y >= MOST_ROWS || usize::try_from(high.x - low.x).ok()? >= MOST_CHARACTERS {
            return None;
        }
        let columns = low.x..=high.x;
        let header: Vec<_> = columns.clone().map(|x| self.column_label(x)).collect();
        let mut lines = vec![(String::new(), header)];
        for y in low.y..=high.y {
            lines.push((
                self.row_label(y),
                columns.clone().map(|x| self.cell(Square { x, y })).collect(),
            ));
        }
        if matches!(self.labels, Labels::Names) {
            lines.reverse();
        }
        let label_width = lines.iter().map(|(label, _)| label.len()).max()?;
        let cell_width =
            1 + lines.iter().flat_map(|(_, cells)| cells).map(String::len).max()?.max(2);
        let mut text = String::new();
        for (label, cells) in lines {
            let cells = cells.iter().map(|cell| format!("{cell:>cell_width$}"));
            let line = format!("{label:>label_width$}{}\n", cells.collect::<Vec<_>>().concat());
            if line.len() > MOST_CHARACTERS {
                return None;
            }
            text += &line;
        }
        Some(text)
    }

    fn area(&self) -> Option<Rectangle> {
        let extent = self.board.extent();
        let whole = extent.sides().map(|(width, height)| {
            Rectangle::new(Square { x: 0, y: 0 }, Square { x: width - 1, y: height - 1 })
        });
        let is_small =
            extent.sides().is_some_and(|(width, height)| width.max(height) <= WHOLE_SIDE);
        match self.marks.keys().copied().map(Rectangle::of).reduce(Rectangle::union) {
            Some(marked) if !is_small => Some(marked.grown(MARGIN).clipped_to(extent)),
            _ => whole,
        }
    }

    fn cell(&self, square: Square) -> String {
        let is_dear =
            self.board.terrain().is_some_and(|terrain| terrain.cost(square) > terrain.least);
        match self.marks.get(&square) {
            Some(Mark::Moves(moves)) => moves.to_string(),
            Some(Mark::Target) => "*".to_owned(),
            None if !self.board.is_free(square) => "#".to_owned(),
            None if is_dear => "~".to_owned(),
            None => ".".to_owned(),
        }
    }

    fn column_label(&self, x: i64) -> String {
        match self.labels {
            Labels::Names => Name(Square { x, y: 0 }).to_string().trim_end_matches('1').to_owned(),
            Labels::Numbers(notation) => (x + notation.first()).to_string(),
        }
    }

    fn row_label(&self, y: i64) -> String {
        match self.labels {
            Labels::Names => (y + 1).to_string(),
            Labels::Numbers(notation) => (y + notation.first()).to_string(),
        }
    }
}
