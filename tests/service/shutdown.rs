//! Signals, draining, and an exit that nothing can hold up.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::client::{eventually, head};
use crate::process::{BINARY, address_in, command};
use crate::{CHESSBOARD, SHORTEST, Service};

#[test]
fn it_serves_on_while_draining_until_a_second_signal() {
    let mut service = Service::start(&[("KNIGHT_DRAIN_DELAY_MS", "600000")]);
    service.signal("TERM");
    let not_ready = eventually("/ready fails", || {
        Some(service.get("/ready")).filter(|reply| reply.status != 200)
    });
    not_ready.problem(503, "shutting_down");
    assert_eq!(service.get("/health").headers["connection"], "close");
    assert_eq!(service.get("/health").status, 200);
    service.assert_serves();
    service.signal("INT");
    assert!(service.exit().success());
}

#[test]
fn work_in_flight_finishes_and_idle_connections_do_not_delay() {
    let mut service = Service::start(&[("KNIGHT_SHUTDOWN_TIMEOUT_MS", "600000")]);
    let [mut idle, mut sending] = [(); 2].map(|()| service.connect());
    idle.send(SHORTEST, &[], CHESSBOARD).reply();
    let start = " ".repeat(20_000);
    sending.write(head(SHORTEST, &[], start.len() + CHESSBOARD.len()) + &start).unwrap();
    eventually("the body is being read", || {
        service.metric("knight_transit_bytes").filter(|&bytes| bytes > 0)
    });
    service.signal("INT");
    assert_eq!(idle.read_until_closed(), 0);
    sending.write(CHESSBOARD).unwrap();
    assert_eq!(sending.reply().json()["distance"], 6);
    assert!(service.exit().success());
}

#[test]
fn work_that_outlasts_the_timeout_is_told_so() {
    let mut service = Service::start_occupiable(&[("KNIGHT_SHUTDOWN_TIMEOUT_MS", "200")]);
    let [mut half_a_head, mut half_a_body] = [(); 2].map(|()| service.connect());
    half_a_head.write("POST /knight/sho").unwrap();
    half_a_body.write(head(SHORTEST, &[], 100) + "{").unwrap();
    let searching = service.occupy();
    service.signal("TERM");
    for mut client in [searching, half_a_body] {
        let reply = client.reply();
        reply.problem(503, "shutting_down");
        assert_eq!(reply.headers["retry-after"], "1");
    }
    assert!(service.exit().success());
}

#[test]
fn a_log_that_nobody_reads_blocks_neither_requests_nor_exit() {
    let mut child = command(BINARY, &[]).stdout(Stdio::piped()).spawn().unwrap();
    let (mut pipe, mut first_line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    pipe.read_line(&mut first_line).unwrap();
    let mut service = Service::adopt(child, address_in(&first_line).unwrap());
    let (mut client, long_id) = (service.connect(), format!("X-Request-Id: {}", "x".repeat(128)));
    for _ in 0..10_000 {
        assert_eq!(client.send("GET /health", &[&long_id], "").reply().status, 200);
    }
    assert!(service.metric("knight_log_lines_dropped_total") > Some(0));
    service.signal("TERM");
    assert!(service.exit().success());
}

#[test]
fn requests_in_the_backlog_are_answered_before_the_port_closes() {
    let mut service = Service::start(&[("KNIGHT_MAX_CONNECTIONS", "1")]);
    let [mut served, mut waiting] = [(); 2].map(|()| service.connect());
    served.send(SHORTEST, &[], CHESSBOARD).reply();
    waiting.send(SHORTEST, &[], CHESSBOARD);
    service.signal("TERM");
    assert_eq!(waiting.reply().json()["distance"], 6);
    assert!(service.exit().success());
    assert!(!service.log().contains("WARN"), "{}", service.log());
}

#[test]
fn a_connection_that_was_just_accepted_gets_time_to_send() {
    // The time is short, so on a busy machine one try may miss it. Without it, every try fails.
    let is_served = |_| {
        let service = Service::start(&[]);
        let mut client = service.connect();
        service.await_metric("knight_connections_open", 2);
        service.signal("TERM");
        eventually("the port is closed", || std::net::TcpStream::connect(service.address).err());
        std::thread::sleep(std::time::Duration::from_millis(20));
        client.write(head(SHORTEST, &[], CHESSBOARD.len()) + CHESSBOARD).is_ok()
            && client.read_until_closed() > 0
    };
    assert!((0..5).any(is_served));
}

/// As behind a gateway with a readiness check, the clients stop once `/ready` has failed. A request
/// that is sent and not answered fails the test. The tests of nginx cover retries.
#[test]
fn with_a_readiness_check_twenty_shutdowns_under_load_lose_no_request() {
    for _ in 0..20 {
        let (mut service, is_ready) =
            (Service::start(&[("KNIGHT_DRAIN_DELAY_MS", "600000")]), AtomicBool::new(true));
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    let mut client = service.connect();
                    for _ in (0..100_000).take_while(|_| is_ready.load(Ordering::Relaxed)) {
                        let reply = client.send(SHORTEST, &[], CHESSBOARD).reply();
                        assert_eq!(reply.status, 200);
                        if reply.headers.contains_key("connection") {
                            client = service.connect();
                        }
                    }
                });
            }
            eventually("there is load", || (service.log().lines().count() > 50).then_some(()));
            service.signal("TERM");
            eventually("/ready fails", || (service.get("/ready").status == 503).then_some(()));
            is_ready.store(false, Ordering::Relaxed);
        });
        service.signal("TERM");
        assert!(service.exit().success());
    }
}
