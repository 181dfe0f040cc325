//! What it costs to land on each square of a grid.

use super::square::Square;

/// The most that a landing or a move can cost.
pub const MAX_COST: u16 = 10_000;

#[derive(Debug)]
pub struct Terrain {
    /// Row by row. A wall has [`Self::WALL`].
    costs: Vec<u16>,
    width: usize,
    /// Over the squares that are not walls.
    pub least: u16,
    pub most: u16,
}

impl Terrain {
    pub const WALL: u16 = u16::MAX;

    /// Takes the costs row by row.
    pub fn new(costs: Vec<u16>, width: usize) -> Self {
        // One more than a wall's cost wraps to 0. With no branch, this compiles to vector instructions.
        let most = costs.iter().map(|cost| cost.wrapping_add(1)).fold(1, u16::max) - 1;
        let least = costs.iter().copied().fold(most, u16::min);
        Self { costs, width, least, most }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.costs.as_slice())
    }

    /// A square that is off the board or a wall has some cost, which means nothing.
    pub fn cost(&self, square: Square) -> u16 {
        self.costs.get(self.index(square)).map_or(0, |&cost| cost.min(self.most))
    }

    /// The [`Self::cost`] of `N` squares, from `first` rightwards.
    #[inline]
    pub fn row<const N: usize>(&self, first: Square) -> [u16; N] {
        let start = self.index(first);
        match self.costs.get(start..).and_then(<[u16]>::first_chunk::<N>) {
            Some(row) => std::array::from_fn(|x| row[x].min(self.most)),
            None => self.row_past_an_end(first),
        }
    }

    #[cold]
    fn row_past_an_end<const N: usize>(&self, first: Square) -> [u16; N] {
        let mut row = [0; N];
        for (cost, x) in row.iter_mut().zip(first.x..) {
            *cost = self.cost(Square { x, ..first });
        }
        row
    }

    pub fn set(&mut self, square: Square, cost: u16) {
        let index = self.index(square);
        self.costs[index] = cost;
        self.least = self.least.min(cost);
        self.most = self.most.max(cost);
    }

    #[expect(clippy::cast_possible_truncation, reason = "a square of the grid has a small index")]
    fn index(&self, Square { x, y }: Square) -> usize {
        let [x, y] = [x, y].map(|at| at.cast_unsigned() as usize);
        y.wrapping_mul(self.width).wrapping_add(x)
    }
}
