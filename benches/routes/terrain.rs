//! Seeded boards with costs, held the way that suits the peers best: one flat array with a margin of walls.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::maps;

pub const SIDE: u32 = 1000;
/// A power of two, so that a heuristic finds a square's coordinates by a shift and a mask.
pub const STRIDE: u32 = 1024;
/// No move in the benchmark is longer.
const MARGIN: u32 = 12;
pub const WALL: u16 = u16::MAX;

pub struct Terrain {
    pub name: String,
    /// What it costs to land on each square.
    pub costs: Vec<u16>,
    pub least: u16,
    pub most: u16,
}

impl Terrain {
    fn new(name: &str, mut cost: impl FnMut(u32, u32) -> u16) -> Self {
        let mut costs = vec![WALL; (STRIDE * STRIDE) as usize];
        for y in 0..SIDE {
            for x in 0..SIDE {
                costs[index([x, y]) as usize] = cost(x, y);
            }
        }
        let free = || costs.iter().copied().filter(|&cost| cost != WALL);
        let (least, most) = (free().min().unwrap(), free().max().unwrap());
        Self { name: name.to_owned(), costs, least, most }
    }

    /// Plains with lakes, swamps around those, and forests: about 15%, 10% and 25% of the board.
    pub fn patches() -> Self {
        let rng = &mut Rng::with_seed(1);
        let (height, growth) = (smooth_noise(rng), smooth_noise(rng));
        Self::new("patches", |x, y| match height(x, y) {
            ..0.35 => WALL,
            ..0.40 => 5,
            _ if growth(x, y) > 0.56 => 3,
            _ => 1,
        })
    }

    /// All that was plain is forest, but for a road every 100 squares.
    pub fn with_roads(&self) -> Self {
        Self::new("roads", |x, y| match self.costs[index([x, y]) as usize] {
            _ if x % 100 == 0 || y % 100 == 0 => 1,
            cost => cost.max(3),
        })
    }

    /// With 30% walls.
    pub fn random(least: u16, most: u16) -> Self {
        let mut rng = Rng::with_seed(1);
        let name = format!("random, {least} to {most}");
        Self::new(&name, |_, _| if rng.u8(..100) < 30 { WALL } else { rng.u16(least..=most) })
    }

    /// Corridors four squares wide, with patches that cost 3.
    pub fn maze() -> Self {
        let rng = &mut Rng::with_seed(1);
        let (free, growth) = (maps::maze(SIDE, rng), smooth_noise(rng));
        Self::new("maze", |x, y| match free[(y * SIDE + x) as usize] {
            false => WALL,
            true if growth(x, y) > 0.56 => 3,
            true => 1,
        })
    }

    pub fn board(&self) -> Value {
        let cell = |at: [u32; 2]| match self.costs[index(at) as usize] {
            WALL => "#".to_owned(),
            cost => cost.to_string(),
        };
        let separator = if self.most > 9 { "," } else { "" };
        let row = |y| (0..SIDE).map(|x| cell([x, y])).collect::<Vec<_>>().join(separator);
        json!({"grid": (0..SIDE).map(row).collect::<Value>(), "walls": "#", "costs": "cells"})
    }

    pub fn random_free_square(&self, rng: &mut Rng) -> [u32; 2] {
        let mut squares = std::iter::repeat_with(|| [rng.u32(..SIDE), rng.u32(..SIDE)]);
        squares.find(|&square| self.costs[index(square) as usize] != WALL).unwrap()
    }
}

pub fn index([x, y]: [u32; 2]) -> u32 {
    (y + MARGIN) * STRIDE + x + MARGIN
}

/// Values from 0 to 1, as the sum of random values that are interpolated over 96, 32 and 8 squares.
fn smooth_noise(rng: &mut Rng) -> impl Fn(u32, u32) -> f64 + use<> {
    let values: Vec<_> = (0..3 * 128 * 128).map(|_| rng.f64()).collect();
    move |x, y| {
        let octave = |(layer, pitch, weight): (u32, u32, f64)| {
            let at = |right, down| {
                values[((layer * 128 + y / pitch + down) * 128 + x / pitch + right) as usize]
            };
            let blend =
                |a: f64, b: f64, at: u32| a + (b - a) * f64::from(at % pitch) / f64::from(pitch);
            weight * blend(blend(at(0, 0), at(1, 0), x), blend(at(0, 1), at(1, 1), x), y)
        };
        [(0, 96, 0.6), (1, 32, 0.3), (2, 8, 0.1)].map(octave).iter().sum()
    }
}
