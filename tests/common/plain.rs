//! The reference that the solvers are held against: a queue BFS that shares no code with them.

use std::collections::{HashSet, VecDeque};

pub type Point = [i64; 2];

#[derive(Clone, Debug)]
pub struct Plain {
    pub width: i64,
    pub height: i64,
    pub leap: [i64; 2],
    pub blocked: HashSet<Point>,
    /// In place of `leap`, unless empty: each move, and the squares that it needs free.
    pub moves: Vec<(Point, Vec<Point>)>,
}

/// A square's distance, and its number of shortest paths.
#[derive(Clone, Copy, Debug)]
pub struct Reached {
    pub distance: u64,
    pub paths: u128,
}

impl Plain {
    pub fn open(width: i64, height: i64) -> Self {
        Self { width, height, leap: [1, 2], blocked: HashSet::new(), moves: Vec::new() }
    }

    /// Scattered obstacles of any density, or walls with gaps in them.
    pub fn random(rng: &mut fastrand::Rng, longest_side: i64, leap: [i64; 2]) -> Self {
        let mut board =
            Self { leap, ..Self::open(rng.i64(1..=longest_side), rng.i64(1..=longest_side)) };
        let is_maze = rng.u8(..3) == 0;
        let percent = if is_maze { rng.u8(..15) } else { rng.u8(..80).saturating_sub(10) };
        board.blocked = board.squares().filter(|_| rng.u8(..100) < percent).collect();
        let thickness = leap[0].max(leap[1]);
        for wall in (3..board.width).step_by(rng.usize(5..15)).filter(|_| is_maze) {
            let gap = rng.i64(0..board.height);
            let in_wall =
                |&[x, y]: &Point| (wall..wall + thickness).contains(&x) && (y - gap).abs() > 1;
            board.blocked.extend(board.squares().filter(in_wall));
        }
        board
    }

    /// Row by row.
    pub fn squares(&self) -> impl Iterator<Item = Point> + use<> {
        let (width, height) = (self.width, self.height);
        (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
    }

    pub fn random_square(&self, rng: &mut fastrand::Rng) -> Point {
        [rng.i64(0..self.width), rng.i64(0..self.height)]
    }

    pub fn index(&self, [x, y]: Point) -> usize {
        usize::try_from(y * self.width + x).unwrap()
    }

    fn is_free(&self, [x, y]: Point) -> bool {
        (0..self.width).contains(&x)
            && (0..self.height).contains(&y)
            && !self.blocked.contains(&[x, y])
    }

    /// The different squares one legal move from `here`, for a piece that started on `source`.
    fn steps(&self, here: Point, source: Point) -> Vec<Point> {
        let at = |[x, y]: Point| [here[0] + x, here[1] + y];
        let is_free = |point| point == source || self.is_free(point);
        let [a, b] = self.leap;
        let mut steps: Vec<Point> = if self.moves.is_empty() {
            [[a, b], [a, -b], [-a, b], [-a, -b], [b, a], [b, -a], [-b, a], [-b, -a]].map(at).into()
        } else {
            let legal =
                self.moves.iter().filter(|(_, via)| via.iter().all(|&offset| is_free(at(offset))));
            legal.map(|&(by, _)| at(by)).collect()
        };
        steps.retain(|&point| is_free(point));
        steps.sort_unstable();
        steps.dedup();
        steps
    }

    /// Every square, by [`Self::index`].
    pub fn bfs(&self, source: Point) -> Vec<Option<Reached>> {
        let mut reached = vec![None; self.index([0, self.height])];
        reached[self.index(source)] = Some(Reached { distance: 0, paths: 1 });
        let mut queue = VecDeque::from([source]);
        while let Some(here) = queue.pop_front() {
            let Reached { distance, paths } = reached[self.index(here)].unwrap();
            for next in self.steps(here, source) {
                let there = reached[self.index(next)].get_or_insert_with(|| {
                    queue.push_back(next);
                    Reached { distance: distance + 1, paths: 0 }
                });
                if there.distance == distance + 1 {
                    there.paths = there.paths.saturating_add(paths);
                }
            }
        }
        reached
    }

    /// Checks the ends, the length and every move.
    #[track_caller]
    pub fn assert_path(&self, path: &[Point], [source, destination]: [Point; 2], distance: u64) {
        assert_eq!(path.len() as u64, distance + 1);
        assert_eq!([path[0], path[path.len() - 1]], [source, destination]);
        for pair in path.windows(2) {
            assert!(self.steps(pair[0], source).contains(&pair[1]), "not a legal move: {pair:?}");
        }
    }
}
