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
fn an_ambiguous_grid_is_refused_with_the_reason() {
    let service = Service::start(&[]);
    for (grid, walls, pointer, words) in [
        (json!(["..", "", ".."]), None, "/1", "more rows follow"),
        (json!("..\n\n.."), None, "", "at line 2 is empty"),
        (json!("..#./..../...."), Some("#"), "", "line ends"),
        (json!(["", ""]), None, "", "at least one row"),
        (json!(["#####", "#   #"]), Some("#"), "/1", "drawn maze"),
        (json!(["# # #", "#   #"]), Some("#"), "/1", "drawn maze"),
        (json!([" . .", " . ."]), None, "/0", "drawn maze"),
        (json!([". .", ". .  "]), None, "/1", "drawn maze"),
        (json!(["0,1", "0\t1"]), Some("1"), "/1", "one separator"),
        (json!(["0,1", "011"]), Some("1"), "/1", "one separator"),
        (json!(["0,1a", "0,1"]), Some("1"), "/0", "'1a' at column 2"),
        (json!(["0,,1", "0,1,1"]), Some("1"), "/0", "',' at column 2"),
        (json!(["0010 ", "0000 "]), Some("1"), "/0", "drawn maze"),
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
        (json!(["é.", ".."]), None, "/0", "ASCII"),
        (json!([[0, 1], [0, 0]]), None, "/0", r#""walls": "1""#),
        (json!([[0, 1e10]]), Some("1"), "/0/1", "to 4294967296"),
        (json!([0, 1]), Some("1"), "/0", "an array of the integers"),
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
        json!({"grid": "\r\n1,2684354561,1,\r\n1,1,1\r\n", "free": "1"}),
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
