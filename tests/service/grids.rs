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
        (json!(["0,10", "0,1"]), Some("1"), "/0", "one character a square"),
        (json!(["0 1", "0 1 0"]), Some("1"), "/1", "has 3 squares, but the first row has 2"),
        (json!(["é.", ".."]), None, "/0", "ASCII"),
        (json!([[0, 1], [0, 0]]), None, "/0", r#""walls": "1""#),
        (json!([[0, 10]]), Some("1"), "/0/1", "from 0 to 9"),
        (json!([0, 1]), Some("1"), "/0", "an array of the integers"),
    ] {
        let problem =
            service.post("map", map_of(&grid, walls).to_string()).problem(422, "invalid_request");
        assert_eq!(problem["pointer"], format!("/board/grid{pointer}"), "{problem}");
        assert_mentions(&problem, words);
    }
}
