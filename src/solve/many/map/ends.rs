//! Where the paths of a map start or end, and the window that it needs around those squares.

use crate::board::{Rectangle, Square, Window};
use crate::solve::graph::{Graph, Length};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndKind {
    Source,
    Sources,
    Destinations,
}

#[derive(Clone, Copy, Debug)]
pub struct MapEnds<'e> {
    pub kind: EndKind,
    /// There is one at least.
    pub squares: &'e [Square],
}

impl MapEnds<'_> {
    /// All that could lie within `max`, unless that is more than `max_squares`.
    pub fn window(
        self,
        graph: &Graph<'_>,
        max: Option<Length>,
        max_squares: usize,
    ) -> Option<Window> {
        let reach = i64::try_from(graph.radius_of(max)).unwrap_or(i64::MAX);
        let span = |low: i64, high: i64, side: Option<i64>| {
            let (lowest, highest) = side.map_or((i64::MIN, i64::MAX), |side| (0, side - 1));
            let first = low.saturating_sub(reach).max(lowest);
            let last = high.saturating_add(reach).min(highest);
            Some((first, usize::try_from(last.abs_diff(first)).ok()?.checked_add(1)?))
        };
        let [low, .., high] = Rectangle::around(self.squares).corners();
        let (width, height) = graph.board.extent().sides().unzip();
        let (x, width) = span(low.x, high.x, width)?;
        let (y, height) = span(low.y, high.y, height)?;
        let window = Window { corner: Square { x, y }, width, height };
        (window.cell_count() <= max_squares).then_some(window)
    }
}
