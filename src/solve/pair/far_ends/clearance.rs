//! Checks a route against the edges and the obstacles by bisection, without walking all of it.
//!
//! ```text
//! +-----------+.....+-----+     A stretch whose box is clear needs no more checks.
//! | - - - - - : -#- : - - |     Any other is halved, until it is short enough to walk.
//! +-----------+.....+-----+
//! ```

use super::segment::Segment;
use super::segmented_path::SegmentedPath;
use crate::board::{Offset, RectangleTree};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::Position;

/// A stretch this short is walked.
const SHORT_MOVES: i64 = 4;
/// A route that runs along an edge or a wall for more moves than this is given up, for it might run on to its end.
const MOST_WALKED_MOVES: i64 = 2048;
/// With more blocked tiles hardly any route is clear, and their tree would take over 4 MiB.
const MOST_TILES: usize = 100_000;
/// This many moves at each end of a route are walked first.
const END_MOVES: usize = 6;
const STEPS_PER_BOX: usize = 2;

pub struct Clearance<'a> {
    position: Position<'a>,
    /// `None` if only the edges matter.
    tiles: Option<&'a RectangleTree>,
    budget: &'a Budget<'a>,
}

impl<'a> Clearance<'a> {
    pub fn of_edges(position: Position<'a>, budget: &'a Budget<'a>) -> Self {
        Self { position, tiles: None, budget }
    }

    /// `None` if there are too many.
    pub fn of_obstacles(
        position: Position<'a>,
        budget: &'a Budget<'a>,
    ) -> Result<Option<Self>, Halt> {
        let board = position.graph.board;
        let tree = &position.graph.tile_tree;
        if tree.get().is_none() {
            let bytes = RectangleTree::bytes_for(board.tiles().len());
            if board.tiles().len() > MOST_TILES || bytes > budget.spare_bytes() {
                return Ok(None);
            }
            budget.keep(bytes)?;
        }
        let tiles = Some(tree.get_or_init(|| RectangleTree::new(board.tiles().areas())));
        Ok(Some(Self { position, tiles, budget }))
    }

    /// `true` proves that every square after the first is free.
    pub fn allows(&self, route: &SegmentedPath) -> Result<bool, Halt> {
        let segments = || route.segments.iter().filter(|segment| segment.length > 0);
        // Obstacles often crowd around the ends, where a look costs less than a bisection.
        if self.tiles.is_some() {
            self.budget.spend(STEPS_PER_BOX)?;
            let first = segments().flat_map(|it| (1..=it.length).map(|made| it.square(made)));
            let last =
                segments().rev().flat_map(|it| (1..=it.length).rev().map(|made| it.square(made)));
            if !first
                .take(END_MOVES)
                .chain(last.take(END_MOVES))
                .all(|square| self.position.is_free(square))
            {
                return Ok(false);
            }
        }
        for segment in segments() {
            if !self.allows_stretch(segment, segment.margin(), [0, segment.length], &mut 0)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `walked` counts the moves since the last clear box.
    fn allows_stretch(
        &self,
        segment: &Segment,
        margin: Offset,
        [from, to]: [i64; 2],
        walked: &mut i64,
    ) -> Result<bool, Halt> {
        self.budget.spend(STEPS_PER_BOX)?;
        let board = self.position.graph.board;
        let area = segment.line_box(from, to).grown(margin);
        let is_blocked =
            |tiles: &RectangleTree| tiles.overlaps(area) || board.rectangles().touch_tiles_of(area);
        if area.is_within(board.extent()) && !self.tiles.is_some_and(is_blocked) {
            *walked = 0;
            return Ok(true);
        }
        if to - from <= SHORT_MOVES {
            *walked += to - from;
            let is_free = |made| self.position.is_free(segment.square(made));
            return Ok(*walked <= MOST_WALKED_MOVES && (from + 1..=to).all(is_free));
        }
        let middle = from.midpoint(to);
        Ok(self.allows_stretch(segment, margin, [from, middle], walked)?
            && self.allows_stretch(segment, margin, [middle, to], walked)?)
    }
}
