//! Seeded requests.

use serde_json::{Value, json};

const HUGE: u32 = 1_000_000_000;

pub fn chessboard() -> String {
    json!({"board": {"width": 8, "height": 8}, "source": [7, 0], "destination": [0, 7]}).to_string()
}

/// Corner to corner, with the corners kept clear.
pub fn grid(side: usize, percent_blocked: u8, seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut square = |x: usize, y: usize| {
        let is_corner = x.max(y) < 8 || x.min(y) >= side - 8;
        if !is_corner && rng.u8(..100) < percent_blocked { '#' } else { '.' }
    };
    let grid: Vec<String> = (0..side).map(|y| (0..side).map(|x| square(x, y)).collect()).collect();
    json!({"board": {"grid": grid}, "source": [0, 0], "destination": [side - 1, side - 1]})
        .to_string()
}

pub fn as_arrays(request: &str) -> String {
    let mut request: Value = serde_json::from_str(request).unwrap();
    for row in request["board"]["grid"].as_array_mut().unwrap() {
        *row = row.as_str().unwrap().bytes().map(|cell| u8::from(cell == b'#')).collect();
    }
    request["board"]["walls"] = json!("1");
    request.to_string()
}

/// A wall across 10,000 x 10,000, which takes a search of half the board and more to prove closed.
pub fn walled_off() -> String {
    let wall: Vec<[u32; 2]> = (0..10_000).flat_map(|y| [[5000, y], [5001, y]]).collect();
    let board = json!({"width": 10_000, "height": 10_000, "blocked": wall});
    json!({"board": board, "source": [0, 0], "destination": [9999, 9999]}).to_string()
}

/// Nothing but blocked squares, each on a tile of its own.
pub fn scattered(bytes: usize) -> String {
    let blocked: Vec<[usize; 2]> =
        (0..bytes / 14).map(|at| [10_000 + at % 2000 * 8, 10_000 + at / 2000 * 8]).collect();
    json!({"board": {"infinite": true, "blocked": blocked}, "source": [0, 0], "destination": [9, 9]}).to_string()
}

fn random_pair(rng: &mut fastrand::Rng) -> Value {
    json!({"source": [rng.u32(..HUGE), rng.u32(..HUGE)], "destination": [rng.u32(..HUGE), rng.u32(..HUGE)]})
}

pub fn single_pair() -> String {
    let mut request = random_pair(&mut fastrand::Rng::with_seed(0));
    (request["board"], request["include_path"]) =
        (json!({"width": HUGE, "height": HUGE}), json!(false));
    request.to_string()
}

pub fn batch(pairs: u32) -> String {
    let rng = &mut fastrand::Rng::with_seed(0);
    let pairs: Vec<Value> = (0..pairs).map(|_| random_pair(rng)).collect();
    json!({"board": {"width": HUGE, "height": HUGE}, "pairs": pairs}).to_string()
}
