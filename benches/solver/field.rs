//! Seeded boards, held the way that suits the peers best: one flat array with a blocked margin.

use knight_service::{Board, Square};

use crate::maps;

#[derive(Clone, Copy)]
pub enum Layout {
    CornerToCorner,
    RandomEnds,
    /// Nine walls, open at alternate ends.
    Serpentine,
    /// One wall with no opening.
    Split,
    /// Rooms of random sizes, joined by corridors.
    Rooms,
    /// Corridors four squares wide, with one route between any two places.
    Maze,
}

#[derive(Clone, Copy)]
pub struct Recipe {
    pub side: u16,
    pub percent_blocked: u8,
    pub layout: Layout,
    pub leap: [u16; 2],
}

pub struct Field {
    pub free: Vec<bool>,
    pub stride: u32,
    /// Index offsets, to be added with wrapping.
    pub moves: [u32; 8],
    pub source: u32,
    pub destination: u32,
    pub recipe: Recipe,
}

impl Field {
    pub fn new(recipe: Recipe, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (side, [a, b]) = (u32::from(recipe.side), recipe.leap.map(u32::from));
        let margin = a.max(b);
        let stride = side + 2 * margin;
        let index = |x: u32, y: u32| (y + margin) * stride + x + margin;
        let carved = match recipe.layout {
            Layout::Rooms => maps::rooms(side, &mut rng),
            Layout::Maze => maps::maze(side, &mut rng),
            _ => Vec::new(),
        };
        let is_wall = |x: u32, y: u32| match recipe.layout {
            Layout::Serpentine => {
                let (wall, gap) = (x / (side / 10), side / 50);
                let is_gap = if wall % 2 == 1 { y >= side - gap } else { y < gap };
                wall > 0 && x % (side / 10) < margin && !is_gap
            }
            Layout::Split => (side / 2..side / 2 + margin).contains(&x),
            Layout::Rooms | Layout::Maze => !carved[(y * side + x) as usize],
            Layout::CornerToCorner | Layout::RandomEnds => false,
        };
        let mut free = vec![false; (stride * stride) as usize];
        for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
            // The corners are kept clear, or most dense boards would end at the first move.
            let is_corner = x.max(y) < 8 || x.min(y) >= side - 8;
            free[index(x, y) as usize] =
                is_corner || !is_wall(x, y) && rng.u8(..100) >= recipe.percent_blocked;
        }
        let [source, destination] = match recipe.layout {
            Layout::RandomEnds => [(); 2].map(|()| index(rng.u32(..side), rng.u32(..side))),
            _ => [index(0, 0), index(side - 1, side - 1)],
        };
        (free[source as usize], free[destination as usize]) = (true, true);
        let forward = [a * stride + b, a * stride - b, b * stride + a, b * stride - a];
        let moves =
            std::array::from_fn(
                |at| if at < 4 { forward[at] } else { forward[at - 4].wrapping_neg() },
            );
        Self { free, stride, moves, source, destination, recipe }
    }

    pub fn square(&self, index: u32) -> Square {
        let margin = i64::from(self.recipe.leap[0].max(self.recipe.leap[1]));
        Square {
            x: i64::from(index % self.stride) - margin,
            y: i64::from(index / self.stride) - margin,
        }
    }

    pub fn neighbours(&self, index: u32) -> impl Iterator<Item = u32> + use<'_> {
        self.moves
            .iter()
            .map(move |&step| index.wrapping_add(step))
            .filter(|&next| self.free[next as usize])
    }

    /// The same board, as our solver takes it.
    pub fn board(&self) -> Board {
        let side = self.recipe.side;
        let mut board = Board::new(side.into(), side.into()).unwrap();
        let is_inside =
            |square: &Square| [square.x, square.y].iter().all(|at| (0..side.into()).contains(at));
        let blocked =
            (0..).zip(&self.free).filter(|&(_, free)| !free).map(|(index, _)| self.square(index));
        blocked.filter(is_inside).for_each(|square| board.block(square).unwrap());
        board
    }
}
