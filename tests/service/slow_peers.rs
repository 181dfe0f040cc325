//! Clients that are slow, silent or too many.

use std::thread::sleep;
use std::time::Duration;

use crate::client::{eventually, head};
use crate::{CHESSBOARD, SHORTEST, Service};

/// An answer of 18 MB, which is more than the kernel buffers.
const LONG_PATH: &str = r#"{"board": {"infinite": true}, "source": [1e15, 1e15], "destination": [999999999000000, 1e15]}"#;

#[test]
fn a_dripped_body_times_out_however_steady() {
    let service = Service::start(&[("KNIGHT_IO_TIMEOUT_MS", "300")]);
    let mut client = service.connect();
    client.write(head(SHORTEST, &["X-Request-Id: drip"], 10_000)).unwrap();
    eventually("the drip is cut off", || {
        let _ = client.write(" ");
        service.log().contains("drip").then_some(())
    });
    client.reply().problem(408, "request_timeout");
    assert_eq!(client.read_until_closed(), 0);
}

#[test]
fn silent_half_sent_and_idle_connections_are_closed() {
    let service = Service::start(&[("KNIGHT_IDLE_TIMEOUT_MS", "500")]);
    let [silent, mut half_sent, mut idle] = [(); 3].map(|()| service.connect());
    half_sent.write("POST /knight/sho").unwrap();
    assert_eq!(idle.send(SHORTEST, &[], CHESSBOARD).reply().status, 200);
    for mut client in [silent, half_sent, idle] {
        assert_eq!(client.read_until_closed(), 0);
    }
}

#[test]
fn an_answer_that_is_never_read_is_dropped() {
    let service =
        Service::start(&[("KNIGHT_IO_TIMEOUT_MS", "500"), ("KNIGHT_MAX_PATH_MOVES", "500000")]);
    let mut client = service.connect();
    client.send(SHORTEST, &["X-Request-Id: unread"], LONG_PATH);
    assert_eq!(service.log_line("unread")["status"], 200);
    service.await_metric("knight_transit_bytes", 0);
    assert!(client.read_until_closed() < 17_000_000);
}

#[test]
fn an_unread_answer_holds_its_quota_but_no_worker() {
    let service = Service::start(&[("KNIGHT_WORKERS", "1"), ("KNIGHT_MAX_PATH_MOVES", "500000")]);
    let mut client = service.connect();
    client.send(SHORTEST, &["X-Request-Id: unread"], LONG_PATH);
    service.log_line("unread");
    assert!(service.metric("knight_transit_bytes") > Some(17_000_000));
    assert_eq!(service.post("shortest", format!("{CHESSBOARD:20000}")).json()["distance"], 6);
    drop(client);
    service.await_metric("knight_transit_bytes", 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_stalled_clients_answer_stays_in_the_quota_and_out_of_the_kernel() {
    let service = Service::start(&[]);
    let mut client = service.connect();
    let map = r#"{"board": {"width": 600, "height": 600}, "source": [0, 0]}"#;
    client.send("POST /knight/map", &["X-Request-Id: stalled"], map);
    service.log_line("stalled");
    let port = format!(":{:04X}", service.address.port());
    let queued = eventually("the send queue fills", || {
        let sockets = std::fs::read_to_string("/proc/net/tcp").unwrap();
        let rows = sockets.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
        let queues = rows
            .filter(|row| row[1].ends_with(&port))
            .map(|row| u64::from_str_radix(&row[4][..8], 16).unwrap());
        queues.max().filter(|&bytes| bytes > 60_000)
    });
    assert!(queued < 300 << 10, "{queued}");
    assert!(service.metric("knight_transit_bytes") > Some(1_000_000));
}

#[test]
fn at_the_connection_cap_a_client_waits_its_turn() {
    let service = Service::start(&[("KNIGHT_MAX_CONNECTIONS", "2")]);
    let [first, mut second, mut third] = [(); 3].map(|()| service.connect());
    third.send(SHORTEST, &["X-Request-Id: third"], CHESSBOARD);
    sleep(Duration::from_millis(100));
    second.send(SHORTEST, &["X-Request-Id: second"], CHESSBOARD).reply();
    service.log_line("second");
    assert!(!service.log().contains("third"));
    drop(first);
    assert_eq!(third.reply().status, 200);
}

#[cfg(target_os = "linux")]
#[test]
fn out_of_descriptors_it_waits_and_recovers() {
    use crate::process::{BINARY, command};

    let service =
        Service::spawn(command("sh", &[]).args(["-c", "ulimit -n 32 && exec \"$0\"", BINARY]));
    let mut prometheus = service.connect();
    let crowd = [(); 40].map(|()| service.connect());
    eventually("the shortage is logged", || service.log().contains("cannot accept").then_some(()));
    let metrics = prometheus.send("GET /metrics", &[], "").reply().text;
    assert!(
        metrics.contains("\nknight_process_max_fds 32\n")
            && metrics.contains("\nprocess_max_fds 32\n")
    );
    drop(crowd);
    service.assert_serves();
}

#[cfg(target_os = "linux")]
#[test]
fn a_low_soft_limit_on_descriptors_is_raised_and_a_low_hard_one_reported() {
    use crate::process::{BINARY, command};

    let script = "ulimit -S -n 32 && ulimit -H -n 116 && exec \"$0\"";
    let service = Service::spawn(command("sh", &[]).args(["-c", script, BINARY]));
    eventually("the limit is logged", || {
        service.log().contains("about 100 connections").then_some(())
    });
    let _crowd = [(); 90].map(|()| service.connect());
    service.assert_serves();
}
