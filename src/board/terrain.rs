//! What it costs to land on each square of a grid.

use super::square::Square;

/// The most that a landing or a move can cost.
pub const MAX_COST: u16 = 10_000;

/// A search's frontier crosses many rows. In bands of this many, its squares lie in far fewer pages of memory.
const BAND_ROWS: usize = 32;

#[derive(Debug)]
pub struct Terrain {
    /// Band by band, and in each band column by column. A wall has [`Self::WALL`].
    costs: Vec<u16>,
    width: usize,
    /// The rows after these do not fill a band, and stay row by row.
    banded_rows: usize,
    /// Over the squares that are not walls.
    pub least: u16,
    pub most: u16,
}

impl Terrain {
    pub const WALL: u16 = u16::MAX;

    /// Takes the costs row by row.
    pub fn new(mut costs: Vec<u16>, width: usize) -> Self {
        let mut rows = Vec::new();
        for band in
            costs.chunks_mut(BAND_ROWS * width).filter(|band| band.len() == BAND_ROWS * width)
        {
            band.clone_into(&mut rows);
            for (x, column) in band.as_chunks_mut::<BAND_ROWS>().0.iter_mut().enumerate() {
                *column = std::array::from_fn(|y| rows[y * width + x]);
            }
        }
        let free = costs.iter().map(|&cost| if cost == Self::WALL { 0 } else { cost });
        let most = free.fold(0, u16::max);
        Self {
            least: costs.iter().copied().fold(most, u16::min),
            most,
            banded_rows: costs.len() / width / BAND_ROWS * BAND_ROWS,
            costs,
            width,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.costs.as_slice())
    }

    /// A square that is off the board or a wall has some cost, which means nothing.
    #[inline]
    pub fn cost(&self, square: Square) -> u16 {
        self.costs.get(self.index(square)).map_or(0, |&cost| cost.min(self.most))
    }

    pub fn set(&mut self, square: Square, cost: u16) {
        let index = self.index(square);
        self.costs[index] = cost;
        (self.least, self.most) = (self.least.min(cost), self.most.max(cost));
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "a square of the grid has a small index")]
    fn index(&self, Square { x, y }: Square) -> usize {
        let [x, y] = [x, y].map(|at| at.cast_unsigned() as usize);
        let (within, stride) =
            if y < self.banded_rows { (y % BAND_ROWS, BAND_ROWS) } else { (0, 1) };
        (y - within)
            .wrapping_mul(self.width)
            .wrapping_add(x.wrapping_mul(stride))
            .wrapping_add(within)
    }
}
