//! Our solver beside four peers, and how its cost grows. `cargo bench --bench solver`

mod field;
mod peers;

use std::hint::black_box;
use std::time::{Duration, Instant};

use field::{Field, Layout, Recipe};
use knight_service::{Board, Error};

const SEEDS: std::ops::Range<u64> = 0..5;
const DEFAULT_SEARCH_BYTES: usize = 64 << 20;
const PEERS: [&str; 4] = ["bfs", "bidirectional", "astar", "flat BFS"];

const fn knight(side: u16, percent_blocked: u8, layout: Layout) -> Recipe {
    Recipe { side, percent_blocked, layout, leap: [1, 2] }
}

const MAIN_ROWS: [(&str, Recipe); 5] = [
    ("100 x 100, 30% blocked", knight(100, 30, Layout::CornerToCorner)),
    ("1%", knight(1000, 1, Layout::CornerToCorner)),
    ("30%", knight(1000, 30, Layout::CornerToCorner)),
    ("60%", knight(1000, 60, Layout::CornerToCorner)),
    ("10%, serpentine", knight(1000, 10, Layout::Serpentine)),
];

const MORE_ROWS: [(&str, Recipe); 6] = [
    ("10%, random ends", knight(1000, 10, Layout::RandomEnds)),
    ("30%, random ends", knight(1000, 30, Layout::RandomEnds)),
    ("60%, random ends", knight(1000, 60, Layout::RandomEnds)),
    ("30%, no path", knight(1000, 30, Layout::Split)),
    ("30%, (2,3) leaper", Recipe { leap: [2, 3], ..knight(1000, 30, Layout::CornerToCorner) }),
    ("1%, (2,3) leaper", Recipe { leap: [2, 3], ..knight(1000, 1, Layout::CornerToCorner) }),
];

fn main() {
    println!("| board | ours | {} | against the fastest |", PEERS.join(" | "));
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let product: f64 = MAIN_ROWS.map(compare).iter().product();
    for row in MORE_ROWS {
        compare(row);
    }
    println!("\nGeometric mean of the first five: {:.1}x\n", product.powf(0.2));

    println!("| corner to corner | side | time | memory | against a tenth of the squares |");
    println!("|---|--:|--:|--:|--:|");
    grow("30%", |side| knight(side, 30, Layout::CornerToCorner));
    grow("10%, serpentine", |side| knight(side, 10, Layout::Serpentine));
}

/// The number of squares on our path.
fn ours(field: &Field, board: &Board, max_bytes: usize) -> Result<Option<usize>, Error> {
    let [source, destination] = [field.source, field.destination].map(|index| field.square(index));
    let path = board.shortest_path(field.recipe.leap, source, destination, max_bytes)?;
    Ok(black_box(path).map(|path| path.len()))
}

/// The median time of three runs or more, and their answer.
fn time<T>(run: impl Fn() -> T) -> (Duration, T) {
    let (began, mut times) = (Instant::now(), Vec::new());
    loop {
        let started = Instant::now();
        let answer = black_box(run());
        times.push(started.elapsed());
        if times.len() >= 3 && began.elapsed() > Duration::from_millis(50) {
            times.sort_unstable();
            return (times[times.len() / 2], answer);
        }
    }
}

/// Prints one row of mean times, and returns our lead over the fastest peer.
fn compare((name, recipe): (&str, Recipe)) -> f64 {
    let (mut our_total, mut peer_totals) = (Duration::ZERO, [Duration::ZERO; 4]);
    for seed in SEEDS {
        let field = Field::new(recipe, seed);
        let (board, open_distances) = (field.board(), peers::open_distances(&field));
        let (our_time, length) = time(|| ours(&field, &board, DEFAULT_SEARCH_BYTES).unwrap());
        assert_eq!(length.is_none(), matches!(recipe.layout, Layout::Split), "{name}, seed {seed}");
        our_total += our_time;
        let runs = [
            time(|| peers::bfs(&field)),
            time(|| peers::bidirectional(&field)),
            time(|| peers::astar(&field, &open_distances)),
            time(|| peers::flat_bfs(&field)),
        ];
        for ((peer_time, path), (total, peer)) in
            runs.into_iter().zip(peer_totals.iter_mut().zip(PEERS))
        {
            assert_eq!(path.map(|path| path.len()), length, "{peer} on {name}, seed {seed}");
            *total += peer_time;
        }
    }
    let lead = peer_totals.iter().min().unwrap().div_duration_f64(our_total);
    println!(
        "| {name} | {} | {} | {lead:.1}x |",
        mean(our_total),
        peer_totals.map(mean).join(" | ")
    );
    lead
}

fn mean(total: Duration) -> String {
    format!("{:.3} ms", (total / u32::try_from(SEEDS.count()).unwrap()).as_secs_f64() * 1e3)
}

fn grow(name: &str, recipe: fn(u16) -> Recipe) {
    let mut smaller: Option<(Duration, f64)> = None;
    for side in [400, 1265, 4000] {
        let (mut total, mut megabytes) = (Duration::ZERO, 0.0_f64);
        for seed in SEEDS {
            let field = Field::new(recipe(side), seed);
            let board = field.board();
            total += time(|| ours(&field, &board, DEFAULT_SEARCH_BYTES).unwrap().unwrap()).0;
            megabytes = megabytes.max(least_megabytes(&field, &board));
        }
        let growth = smaller.map_or(String::new(), |(time, memory)| {
            format!("{:.1}x time, {:.1}x memory", total.div_duration_f64(time), megabytes / memory)
        });
        println!("| {name} | {side} | {} | {megabytes:.2} MB | {growth} |", mean(total));
        smaller = Some((total, megabytes));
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
