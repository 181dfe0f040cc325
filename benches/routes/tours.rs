//! Tours beside Warnsdorff's rule, and trips of many stops.

use std::time::Instant;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::easy::{Point, horse};
use crate::process::Service;
use crate::{time, time_request};

/// A board with a blocked margin, as Warnsdorff's rule likes it.
#[derive(Clone)]
struct Puzzle {
    width: usize,
    height: usize,
    free: Vec<bool>,
    leap: [isize; 2],
    start: Option<usize>,
    is_closed: bool,
}

const MARGIN: usize = 4;

impl Puzzle {
    fn open(width: usize, height: usize) -> Self {
        let inside = |at: usize, side| (MARGIN..side + MARGIN).contains(&at);
        let rows = (0..height + 2 * MARGIN).flat_map(|y| {
            (0..width + 2 * MARGIN).map(move |x| inside(x, width) && inside(y, height))
        });
        Self { width, height, free: rows.collect(), leap: [1, 2], start: None, is_closed: false }
    }

    fn stride(&self) -> usize {
        self.width + 2 * MARGIN
    }

    fn squares(&self) -> Vec<usize> {
        (0..self.free.len()).filter(|&at| self.free[at]).collect()
    }

    /// A leap of 0 by 1 stands for the king.
    fn offsets(&self) -> [[isize; 2]; 8] {
        match self.leap {
            [0, _] => [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]],
            [a, b] => [[a, b], [b, a], [b, -a], [a, -b], [-a, -b], [-b, -a], [-b, a], [-a, b]],
        }
    }

    fn moves(&self) -> [isize; 8] {
        self.offsets().map(|[x, y]| x + y * self.stride().cast_signed())
    }

    fn request(&self) -> Value {
        let row = |y: usize| -> String {
            self.free[(y + MARGIN) * self.stride() + MARGIN..][..self.width]
                .iter()
                .map(|&it| if it { '.' } else { '#' })
                .collect()
        };
        let source =
            self.start.map(|at| [at % self.stride() - MARGIN, at / self.stride() - MARGIN]);
        json!({"board": {"grid": (0..self.height).map(row).collect::<Value>()}, "moves": self.offsets(), "source": source, "closed": self.is_closed, "include_path": false})
    }

    /// Always moves to the square with the fewest moves onwards, which it keeps count of. Tells whether that gave a tour.
    fn warnsdorff(&self) -> bool {
        let (moves, squares) = (self.moves(), self.squares());
        let around = |at: usize| moves.map(|step| at.wrapping_add_signed(step));
        let mut degrees = vec![u8::MAX; self.free.len()];
        for &at in &squares {
            degrees[at] = around(at).into_iter().map(|next| u8::from(self.free[next])).sum();
        }
        let start = self
            .start
            .unwrap_or_else(|| squares.iter().copied().min_by_key(|&at| degrees[at]).unwrap());
        let mut path = vec![start];
        loop {
            let here = path[path.len() - 1];
            degrees[here] = u8::MAX;
            let next = around(here).into_iter().min_by_key(|&next| degrees[next]).unwrap();
            if degrees[next] > 8 {
                return path.len() == squares.len()
                    && (!self.is_closed || path.len() > 2 && around(here).contains(&start));
            }
            for near in around(here) {
                degrees[near] -= u8::from(degrees[near] <= 8);
            }
            path.push(next);
        }
    }

    /// With as many holes on each colour.
    fn with_holes(rng: &mut Rng) -> Self {
        let mut puzzle =
            Self { is_closed: rng.bool(), ..Self::open(2 * rng.usize(4..=25), rng.usize(8..=50)) };
        let (mut squares, stride) = (puzzle.squares(), puzzle.stride());
        rng.shuffle(&mut squares);
        let each = (squares.len() * rng.usize(2..=30) / 200).max(1);
        for colour in 0..2 {
            squares
                .iter()
                .filter(|&at| (at % stride + at / stride) % 2 == colour)
                .take(each)
                .for_each(|&at| puzzle.free[at] = false);
        }
        puzzle
    }

    /// The longest of some random walks, which is sure to have a tour.
    fn from_a_walk(rng: &mut Rng) -> Self {
        let open = Self::open(rng.usize(8..=50), rng.usize(8..=50));
        let walks = (0..30).map(|_| {
            let (mut free, start) = (vec![false; open.free.len()], rng.choice(open.squares()));
            let mut next = start;
            while let Some(here) = next {
                free[here] = true;
                let onwards = open.moves().map(|step| here.wrapping_add_signed(step));
                next = rng.choice(
                    onwards
                        .into_iter()
                        .filter(|&at| open.free[at] && !free[at])
                        .collect::<Vec<_>>(),
                );
            }
            Self { free, start: start.filter(|_| rng.bool()), ..open.clone() }
        });
        walks.max_by_key(|it| it.squares().len()).unwrap()
    }
}

/// Each request once. Returns the answers, and a table's cells for the share given up, the median and the worst time.
fn run_all(
    service: &Service,
    route: &str,
    requests: impl Iterator<Item = Value>,
) -> (Vec<Value>, String) {
    let (mut client, target) = (service.connect(), format!("POST /knight/{route}"));
    let ask = |request: Value| {
        let (body, started) = (request.to_string(), Instant::now());
        let reply = client.send(&target, &[], body).reply();
        let time = started.elapsed().as_secs_f64() * 1e3;
        assert!(
            reply.status == 200 || reply.json()["limit"] == "max_branch_steps",
            "{}",
            reply.text
        );
        (time, reply.json())
    };
    let (mut times, answers): (Vec<_>, Vec<_>) = requests.map(ask).unzip();
    times.sort_by(f64::total_cmp);
    let given_up = answers.iter().filter(|it| it.get("limit").is_some()).count();
    (
        answers,
        format!(
            "{} | {given_up} | {:.2} | {:.0}",
            times.len(),
            times[times.len() / 2],
            times[times.len() - 1]
        ),
    )
}

pub fn report_tours(service: &Service) {
    println!(
        "\n| tours | cases | given up | median, ms | worst, ms | have a tour | of those, Warnsdorff fails |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    let row = |name: &str, puzzles: Vec<Puzzle>| {
        let (answers, cells) = run_all(service, "tour", puzzles.iter().map(Puzzle::request));
        let fails = |(puzzle, answer): (&Puzzle, &Value)| {
            assert!(
                answer["exists"] != false || !puzzle.warnsdorff(),
                "a wrong no: {}",
                puzzle.request()
            );
            (answer["exists"] == true).then(|| !puzzle.warnsdorff())
        };
        let fails: Vec<_> = puzzles.iter().zip(&answers).filter_map(fails).collect();
        println!(
            "| {name} | {cells} | {} | {} |",
            fails.len(),
            fails.iter().filter(|&&it| it).count()
        );
    };
    let sizes =
        |most| (1..=most).flat_map(|long| (1..=long).map(move |short| Puzzle::open(long, short)));
    let both_kinds =
        |puzzle: Puzzle| [false, true].map(|is_closed| Puzzle { is_closed, ..puzzle.clone() });
    let rng = &mut Rng::with_seed(0);
    row("closed, up to 40 x 40", sizes(40).map(|it| Puzzle { is_closed: true, ..it }).collect());
    let starts = |puzzle: Puzzle| {
        puzzle.squares().into_iter().map(move |at| Puzzle { start: Some(at), ..puzzle.clone() })
    };
    row("every start, up to 12 x 12", sizes(12).flat_map(starts).collect());
    row("2% to 30% holes, up to 50 x 50", (0..2000).map(|_| Puzzle::with_holes(rng)).collect());
    row("made from a random walk", (0..500).map(|_| Puzzle::from_a_walk(rng)).collect());
    for (name, leap) in
        [("(2,3)", [2, 3]), ("(1,4)", [1, 4]), ("(3,4)", [3, 4]), ("the king", [0, 1])]
    {
        row(
            &format!("{name}, up to 30 x 30"),
            sizes(30).map(|it| Puzzle { leap, ..it }).flat_map(both_kinds).collect(),
        );
    }
    for (width, height) in [(500, 500), (3, 20_000), (4, 20_000)] {
        row(
            &format!("closed, {width} x {height}"),
            vec![Puzzle { is_closed: true, ..Puzzle::open(width, height) }],
        );
    }
    growth();
}

fn growth() {
    println!(
        "\n| side | closed tour, ms | Warnsdorff's open walk, ms | times as long | bytes a square |\n|--:|--:|--:|--:|--:|"
    );
    for side in [100, 316, 1000] {
        let start = |bytes: usize| {
            Service::start(&[
                ("KNIGHT_MAX_TOUR_SQUARES", "1000000"),
                ("KNIGHT_MAX_SEARCH_BYTES", &bytes.to_string()),
            ])
        };
        let request = json!({"board": {"width": side, "height": side}, "closed": true, "include_path": false});
        let (ours, _) = time_request(&start(1 << 30), "tour", &request);
        let puzzle = Puzzle::open(side, side);
        let (theirs, _) = time(|| puzzle.warnsdorff());
        let fits = |bytes: &usize| {
            start(bytes * side * side).post("tour", request.to_string()).status == 200
        };
        let bytes =
            (0..256).collect::<Vec<_>>().partition_point(|bytes| *bytes == 0 || !fits(bytes));
        println!("| {side} | {ours:.1} | {theirs:.2} | {:.1} | {bytes} |", ours / theirs);
    }
}

pub fn report_trips(service: &Service) {
    println!("\n| trips | cases | given up | median, ms | worst, ms |\n|---|--:|--:|--:|--:|");
    for (stops, cases, moves) in
        [(18, 60, None), (40, 60, None), (60, 60, None), (100, 21, None), (30, 60, Some(horse()))]
    {
        let requests = (0..cases).map(|seed| {
            let (rng, side) = (&mut Rng::with_seed(seed), [12, 30, 256][usize::try_from(seed % 3).unwrap()]);
            let grid: Vec<String> = (0..side).map(|_| (0..side).map(|_| if rng.u8(..100) < 10 { '#' } else { '.' }).collect()).collect();
            // The stops are different squares that can be reached.
            let from_centre = json!({"board": {"grid": grid}, "moves": moves, "sources": [[side / 2, side / 2]], "max_distance": 10_000});
            let mut range = service.post("reach", from_centre.to_string()).json();
            let mut squares: Vec<Point> = serde_json::from_value(range["results"][0]["squares"].take()).unwrap();
            let source = squares.swap_remove(0);
            rng.shuffle(&mut squares);
            json!({"board": {"grid": grid}, "moves": moves, "source": source, "stops": squares[..stops], "destination": rng.bool().then_some(source), "include_path": false})
        });
        let piece = if moves.is_some() { ", xiangqi horse" } else { "" };
        println!("| {stops} stops{piece} | {} |", run_all(service, "trip", requests).1);
    }
}
