//! The reference that the solvers are held against: a textbook Dijkstra search that shares no code with them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

pub type Point = [i64; 2];

/// A source that frees no square.
pub const NOWHERE: Point = [i64::MIN; 2];

pub const KING_STEPS: [Point; 8] =
    [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

pub const KNIGHT_LEAPS: [Point; 8] =
    [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];

#[derive(Clone, Debug)]
pub struct Plain {
    pub width: i64,
    pub height: i64,
    pub leap: [i64; 2],
    pub blocked: HashSet<Point>,
    /// In place of `leap`, unless empty: each move, the squares that it needs free, and its cost.
    pub moves: Vec<(Point, Vec<Point>, u64)>,
    /// Landing on any other square costs 1.
    pub costs: HashMap<Point, u64>,
}

/// The cost and the moves of a square's best paths, and their number.
#[derive(Clone, Copy, Debug)]
pub struct Reached {
    pub cost: u64,
    pub distance: u64,
    pub paths: u128,
}

impl Plain {
    pub fn open(width: i64, height: i64) -> Self {
        Self {
            width,
            height,
            leap: [1, 2],
            blocked: HashSet::new(),
            moves: Vec::new(),
            costs: HashMap::new(),
        }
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

    /// The different squares one legal move from `here`, and what each costs, for a piece that started on `source`.
    pub fn steps(&self, here: Point, source: Point) -> Vec<(Point, u64)> {
        let at = |[x, y]: Point| [here[0] + x, here[1] + y];
        let is_free = |point| point == source || self.is_free(point);
        let [a, b] = self.leap;
        let mut steps: Vec<_> = if self.moves.is_empty() {
            [[a, b], [a, -b], [-a, b], [-a, -b], [b, a], [b, -a], [-b, a], [-b, -a]]
                .map(|by| (at(by), 1))
                .into()
        } else {
            let legal = self
                .moves
                .iter()
                .filter(|(_, via, _)| via.iter().all(|&offset| is_free(at(offset))));
            legal.map(|&(by, _, cost)| (at(by), cost)).collect()
        };
        steps.retain(|&(point, _)| is_free(point));
        steps.sort_unstable();
        steps.dedup_by_key(|&mut (point, _)| point);
        for (point, cost) in &mut steps {
            *cost *= self.costs.get(point).unwrap_or(&1);
        }
        steps
    }

    /// Every square, by [`Self::index`].
    pub fn search(&self, source: Point) -> Vec<Option<Reached>> {
        self.search_from(source, source)
    }

    /// From `start`, for a piece that has left `source`.
    pub fn search_from(&self, start: Point, source: Point) -> Vec<Option<Reached>> {
        let mut reached = vec![None; self.index([0, self.height])];
        reached[self.index(start)] = Some(Reached { cost: 0, distance: 0, paths: 1 });
        let mut queue = BinaryHeap::from([Reverse(((0, 0), start))]);
        while let Some(Reverse((queued, here))) = queue.pop() {
            let Reached { cost, distance, paths } = reached[self.index(here)].unwrap();
            for (next, step) in
                self.steps(here, source).into_iter().filter(|_| queued == (cost, distance))
            {
                let (length, there) = ((cost + step, distance + 1), &mut reached[self.index(next)]);
                match there {
                    Some(known) if (known.cost, known.distance) < length => {}
                    Some(known) if (known.cost, known.distance) == length => {
                        known.paths = known.paths.saturating_add(paths);
                    }
                    _ => {
                        *there = Some(Reached { cost: length.0, distance: length.1, paths });
                        queue.push(Reverse((length, next)));
                    }
                }
            }
        }
        reached
    }

    /// The squares that a best path can land on first, by row and then column.
    pub fn first_moves(&self, [source, destination]: [Point; 2]) -> Vec<Point> {
        let best_from = |start| self.search_from(start, source)[self.index(destination)];
        let Some(best) = best_from(source) else { return Vec::new() };
        let is_first = |&(square, cost): &(Point, u64)| {
            best_from(square).is_some_and(|rest| {
                (cost + rest.cost, 1 + rest.distance) == (best.cost, best.distance)
            })
        };
        let landings = self.steps(source, source).into_iter().filter(is_first);
        let mut first: Vec<_> = landings.map(|(square, _)| square).collect();
        first.sort_by_key(|&[x, y]| [y, x]);
        first
    }

    /// For every square: the cost and the moves of its best path from any of `sources`, and the
    /// first source that has such a path. A blocked source stays blocked.
    pub fn best_from(&self, sources: &[Point]) -> Vec<Option<[u64; 3]>> {
        self.best_over(sources, |here| self.steps(here, NOWHERE))
    }

    /// As [`Self::best_from`], for the paths from each free square to any of `destinations`.
    pub fn best_to(&self, destinations: &[Point]) -> Vec<Option<[u64; 3]>> {
        let mut arrivals = vec![Vec::new(); self.index([0, self.height])];
        for from in self.squares().filter(|&square| self.is_free(square)) {
            for (to, cost) in self.steps(from, NOWHERE) {
                arrivals[self.index(to)].push((from, cost));
            }
        }
        self.best_over(destinations, |here| arrivals[self.index(here)].clone())
    }

    fn best_over(
        &self,
        roots: &[Point],
        steps: impl Fn(Point) -> Vec<(Point, u64)>,
    ) -> Vec<Option<[u64; 3]>> {
        let mut best = vec![None; self.index([0, self.height])];
        let mut queue: BinaryHeap<_> =
            (0..).zip(roots).map(|(index, &root)| Reverse(([0, 0, index], root))).collect();
        while let Some(Reverse((label @ [cost, moves, root], here))) = queue.pop() {
            if best[self.index(here)].is_none() {
                best[self.index(here)] = Some(label);
                queue.extend(
                    steps(here)
                        .into_iter()
                        .map(|(next, step)| Reverse(([cost + step, moves + 1, root], next))),
                );
            }
        }
        best
    }

    /// Checks the ends, the length and every move. Returns the cost.
    #[track_caller]
    pub fn assert_path(
        &self,
        path: &[Point],
        [source, destination]: [Point; 2],
        distance: u64,
    ) -> u64 {
        assert_eq!(path.len() as u64, distance + 1);
        assert_eq!([path[0], path[path.len() - 1]], [source, destination]);
        let cost = |pair: &[Point]| {
            let step = self.steps(pair[0], source).into_iter().find(|&(to, _)| to == pair[1]);
            step.unwrap_or_else(|| panic!("not a legal move: {pair:?}")).1
        };
        path.windows(2).map(cost).sum()
    }
}
