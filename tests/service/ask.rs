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
