//! The peers for costs: Dijkstra's algorithm and A* on flat arrays, each with a bucket queue.
//!
//! Both find the least cost and then the fewest moves, as one number: the cost times 2^32, plus the
//! moves. They are compiled for each piece, so its moves and its heuristic are constants.

use crate::terrain::{STRIDE, Terrain, WALL};

#[derive(Clone, Copy)]
pub struct Move {
    pub by: [i32; 2],
    pub via: Option<[i32; 2]>,
    pub cost: u16,
}

pub trait Piece {
    const NAME: &str;
    const MOVES: &[Move];

    /// No path over these lengths along the axes costs less, where every landing costs 1.
    fn least_cost(long: u32, short: u32) -> u32;
}

const fn plain(x: i32, y: i32, cost: u16) -> Move {
    Move { by: [x, y], via: None, cost }
}

const fn leaps(a: i32, b: i32, cost: u16) -> [Move; 8] {
    let signs = [[1, 1], [-1, -1], [1, -1], [-1, 1]];
    let mut moves = [plain(0, 0, 0); 8];
    let mut index = 0;
    while index < 4 {
        let [x, y] = signs[index];
        moves[index] = plain(a * x, b * y, cost);
        moves[index + 4] = plain(b * x, a * y, cost);
        index += 1;
    }
    moves
}

pub struct Knight;

impl Piece for Knight {
    const NAME: &str = "knight";
    const MOVES: &[Move] = &leaps(1, 2, 1);

    fn least_cost(long: u32, short: u32) -> u32 {
        long.div_ceil(2).max((long + short).div_ceil(3))
    }
}

pub struct Horse;

impl Piece for Horse {
    const NAME: &str = "horse";
    const MOVES: &[Move] = &{
        let mut moves = leaps(1, 2, 1);
        let mut index = 0;
        while index < moves.len() {
            let [x, y] = moves[index].by;
            moves[index].via = Some([x / 2, y / 2]);
            index += 1;
        }
        moves
    };

    fn least_cost(long: u32, short: u32) -> u32 {
        Knight::least_cost(long, short)
    }
}

pub struct RookSteps;

impl Piece for RookSteps {
    const NAME: &str = "rook steps";
    const MOVES: &[Move] = &[plain(1, 0, 1), plain(-1, 0, 1), plain(0, 1, 1), plain(0, -1, 1)];

    fn least_cost(long: u32, short: u32) -> u32 {
        long + short
    }
}

pub struct Octile;

impl Piece for Octile {
    const NAME: &str = "octile";
    const MOVES: &[Move] = &[
        plain(1, 0, 10),
        plain(-1, 0, 10),
        plain(0, 1, 10),
        plain(0, -1, 10),
        plain(1, 1, 14),
        plain(-1, 1, 14),
        plain(1, -1, 14),
        plain(-1, -1, 14),
    ];

    fn least_cost(long: u32, short: u32) -> u32 {
        10 * long + 4 * short
    }
}

pub struct LongLeaper;

impl Piece for LongLeaper {
    const NAME: &str = "(5,12) leaper";
    const MOVES: &[Move] = &leaps(5, 12, 1);

    fn least_cost(long: u32, short: u32) -> u32 {
        long.div_ceil(12).max((long + short).div_ceil(17))
    }
}

/// No path in the benchmark has a label as large.
const GENERATION: u64 = 1 << 56;

fn moved(at: u32, [x, y]: [i32; 2]) -> u32 {
    at.wrapping_add_signed(y * STRIDE.cast_signed() + x)
}

/// A lower bound on the cost between two squares.
pub fn heuristic<P: Piece>(terrain: &Terrain, from: u32, to: u32) -> u32 {
    let (x, y) = ((from % STRIDE).abs_diff(to % STRIDE), (from / STRIDE).abs_diff(to / STRIDE));
    P::least_cost(x.max(y), x.min(y)) * u32::from(terrain.least)
}

/// The squares that a piece can move to, each with what that adds to a label.
pub fn successors<P: Piece>(terrain: &Terrain, at: u32) -> impl Iterator<Item = (u32, u64)> {
    P::MOVES.iter().filter_map(move |step| {
        let next = moved(at, step.by);
        let landing = terrain.costs[next as usize];
        let is_clear = step.via.is_none_or(|via| terrain.costs[moved(at, via) as usize] != WALL);
        (landing != WALL && is_clear)
            .then(|| (next, (u64::from(landing) * u64::from(step.cost)) << 32 | 1))
    })
}

/// The memory of a search, which is kept from one to the next.
pub struct Flat<'t> {
    terrain: &'t Terrain,
    /// Walls have the label 0, so that one comparison tests a move.
    labels: Vec<u64>,
    /// The source's label. Each search has a lower one, so that old labels need no clearing.
    base: u64,
    buckets: Vec<Vec<u32>>,
}

impl<'t> Flat<'t> {
    pub fn new<P: Piece>(terrain: &'t Terrain) -> Self {
        let dearest = P::MOVES.iter().map(|step| usize::from(step.cost)).max().unwrap();
        let keys = dearest * usize::from(terrain.most + terrain.least) + 1;
        Self {
            terrain,
            labels: Vec::new(),
            base: 0,
            buckets: vec![Vec::new(); keys.next_power_of_two()],
        }
    }

    /// In the last search.
    pub fn label(&self, at: u32) -> Option<u64> {
        self.labels[at as usize].checked_sub(self.base).filter(|&it| it < GENERATION)
    }

    /// With a `bound` of 0 this is Dijkstra's algorithm, and otherwise A*.
    pub fn search<P: Piece>(
        &mut self,
        source: u32,
        destination: Option<u32>,
        bound: impl Fn(u32) -> u32,
    ) {
        let Self { terrain, labels, base, buckets } = self;
        if *base <= GENERATION {
            *labels =
                terrain.costs.iter().map(|&it| if it == WALL { 0 } else { u64::MAX }).collect();
            *base = u64::MAX - GENERATION + 1;
        }
        *base -= GENERATION;
        let base = *base;
        for bucket in &mut *buckets {
            bucket.clear();
        }
        let mask = buckets.len() - 1;
        let mut key = bound(source) as usize;
        labels[source as usize] = base;
        buckets[key & mask].push(source);
        let mut waiting = 1;
        while waiting > 0
            && destination.is_none_or(|it| (labels[it as usize] - base) >> 32 >= key as u64)
        {
            let mut done = 0;
            while let Some(&at) = buckets[key & mask].get(done) {
                done += 1;
                let here = labels[at as usize] + 1;
                for step in P::MOVES {
                    let next = moved(at, step.by);
                    let landing = u64::from(terrain.costs[next as usize]);
                    let there = here + ((landing * u64::from(step.cost)) << 32);
                    let is_clear = |via| terrain.costs[moved(at, via) as usize] != WALL;
                    if there < labels[next as usize] && step.via.is_none_or(is_clear) {
                        let before = std::mem::replace(&mut labels[next as usize], there);
                        let next_key = ((there - base) >> 32) as usize + bound(next) as usize;
                        // With only fewer moves it is still in its bucket, unless that is the present one.
                        if before >> 32 != there >> 32 || next_key == key {
                            buckets[next_key & mask].push(next);
                            waiting += 1;
                        }
                    }
                }
            }
            buckets[key & mask].clear();
            key += 1;
            waiting -= done;
        }
    }
}
