//! Seeded boards in any layout: each gets the answer of its clean form, or an error whose advice leads to it.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::Service;

const SEEDS: u64 = 4000;

/// For each square, row by row, whether it is a wall.
struct Walls(Vec<Vec<bool>>);

impl Walls {
    /// The rows start with `..`, `##.` and `.#`, so that no layout has the text of another board.
    fn random(rng: &mut Rng) -> Self {
        let (width, height, percent) = (rng.usize(3..13), rng.usize(3..12), rng.u8(10..50));
        let row = |_| (0..width).map(|_| rng.u8(..100) < percent).collect();
        let mut rows: Vec<Vec<bool>> = (0..height).map(row).collect();
        rows[0][..2].fill(false);
        rows[1][..3].copy_from_slice(&[true, true, false]);
        rows[2][..2].copy_from_slice(&[false, true]);
        Self(rows)
    }

    fn cells(&self, [floor, wall]: [&str; 2]) -> Vec<Vec<String>> {
        let cell = |&is_wall: &bool| if is_wall { wall } else { floor }.to_owned();
        self.0.iter().map(|row| row.iter().map(cell).collect()).collect()
    }

    fn with_size(&self, board: &Value) -> Value {
        let mut board = board.clone();
        board["width"] = json!(self.0[0].len());
        board["height"] = json!(self.0.len());
        board
    }

    fn assert_is_read_from(&self, board: &Value, service: &Service) {
        let clean = distances(service, &json!({"grid": self.0, "walls": [true]}));
        let read = distances(service, board);
        assert!(
            read == clean,
            "{board}: {}",
            read.map_or_else(|detail| detail, |it| it.to_string())
        );
    }
}

/// The map of a piece that jumps any wall, which shows every square; or the error's detail.
fn distances(service: &Service, board: &Value) -> Result<Value, String> {
    let moves: Vec<_> =
        (-3..=3).flat_map(|x| (-3..=3).map(move |y| [x, y])).filter(|&it| it != [0, 0]).collect();
    let request = json!({"board": board, "source": [0, 0], "moves": moves});
    let reply = service.post("map", request.to_string());
    match reply.json() {
        answer if reply.status == 200 => Ok(answer["distances"].clone()),
        problem => Err(problem["detail"].as_str().unwrap().to_owned()),
    }
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// A floor and a wall, and fields that tell them apart.
fn alphabet(rng: &mut Rng) -> ([&'static str; 2], Value) {
    let cells = pick(
        rng,
        &[
            [".", "#"],
            [".", "#"],
            ["0", "1"],
            ["1", "0"],
            ["o", "X"],
            ["·", "█"],
            ["⬜\u{FE0F}", "🧑‍🌾"],
            ["-1", "395"],
            ["10", "7"],
        ],
    );
    let [free, walls] = cells.map(|cell| cell.parse::<i64>().map_or(json!(cell), |it| json!([it])));
    let legend = match rng.u8(..4) {
        0 if cells[0] == "." => json!({}),
        0 | 1 => json!({"walls": walls}),
        2 => json!({"free": free}),
        _ => json!({"walls": walls, "free": free}),
    };
    (cells, legend)
}

fn is_long_number(cell: &str) -> bool {
    cell.is_ascii() && cell.len() > 1
}

fn gap_for(alphabet: [&str; 2], rng: &mut Rng) -> &'static str {
    let gaps = ["", "", "", " ", "   ", ",", ", ", ";", "\t", "|", " | ", "│", " ; "];
    pick(rng, &gaps[if alphabet.into_iter().any(is_long_number) { 3 } else { 0 }..])
}

/// Adds labels on some sides. Tells whether it did.
fn add_labels(cells: &mut Vec<Vec<String>>, is_separated: bool, rng: &mut Rng) -> bool {
    let [top, bottom, left, right] = [(); 4].map(|()| rng.u8(..8) == 0);
    let labels = |count: usize, rng: &mut Rng| {
        let first = pick(rng, b"01aA");
        let label = |at: u8| match first {
            b'0' | b'1' if is_separated => (first - b'0' + at).to_string(),
            b'0' | b'1' => ((first - b'0' + at) % 10).to_string(),
            _ => char::from(first + at).to_string(),
        };
        let mut labels: Vec<_> = (0..).take(count).map(label).collect();
        if rng.u8(..3) == 0 && (is_separated || count < 10) {
            labels.reverse();
        }
        labels
    };
    let mut header = labels(cells[0].len(), rng);
    let index = labels(cells.len(), rng);
    for (row, label) in cells.iter_mut().zip(index) {
        row.splice(..0, left.then(|| label.clone()));
        row.extend(right.then_some(label));
    }
    header.splice(..0, left.then(|| " ".to_owned()));
    header.extend(right.then(|| " ".to_owned()));
    cells.splice(..0, top.then(|| header.clone()));
    cells.extend(bottom.then_some(header));
    top || bottom || left || right
}

/// Rows of cells with one layout around and between them, and whatever editors and exports add.
fn lay_out(cells: &[Vec<String>], gap: &str, rng: &mut Rng) -> Value {
    let sides = [
        ["", ""],
        ["", ""],
        ["    ", " "],
        ["|", "|"],
        ["║ ", " ║"],
        ["[", "]"],
        ["  {", "},"],
        ["(", ")"],
        ["`", "`"],
        ["> ", ""],
    ];
    let [left, right] = pick(rng, &sides);
    let [before, after] = match rng.u8(..8) {
        0 if !gap.is_empty() => pick(rng, &[["\"", "\""], ["'", "'"], ["(", ")"]]),
        _ => ["", ""],
    };
    let is_padded =
        cells.iter().flatten().any(|it| is_long_number(it)) && before.is_empty() && rng.bool();
    let cell = |cell: &String| match cell.as_str() {
        " " => " ".repeat(1 + before.len() + after.len()),
        _ if is_padded => format!("{cell:>4}"),
        _ => [before, cell, after].concat(),
    };
    let row = |row: &Vec<String>| {
        [left, &row.iter().map(cell).collect::<Vec<_>>().join(gap), right].concat()
    };
    let mut lines: Vec<_> = cells.iter().map(row).collect();
    let inner = lines[1].chars().count().saturating_sub(2);
    let [corner, edge] = pick(rng, &[["+", "-"], ["=", "="], ["┼", "─"], ["_", "_"], ["|", ":-"]]);
    let rule = [corner, &edge.repeat(inner), corner].concat();
    match rng.u8(..9) {
        0 => lines = [vec![rule.clone()], lines, vec![rule]].concat(),
        1 => lines = lines.into_iter().flat_map(|line| [line, rule.clone()]).collect(),
        2 => lines = [vec!["```".to_owned()], lines, vec!["```".to_owned()]].concat(),
        3 if left == "[" && before != "(" => {
            lines = vec![format!("[{}]", lines.join(pick(rng, &[", ", ",\n ", "\n "])))];
        }
        4 => lines.extend([String::new(), "  ".to_owned()]),
        _ => {}
    }
    if rng.u8(..5) == 0 {
        lines[0].insert(0, '\u{FEFF}');
    }
    let line_end = pick(rng, &["\n", "\r\n", "\r\r\n"]);
    if lines.len() > 1 && rng.bool() {
        json!(lines)
    } else {
        json!(lines.join(line_end) + line_end)
    }
}

#[test]
fn a_wrapped_board_gets_its_clean_answer_unless_it_has_labels_or_a_frame_that_may_be_a_wall() {
    let service = Service::start(&[]);
    let (mut answered, mut settled) = (0, 0);
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let walls = Walls::random(rng);
        let (alphabet, mut board) = alphabet(rng);
        let gap = gap_for(alphabet, rng);
        let mut cells = walls.cells(alphabet);
        let has_labels = add_labels(&mut cells, !gap.is_empty(), rng);
        board["grid"] = lay_out(&cells, gap, rng);
        let Err(detail) = distances(&service, &board) else {
            walls.assert_is_read_from(&board, &service);
            answered += 1;
            continue;
        };
        let may_be_walled =
            gap.is_empty() && board.get("walls").is_none() && board.get("free").is_some();
        let cause = if has_labels { "labels" } else { "has a frame" };
        assert!((has_labels || may_be_walled) && detail.contains(cause), "{board}: {detail}");
        assert!(detail.contains("`width` and `height`"), "{board}: {detail}");
        walls.assert_is_read_from(&walls.with_size(&board), &service);
        settled += 1;
    }
    assert!(answered > SEEDS / 2 && settled > SEEDS / 4, "{answered} answered, {settled} settled");
}

/// What files have before and after their rows.
const EXTRA_LINES: [&str; 12] = [
    "",
    "5",
    "12 7",
    "3 4 1",
    "dim 5 5",
    "start: (1, 1)",
    "# maze-2.txt",
    "Level one",
    "maze = ",
    "....",
    "0,1,0",
    "An easy one.",
];

/// Rows as no reading takes them without a size, and the fields that go with them.
fn damaged(walls: &Walls, rng: &mut Rng) -> (Vec<String>, Value) {
    let (cells, gap, [left, right]) = match rng.u8(..5) {
        0 => ([" ", "x"], " ", ["", ""]),
        1 => ([",", "x"], " ", ["", ""]),
        2 => (["", "x"], pick(rng, &[",", ";", "\t"]), ["", ""]),
        3 => ([" ", "x"], "", pick(rng, &[["", ""], ["|", "|"], ["  \"", "\","]])),
        _ => (["0", "x"], pick(rng, &[":", "-", " = "]), ["", ""]),
    };
    let lines = walls.cells(cells).into_iter().map(|row| [left, &row.join(gap), right].concat());
    (lines.collect(), json!({"walls": "x"}))
}

/// The lines of a board in any layout, and the fields that go with them.
fn laid_out(walls: &Walls, rng: &mut Rng) -> (Vec<String>, Value) {
    let (alphabet, board) = alphabet(rng);
    let gap = gap_for(alphabet, rng);
    let mut cells = walls.cells(alphabet);
    add_labels(&mut cells, !gap.is_empty(), rng);
    let lines = match lay_out(&cells, gap, rng) {
        Value::String(text) => text.lines().map(str::to_owned).collect(),
        lines => serde_json::from_value(lines).unwrap(),
    };
    (lines, board)
}

#[test]
fn a_size_finds_a_board_among_extra_lines_unless_two_boards_have_it() {
    let service = Service::start(&[]);
    let mut refused = 0;
    for seed in 0..SEEDS / 4 {
        let rng = &mut Rng::with_seed(seed);
        let walls = Walls::random(rng);
        let (rows, board) = if rng.bool() { laid_out(&walls, rng) } else { damaged(&walls, rng) };
        let [before, after] = [(); 2].map(|()| {
            (0..rng.u8(..4)).map(|_| pick(rng, &EXTRA_LINES).to_owned()).collect::<Vec<_>>()
        });
        let mut board = walls.with_size(&board);
        board["grid"] = json!([before.clone(), rows.clone(), after.clone()].concat());
        let Err(detail) = distances(&service, &board) else {
            walls.assert_is_read_from(&board, &service);
            continue;
        };
        assert!(detail.contains("two boards of the given size"), "{board}: {detail}");
        // Some line besides the board's own must be a row of that width.
        let is_row = |line: &String| {
            let alone = json!({"grid": [line], "walls": "x", "width": board["width"], "height": 1});
            distances(&service, &alone).is_ok()
        };
        let has_more_rows = rows.len() > walls.0.len();
        assert!(has_more_rows || before.iter().chain(&after).any(is_row), "{board}: {detail}");
        refused += 1;
    }
    assert!((1..SEEDS / 40).contains(&refused), "{refused} were refused");
}

#[test]
fn a_size_gives_back_the_spaces_that_lines_have_lost_or_gained() {
    let service = Service::start(&[]);
    for seed in 0..SEEDS / 4 {
        let rng = &mut Rng::with_seed(seed);
        let walls = Walls::random(rng);
        let edit =
            |row: Vec<String>| row.concat().trim_end().to_owned() + &" ".repeat(rng.usize(..3));
        let lines: Vec<_> = walls.cells([" ", "#"]).into_iter().map(edit).collect();
        walls.assert_is_read_from(&walls.with_size(&json!({"grid": lines})), &service);
    }
}

#[test]
fn a_plain_board_is_never_refused_whatever_its_floor() {
    let service = Service::start(&[]);
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let walls = Walls::random(rng);
        let floor =
            pick(rng, &[".", " ", " ", "-", "_", ":", "+", "=", "'", "`", "~", "o", "0", "|"]);
        let wall = pick(rng, &["#", "#", "X", "*", "█", "1"]);
        let mut cells = walls.cells([floor, wall]);
        let mut board = match rng.u8(..3) {
            0 if wall == "#" && [".", " "].contains(&floor) => json!({}),
            0 => json!({"free": floor}),
            _ => json!({"walls": wall}),
        };
        for mark in ["S", "E"].into_iter().filter(|_| board.get("walls").is_some()) {
            let (x, y) = (rng.usize(1..cells[0].len()), rng.usize(2..cells.len()));
            if !walls.0[y][x] {
                mark.clone_into(&mut cells[y][x]);
            }
        }
        let rows: Vec<_> = cells.iter().map(|row| row.concat()).collect();
        board["grid"] = if rng.bool() { json!(rows) } else { json!(rows.join("\n")) };
        walls.assert_is_read_from(&board, &service);
    }
}

#[test]
fn a_sheet_with_blank_cells_or_a_framed_picture_gets_its_clean_answer() {
    let service = Service::start(&[]);
    for seed in 0..SEEDS / 4 {
        let rng = &mut Rng::with_seed(seed);
        let walls = Walls::random(rng);
        let width = walls.0[0].len();
        let rule = |corner: &str| [corner, &"-".repeat(width), corner, "\n"].concat();
        let (cells, gap, [left, right], edge) = match rng.u8(..6) {
            0 => (["", "#"], pick(rng, &[",", ";", "\t"]), ["", ""], String::new()),
            1 => (["\"\"", "\"#\""], pick(rng, &[",", ", ", ";"]), ["", ""], String::new()),
            2 => ([" ", "#"], "", ["|", "|"], rule("+")),
            3 => ([" ", "#"], "", ["|", "|"], rule("|")),
            4 => ([" ", "#"], "", ["  \"", "\","], String::new()),
            _ => ([" ", "#"], "", ["", ""], "```\n".to_owned()),
        };
        let rows =
            walls.cells(cells).into_iter().map(|row| [left, &row.join(gap), right, "\n"].concat());
        let grid = [edge.as_str(), &rows.collect::<String>(), &edge].concat();
        walls.assert_is_read_from(&json!({"grid": grid}), &service);
    }
}

const TITLES: [&str; 5] = ["Level", "My first maze", "Stage 12", "The end", "40 41"];

/// Does what the detail says, as the sender of these walls would.
fn follow(detail: &str, board: &Value, walls: &Walls, wall: &str) -> Value {
    let mut board = board.clone();
    let mut lines: Vec<_> = board["grid"].as_str().unwrap().lines().collect();
    let line =
        detail.split_once("at line ").and_then(|it| it.1.split(',').next()?.parse::<usize>().ok());
    let is_size_line = detail.contains("Remove it if it is a frame, a size or labels");
    if detail.contains("Send the board's `width` and `height`") && !is_size_line {
        return walls.with_size(&board);
    } else if detail.contains("Remove the lines that are no rows") {
        lines.retain(|line| !TITLES.contains(line));
        board["grid"] = json!(lines.join("\n"));
    } else if detail.contains("every blocked cell in `walls`") {
        board["walls"] = json!(wall);
    } else if is_size_line || detail.contains("remove it") || detail.contains("nothing but rows") {
        lines.remove(line.unwrap() - 1);
        board["grid"] = json!(lines.join("\n"));
    } else {
        panic!("no advice for {board}: {detail}");
    }
    board
}

#[test]
fn following_the_advice_leads_to_the_clean_board() {
    let service = Service::start(&[]);
    let mut followed = 0;
    for seed in 0..SEEDS / 2 {
        let rng = &mut Rng::with_seed(seed);
        let walls = Walls::random(rng);
        let [floor, wall] = pick(rng, &[[".", "#"], ["0", "1"], ["o", "X"]]);
        let gap = pick(rng, &["", " ", ",", "\t"]);
        let mut cells = walls.cells([floor, wall]);
        cells[0][1] = pick(rng, &[floor, "S"]).to_owned();
        let size = format!("{} {}", cells.len(), cells[0].len());
        let damage = rng.u8(..6);
        if damage == 0 {
            add_labels(&mut cells, !gap.is_empty(), rng);
        }
        let mut lines: Vec<_> = cells.iter().map(|row| row.join(gap)).collect();
        match damage {
            1 => lines.insert(0, pick(rng, &TITLES).to_owned()),
            2 => lines.push(pick(rng, &TITLES[3..]).to_owned()),
            3 => lines.insert(0, size),
            4 => {
                let punctuation = pick(rng, &["-", ":", " = "]);
                lines = cells.iter().map(|row| row.join(punctuation)).collect();
            }
            _ => {}
        }
        let mut board = json!({"grid": lines.join("\n")});
        for _ in 0..4 {
            let Err(detail) = distances(&service, &board) else { break };
            board = follow(&detail, &board, &walls, wall);
            followed += 1;
        }
        walls.assert_is_read_from(&board, &service);
    }
    assert!(followed > SEEDS / 2, "{followed} were followed");
}
