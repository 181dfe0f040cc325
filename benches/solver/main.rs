//! Our solver beside six peers, and how its cost grows. `cargo bench --bench solver`

mod field;
mod maps;
mod peers;

use std::hint::black_box;
use std::time::{Duration, Instant};

use field::{Field, Layout, Recipe};
use knight_service::{Board, Error};

/// The service's allocator, for ours and the peers alike.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SEEDS: u32 = 20;
const SIDES: [u16; 2] = [300, 1000];
const DEFAULT_SEARCH_BYTES: usize = 64 << 20;
const PEERS: [&str; 6] =
    ["flat BFS", "flat bidirectional", "flat A*", "bfs", "bidirectional", "astar"];

const fn knight(percent_blocked: u8, layout: Layout) -> Recipe {
    Recipe { side: 0, percent_blocked, layout, leap: [1, 2] }
}

const ROWS: [(&str, Recipe); 12] = [
    ("1%", knight(1, Layout::CornerToCorner)),
    ("30%", knight(30, Layout::CornerToCorner)),
    ("60%", knight(60, Layout::CornerToCorner)),
    ("10%, random ends", knight(10, Layout::RandomEnds)),
    ("30%, random ends", knight(30, Layout::RandomEnds)),
    ("60%, random ends", knight(60, Layout::RandomEnds)),
    ("10%, serpentine", knight(10, Layout::Serpentine)),
    ("30%, no path", knight(30, Layout::Split)),
    ("rooms", knight(0, Layout::Rooms)),
    ("maze", knight(0, Layout::Maze)),
    ("1%, (2,3) leaper", Recipe { leap: [2, 3], ..knight(1, Layout::CornerToCorner) }),
    ("30%, (2,3) leaper", Recipe { leap: [2, 3], ..knight(30, Layout::CornerToCorner) }),
];

/// `-- flat` leaves out the library's three searches, which take most of the time, and the growth.
fn main() {
    let only_flat = std::env::args().any(|argument| argument == "flat");
    let peers = &PEERS[..if only_flat { 3 } else { 6 }];
    println!("| board | side | ours | {} | against the fastest |", peers.join(" | "));
    println!("|---|{}", "--:|".repeat(peers.len() + 3));
    let rows =
        ROWS.iter().flat_map(|&(name, recipe)| SIDES.map(|side| (name, Recipe { side, ..recipe })));
    let leads: Vec<f64> = rows.map(|(name, recipe)| compare(name, recipe, peers)).collect();
    println!("\nGeometric mean of all rows: {:.2}x\n", geometric_mean(&leads));
    if !only_flat {
        println!("| corner to corner | side | time | memory | against a tenth of the squares |");
        println!("|---|--:|--:|--:|--:|");
        grow("30%", knight(30, Layout::CornerToCorner));
        grow("10%, serpentine", knight(10, Layout::Serpentine));
    }
}

fn geometric_mean(values: &[f64]) -> f64 {
    let count = f64::from(u32::try_from(values.len()).unwrap());
    (values.iter().map(|value| value.ln()).sum::<f64>() / count).exp()
}

/// The number of squares on our path.
fn ours(field: &Field, board: &Board, max_bytes: usize) -> Result<Option<usize>, Error> {
    let [source, destination] = [field.source, field.destination].map(|index| field.square(index));
    let path = board.shortest_path(field.recipe.leap, source, destination, max_bytes)?;
    Ok(black_box(path).map(|path| path.len()))
}

/// The least time in microseconds over 10 ms of runs, and their answer.
fn time<T>(mut run: impl FnMut() -> T) -> (f64, T) {
    let (began, mut least) = (Instant::now(), Duration::MAX);
    loop {
        let started = Instant::now();
        let answer = black_box(run());
        least = least.min(started.elapsed());
        if began.elapsed() > Duration::from_millis(10) {
            return (least.as_secs_f64() * 1e6, answer);
        }
    }
}

/// Prints one row of geometric means, and returns that of our lead over each board's fastest peer.
fn compare(name: &str, recipe: Recipe, names: &[&str]) -> f64 {
    let (mut times, mut leads) = (vec![Vec::new(); 1 + names.len()], Vec::new());
    for seed in 0..SEEDS {
        let field = Field::new(recipe, seed.into());
        let (board, open_distances) = (field.board(), peers::open_distances(&field));
        let mut queues = [(); 2].map(|()| vec![1; field.free.len() + 1]);
        let mut memory = peers::AstarMemory::default();
        let (our_time, length) = time(|| ours(&field, &board, DEFAULT_SEARCH_BYTES).unwrap());
        times[0].push(our_time);
        let mut fastest = f64::MAX;
        for (number, peer) in names.iter().enumerate() {
            let (peer_time, path) = time(|| match number {
                0 => peers::flat_bfs(&field, &mut queues[0]),
                1 => peers::flat_bidirectional(&field, &mut queues),
                2 => peers::flat_astar(&field, &open_distances, &mut memory),
                3 => peers::bfs(&field),
                4 => peers::bidirectional(&field),
                _ => peers::astar(&field, &open_distances),
            });
            assert_eq!(path.map(|path| path.len()), length, "{peer} on {name}, seed {seed}");
            times[1 + number].push(peer_time);
            fastest = fastest.min(peer_time);
        }
        leads.push(fastest / our_time);
    }
    let means: Vec<_> = times.iter().map(|times| format!("{:.0}", geometric_mean(times))).collect();
    let lead = geometric_mean(&leads);
    println!("| {name} | {} | {} | {lead:.1}x |", recipe.side, means.join(" | "));
    lead
}

fn grow(name: &str, recipe: Recipe) {
    let mut smaller: Option<(f64, f64)> = None;
    for side in [400, 1265, 4000] {
        let (mut times, mut megabytes) = (Vec::new(), 0.0_f64);
        for seed in 0..SEEDS {
            let field = Field::new(Recipe { side, ..recipe }, seed.into());
            let board = field.board();
            times.push(time(|| ours(&field, &board, DEFAULT_SEARCH_BYTES).unwrap().unwrap()).0);
            megabytes = megabytes.max(least_megabytes(&field, &board));
        }
        let mean = geometric_mean(&times);
        let growth = smaller.map_or(String::new(), |(time, memory)| {
            format!("{:.1}x time, {:.1}x memory", mean / time, megabytes / memory)
        });
        println!("| {name} | {side} | {mean:.0} | {megabytes:.2} MB | {growth} |");
        smaller = Some((mean, megabytes));
    }
}

/// The smallest budget that gives an answer, to within 1%.
fn least_megabytes(field: &Field, board: &Board) -> f64 {
    let (mut too_little, mut enough) = (0, u32::try_from(DEFAULT_SEARCH_BYTES).unwrap());
    while enough - too_little > enough / 100 {
        let middle = too_little.midpoint(enough);
        *if ours(field, board, middle as usize).is_ok() { &mut enough } else { &mut too_little } =
            middle;
    }
    f64::from(enough) / 1e6
}
