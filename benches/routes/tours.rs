//! Tours beside Warnsdorff's rule.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::process::Service;
use crate::{run_all, time, time_request};

/// A board with a blocked margin, as Warnsdorff's rule likes it.
#[derive(Clone)]
struct Puzzle {
    width: usize,
    height: usize,
    free: Vec<bool>,
    piece: Piece,
    start: Option<usize>,
    is_closed: bool,
}

#[derive(Clone, Copy)]
enum Piece {
    Leaper(isize, isize),
    King,
    /// The six moves of a hex grid.
    Hex,
}

const MARGIN: usize = 4;

impl Puzzle {
    fn open(width: usize, height: usize) -> Self {
        let inside = |at: usize, side| (MARGIN..side + MARGIN).contains(&at);
        let rows = (0..height + 2 * MARGIN).flat_map(|y| {
            (0..width + 2 * MARGIN).map(move |x| inside(x, width) && inside(y, height))
        });
        Self {
            width,
            height,
            free: rows.collect(),
            piece: Piece::Leaper(1, 2),
            start: None,
            is_closed: false,
        }
    }

    fn stride(&self) -> usize {
        self.width + 2 * MARGIN
    }

    fn squares(&self) -> Vec<usize> {
        (0..self.free.len()).filter(|&at| self.free[at]).collect()
    }

    fn offsets(&self) -> Vec<[isize; 2]> {
        match self.piece {
            Piece::Leaper(a, b) => {
                vec![[a, b], [b, a], [b, -a], [a, -b], [-a, -b], [-b, -a], [-b, a], [-a, b]]
            }
            Piece::King => {
                vec![[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]]
            }
            Piece::Hex => vec![[0, 1], [1, 0], [1, -1], [0, -1], [-1, 0], [-1, 1]],
        }
    }

    /// Always eight, so that the rule's loops are unrolled. The spare ones stay on their square.
    fn moves(&self) -> [isize; 8] {
        let offsets = self.offsets();
        std::array::from_fn(|index| {
            offsets.get(index).map_or(0, |[x, y]| x + y * self.stride().cast_signed())
        })
    }

    fn block(&mut self, x: usize, y: usize) {
        let at = (y + MARGIN) * self.stride() + x + MARGIN;
        self.free[at] = false;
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

    /// Always moves to the square with the fewest moves onwards, which it keeps count of. Tells whether that gave an open tour.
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
                return path.len() == squares.len();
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

    /// Rooms of 3 to 7 squares a side. Most walls between two have a door.
    fn with_rooms(rng: &mut Rng) -> Self {
        let (pitch, columns, rows) = (rng.usize(4..=8), rng.usize(2..=5), rng.usize(2..=5));
        let mut puzzle = Self::open(columns * pitch - 1, rows * pitch - 1);
        for room in 0..columns * rows {
            let (left, top) = (room % columns * pitch, room / columns * pitch);
            let [east, south] =
                [(); 2].map(|()| Some(rng.usize(..pitch - 1)).filter(|_| rng.u8(..100) < 85));
            for along in 0..pitch {
                if east != Some(along) {
                    puzzle.block(left + pitch - 1, top + along);
                }
                if south != Some(along) {
                    puzzle.block(left + along, top + pitch - 1);
                }
            }
        }
        Self { piece: Piece::King, is_closed: rng.bool(), ..puzzle }
    }

    /// A hex grid of 60 to 100 a side, with lakes of up to 6 x 6.
    fn with_lakes(rng: &mut Rng) -> Self {
        let side = rng.usize(60..=100);
        let mut puzzle = Self::open(side, side);
        for _ in 0..rng.usize(1..side / 2) {
            let [xs, ys] = [(); 2]
                .map(|()| rng.usize(..side))
                .map(|first| first..side.min(first + rng.usize(1..=6)));
            for y in ys {
                xs.clone().for_each(|x| puzzle.block(x, y));
            }
        }
        Self { piece: Piece::Hex, is_closed: rng.bool(), ..puzzle }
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

pub fn report(service: &Service) {
    println!(
        "\n| tours | cases | given up | median, ms | worst, ms | have a tour | of those, open | of those, Warnsdorff fails |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    );
    let row = |name: &str, puzzles: Vec<Puzzle>| {
        let (answers, cells) = run_all(service, "tour", puzzles.iter().map(Puzzle::request));
        let (mut tours, mut open, mut fails) = (0, 0, 0);
        for (puzzle, answer) in puzzles.iter().zip(&answers) {
            let exists = answer["exists"] == true;
            tours += usize::from(exists);
            if !puzzle.is_closed {
                let is_found = puzzle.warnsdorff();
                assert!(answer["exists"] != false || !is_found, "a wrong no: {}", puzzle.request());
                open += usize::from(exists);
                fails += usize::from(exists && !is_found);
            }
        }
        println!("| {name} | {cells} | {tours} | {open} | {fails} |");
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
    for (name, piece) in [
        ("(2,3)", Piece::Leaper(2, 3)),
        ("(1,4)", Piece::Leaper(1, 4)),
        ("(3,4)", Piece::Leaper(3, 4)),
        ("the king", Piece::King),
    ] {
        row(
            &format!("{name}, up to 30 x 30"),
            sizes(30).map(|it| Puzzle { piece, ..it }).flat_map(both_kinds).collect(),
        );
    }
    row("the king, in rooms with doors", (0..500).map(|_| Puzzle::with_rooms(rng)).collect());
    row(
        "a hex grid with lakes, 60 to 100 a side",
        (0..20).map(|_| Puzzle::with_lakes(rng)).collect(),
    );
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
