//! The moves of a piece as a search makes them on its pages, and which of them land on open squares.

use crate::board::{MoveList, Offset, Square, set_bits};
use crate::solve::budget::Halt;
use crate::solve::graph::{Direction, Position};
use crate::solve::pages::{Pages, Spot};

/// A square with its key.
pub type Entry = (u64, Spot);

#[derive(Debug)]
pub struct Steps<'a> {
    position: Position<'a>,
    moves: &'a MoveList,
    direction: Direction,
    /// The offset of each move, in the direction of the search.
    offsets: Vec<Offset>,
    /// The most that any of them goes along either axis.
    longest: i64,
}

#[expect(
    clippy::inline_always,
    reason = "in the loops over squares, a call costs as much as its work"
)]
impl<'a> Steps<'a> {
    pub fn new(position: Position<'a>, moves: &'a MoveList, direction: Direction) -> Self {
        let sign = if direction == Direction::Forward { 1 } else { -1 };
        let offsets = moves.moves().iter().map(|step| step.by * sign).collect();
        let longest = position.graph.piece.longest().cast_signed();
        Self { position, moves, direction, offsets, longest }
    }

    /// Closes the open squares that `frontier` lands on, and writes them at the start of
    /// `landings`, which has room for every move. Returns their number.
    pub fn land(
        &self,
        pages: &mut Pages<'_>,
        frontier: &[Entry],
        landings: &mut [Entry],
    ) -> Result<usize, Halt> {
        let mut count = 0;
        // Whether a square is open cannot be predicted, so each is written, and counted only if it was.
        let mut add = |spot, was_open: bool| {
            landings[count].1 = spot;
            count += usize::from(was_open);
        };
        for &(_, from) in frontier {
            if !self.moves.is_plain() {
                for number in set_bits(self.open_moves(pages, from)?) {
                    if let Some((spot, ..)) = self.make(pages, from, number.into())? {
                        add(spot, pages[spot.page()].close(spot));
                    }
                }
            } else if from.is_inside(self.longest) {
                let page = &mut pages[from.page()];
                for spot in self.offsets.iter().map(|&offset| from.moved(offset)) {
                    add(spot, page.close(spot));
                }
            } else {
                for &offset in &self.offsets {
                    if let Some(spot) = pages.near(from, offset)? {
                        add(spot, pages[spot.page()].close(spot));
                    }
                }
            }
        }
        Ok(count)
    }

    /// If the move with this number is clear: where it lands, and what it costs apart from the landing.
    #[inline(always)]
    pub fn make(
        &self,
        pages: &mut Pages<'_>,
        from: Spot,
        number: usize,
    ) -> Result<Option<(Spot, Square, u16)>, Halt> {
        let (here, offset) = (pages.square(from), self.offsets[number]);
        let [start, _] = self.direction.order([here, here + offset]);
        let Some(way) = self.position.clear_way(&self.moves.moves()[number], start) else {
            return Ok(None);
        };
        let is_inside = from.is_inside(self.longest);
        let spot = if is_inside { Some(from.moved(offset)) } else { pages.near(from, offset)? };
        Ok(spot.map(|spot| (spot, here + offset, way.cost)))
    }

    /// A bit for each move that lands on an open square.
    #[inline(always)]
    pub fn open_moves(&self, pages: &mut Pages<'_>, from: Spot) -> Result<u64, Halt> {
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
