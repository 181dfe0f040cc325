//! Bodies as people save them, and as nobody should.

use serde::de::IgnoredAny;

use crate::{CHESSBOARD, SHORTEST, Service, assert_mentions};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_file_as_editors_save_it_gives_the_clean_answer() {
    let service = Service::start(&[]);
    let clean = service.post("shortest", CHESSBOARD).text;
    let saved = "\u{FEFF}\r\n{\r\n\t\"source\": [\r\n 7.0 ,\t-0 ],\r\n\t\"d\\u0065stination\": [0e5, 70e-1]\r\n}\r\n\r\n";
    for body in
        [saved.as_bytes().to_vec(), utf16(saved, u16::to_le_bytes), utf16(saved, u16::to_be_bytes)]
    {
        assert_eq!(service.post("shortest", body).text, clean);
    }
    let as_curl_sends_it = ["Content-Type: application/x-www-form-urlencoded"];
    assert_eq!(service.connect().send(SHORTEST, &as_curl_sends_it, CHESSBOARD).reply().text, clean);
    let mut chunked = service.connect();
    let chunks =
        format!("1\r\n{{\r\n{:x}\r\n{}\r\n0\r\n\r\n", CHESSBOARD.len() - 1, &CHESSBOARD[1..]);
    chunked
        .write(format!(
            "{SHORTEST} HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n{chunks}"
        ))
        .unwrap();
    assert_eq!(chunked.reply().text, clean);
}

#[test]
fn what_is_not_json_gets_its_place_and_cause() {
    let service = Service::start(&[]);
    let cases: [(&[u8], &str, &str); 14] = [
        (b"", "line 1 column 1", "empty"),
        (b"{\n  \"source\": [1, 2],\n}", "line 3 column 1", "Remove the comma"),
        (b"{\"source\": [1,", "line 1 column 15", "EOF"),
        (b"{'source': 1}", "line 1 column 2", "double quotes"),
        ("{\"é\": “a1”}".as_bytes(), "line 1 column 7", "straight double quotes"),
        (b"{source:a1}", "line 1 column 2", "Names need double quotes"),
        (b"```json\n{}\n```", "line 1 column 1", "Markdown"),
        (b"{\"a\": NaN}", "line 1 column 7", "no NaN"),
        (b"{\"a\": True}", "line 1 column 7", "lower case"),
        (b"// mine\n{}", "line 1 column 1", "comments"),
        (b"{\"unknown\": 1} {}", "line 1 column 16", "trailing"),
        (b"{\n\"caf\xE9\": 1}", "line 2 column 5", "not UTF-8"),
        (&utf16(CHESSBOARD, u16::to_le_bytes), "line 1", "no byte-order mark"),
        (b"\x1F\x8B\x08", "line 1", "gzip"),
    ];
    for (body, place, cause) in cases {
        let problem = service.post("shortest", body).problem(400, "malformed_json");
        assert_mentions(&problem, place);
        assert_mentions(&problem, cause);
    }
}

#[test]
fn huge_pieces_get_a_short_refusal() {
    let service = Service::start(&[]);
    let (long, deep) = ("9".repeat(1_000_000), "[".repeat(500_000) + &"]".repeat(500_000));
    for (fields, code) in [
        (format!(r#""source": {deep}"#), "invalid_request"),
        (format!(r#""source": [{long}, 0]"#), "invalid_request"),
        (format!(r#""source": [1e{long}, 0]"#), "invalid_request"),
        (format!(r#""source": "a{long}""#), "off_board"),
        (format!(r#""source": "{}1""#, "z".repeat(1_000_000)), "off_board"),
        (format!(r#""{long}": 1"#), "invalid_request"),
    ] {
        let reply = service.post("shortest", format!(r#"{{"destination": "a1", {fields}}}"#));
        reply.problem(422, code);
        assert!(reply.text.len() < 500, "{} bytes", reply.text.len());
    }
    service.post("shortest", "[".repeat(1_000_000)).problem(400, "malformed_json");
}

#[test]
fn mangled_bodies_never_cause_a_fault() {
    let samples = [
        (
            "shortest",
            r#"{"board":{"width":9,"height":7,"origin":1,"axes":"row_col","blocked":[[2,3],"c2"]},"source":"a1","destination":[7,9],"leaper":[1,2],"count_paths":true,"max_paths":3}"#,
        ),
        (
            "batch",
            r#"{"board":{"grid":["..#","X..\r\n"],"walls":"X#"},"pairs":[{"source":[0,0],"destination":[2,1]}],"include_path":true}"#,
        ),
        (
            "nearest",
            r#"{"board":{"grid":"0 1\n0 0\n","walls":"1"},"moves":[[0,1],{"by":[1,1],"via":[[0,1]]}],"sources":[[0,0]],"destinations":[[1,1],[1,0]]}"#,
        ),
        (
            "table",
            r#"{"board":{"blocked_rectangles":[{"from":"b2","to":[4,5]}]},"sources":["a1",[7,1]]}"#,
        ),
        (
            "trip",
            r#"{"board":{"grid":[[0,1],[0,0]],"walls":"1"},"leaper":[0,1],"source":[0,0],"stops":[[1,1]],"destination":[0,1],"keep_order":false}"#,
        ),
        (
            "trip",
            r#"{"board":{"fen":"8/8/2p5/3p4/8/8/8/1N2K3[Qq] w - - 0 1","safe_for":"N","captures":["p","d5"]},"source":"N","stops":["p"],"picture":{"flip":true}}"#,
        ),
        (
            "reach",
            r##"{"board":{"grid":"3 2\n|S T 1|\n|. # E|\nend","width":3,"height":2,"walls":"#","costs":{"T":3},"blocked":["E"]},"moves":[{"by":[1,0],"cost":2}],"sources":["S"],"max_cost":9,"packed":true}"##,
        ),
        (
            "tour",
            r#"{"board":{"width":4,"height":3,"blocked":["b2"]},"piece":"king","source":"a1","closed":true}"#,
        ),
        ("map", r#"{"board":{"infinite":true},"source":[-1e2,4.0],"max_distance":3}"#),
    ];
    let pieces: Vec<&str> =
        r#"[ ] { } " , : \ \ud800 \u0000 é null true - . e 0 1 9 1e15 -9223372036854775808 [] {}"#
            .split(' ')
            .collect();
    let service = Service::start(&[
        ("KNIGHT_MAX_MAP_SQUARES", "10000"),
        ("KNIGHT_MAX_COUNT_BYTES", "1000000"),
    ]);
    let (mut client, rng) = (service.connect(), &mut fastrand::Rng::with_seed(7));
    let mut statuses = std::collections::BTreeSet::new();
    for (route, sample) in samples.into_iter().cycle().take(13_500) {
        let mut body = sample.as_bytes().to_vec();
        for _ in 0..rng.u8(1..3) {
            let start = rng.usize(2..body.len());
            let piece = if rng.u8(..8) == 0 {
                vec![rng.u8(..)]
            } else {
                pieces[rng.usize(..pieces.len())].into()
            };
            body.splice(start..(start + rng.usize(..3)).min(body.len()), piece);
        }
        let is_json = str::from_utf8(&body)
            .is_ok_and(|text| serde_json::from_str::<IgnoredAny>(text).is_ok());
        let status = client.send(&format!("POST /knight/{route}"), &[], &body).reply().status;
        let expected: &[u16] = if is_json { &[200, 422] } else { &[400] };
        assert!(expected.contains(&status), "{status} for {}", String::from_utf8_lossy(&body));
        statuses.insert(status);
    }
    assert_eq!(statuses, [200, 400, 422].into());
}
