//! `knight-service ask`.

use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::process::{BINARY, command};
use crate::{CHESSBOARD, ROUTES, Service, UNENDING, UNENDING_SETTINGS, contract};

/// The exit code, standard output and standard error.
fn ask(arguments: &[&str], settings: &[(&str, &str)], input: &str) -> (i32, String, String) {
    let mut command = command(BINARY, settings);
    command
        .arg("ask")
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // It may exit without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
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
            &["3  .  1  .", "2  .  #  .", "1  0  .  .", "   a  b  c", "1 move."][..]),
        ("trip", format!(r#"{{{grid}, "source": [1, 1], "stops": [[2, 2]], "destination": [1, 1]}}"#),
            &["   1  2  3", "1  0  #  ~", "2  1  2  .", "4 moves, at a cost of 4."]),
        ("map", format!(r#"{{{grid}, "source": [1, 1]}}"#),
            &["   1  2  3", "1  0  #  4", "2  1  2  3", "5 squares reached, the farthest in 4 moves."]),
        ("nearest", r#"{"board": {"width": 2, "height": 1}, "sources": [[0, 0]], "destinations": [[1, 0]]}"#.to_owned(),
            &["   0  1", "0  0  *", "Unreachable."]),
        ("shortest", r#"{"board": {"width": 1000, "height": 1}, "leaper": [0, 1], "source": [98, 0], "destination": [99, 0]}"#.to_owned(),
            &["   96  97  98  99 100 101", "0   .   .   0   1   .   .", "1 move."]),
    ] {
        assert_eq!(ask(&[route, &request, "--draw"], &[], ""), (0, lines.join("\n") + "\n", String::new()));
    }
}

#[test]
fn it_says_what_it_cannot_draw() {
    for (route, request, words) in [
        ("table", r#"{"sources": ["a1"]}"#, "has no picture"),
        (
            "shortest",
            r#"{"board": {"infinite": true}, "source": [0, 0], "destination": [1000, 0]}"#,
            "too large to draw",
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
