//! `knight-service ask`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::process::{BINARY, command};
use crate::{CHESSBOARD, ROUTES, Service, UNENDING, UNENDING_SETTINGS, contract};

/// The exit code, standard output and standard error.
fn ask(
    arguments: &[&str],
    settings: &[(&str, &str)],
    input: impl AsRef<[u8]>,
) -> (i32, String, String) {
    let mut command = command(BINARY, settings);
    command
        .arg("ask")
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // It may exit without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let [out, error] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, error)
}

#[test]
fn it_prints_what_each_route_answers() {
    let service = Service::start(&[]);
    for route in ROUTES {
        for request in contract::example_requests(route).map(Value::to_string) {
            assert_eq!(
                ask(&[route], &[], &request),
                (0, service.post(route, &request).text + "\n", String::new())
            );
        }
    }
}

#[test]
fn it_reads_a_file_and_names_one_that_is_missing() {
    let path = std::env::temp_dir().join(format!("knight-request-{}.json", std::process::id()));
    std::fs::write(&path, format!("\u{FEFF}{CHESSBOARD}\r\n")).unwrap();
    let arguments = ["shortest", path.to_str().unwrap()];
    assert_eq!(ask(&arguments, &[], ""), ask(&["shortest", "-"], &[], CHESSBOARD));
    std::fs::remove_file(&path).unwrap();
    let (code, _, error) = ask(&arguments, &[], "");
    assert!(code == 1 && error.contains(arguments[1]), "{error}");
    assert!(ask(&["longest"], &[], "").2.contains("shortest, batch"));
}

#[test]
fn an_error_is_a_problem_on_standard_error() {
    let late = [UNENDING_SETTINGS[1], ("KNIGHT_DEADLINE_MS", "50")];
    for (flags, settings, input, expected) in [
        (&[][..], &[][..], "{", "malformed_json"),
        (&["--max-path-moves=5"], &[], CHESSBOARD, "limit_exceeded"),
        (&[], &[("KNIGHT_MAX_BODY_BYTES", "9")], CHESSBOARD, "body_too_large"),
        (&[], &late, UNENDING, "deadline_exceeded"),
    ] {
        let (code, out, error) = ask(&[&["shortest"], flags].concat(), settings, input);
        let problem: Value = serde_json::from_str(&error).unwrap();
        contract::assert_conforms("Problem", &problem);
        assert_eq!((code, &out[..], problem["code"].as_str()), (1, "", Some(expected)));
    }
}

#[test]
fn a_request_may_be_an_argument_and_a_servers_settings_do_not_matter() {
    let expected = ask(&["shortest"], &[], CHESSBOARD);
    let broken = [("PORT", ""), ("KNIGHT_WORKERS", "many"), ("RUST_LOG", "loud")];
    assert_eq!(ask(&["shortest", CHESSBOARD], &broken, ""), expected);
    assert_eq!(ask(&["shortest", CHESSBOARD, "--port", "1"], &[], ""), expected);
    let (_, help, _) = ask(&["--help"], &broken, "");
    assert!(ROUTES.iter().all(|route| help.contains(route)) && help.contains("--draw"), "{help}");
    assert!(!help.contains("--port") && help.contains("Examples"), "{help}");
    let (_, _, error) = ask(&["shortest"], &[], "\n");
    assert!(error.contains("as an argument") && !error.contains("curl"), "{error}");
}

#[test]
fn it_draws_paths_and_maps() {
    let grid =
        r#""board": {"grid": [".#T", "..."], "costs": {"T": 3}, "origin": 1}, "leaper": [0, 1]"#;
    for (route, request, lines) in [
        ("shortest", r#"{"board": {"width": 3, "height": 3, "blocked": ["b2"]}, "source": "a1", "destination": "b3"}"#.to_owned(),
            &["3  .  1  .", "2  .  #  .", "1  0  .  .", "   a  b  c", "Knight: 1 move."][..]),
        ("trip", format!(r#"{{{grid}, "source": [1, 1], "stops": [[2, 2]], "destination": [1, 1]}}"#),
            &["   1  2  3", "1  0  #  ~", "2  1  2  .", "Leaper (0, 1): 4 moves, at a cost of 4."]),
        ("map", format!(r#"{{{grid}, "source": [1, 1]}}"#),
            &["   1  2  3", "1  0  #  4", "2  1  2  3", "Leaper (0, 1): 5 squares reached, the farthest in 4 moves."]),
        ("nearest", r#"{"board": {"width": 2, "height": 1}, "sources": [[0, 0]], "destinations": [[1, 0]]}"#.to_owned(),
            &["   0  1", "0  0  *", "Knight: no path leads from a source to a destination."]),
        ("shortest", r#"{"board": {"width": 1000, "height": 1}, "leaper": [0, 1], "source": [98, 0], "destination": [99, 0]}"#.to_owned(),
            &["   96  97  98  99 100 101", "0   .   .   0   1   .   .", "Leaper (0, 1): 1 move."]),
        ("shortest", r#"{"board": {"fen": "k1/2/1N"}, "source": "b1", "destination": "a2", "include_path": false}"#.to_owned(),
            &["3  k  .", "2  *  .", "1  .  0", "   a  b", "Knight: a path from b1 to a2."]),
    ] {
        assert_eq!(ask(&[route, &request, "--draw"], &[], ""), (0, lines.join("\n") + "\n", String::new()));
    }
}

#[test]
fn it_draws_from_blacks_side() {
    let (_, out, _) = ask(&words("shortest --size 2x3 --from a1 --to b3 --flip --draw"), &[], "");
    assert_eq!(out, "1  .  0\n2  .  .\n3  1  .\n   b  a\nKnight: 1 move.\n");
}

#[test]
fn it_says_what_it_cannot_draw() {
    for (route, request, words) in [
        ("table", r#"{"sources": ["a1"]}"#, "has no picture"),
        (
            "shortest",
            r#"{"board": {"infinite": true}, "source": [0, 0], "destination": [1000, 0]}"#,
            "too large to draw as text, but may fit an SVG. Its result is: 500 moves.",
        ),
    ] {
        let (code, out, error) = ask(&[route, request, "--draw"], &[], "");
        assert!(code == 1 && out.is_empty() && error.contains(words), "{error}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let request = r#"{"board": {"width": 500, "height": 500}, "source": [0, 0]}"#;
    let mut command = command(BINARY, &[]);
    let mut child = command
        .args(["ask", "map", request])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn each_flag_stands_for_its_field() {
    let maze = "S.X\r\n..E\r\n";
    let utf16: Vec<_> =
        format!("\u{FEFF}{maze}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let on_maze = json!({"board": {"grid": maze, "walls": "X"}, "source": "S", "destination": "E"});
    for (line, input, request) in [
        (
            "shortest --size 6x9 --from 5,0 --to a9",
            &b"not read"[..],
            json!({"board": {"width": 6, "height": 9}, "source": [5, 0], "destination": "a9"}),
        ),
        ("shortest --grid - --walls X --from S --to E", maze.as_bytes(), on_maze.clone()),
        ("shortest --grid - --walls X --from S --to E", &utf16, on_maze),
        (
            "map --grid - --walls [30] --from 0,0",
            b"[[1, 2, 3], [4, 5, 30]]",
            json!({"board": {"grid": [[1, 2, 3], [4, 5, 30]], "walls": [30]}, "source": [0, 0]}),
        ),
        (
            "map --size 3 --to a1 --to (2,1)",
            b"",
            json!({"board": {"width": 3, "height": 3}, "destinations": ["a1", [2, 1]]}),
        ),
        (
            "table --from a1 --from b1 --to c3 --piece king",
            b"",
            json!({"sources": ["a1", "b1"], "destinations": ["c3"], "piece": "king"}),
        ),
        (
            "trip --fen 3/1p1/3 --from a1 --stop c2 --stop b1",
            b"",
            json!({"board": {"fen": "3/1p1/3"}, "source": "a1", "stops": ["c2", "b1"]}),
        ),
        (
            "shortest - --from -3,4 --to 0,0",
            br#"{"board": {"infinite": true}, "source": null, "destination": [0, 0]}"#,
            json!({"board": {"infinite": true}, "source": [-3, 4], "destination": [0, 0]}),
        ),
        (
            "shortest --size 6 --origin 1 --from 1,1 --to 4,5 --count",
            b"",
            json!({"board": {"width": 6, "height": 6, "origin": 1}, "source": [1, 1], "destination": [4, 5], "count_paths": true}),
        ),
        (
            "trip --fen 8/8/2p5/3p4/8/8/8/1N6 --safe-for N --capture c6 --capture p --from N --stop p",
            b"",
            json!({"board": {"fen": "8/8/2p5/3p4/8/8/8/1N6", "safe_for": "N", "captures": ["c6", "p"]}, "source": "N", "stops": ["p"]}),
        ),
        (
            "tour - --size 6 --from 0,0 --closed",
            br#"{"board": {"width": 6.0}, "source": [0, 0e0]}"#,
            json!({"board": {"width": 6, "height": 6}, "source": [0, 0], "closed": true}),
        ),
        (
            "reach - --size 4 --from 1,1",
            br#" {"board": {"origin": 1}, "max_distance": 1}"#,
            json!({"board": {"origin": 1, "width": 4, "height": 4}, "sources": [[1, 1]], "max_distance": 1}),
        ),
    ] {
        let expected = ask(&words(line)[..1], &[], request.to_string());
        assert_eq!(expected.0, 0, "{expected:?}");
        assert_eq!(ask(&words(line), &[], input), expected, "{line}");
    }
}

#[test]
fn a_flag_or_a_file_that_does_not_fit_is_named() {
    for (line, input, expected) in [
        ("shortest - --from a2", CHESSBOARD, "`--from` contradicts the request's `/source`"),
        (
            "tour - --size 8",
            r#"{"board": {"width": 9}}"#,
            "`--size` contradicts the request's `/board/width`",
        ),
        ("tour - --size 8", r#"{"closed": true, "closed": true}"#, "is given twice"),
        ("shortest --from a1 --from a2", "", "takes only one --from"),
        ("shortest --stop a1", "", "takes no --stop"),
        ("shortest --from a1,b2", "", "repeat the flag"),
        ("shortest --walls --draw", "", "expected a value before this flag"),
        ("shortest --from --to a1", "", "expected a value before this flag"),
        ("shortest --size 8y8", "", "such as 8 or 6x9"),
        ("shortest --grid no-such-maze.txt", "", "cannot open no-such-maze.txt"),
        ("shortest --grid - --lines", "", "cannot both"),
        ("shortest --svg --lines", "", "cannot be used with"),
        (
            "shortest",
            "#####\n#S.E#\n#####\n",
            "expected value. If it is a board, give its file as `--grid",
        ),
        ("shortest - --from S", "[[0, 1], [0, 0]]", "`--grid"),
    ] {
        let (code, out, error) = ask(&words(line), &[], input);
        assert!(code != 0 && out.is_empty() && error.contains(expected), "{line}: {error}");
    }
}

#[test]
fn each_line_gets_its_answer_or_its_problem() {
    let unending = UNENDING.replace('\n', "");
    let too_long = " ".repeat(300) + CHESSBOARD;
    let text = [
        "\u{FEFF}".to_owned() + CHESSBOARD,
        String::new(),
        "{".to_owned(),
        too_long,
        unending,
        CHESSBOARD.to_owned(),
    ]
    .join("\r\n");
    let settings =
        [UNENDING_SETTINGS[1], ("KNIGHT_DEADLINE_MS", "300"), ("KNIGHT_MAX_BODY_BYTES", "200")];
    for input in
        [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_be_bytes).collect()]
    {
        let (code, out, error) = ask(&["shortest", "--lines"], &settings, input);
        let answers = out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let gist: Value =
            answers.map(|it| it.get("code").unwrap_or(&it["distance"]).clone()).collect();
        assert_eq!(gist, json!([6, "malformed_json", "body_too_large", "deadline_exceeded", 6]));
        assert_eq!((code, &error[..]), (1, ""));
    }
}

#[test]
fn a_line_is_answered_before_the_next_is_sent() {
    let mut command = command(BINARY, &[]);
    command
        .args(words("ask shortest --lines --from a1"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (square, distance) in [("b3", 1), ("h8", 6)] {
        writeln!(child.stdin.as_ref().unwrap(), "{}", json!({"destination": square})).unwrap();
        let answer: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["distance"], distance);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn its_svg_is_the_services() {
    let service = Service::start(&[]);
    let served = service
        .connect()
        .send(crate::SHORTEST, &["Accept: image/svg+xml"], CHESSBOARD)
        .reply()
        .text;
    assert_eq!(ask(&["shortest", "--svg"], &[], CHESSBOARD), (0, served + "\n", String::new()));
}
