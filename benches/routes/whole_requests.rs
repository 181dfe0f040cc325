//! One board of 1000 x 1000 in each way that it can be sent, and with other pieces.

use serde_json::{Value, json};

use crate::field::{Field, Layout, Recipe};
use crate::process::Service;
use crate::{board, easy, time_request};

pub fn report(service: &Service) {
    let text = board(&Field::new(
        Recipe { side: 1000, percent_blocked: 30, layout: Layout::CornerToCorner, leap: [1, 2] },
        0,
    ));
    let rows = || text["grid"].as_array().unwrap().iter().map(|row| row.as_str().unwrap().bytes());
    let arrays: Vec<Vec<u8>> =
        rows().map(|row| row.map(|cell| u8::from(cell == b'#')).collect()).collect();
    let blocked = rows().enumerate().flat_map(|(y, row)| {
        row.enumerate().filter(|it| it.1 == b'#').map(move |(x, _)| json!([x, y]))
    });
    let table = |line: &str| {
        format!("| {} |", line.split_terminator("").skip(1).collect::<Vec<_>>().join(" | "))
    };
    let table: Vec<_> =
        text["grid"].as_array().unwrap().iter().map(|row| table(row.as_str().unwrap())).collect();
    let king = json!([[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]]);
    let across = |board: &Value, moves: Value| {
        (
            "shortest",
            json!({"board": board, "moves": moves, "source": [0, 0], "destination": [999, 999]}),
        )
    };
    println!("\n| 1000 x 1000, 30% blocked | ms |\n|---|--:|");
    for (name, (route, request)) in [
        ("`grid` as text", across(&text, Value::Null)),
        (
            "`grid` as a Markdown table, four times the bytes",
            across(&json!({"grid": table}), Value::Null),
        ),
        (
            "`grid` as arrays of 0 and 1",
            across(&json!({"grid": arrays, "walls": "1"}), Value::Null),
        ),
        (
            "a `blocked` list",
            across(
                &json!({"width": 1000, "height": 1000, "blocked": blocked.collect::<Value>()}),
                Value::Null,
            ),
        ),
        ("a map", ("map", json!({"board": text, "source": [0, 0]}))),
        ("a king, as eight `moves`", across(&text, king)),
        ("the xiangqi horse", across(&text, easy::horse())),
    ] {
        println!("| {name} | {:.2} |", time_request(service, route, &request).0);
    }
}
