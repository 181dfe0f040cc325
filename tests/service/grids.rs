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
fn an_error_names_its_cause_and_its_place() {
    let service = Service::start(&[]);
    for (grid, walls, pointer, words) in [
        (json!("..#./..../...."), Some("#"), "", "line ends"),
        (json!(["", ""]), None, "", "at least one row"),
        (json!(["..", ".\n."]), None, "/1", "a line end inside it"),
        (json!([" 11", "11 "]), Some("0"), "", "may be layout or squares"),
        (json!(["0-1", "0-0"]), Some("1"), "/0", "a square or a `separator`"),
        (json!(["0/1", "0/0"]), Some("1"), "/0", "column 2 has '/' between all cells"),
        (json!(["0;1;0", "100;1"]), Some("1"), "/1", "has 2 squares, but the first row has 3"),
        (json!(["6 4", "..#.", "...."]), Some("#"), "/0", "a title, a header or another size"),
        (json!(["3 3", "# #", "   ", "# #", "   "]), Some("#"), "/0", "size"),
        (json!(["My map", "..#...", "......"]), Some("#"), "/0", "a title"),
        (json!(["..#", "....", "....", "...."]), None, "/0", "unlike the rows below it"),
        (json!(["....", "..#", "....", "...."]), None, "/1", "has 3 squares"),
        (json!("3 3\n...\n.S.\n..."), None, "", "at line 3, column 2 has 'S'"),
        (json!("3 3\n...\n..\n..."), None, "", "at line 3, column 1 has 2 squares"),
        (json!("...\n...\n2 1"), Some("#"), "", "at line 3, column 1"),
        (
            json!("0,1,2\n0,0,1\n0,0,0"),
            Some("1"),
            "",
            "at line 1, column 1 starts a line that may be",
        ),
        (
            json!("..#3\n...2\n...1"),
            Some("#"),
            "",
            "at line 1, column 4 starts a column that counts",
        ),
        (json!("x 0 1 2\n0 . . .\n1 . # .\n2 . . ."), Some("#"), "", "a header of labels"),
        (json!([".. WW", ".. .."]), Some("W"), "/0", "column 3 starts a column with no wall"),
        (json!([" .. ", " .  ", "  . "]), Some("#"), "/0", "`width` and `height`"),
        (json!(["x x x x", "x S   x", "x x x x"]), Some("x"), "/2", "every second column"),
        (json!(["+--+--+", "|S    |", "+--+  +", "|     |"]), None, "/0", "in `walls`"),
        (json!(["+--+--+", "|  |  |", "+  +  +", "|.   .|", "+--+--+"]), None, "/0", "in `walls`"),
        (json!([" 00", "0 0", "00 "]), None, "/0", "in `walls`"),
        (json!(["####", "#  #", "# #", "####"]), None, "/2", "spaces were lost"),
        (json!(["...", ".#.", "...", "", "Easy."]), None, "/4", "lines before or after"),
        (json!({"maze": [[0, 1]]}), None, "", "Send only its array of rows"),
        (json!("{\n\"maze\": [[0, 1], [0, 0]]}"), Some("1"), "", "Send only its array of rows"),
        (json!(["0,1", "011"]), Some("1"), "/1", "'011', which is no cell"),
        (json!(["0,inf,1", "0,0,1"]), Some("1"), "/0", "column 3 has 'inf'"),
        (json!([[" ", "#", "."], [" ", ".", ".", "#"]]), None, "/1", "has 4 squares"),
        (json!([["#", " ", "."], ["#", " ", ".", " ", "#"]]), None, "/1", "has 5 squares"),
        (json!([[".", ""], [".", ".", ""]]), None, "/1", "has 3 squares"),
        (json!("[0 1 0; 0 0 0]\n"), Some("1"), "", "on a line of its own"),
        (json!(["- [0, 1]", "- [0, 0]"]), Some("1"), "/0", "Remove the `-`"),
        (json!([r#""..#\n""#, r#""...\n""#]), Some("#"), "/0", r"ends in `\n`"),
        (
            json!([r"0 & 1 \\", r"1 & 0 \\", r"0 & 0 \\"]),
            Some("1"),
            "/0",
            "column 3 starts a column",
        ),
        (json!(["Row 0: 0 1", "Row 1: 1 0", "Row 2: 0 0"]), Some("1"), "/0", "starts a column"),
        (json!(["0,1a", "0,1"]), Some("1"), "/0", "column 3 has '1a'"),
        (json!(["111 111", "101 001"]), Some("1"), "/1", "column 5 has '001'"),
        (json!("array([[0, 1],\n       [0, 0]])"), Some("1"), "", "at line 1, column 1"),
        (json!(["1,2.5", "0,1"]), Some("1"), "/0", "whole numbers"),
        (json!(["1,4294967297", "0,1"]), Some("1"), "/0", "2^32"),
        (
            json!("type octile\nheight 3\nwidth 2\nmap\n..\n..\n"),
            None,
            "",
            "a height of 2 and a width of 2",
        ),
        (
            json!("type octile\nheight 2\n..\n..\n"),
            None,
            "",
            "line 3, column 1 does not fit a Moving AI",
        ),
        (json!(["0 1", "0 1 0"]), Some("1"), "/1", "has 3 squares, but the first row has 2"),
        (json!(["🧑‍🌾é", ".."]), None, "/0", "column 1 has '🧑‍🌾'"),
        (json!([[0, 1], [0, 0]]), None, "/0", r#""walls": "1""#),
        (json!([[0, 1e10]]), Some("1"), "/0/1", "to 4294967296"),
        (json!([["0", "ab"]]), Some("1"), "/0/1", "'ab', which is no cell"),
        (json!([0, 1]), Some("1"), "/0", "an array of the cells"),
    ] {
        let problem =
            service.post("map", map_of(&grid, walls).to_string()).problem(422, "invalid_request");
        assert_eq!(problem["pointer"], format!("/board/grid{pointer}"), "{problem}");
        assert_mentions(&problem, words);
    }
}

#[test]
fn a_size_settles_what_is_ambiguous_and_any_other_is_an_error() {
    let service = Service::start(&[]);
    for (mut board, possible, impossible) in [
        (json!({"grid": "1,2,3\n0,0,1\n0,0,0", "walls": [1]}), &[[3, 3], [3, 2]][..], [2, 3]),
        (json!({"grid": "Map\n..#\n...", "walls": "#"}), &[[3, 3], [3, 2]], [3, 1]),
        (json!({"grid": "+--+\n|..|\n+--+", "free": "."}), &[[4, 3], [2, 1]], [3, 1]),
        (json!({"grid": ".. .\n.  .\n.. .", "free": "."}), &[[4, 3]], [2, 3]),
        (json!({"grid": "0:1\n0:0", "walls": [1]}), &[[3, 2], [2, 2]], [1, 2]),
        (json!({"grid": "|.|#|\n|.|.|", "walls": "#"}), &[[2, 2], [5, 2]], [4, 2]),
        (json!({"grid": [[1, 2, 3], [0, 0, 0]], "walls": [1]}), &[[3, 2]], [3, 1]),
    ] {
        let mut sides = |[width, height]: [usize; 2]| {
            board["width"] = json!(width);
            board["height"] = json!(height);
            let map = service.post("map", json!({"board": board, "source": [0, 0]}).to_string());
            let rows = map.json()["distances"].as_array()?.clone();
            Some([rows[0].as_array()?.len(), rows.len()])
        };
        assert!(possible.iter().all(|&size| sides(size) == Some(size)), "{possible:?}");
        assert_eq!(sides(impossible), None);
    }
}

#[test]
fn with_a_size_no_label_or_separator_becomes_a_square() {
    let service = Service::start(&[]);
    let clean = service.answer("map", &map_of(&json!(["...", "#..", ".#."]), None));
    for grid in ["0   \n1#  \n2 # \n", "0-1-2\n_-_-_\n#-_-_\n_-#-_\n", "_:_:_\n#:_:_\n_:#:_\n"] {
        let mut request = map_of(&json!(grid), Some("#"));
        assert_eq!(service.post("map", request.to_string()).status, 422, "{grid}");
        request["board"]["width"] = json!(3);
        request["board"]["height"] = json!(3);
        assert_eq!(service.answer("map", &request), clean, "{grid}");
    }
}

#[test]
fn rows_of_spaces_and_costs_that_count_up_are_squares() {
    let service = Service::start(&[]);
    let map = |board: Value| {
        service.answer("map", &json!({"board": board, "source": [1, 1], "piece": "wazir"}))
    };
    let room = map(json!({"grid": ["    ", " .. ", "    "], "free": "."}));
    assert_eq!(room["distances"], json!([[-1, -1, -1, -1], [-1, 0, 1, -1], [-1, -1, -1, -1]]));
    let terrain = map(json!({"grid": ["112", "291", "311"], "costs": "cells"}));
    assert_eq!(terrain["costs"], json!([[2, 1, 3], [2, 0, 1], [4, 1, 2]]));
}

#[test]
fn an_error_with_a_size_never_asks_for_one() {
    let service = Service::start(&[]);
    for (grid, words) in [
        ("...\n.#.\n...\n##.", "at lines 1 to 3 and at lines 2 to 4"),
        ("...\n.#\n...", "at line 2, column 1 has 2 squares"),
        ("A title\n...\n.X.\n...", "at line 3, column 2 has 'X'"),
        ("1 ..\n2 .#\n3 ..", "no 3 lines in a row that split into 3 cells"),
        (&"...\n".repeat(1000), "many more lines"),
    ] {
        let request = json!({"board": {"grid": grid, "width": 3, "height": 3}, "source": [0, 0]});
        let problem = service.post("map", request.to_string()).problem(422, "invalid_request");
        assert_mentions(&problem, words);
        assert!(!problem["detail"].as_str().unwrap().contains("`width`"), "{problem}");
    }
}

#[test]
fn a_short_row_of_terrain_is_not_filled_with_spaces() {
    let board = json!({"grid": "oo#\no", "costs": {"o": 2}, "width": 3, "height": 2});
    let reply =
        Service::start(&[]).post("map", json!({"board": board, "source": [0, 0]}).to_string());
    assert_mentions(&reply.problem(422, "invalid_request"), "has 1 squares");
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
        json!({"grid": "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n", "walls": "T"}),
        json!({"grid": "-1,-2147483253,-1\n-1,-1,-1", "walls": [395]}),
        json!({"grid": "5,1073741824,5\n5,5,5", "walls": [0]}),
        json!({"grid": ",0,1,2\n0,0,1,0\n1,0,0,0", "walls": [1]}),
        json!({"grid": "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,0", "walls": [1]}),
        json!({"grid": ",,\n0,1,0\n0,0,0\n,,\n", "walls": [1]}),
        json!({"grid": "0,1,\n0,0,0", "walls": [1]}),
        json!({"grid": "[[0 1\n  0]\n [0 0\n  0]]", "walls": [1]}),
        json!({"grid": "[\n [\n  0,\n  1,\n  0\n ],\n [\n  0,\n  0,\n  0\n ]\n]", "walls": [1]}),
        json!({"grid": "⎡0  1  0⎤\n⎢       ⎥\n⎣0  0  0⎦", "walls": [1]}),
        json!({"grid": ". # .\n    . . .\n"}),
        json!({"grid": ["  . 12  .", " 10  .  ."], "walls": [12]}),
        json!({"grid": "<#.\n..>", "walls": "#"}),
        json!({"grid": "., #, .\n., ., .", "free": ". "}),
        json!({"grid": "```text\n.#.\n...\n```\n"}),
        json!({"grid": [".#.", "   "]}),
        json!({"grid": "3x2\n * \n   ", "walls": "*"}),
        json!({"grid": "2 3\n0 1 2\n. # .\n. . ."}),
        json!({"grid": "2 3 7\n.#.\n..."}),
        json!({"grid": "maze =\n[[0, 1, 0], [0, 0, 0]]", "walls": [1], "width": 3, "height": 2}),
        json!({"grid": "\u{A0}#\u{A0}\n\u{A0}\u{A0}\u{A0}"}),
    ] {
        assert_eq!(map(&board), clean, "{board}");
    }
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
