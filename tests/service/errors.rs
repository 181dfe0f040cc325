//! Refusals name the value to blame, and say how to mend it.

use crate::{SHORTEST, Service, assert_mentions};

/// Each case is some fields of a request, the pointer, and words of the message.
fn assert_refused(code: &str, cases: &[(&str, &str, &str)]) {
    let service = Service::start(&[]);
    for (fields, pointer, words) in cases {
        let source = if fields.contains("\"source\"") { "" } else { r#""source": [0, 0],"# };
        let request = format!(r#"{{{source} "destination": [1, 1], {fields}}}"#);
        let problem = service.post("shortest", request).problem(422, code);
        assert_eq!(problem["pointer"], *pointer, "{problem}");
        assert_mentions(&problem, words);
    }
}

#[test]
fn wrong_shapes_types_and_ranges() {
    assert_refused(
        "invalid_request",
        &[
            (r#""source": null"#, "/source", "required"),
            (r#""source": [1]"#, "/source", "a pair"),
            (r#""source": [1, 2, 3]"#, "/source", "a pair"),
            (r#""source": [[1, 2]]"#, "/source", "a pair"),
            (r#""source": ["1,2"]"#, "/source", "a pair"),
            (r#""source": {"x": 1, "y": 2}"#, "/source", "a pair"),
            (r#""source": "1a""#, "/source", "a name such as"),
            (r#""source": ["1", 2]"#, "/source/0", "without quotes"),
            (r#""source": [1, 2.5]"#, "/source/1", "whole number"),
            (r#""source": [1, 1000000000000001]"#, "/source/1", "to 1000000000000000"),
            (r#""destination": [1, 1]"#, "/destination", "twice"),
            (r#""leaper": null, "leaper": [1, 2]"#, "/leaper", "twice"),
            (r#""to/~": 1"#, "/to~1~0", "unknown field"),
            (r#""leaper": [0, 0]"#, "/leaper", "goes nowhere"),
            (r#""leaper": [1, 1001]"#, "/leaper/1", "0 to 1000"),
            (r#""include_path": "false""#, "/include_path", "true or false"),
            (r#""max_paths": 0"#, "/max_paths", "1 to 1000"),
            (r#""board": [8, 8]"#, "/board", "an object"),
            (r#""board": {"size": 8}"#, "/board/size", "width, height"),
            (r#""board": {"width": 0, "height": 8}"#, "/board/width", "from 1"),
            (r#""board": {"origin": 2}"#, "/board/origin", "0 to 1"),
            (r#""board": {"axes": "yx"}"#, "/board/axes", "row_col"),
            (r#""board": {"blocked": [1, 2]}"#, "/board/blocked/0", "a pair"),
        ],
    );
    let service = Service::start(&[]);
    assert_mentions(
        &service.post("shortest", "[[7, 0], [0, 7]]").problem(422, "invalid_request"),
        "an object",
    );
}

#[test]
fn wrong_combinations_and_grids() {
    assert_refused(
        "invalid_request",
        &[
            (r#""board": {"width": 8}"#, "/board/height", "both"),
            (
                r#""board": {"width": 8, "height": 8, "infinite": true}"#,
                "/board",
                "more than one size",
            ),
            (r#""board": {"infinite": true, "grid": ["."]}"#, "/board", "more than one size"),
            (r#""board": {"walls": "1"}"#, "/board/walls", "no `grid`"),
            (r#""board": {"infinite": true}, "source": "a1""#, "/source", "infinite"),
            (
                r#""board": {"grid": ["..", ".."], "blocked": ["a1"]}"#,
                "/board/blocked/0",
                "from the top",
            ),
            (r#""board": {"grid": []}"#, "/board/grid", "at least one row"),
            (r#""board": {"grid": ["..", "..."]}"#, "/board/grid/1", "equally long"),
            (r#""board": {"grid": ["..", ".X"]}"#, "/board/grid/1", "column 2 has 'X'"),
            (r#""board": {"grid": ["0000000001"]}"#, "/board/grid/0", "`walls`"),
            (r#""board": {"grid": ["00 1"], "walls": "1"}"#, "/board/grid/0", "separator"),
            (r#""board": {"grid": ["..", ".█"]}"#, "/board/grid/1", "column 2 has '█'"),
            (
                r#""board": {"grid": [".."], "walls": "X, *"}"#,
                "/board/walls",
                "nothing between them",
            ),
        ],
    );
}

#[test]
fn squares_off_the_board() {
    assert_refused(
        "off_board",
        &[
            (
                r#""source": [8, 8]"#,
                "/source",
                "x (the column) is 8, but with a width of 8 it runs from 0 to 7",
            ),
            (r#""source": [8, 8]"#, "/source", "`origin: 1`"),
            (r#""board": {"origin": 1}"#, "/source", "from 1 to 8"),
            (
                r#""board": {"width": 9, "height": 3}, "source": [2, 7]"#,
                "/source",
                "y (the row) is 7",
            ),
            (r#""board": {"width": 9, "height": 3}, "source": [2, 7]"#, "/source", "`axes"),
            (
                r#""board": {"width": 9, "height": 3, "axes": "row_col"}, "source": [7, 2]"#,
                "/source",
                "y (the row) is 7",
            ),
            (r#""board": {"width": 1, "height": 3}"#, "/destination", "x (the column)"),
            (r#""board": {"blocked": [[1, 2], [-1, 2]]}"#, "/board/blocked/1", "is -1"),
            (
                r#""source": "i1""#,
                "/source",
                "column is off the board. Its squares run from a1 to h8",
            ),
            (r#""source": "a0""#, "/source", "row is off"),
        ],
    );
}

#[test]
fn first_attempts_are_shown_what_to_send() {
    assert_refused(
        "invalid_request",
        &[
            (
                r#""width": 9"#,
                "/width",
                r#"inside `board`, as in "board": {"width": 20, "height": 20}"#,
            ),
            (r#""n": 9"#, "/n", r#""board": {"width""#),
            (r#""size": 9"#, "/size", r#""board": {"width""#),
            (r#""grid": []"#, "/grid", r#""board": {"grid": ["#),
            (r#""blocked": []"#, "/blocked", r#""board": {"blocked": [["#),
            (r#""board": {"leaper": [1, 3]}"#, "/board/leaper", "beside `board`"),
            (r#""source": ["h8", "b3"]"#, "/source", "a list of squares"),
            (r#""source": [[7, 7], [1, 2]]"#, "/source", "a list of squares"),
        ],
    );
    assert_refused(
        "off_board",
        &[
            (r#""source": [100, 100]"#, "/source", "8 x 8 is the default"),
            (r#""board": {"blocked": ["z9"]}"#, "/board/blocked/0", r#"{"infinite": true}"#),
        ],
    );
}

#[test]
fn an_empty_body_or_a_get_is_shown_a_body_that_works() {
    let service = Service::start(&[]);
    for route in crate::ROUTES {
        for problem in [
            service.post(route, "").problem(400, "malformed_json"),
            service.get(&format!("/knight/{route}")).problem(405, "method_not_allowed"),
        ] {
            assert_mentions(&problem, "POST");
            let detail = problem["detail"].as_str().unwrap();
            let example = &detail[detail.find('{').unwrap()..=detail.rfind('}').unwrap()];
            assert_eq!(service.post(route, example).status, 200, "{example}");
        }
    }
}

#[test]
fn an_encoded_body_is_unsupported_unless_it_is_json_as_it_stands() {
    let service = Service::start(&[]);
    let send = |header, body: &[u8]| service.connect().send(SHORTEST, &[header], body).reply();
    for (header, body) in
        [("Content-Encoding: gzip", &b"\x1F\x8B\x08"[..]), ("Content-Encoding: br", b"\x0B{")]
    {
        let reply = send(header, body);
        reply.problem(415, "unsupported_encoding");
        assert_eq!(reply.headers["accept-encoding"], "identity");
    }
    send("Content-Encoding: Identity", b"{").problem(400, "malformed_json");
    assert_eq!(send("Content-Encoding: utf-8", crate::CHESSBOARD.as_bytes()).status, 200);
}

#[test]
fn unknown_routes_and_methods() {
    let service = Service::start(&[]);
    service.get("/knight").problem(404, "not_found");
    for (target, allowed) in [
        ("GET /knight/shortest", "POST"),
        ("POST /health", "GET,HEAD"),
        ("PUT /metrics", "GET,HEAD"),
    ] {
        let reply = service.connect().send(target, &[], "").reply();
        reply.problem(405, "method_not_allowed");
        assert_eq!(reply.headers["allow"], allowed);
    }
}

#[test]
fn a_client_that_sends_a_large_body_first_can_read_its_refusal() {
    let service = Service::start(&[("KNIGHT_MAX_BODY_BYTES", "1000")]);
    let (mut client, body) = (service.connect(), vec![b' '; 16 << 20]);
    for (target, status, code) in [
        (SHORTEST, 413, "body_too_large"),
        ("POST /nowhere", 404, "not_found"),
        ("PUT /knight/map", 405, "method_not_allowed"),
    ] {
        client.send(target, &[], &body).reply().problem(status, code);
    }
    let chunk = format!("3e9\r\n{}\r\n0\r\n\r\n", " ".repeat(1001));
    client
        .write(format!(
            "{SHORTEST} HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n{chunk}"
        ))
        .unwrap();
    client.reply().problem(413, "body_too_large");
    assert_eq!(
        client.send(SHORTEST, &[], format!("{:1000}", crate::CHESSBOARD)).reply().status,
        200
    );
}

#[test]
fn a_body_that_is_only_announced_is_refused_unread() {
    let service = Service::start(&[]);
    for (headers, length) in [(&["Expect: 100-continue"][..], 17 << 20), (&[], 1 << 30)] {
        let mut client = service.connect();
        client.write(crate::client::head(SHORTEST, headers, length)).unwrap();
        let reply = client.reply();
        reply.problem(413, "body_too_large");
        assert_eq!(reply.headers["connection"], "close");
    }
}
