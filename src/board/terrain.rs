//! What it costs to land on each square of a grid.

use super::square::{Square, gcd};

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
    /// The common factor of the costs as they were given. It has been divided out, which keeps a search's labels narrow.
    pub unit: u16,
}

impl Terrain {
    pub const WALL: u16 = u16::MAX;

    /// Takes the costs row by row.
    pub fn new(costs: Vec<u16>, width: usize) -> Self {
        // One more than a wall's cost wraps to 0. With no branch, this compiles to vector instructions.
        let most = costs.iter().map(|cost| cost.wrapping_add(1)).fold(1, u16::max) - 1;
        let least = costs.iter().copied().fold(most, u16::min);
        let mut terrain = Self { costs, width, least, most, unit: 1 };
        terrain.set_unit(terrain.common_factor());
        terrain
    }

    fn common_factor(&self) -> u16 {
        // A grid of nothing but walls has no costs, and 0 cannot be divided out.
        let mut factor = gcd(self.least.into(), self.most.into()).max(1);
        for run in self.costs.chunk_by(PartialEq::eq).filter(|run| run[0] != Self::WALL) {
            if factor == 1 {
                return 1;
            }
            factor = gcd(run[0].into(), factor);
        }
        factor.try_into().unwrap_or(1)
    }

    /// It divides all the costs as they were given.
    fn set_unit(&mut self, unit: u16) {
        if unit == self.unit {
            return;
        }
        let converted = |cost: u16| cost * self.unit / unit;
        for cost in self.costs.iter_mut().filter(|cost| **cost != Self::WALL) {
            *cost = converted(*cost);
        }
        [self.least, self.most] = [self.least, self.most].map(converted);
        self.unit = unit;
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.costs.as_slice())
    }

    /// A square that is off the board or a wall has some cost, which means nothing.
    pub fn cost(&self, square: Square) -> u16 {
        self.costs.get(self.index(square)).map_or(0, |&cost| cost.min(self.most))
    }

    /// The costs from a square of the board on, row by row. A wall has [`Self::WALL`].
    pub fn row_from(&self, square: Square) -> &[u16] {
        &self.costs[self.index(square)..]
    }

    /// The costs of a rectangle of squares. A wall or a square off the board has any number.
    #[inline]
    pub fn rectangle<const WIDTH: usize, const HEIGHT: usize>(
        &self,
        corner: Square,
    ) -> [[u16; WIDTH]; HEIGHT] {
        let mut rows = [[0; WIDTH]; HEIGHT];
        for (row, y) in rows.iter_mut().zip(corner.y..) {
            let first = Square { y, ..corner };
            match self.costs.get(self.index(first)..).and_then(<[u16]>::first_chunk::<WIDTH>) {
                Some(costs) => *row = *costs,
                None => self.copy_row_past_an_end(first, row),
            }
        }
        rows
    }

    #[cold]
    fn copy_row_past_an_end(&self, first: Square, row: &mut [u16]) {
        for (cost, x) in row.iter_mut().zip(first.x..) {
            *cost = self.cost(Square { x, ..first });
        }
    }

    pub fn set(&mut self, square: Square, cost: u16) {
        self.set_unit(1);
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
