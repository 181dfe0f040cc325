//! One board of 1000 x 1000 in each way that it can be sent, and with other pieces. Then a picture, and `ask`.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::field::{Field, Layout, Recipe};
use crate::process::{BINARY, Service, command};
use crate::{board, time, time_request};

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
    let across = |board: &Value, piece: &str| {
        (
            "shortest",
            json!({"board": board, "piece": piece, "source": [0, 0], "destination": [999, 999]}),
        )
    };
    println!("\n| 1000 x 1000, 30% blocked | ms |\n|---|--:|");
    for (name, (route, request)) in [
        ("`grid` as text", across(&text, "knight")),
        (
            "`grid` as a Markdown table, four times the bytes",
            across(&json!({"grid": table}), "knight"),
        ),
        ("`grid` as arrays of 0 and 1", across(&json!({"grid": arrays, "walls": "1"}), "knight")),
        (
            "a `blocked` list",
            across(
                &json!({"width": 1000, "height": 1000, "blocked": blocked.collect::<Value>()}),
                "knight",
            ),
        ),
        ("a map", ("map", json!({"board": text, "source": [0, 0]}))),
        ("the king", across(&text, "king")),
        ("the xiangqi horse", across(&text, "xiangqi_horse")),
    ] {
        println!("| {name} | {:.2} |", time_request(service, route, &request).0);
    }
    picture(service);
    lines();
}

fn picture(service: &Service) {
    let recipe =
        Recipe { side: 512, percent_blocked: 30, layout: Layout::CornerToCorner, leap: [1, 2] };
    let body = json!({"board": board(&Field::new(recipe, 0)), "source": [0, 0]}).to_string();
    let mut client = service.connect();
    let (time, reply) =
        time(|| client.send("POST /knight/map", &["Accept: image/svg+xml"], &body).reply());
    assert!(reply.text.starts_with("<svg"), "{}", reply.text);
    println!("\nA map of 512 x 512 as SVG: {time:.1} ms, {} kB", reply.text.len() / 1000);
}

fn lines() {
    const LINES: u32 = 100_000;
    let request = |at: u32| json!({"source": [at % 8, at / 8 % 8], "destination": [at / 64 % 8, at / 512 % 8]});
    let input = (0..LINES).map(|at| request(at).to_string()).collect::<Vec<_>>().join("\n");
    let (time, output) = time(|| {
        let mut ask = command(BINARY, &[]);
        ask.args(["ask", "shortest", "--lines"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = ask.spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        let input = input.as_bytes();
        std::thread::scope(|scope| {
            scope.spawn(move || pipe.write_all(input).unwrap());
            child.wait_with_output().unwrap()
        })
    });
    assert!(output.status.success());
    println!("`ask --lines`: {:.0} chessboard requests a second\n", f64::from(LINES) / time * 1e3);
}
