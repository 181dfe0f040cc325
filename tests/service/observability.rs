//! Request ids, log lines, trace ids and metrics.

use serde_json::{Value, json};

use crate::client::{eventually, head};
use crate::{CHESSBOARD, SHORTEST, Service};

#[test]
fn a_usable_request_id_is_kept_and_any_other_replaced() {
    let service = Service::start(&[]);
    let echoed = |id: &str| {
        let reply =
            service.connect().send("GET /nowhere", &[&format!("X-Request-Id: {id}")], "").reply();
        let echoed = reply.problem(404, "not_found")["request_id"].as_str().unwrap().to_owned();
        assert_eq!(service.log_line(&echoed)["status"], 404);
        echoed
    };
    for id in ["a", r#"","status":200,"x":"\"#, &"x".repeat(128)] {
        assert_eq!(echoed(id), id);
    }
    let mut new_ids = ["", "two words", "é", &"x".repeat(129)].map(echoed).to_vec();
    new_ids.dedup();
    assert_eq!(new_ids.iter().map(String::len).collect::<Vec<_>>(), [36; 4]);
}

#[test]
fn one_line_a_request_with_nothing_of_its_body_path_or_query() {
    let service = Service::start(&[]);
    let mut client = service.connect();
    let mut line_for = |id: &str, target: &str, body: &str| {
        client.send(target, &[&format!("X-Request-Id: {id}")], body).reply();
        let line = service.log_line(id);
        assert!(line["micros"].is_u64());
        ["route", "status", "solver", "code"]
            .map(|field| line[field].clone())
            .into_iter()
            .collect::<Value>()
    };
    let route = "/knight/shortest";
    assert_eq!(
        line_for("1", "POST /knight/shortest?key=secret", CHESSBOARD),
        json!([route, 200, "bfs", null])
    );
    assert_eq!(
        line_for("2", SHORTEST, r#"{"secret": 1}"#),
        json!([route, 422, null, "invalid_request"])
    );
    assert_eq!(
        line_for("3", "secretive /secret", ""),
        json!(["unmatched", 404, null, "not_found"])
    );
    assert_eq!(service.log().lines().count(), 4);
    assert!(!service.log().contains("secret") && !service.get("/metrics").text.contains("secret"));
}

#[test]
fn the_text_format_has_the_same_fields() {
    let service = Service::start(&[("KNIGHT_LOG_FORMAT", "text")]);
    service.connect().send(SHORTEST, &["X-Request-Id: mine"], CHESSBOARD).reply();
    let line =
        eventually("the request is logged", || service.log().lines().nth(1).map(str::to_owned));
    for field in
        [r#"request_id="mine""#, r#"route="/knight/shortest""#, "status=200", r#"solver="bfs""#]
    {
        assert!(line.contains(field), "{line}");
    }
}

#[test]
fn only_a_valid_traceparent_is_logged() {
    let service = Service::start(&[]);
    let (trace, parent) = ("0123456789abcdef0123456789abcdef", "00000000000000a1");
    for (header, is_valid) in [
        (format!("00-{trace}-{parent}-01"), true),
        (format!("01-{trace}-{parent}-00-more"), true),
        (format!("00-{trace}-{parent}-01-more"), false),
        (format!("ff-{trace}-{parent}-01"), false),
        (format!("00-{}-{parent}-01", trace.to_uppercase()), false),
        (format!("00-{:032}-{parent}-01", 0), false),
        (format!("00-{trace}-{:016}-01", 0), false),
        (format!("00-{trace}-{parent}"), false),
    ] {
        let reply =
            service.connect().send("GET /health", &[&format!("traceparent: {header}")], "").reply();
        let line = service.log_line(&reply.headers["x-request-id"]);
        assert_eq!(line["trace_id"].as_str(), is_valid.then_some(trace), "{header}");
    }
}

#[test]
fn each_search_is_counted_once_under_its_solver() {
    let service = Service::start(&[]);
    let blocked = json!({"infinite": true, "blocked": [[1, 2]]});
    for (board, destination, solver, outcome) in [
        (json!({"width": 3, "height": 3}), [1, 1], "bfs", "unreachable"),
        (json!({"infinite": true}), [9, 9], "formula", "found"),
        (blocked.clone(), [1, 2], "rule", "unreachable"),
        (blocked.clone(), [9, 0], "guided", "found"),
        // Too long for the small lane, so it runs twice.
        (blocked, [90_000, 0], "far_ends", "found"),
    ] {
        service.answer(
            "shortest",
            &json!({"board": board, "source": [0, 0], "destination": destination}),
        );
        let series = format!(r#"knight_searches_total{{outcome="{outcome}",solver="{solver}"}}"#);
        assert_eq!(service.metric(&series), Some(1), "{series}");
    }
    for name in ["knight_requests_total", "knight_request_duration_seconds_count"] {
        assert_eq!(
            service.metric(&format!(r#"{name}{{route="/knight/shortest",status="200"}}"#)),
            Some(5)
        );
    }
    assert_eq!(
        service.metric(&format!(r#"knight_build_info{{version="{}"}}"#, env!("CARGO_PKG_VERSION"))),
        Some(1)
    );
}

#[test]
fn a_hang_up_during_upload_is_logged_as_499_and_bad_chunks_as_400() {
    let service = Service::start(&[]);
    service.connect().write(head(SHORTEST, &["X-Request-Id: gone"], 100) + "{").unwrap();
    let line = service.log_line("gone");
    assert_eq!((&line["status"], &line["code"]), (&json!(499), &json!("client_closed")));

    let mut client = service.connect();
    client.write(format!("{SHORTEST} HTTP/1.1\r\nX-Request-Id: chunks\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n")).unwrap();
    client.reply().problem(400, "malformed_json");
    assert_eq!(service.log_line("chunks")["status"], 400);
}

#[test]
fn heads_are_limited_and_those_refused_are_logged_and_counted() {
    let service = Service::start(&[]);
    let status_of = |headers: &[&str]| {
        let mut client = service.connect();
        client.write(head("GET /health", headers, 0)).unwrap();
        client.reply().status
    };
    let padding = |bytes| format!("X-Padding: {}", "x".repeat(bytes));
    // The test client adds two headers of its own.
    assert_eq!([status_of(&[&padding(65_000)]), status_of(&["A: b"; 98])], [200; 2]);
    assert_eq!([status_of(&[&padding(66_000)]), status_of(&["A: b"; 99])], [431; 2]);
    assert_eq!(status_of(&["no colon"]), 400);
    for (status, count, code) in [(431, 2, "head_too_large"), (400, 1, "malformed_head")] {
        service.await_metric(
            &format!(r#"knight_requests_total{{route="unmatched",status="{status}"}}"#),
            count,
        );
        service.await_metric(&format!(r#"knight_errors_total{{code="{code}"}}"#), count);
        eventually("it is logged", || service.log().contains(code).then_some(()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_process_is_measured() {
    let service = Service::start(&[]);
    assert!(service.metric("knight_process_resident_memory_bytes") > Some(1 << 20));
    assert!(service.metric("knight_process_open_fds") > Some(3));
}

#[test]
fn alerts_and_dashboards_find_their_series_on_a_new_replica() {
    let service = Service::start(&[
        ("KNIGHT_MAX_CONNECTIONS", "77"),
        ("KNIGHT_WORKERS", "3"),
        ("KNIGHT_MAX_TRANSIT_BYTES", "5000000"),
    ]);
    assert_eq!(service.metric("knight_workers"), Some(3));
    assert_eq!(service.metric("knight_transit_max_bytes"), Some(5_000_000));
    assert_eq!(service.metric(r#"knight_errors_total{code="deadline_exceeded"}"#), Some(0));
    for route in crate::ROUTES {
        assert_eq!(
            service.metric(&format!(
                r#"knight_requests_total{{route="/knight/{route}",status="500"}}"#
            )),
            Some(0)
        );
    }
    let _idle = service.connect();
    service.await_metric("knight_connections_open", 2);
    assert_eq!(service.metric("knight_connections_max"), Some(77));
    for name in ["process_open_fds", "knight_process_open_fds"] {
        assert_eq!(service.metric(name).is_some(), cfg!(target_os = "linux"), "{name}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn cpu_time_is_not_cut_to_whole_seconds() {
    let text = Service::start(&[]).get("/metrics").text;
    for name in ["process_cpu_seconds_total ", "knight_process_cpu_seconds_total "] {
        let seconds = text.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        assert!(seconds.parse::<f64>().unwrap().fract() > 0.0, "{seconds}");
    }
}
