//! What each square of a picture is like, under any piece or number.

use crate::board::{Board, MAX_COST, Offset, Rectangle, Square, set_bits};
use crate::solve::{Budget, Claim, Halt};

/// The side of the blocks in which a board gives its free squares.
const BLOCK: usize = 32;
/// It keeps a large picture out of the small lane.
const STEPS_PER_SQUARE: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    /// With the cost of landing there.
    Free(u16),
    /// It is empty, but not safe to land on.
    Attacked,
    Blocked,
}

pub struct Grounds<'b> {
    area: Rectangle,
    width: usize,
    /// Row by row.
    squares: Vec<Ground>,
    /// The different costs of the free squares, from the least.
    pub costs: Vec<u16>,
    _claim: Claim<'b>,
}

impl<'b> Grounds<'b> {
    /// It reads the board in blocks, so a blocked rectangle is looked up once for many squares.
    pub fn new(board: &Board, area: Rectangle, budget: &'b Budget<'b>) -> Result<Self, Halt> {
        let [low, .., high] = area.corners();
        let [width, height] = [high.x - low.x, high.y - low.y].map(|it| to_index(it) + 1);
        let mut claim = budget.claim();
        let mut squares = Vec::new();
        claim.lengthen(&mut squares, width * height, || Ground::Blocked)?;
        let mut grounds = Self { area, width, squares, costs: Vec::new(), _claim: claim };
        let [first, ..] = area.in_whole_tiles().corners();
        for y in (first.y..=high.y).step_by(BLOCK) {
            for x in (first.x..=high.x).step_by(BLOCK) {
                grounds.read_block(board, Square { x, y }, budget)?;
            }
        }
        for square in board.unsafe_empty_squares().filter(|&it| area.overlaps(Rectangle::of(it))) {
            let index = grounds.index(square);
            grounds.squares[index] = Ground::Attacked;
        }
        grounds.costs = different_costs(&grounds.squares);
        Ok(grounds)
    }

    fn read_block(
        &mut self,
        board: &Board,
        corner: Square,
        budget: &Budget<'_>,
    ) -> Result<(), Halt> {
        let (rows, columns) = self.area.clip::<BLOCK>(corner);
        budget.spend(STEPS_PER_SQUARE * rows.len() * columns.count_ones() as usize)?;
        let cost = |square| board.terrain().map_or(1, |it| it.cost(square) * it.unit);
        let free_rows = board.free_rows::<BLOCK>(corner).into_iter().zip(0..);
        for (free, y) in free_rows.take(rows.end).skip(rows.start) {
            for x in set_bits(free & columns) {
                let square = corner + Offset { x: x.into(), y };
                let index = self.index(square);
                self.squares[index] = Ground::Free(cost(square));
            }
        }
        Ok(())
    }

    /// For a square of the area.
    pub fn of(&self, square: Square) -> Ground {
        self.squares[self.index(square)]
    }

    fn index(&self, square: Square) -> usize {
        let [low, ..] = self.area.corners();
        to_index(square.y - low.y) * self.width + to_index(square.x - low.x)
    }
}

fn to_index(offset: i64) -> usize {
    offset.try_into().unwrap_or(0)
}

fn different_costs(squares: &[Ground]) -> Vec<u16> {
    let mut is_used = vec![false; usize::from(MAX_COST) + 1];
    for ground in squares {
        if let Ground::Free(cost) = *ground {
            is_used[usize::from(cost)] = true;
        }
    }
    (0..=MAX_COST).filter(|&cost| is_used[usize::from(cost)]).collect()
}
