//! Counts and first moves for batches with a common end: the worst of many boards and batch sizes.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::process::Service;
use crate::time_request;

const SIDE: u32 = 512;
const SEEDS: u64 = 20;
const MOST_PAIRS: usize = 3000;
const BATCH_SIZES: [usize; 5] = [1, 10, 50, 300, MOST_PAIRS];
const OPTIONS: [&str; 2] = ["include_first_moves", "count_paths"];

pub fn report(service: &Service) {
    println!("\n| piece | first moves | counts |\n|---|--:|--:|");
    for piece in ["knight", "wazir", "king", "xiangqi_horse"] {
        let mut worst = [0.0_f64; 2];
        for seed in 0..SEEDS {
            let (board, pairs) = case(seed);
            let time = |size: usize, option: Option<&str>| {
                let mut request = json!({"board": board, "piece": piece, "pairs": pairs[..size]});
                if let Some(option) = option {
                    request[option] = json!(true);
                }
                time_request(service, "batch", &request).0
            };
            let plain = time(MOST_PAIRS, None);
            for (worst, option) in worst.iter_mut().zip(OPTIONS) {
                for size in BATCH_SIZES {
                    *worst = worst.max(time(size, Some(option)) / plain);
                }
            }
        }
        println!("| {piece} | {:.1}x | {:.1}x |", worst[0], worst[1]);
    }
}

/// Up to 30% of the squares are walls. The seeds take turns at both common ends, with free and with blocked sources.
fn case(seed: u64) -> (Value, Vec<Value>) {
    let rng = &mut Rng::with_seed(seed);
    let percent = rng.choice([0, 2, 10, 30]).unwrap();
    let cell = |rng: &mut Rng| if rng.u8(..100) < percent { '#' } else { '.' };
    let grid: Vec<String> = (0..SIDE).map(|_| (0..SIDE).map(|_| cell(rng)).collect()).collect();
    let is_free = |&[x, y]: &[u32; 2]| grid[y as usize].as_bytes()[x as usize] == b'.';
    let squares = std::iter::repeat_with(|| [rng.u32(..SIDE), rng.u32(..SIDE)]);
    let squares: Vec<_> = squares.filter(is_free).take(1 + MOST_PAIRS).collect();
    let (common, others) = squares.split_at(1);
    let has_common_source = seed.is_multiple_of(2);
    let sources = if has_common_source { common } else { others };
    let blocked = if seed % 4 < 2 { &[] } else { sources };
    let pair = |other| {
        if has_common_source {
            json!({"source": common[0], "destination": other})
        } else {
            json!({"source": other, "destination": common[0]})
        }
    };
    (json!({"grid": grid, "blocked": blocked}), others.iter().map(pair).collect())
}
