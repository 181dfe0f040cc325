//! The moves of a piece as a search makes them on its pages, and which of them land on open squares.
#![expect(
    clippy::inline_always,
    reason = "in the loops over squares, a call costs as much as its work"
)]

use super::FirstPath;
use crate::board::{Offset, Rectangle, set_bits};
use crate::solve::budget::Halt;
use crate::solve::graph::{Direction, Position};
use crate::solve::search::pages::{Pages, Spot};
use crate::solve::search::spec::SearchSpec;

/// A clear move from the frontier to an open square.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub from: Spot,
    pub to: Spot,
    pub cost: u32,
}

#[derive(Debug)]
pub struct PageMoves<'a> {
    position: Position<'a>,
    direction: Direction,
    /// Squares that the piece's cone rules out on the way to this area are left out.
    goal: Option<Rectangle>,
    /// The offset of each move, in the direction of the search.
    offsets: Vec<Offset>,
    /// The most that any of them goes along either axis.
    longest: i64,
}

impl<'a> PageMoves<'a> {
    pub fn new(spec: &SearchSpec<'a, '_>) -> Self {
        let SearchSpec { position, direction, .. } = *spec;
        let sign = if direction == Direction::Forward { 1 } else { -1 };
        Self {
            position,
            direction,
            goal: spec.goal.filter(|_| !position.graph.cone.normals.is_empty()),
            offsets: position.graph.piece.offsets().map(|by| by * sign).collect(),
            longest: position.graph.piece.longest().cast_signed(),
        }
    }

    /// Writes the landings of `frontier` at the start of `landings`, which has room for every move,
    /// and returns their number. It closes their squares, unless a later path may be better.
    pub(super) fn land(
        &self,
        first_path: FirstPath,
        pages: &mut Pages<'_>,
        frontier: &[Spot],
        landings: &mut [Landing],
    ) -> Result<usize, Halt> {
        let mut count = 0;
        for &from in frontier {
            for number in set_bits(self.open_moves(pages, from)?) {
                let Some(landing) = self.make(pages, from, number.into())? else { continue };
                if first_path != FirstPath::MayImprove {
                    pages[landing.to.page()].close(landing.to);
                }
                landings[count] = landing;
                count += 1;
            }
        }
        Ok(count)
    }

    /// The move with this number, if it is clear and may lead to the goal.
    #[inline(always)]
    fn make(
        &self,
        pages: &mut Pages<'_>,
        from: Spot,
        number: usize,
    ) -> Result<Option<Landing>, Halt> {
        let offset = self.offsets[number];
        let here = pages.square(from);
        let [start, _] = self.direction.order([here, here + offset]);
        let Some(way) = self.position.clear_way(&self.position.graph.piece.moves[number], start)
        else {
            return Ok(None);
        };
        if let Some(goal) = self.goal
            && !self
                .position
                .graph
                .cone
                .may_join(self.direction.order([Rectangle::of(here + offset), goal]))
        {
            return Ok(None);
        }
        let is_inside = from.is_inside(self.longest);
        let to = if is_inside { Some(from.moved(offset)) } else { pages.near(from, offset)? };
        Ok(to.map(|to| Landing { from, to, cost: way.cost.into() }))
    }

    /// A bit for each move that lands on an open square.
    #[inline(always)]
    fn open_moves(&self, pages: &mut Pages<'_>, from: Spot) -> Result<u64, Halt> {
        if from.is_inside(self.longest) {
            let page = &pages[from.page()];
            let add = |open: u64, &offset| open << 1 | u64::from(page.is_open(from.moved(offset)));
            return Ok(self.offsets.iter().rev().fold(0, add));
        }
        let mut open = 0;
        for &offset in self.offsets.iter().rev() {
            let landing = pages.near(from, offset)?;
            open = open << 1 | u64::from(landing.is_some_and(|it| pages[it.page()].is_open(it)));
        }
        Ok(open)
    }
}
