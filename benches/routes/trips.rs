//! Trips of many stops: scattered, and in the shapes that real ones have.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::easy::{Point, horse};
use crate::process::Service;
use crate::run_all;
use crate::terrain::Terrain;

/// A request with only a board and a piece, and the squares that stops are drawn from.
type Level = (Value, Vec<Point>);
type Generator = fn(&Service, &mut Rng) -> Level;

pub fn report(service: &Service) {
    println!(
        "\n| trips | stops | cases | given up | median, ms | worst, ms |\n|---|--:|--:|--:|--:|--:|"
    );
    let usual = &[40, 100][..];
    let kinds: [(&str, Generator, &[usize]); 7] = [
        ("scattered", |service, rng| scattered(service, rng, &Value::Null), &[40, 60, 100]),
        ("scattered, xiangqi horse", |service, rng| scattered(service, rng, &horse()), &[30]),
        ("clusters", |_, rng| clusters(rng), usual),
        ("corridors", |_, rng| corridor(rng), usual),
        ("mazes", |_, rng| maze(rng), usual),
        ("warehouse aisles", |_, _| warehouse(), usual),
        ("octile, on the patches", octile_on_patches, &[100]),
    ];
    for (name, generate, counts) in kinds {
        for &stops in counts {
            let request = |seed| {
                let rng = &mut Rng::with_seed(seed);
                let mut levels = std::iter::repeat_with(|| generate(service, rng));
                let (mut request, mut squares) =
                    levels.find(|(_, squares)| squares.len() > stops).unwrap();
                rng.shuffle(&mut squares);
                request["source"] = json!(squares[0]);
                request["stops"] = json!(squares[1..=stops]);
                request["destination"] = json!(rng.bool().then_some(squares[0]));
                request["include_path"] = json!(false);
                request
            };
            let cases = if stops < 80 { 100 } else { 20 };
            println!(
                "| {name} | {stops} | {} |",
                run_all(service, "trip", (0..cases).map(request)).1
            );
        }
    }
}

fn squares(width: i64, height: i64) -> impl Iterator<Item = Point> {
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

fn with_rook_steps(width: i64, height: i64, is_free: impl Fn(Point) -> bool) -> Level {
    let (free, blocked): (Vec<_>, Vec<_>) =
        squares(width, height).partition(|&square| is_free(square));
    (
        json!({"board": {"width": width, "height": height, "blocked": blocked}, "leaper": [0, 1]}),
        free,
    )
}

/// On 12 x 12, 30 x 30 or 256 x 256, with 10% blocked.
fn scattered(service: &Service, rng: &mut Rng, moves: &Value) -> Level {
    let side = [12, 30, 256][rng.usize(..3)];
    let row = |_| (0..side).map(|_| if rng.u8(..100) < 10 { '#' } else { '.' }).collect::<String>();
    let request = json!({"board": {"grid": (0..side).map(row).collect::<Value>()}, "moves": moves});
    let mut from_centre = request.clone();
    from_centre["sources"] = json!([[side / 2, side / 2]]);
    from_centre["max_distance"] = json!(10_000);
    let mut range = service.post("reach", from_centre.to_string()).json();
    let reached: Vec<Point> =
        serde_json::from_value(range["results"][0]["squares"].take()).unwrap();
    (request, reached[1..].to_vec())
}

/// Random squares of 1000 x 1000 that reach each other.
fn octile_on_patches(service: &Service, rng: &mut Rng) -> Level {
    let terrain = Terrain::patches();
    let request = json!({"board": terrain.board(), "piece": "octile"});
    let squares: Vec<_> =
        (0..150).map(|_| terrain.random_free_square(rng).map(i64::from)).collect();
    let mut table = request.clone();
    table["sources"] = json!(squares[..1]);
    table["destinations"] = json!(squares);
    let distances = &service.post("table", table.to_string()).json()["distances"][0];
    let reached = (0..squares.len()).filter(|&at| distances[at] != -1).map(|at| squares[at]);
    (request, reached.collect())
}

/// Three to eight patches of 7 x 7 on 150 x 150, for a knight or for rook steps.
fn clusters(rng: &mut Rng) -> Level {
    let centres: Vec<_> =
        (0..rng.usize(3..=8)).map(|_| [rng.i64(5..145), rng.i64(5..145)]).collect();
    let is_near =
        |[x, y]: &Point| centres.iter().any(|[a, b]| (x - a).abs().max((y - b).abs()) <= 3);
    let leaper = if rng.bool() { [1, 2] } else { [0, 1] };
    (
        json!({"board": {"width": 150, "height": 150}, "leaper": leaper}),
        squares(150, 150).filter(is_near).collect(),
    )
}

/// 150 squares long, and 1 to 4 wide.
fn corridor(rng: &mut Rng) -> Level {
    with_rook_steps(150, rng.i64(1..=4), |_| true)
}

/// On 41 x 41, with one route between any two squares.
fn maze(rng: &mut Rng) -> Level {
    let mut free = std::collections::HashSet::from([[0, 0]]);
    let mut stack: Vec<Point> = vec![[0, 0]];
    while let Some(&[x, y]) = stack.last() {
        let mut next = vec![[x + 2, y], [x - 2, y], [x, y + 2], [x, y - 2]];
        next.retain(|it| it.iter().all(|at| (0..41).contains(at)) && !free.contains(it));
        if let Some([a, b]) = rng.choice(next) {
            free.extend([[a, b], [x.midpoint(a), y.midpoint(b)]]);
            stack.push([a, b]);
        } else {
            stack.pop();
        }
    }
    with_rook_steps(41, 41, |square| free.contains(&square))
}

/// Sixteen aisles, and three that cross them.
fn warehouse() -> Level {
    with_rook_steps(46, 31, |[x, y]| x % 3 == 0 || y % 15 == 0)
}
