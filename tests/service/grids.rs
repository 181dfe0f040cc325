//! Grids in the forms that people keep them in.

use serde_json::{Value, json};

use crate::{Service, assert_mentions};

fn map_of(grid: &Value, walls: Option<&str>) -> Value {
    json!({"board": {"grid": grid, "walls": walls}, "source": [0, 0], "leaper": [0, 1]})
}

#[test]
fn each_form_gives_the_answer_of_the_clean_one() {
    let service = Service::start(&[]);
    let clean = service.answer("map", &map_of(&json!(["..#.", "....", "...."]), None));
    for (grid, walls) in [
        (json!(["", "\r\n", "..#.", "....", "....", ""]), None),
        (json!("..#.\n....\n....\n"), None),
        (json!("\r\n..#.\r\n....\r\n....\r\n\r\n"), None),
        (json!("..#.\r....\r...."), None),
        (json!(["0 0 1 0", "0 0 0 0 ", "0 0 0 0"]), Some("1")),
        (json!("0\t0\t1\t0\n0\t0\t0\t0\n0\t0\t0\t0"), Some("1")),
        (json!([".,.,#,.,", ".,.,.,.", ".,.,.,.\n"]), None),
        (json!(["1, 1, 0, 1", "1, 1, 1, 1, ", "1, 1, 1, 1,"]), Some("0")),
        (json!([[0, 0, 1, 0], [0, 0, 0, 0], [0, 9, 0.0, 0], []]), Some("1")),
    ] {
        assert_eq!(service.answer("map", &map_of(&grid, walls)), clean, "{grid}");
    }
    let column = service.answer("map", &map_of(&json!([".", ".,", "#"]), None));
    assert_eq!(column["distances"], json!([[0], [1], [-1]]));
}

#[test]
fn the_rows_of_a_single_column_may_end_in_a_separator() {
    let service = Service::start(&[]);
    for (grid, distances) in [
        (json!(["5 ", "12 ", "1 "]), json!([[0], [1], [-1]])),
        (json!(["  0 ", " -1 ", " -1 "]), json!([[0], [1], [2]])),
        (json!("  5\t\n 10\t\n  1\t\n"), json!([[0], [1], [-1]])),
        (json!(["1\t", "1\t"]), json!([[0], [-1]])),
        (json!(["; ", "; "]), json!([[0], [1]])),
    ] {
        let request =
            json!({"board": {"grid": grid, "walls": [1]}, "source": [0, 0], "leaper": [0, 1]});
        assert_eq!(service.answer("map", &request)["distances"], distances, "{grid}");
    }
}

#[test]
fn punctuation_that_only_ends_the_rows_is_a_square() {
    let service = Service::start(&[]);
    let map = service.answer("map", &map_of(&json!(["00*", "01*"]), Some("1")));
    assert_eq!(map["distances"], json!([[0, 1, 2], [1, -1, 3]]));
}

#[test]
fn an_ambiguous_grid_is_refused_with_the_reason() {
    let service = Service::start(&[]);
    for (grid, walls, pointer, words) in [
        (json!(["..", "", ".."]), None, "/1", "more rows follow"),
        (json!("..\n\n.."), None, "", "at line 2 is empty"),
        (json!("..#./..../...."), Some("#"), "", "line ends"),
        (json!(["", ""]), None, "", "at least one row"),
        (json!([" # #", " # #"]), None, "", "may separate its walls"),
        (json!(["  # ", "  # ", "    "]), None, "", "nothing but walls"),
        (json!(["# ", "  "]), None, "", "nothing but walls"),
        (json!([" 11", "11 "]), Some("0"), "", "spaces among digits"),
        (json!(["0-1", "0-0"]), Some("1"), "", r#""separator": "-""#),
        (json!(["0;1;0", "100;1"]), Some("1"), "", r#""separator": ";""#),
        (json!(["\t11", "\t10"]), Some("1"), "", "indentation or blank cells"),
        (json!(["6 4", "..#", "..."]), Some("#"), "/0", "a title, a header or another size"),
        (
            json!(["My map", "..#...", "......"]),
            Some("#"),
            "/0",
            "a title, a header or another size",
        ),
        (json!([",0,1", "0,0,1", "1,0,0"]), Some("1"), "/0", "index column"),
        (json!(["0,1", "0\t1"]), Some("1"), "/1", "one separator"),
        (json!(["0,1", "011"]), Some("1"), "/1", "one separator"),
        (json!(["0,1a", "0,1"]), Some("1"), "/0", "'1a' at column 1"),
        (json!(["111 111", "101 001"]), Some("1"), "/1", "drawn maze"),
        (json!(["1,2.5", "0,1"]), Some("1"), "/0", "whole numbers"),
        (json!(["1,4294967297", "0,1"]), Some("1"), "/0", "2^32"),
        (json!("type octile\nheight 3\nwidth 2\nmap\n..\n..\n"), None, "", "but 2 rows of 2"),
        (
            json!("type octile\nheight 2\n..\n..\n"),
            None,
            "",
            "at line 3 does not fit a Moving AI header",
        ),
        (json!(["0 1", "0 1 0"]), Some("1"), "/1", "has 3 squares, but the first row has 2"),
        (json!(["é.", ".."]), None, "/0", "'é' at column 0"),
        (json!([[0, 1], [0, 0]]), None, "/0", r#""walls": "1""#),
        (json!([[0, 1e10]]), Some("1"), "/0/1", "to 4294967296"),
        (json!([0, 1]), Some("1"), "/0", "an array of the cells"),
    ] {
        let problem =
            service.post("map", map_of(&grid, walls).to_string()).problem(422, "invalid_request");
        assert_eq!(problem["pointer"], format!("/board/grid{pointer}"), "{problem}");
        assert_mentions(&problem, words);
    }
}

#[test]
fn grids_as_tools_save_them() {
    let service = Service::start(&[]);
    let map = |board: &Value| {
        service.answer("map", &json!({"board": board, "source": [0, 0], "leaper": [0, 1]}))
    };
    let clean = map(&json!({"grid": [".#.", "..."]}));
    for board in [
        json!({"grid": "-1,395,-1\n-1,-1,-1\n", "free": [-1]}),
        json!({"grid": "\r\n1,2684354562,1,\r\n1,1,1\r\n", "free": "1"}),
        json!({"grid": [[10, 99, 10], [10, 10, 10]], "walls": [99]}),
        json!({"grid": ["  1 100  10", " 10   1   1 "], "walls": [100]}),
        json!({"grid": ["10,  -5, 07", " 1,100,  1"], "walls": [-5]}),
        json!({"grid": "0.0e+00\t1.0e+00\t0.0e+00\n0.0e+00\t0.0e+00\t0.0e+00", "walls": "1"}),
        json!({"grid": ["010", "000"], "walls": [1]}),
        json!({"grid": ["., 12, .", "., ., ."], "free": "."}),
        json!({"grid": "type octile\nheight 2\nwidth 3\nmap\n.@.\nG..\n", "free": ".G"}),
        json!({"grid": ["type octile", "width 3", "height 2", "map", ".T.", "..."], "walls": "@T"}),
    ] {
        assert_eq!(map(&board), clean, "{board}");
    }
}

/// Each is a free cell, a wall, and the legend that tells them apart.
fn alphabets() -> Vec<(&'static str, &'static str, Value)> {
    vec![
        (".", "#", json!({})),
        (" ", "#", json!({})),
        (" ", "+", json!({"free": " "})),
        ("0", "1", json!({"walls": [1]})),
        ("1", "0", json!({"free": "1"})),
        ("o", "X", json!({"walls": "X"})),
        ("-", "|", json!({"walls": "|"})),
        ("·", "█", json!({"walls": "█"})),
        ("⬜\u{FE0F}", "⬛", json!({"free": "⬜\u{FE0F}"})),
        ("-1", "395", json!({"free": [-1]})),
        ("0", "2147483655", json!({"walls": [7]})),
        ("", "X", json!({"walls": "X"})),
    ]
}

/// The board as text, with one of the alphabets, a separator, and what editors and exports add. `None` if those cannot write it.
fn in_a_random_form(walls: &[Vec<bool>], rng: &mut fastrand::Rng) -> Option<Value> {
    let (free, wall, mut board) = rng.choice(alphabets())?;
    let separator = rng.choice(["", "", "", ",", ", ", ";", "\t", " ", "|"])?;
    let is_blank = free.trim().is_empty();
    let is_one_character =
        !free.is_empty() && !wall.is_ascii() || (free.len(), wall.len()) == (1, 1);
    let is_writable = match separator {
        "" => is_one_character,
        " " | "|" => !is_blank && wall != "|",
        _ => true,
    };
    if !is_writable {
        return None;
    }
    let is_quoted = [",", ";"].contains(&separator) && !is_blank && rng.u8(..4) == 0;
    let padding = if is_blank || separator == "\t" {
        ["", ""]
    } else {
        rng.choice([["", ""], ["", ""], ["    ", ""], ["", " "]])?
    };
    let cell = |&is_wall: &bool| {
        let text = if is_wall { wall } else { free };
        if is_quoted { format!("\"{text}\"") } else { text.to_owned() }
    };
    let row = |row: &Vec<bool>| {
        [padding[0], &row.iter().map(cell).collect::<Vec<_>>().join(separator), padding[1]].concat()
    };
    let mut rows: Vec<_> = walls.iter().map(row).collect();
    if rng.u8(..5) == 0 {
        rows.insert(0, format!("{} {}", walls.len(), walls[0].len()));
    }
    if rng.u8(..5) == 0 {
        rows[0].insert(0, '\u{FEFF}');
    }
    let line_end = rng.choice(["\n", "\r\n", "\r\r\n"])?;
    board["grid"] = if rng.bool() { json!(rows) } else { json!(rows.join(line_end) + line_end) };
    if rng.u8(..4) == 0 && padding == ["", ""] {
        board["separator"] = json!(separator.get(..1).unwrap_or_default());
    }
    Some(board)
}

#[test]
fn a_board_in_any_form_gets_its_own_answer_or_a_refusal() {
    let service = Service::start(&[]);
    let (mut answered, mut refused) = (0, 0);
    for seed in 0..3000 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (width, height) = (rng.usize(3..12), rng.usize(3..8));
        let mut walls: Vec<Vec<_>> =
            (0..height).map(|_| (0..width).map(|_| rng.u8(..3) == 0).collect()).collect();
        // With walls side by side and a free square in the first corner, no form has the text of another board.
        walls[0][0] = false;
        walls[1][..2].fill(true);
        let Some(board) = in_a_random_form(&walls, rng) else { continue };
        let everywhere: Vec<_> = (0..width)
            .flat_map(|x| (0..height).map(move |y| [x, y]))
            .filter(|&[x, y]| !walls[y][x])
            .collect();
        let reply = service.post(
            "map",
            json!({"board": board, "sources": everywhere, "leaper": [0, 1]}).to_string(),
        );
        if reply.status == 422 {
            refused += 1;
            continue;
        }
        let clean: Vec<Vec<_>> =
            walls.iter().map(|row| row.iter().map(|&it| -i8::from(it)).collect()).collect();
        assert_eq!(reply.json()["distances"], json!(clean), "seed {seed}: {board}");
        answered += 1;
    }
    assert!(answered > 1500 && refused * 20 < answered, "{answered} answered, {refused} refused");
}

#[test]
fn arrays_may_hold_characters_and_booleans() {
    let service = Service::start(&[]);
    let map = |board: Value| {
        service.answer("map", &json!({"board": board, "source": [0, 0], "leaper": [0, 1]}))
    };
    let clean = map(json!({"grid": [".#.", "..."]}));
    assert_eq!(map(json!({"grid": [[".", "#", " "], [".", ".", "."]]})), clean);
    assert_eq!(
        map(json!({"grid": [[false, true, false], [false, false, false]], "walls": [true]})),
        clean
    );
    assert_eq!(map(json!({"grid": "type octile\nheight 2\nwidth 3\nmap\n.TS\nG..\n"})), clean);
}
