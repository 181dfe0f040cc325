//! Admission, the two lanes, and cancellation.

use std::iter::repeat_with;

use serde_json::json;

use crate::client::{Client, eventually, head};
use crate::{CHESSBOARD, LARGE_RUNNING, LARGE_WAITING, SHORTEST, Service, UNENDING};

const QUEUE: usize = 64;
const CANCELLED: &str = r#"knight_requests_total{route="/knight/shortest",status="499"}"#;

/// The chessboard request, in a body of this many bytes.
fn padded(length: usize) -> String {
    CHESSBOARD.to_owned() + &" ".repeat(length - CHESSBOARD.len())
}

fn queue_up(service: &Service) -> Client {
    let mut client = service.connect();
    client.send(SHORTEST, &[], padded(20_000));
    client
}

#[test]
fn a_full_queue_sheds_large_work_and_never_holds_up_small() {
    let service = Service::start_occupiable(&[]);
    let occupier = service.occupy();
    let waiting: Vec<Client> = repeat_with(|| queue_up(&service)).take(QUEUE).collect();
    service.await_metric(LARGE_WAITING, QUEUE as u64);

    let shed = queue_up(&service).reply();
    shed.problem(503, "overloaded");
    assert_eq!(shed.headers["retry-after"], "1");
    assert_eq!(service.metric("knight_requests_shed_total"), Some(1));
    service.assert_serves();
    assert_eq!([service.get("/health").status, service.get("/ready").status], [200; 2]);

    drop(occupier);
    for mut client in waiting {
        assert_eq!(client.reply().json()["distance"], 6);
    }
    service.await_metric("knight_transit_bytes", 0);
}

#[test]
fn bodies_and_answers_share_one_allowance() {
    let service = Service::start(&[("KNIGHT_MAX_TRANSIT_BYTES", "1000000")]);
    let (mut holder, body) = (service.connect(), padded(990_000));
    holder.write(head(SHORTEST, &[], body.len()) + &body[..980_000]).unwrap();
    eventually("the body is held", || {
        service.metric("knight_transit_bytes").filter(|&bytes| bytes >= 980_000)
    });

    let map = r#"{"board": {"width": 200, "height": 200}, "source": [0, 0]}"#;
    service.post("shortest", padded(16 << 20)).problem(503, "overloaded");
    service.post("map", map).problem(503, "overloaded");
    service.assert_serves();

    holder.write(&body[980_000..]).unwrap();
    assert_eq!(holder.reply().status, 200);
    assert_eq!(service.post("map", map).status, 200);
}

#[test]
fn a_flood_gets_both_right_answers_and_503s() {
    let service = Service::start_occupiable(&[("KNIGHT_MAX_TRANSIT_BYTES", "4000000")]);
    // While the worker is busy, admitted bodies stay in the quota, so the others cannot fit.
    let (occupier, body) = (service.occupy(), padded(1_000_000));
    let replies: Vec<_> = std::thread::scope(|scope| {
        let clients: Vec<_> =
            repeat_with(|| scope.spawn(|| service.post("shortest", &body))).take(100).collect();
        eventually("one request waits and another is refused", || {
            let is_positive = |series| service.metric(series) > Some(0);
            (is_positive(LARGE_WAITING) && is_positive("knight_requests_shed_total")).then_some(())
        });
        drop(occupier);
        clients.into_iter().map(|client| client.join().unwrap()).collect()
    });
    let (answers, refusals): (Vec<_>, Vec<_>) =
        replies.iter().partition(|reply| reply.status == 200);
    assert!(!answers.is_empty() && !refusals.is_empty());
    assert!(answers.iter().all(|reply| reply.json()["distance"] == 6));
    assert!(
        refusals
            .iter()
            .all(|reply| reply.status == 503 && reply.headers.contains_key("retry-after"))
    );
    service.await_metric("knight_transit_bytes", 0);
}

#[test]
fn a_hang_up_frees_its_place_in_the_queue_or_its_worker() {
    let service = Service::start_occupiable(&[]);
    let (occupier, waiter) = (service.occupy(), queue_up(&service));
    service.await_metric(LARGE_WAITING, 1);
    drop(waiter);
    service.await_metric(LARGE_WAITING, 0);
    service.await_metric("knight_transit_bytes", 0);

    drop(occupier);
    service.await_metric(LARGE_RUNNING, 0);
    service.await_metric(CANCELLED, 2);
    let line = service.log_line("unending");
    assert_eq!((&line["status"], &line["code"]), (&499.into(), &"client_closed".into()));
}

#[test]
fn the_deadline_stops_the_search() {
    let service =
        Service::start(&[("KNIGHT_DEADLINE_MS", "300"), ("KNIGHT_MAX_SEARCH_BYTES", "2000000000")]);
    // A wall in the middle leaves a billion squares to rule out.
    let wall = json!([{"from": [50_000, -30_000], "to": [50_001, 30_000]}]);
    let request = json!({"board": {"infinite": true, "blocked_rectangles": wall}, "source": [0, 0], "destination": [100_000, 0]});
    let reply = service.post("shortest", request.to_string());
    reply.problem(503, "deadline_exceeded");
    assert_eq!(reply.headers.get("retry-after"), None);
    assert_eq!(service.log_line(&reply.headers["x-request-id"])["code"], "deadline_exceeded");
    service.await_metric(LARGE_RUNNING, 0);
    let cancelled = |solver| {
        service
            .metric(&format!(r#"knight_searches_total{{outcome="cancelled",solver="{solver}"}}"#))
    };
    assert_eq!(
        ["far_ends", "guided", "bfs"].map(cancelled).into_iter().sum::<Option<u64>>(),
        Some(1)
    );
}

#[test]
fn a_deadline_that_passes_after_a_wait_is_worth_a_retry() {
    let service = Service::start_occupiable(&[("KNIGHT_DEADLINE_MS", "2000")]);
    let _occupier = service.occupy();
    let reply = service.post("shortest", UNENDING);
    reply.problem(503, "deadline_exceeded");
    assert_eq!(reply.headers["retry-after"], "1");
}

#[test]
fn a_deadline_that_passes_after_only_a_short_wait_is_not() {
    let service = Service::start_occupiable(&[("KNIGHT_DEADLINE_MS", "4000")]);
    let (occupier, mut client) = (service.occupy(), service.connect());
    client.send(SHORTEST, &[], UNENDING);
    service.await_metric(LARGE_WAITING, 1);
    drop(occupier);
    let reply = client.reply();
    reply.problem(503, "deadline_exceeded");
    assert_eq!(reply.headers.get("retry-after"), None);
}

#[test]
fn slow_huge_uploads_leave_quota_for_ordinary_bodies_and_answers() {
    let service = Service::start(&[]);
    let body = padded(16 << 20);
    let _holders: Vec<Client> = repeat_with(|| {
        let mut client = service.connect();
        client.write(head(SHORTEST, &[], body.len()) + &body[..body.len() - 1]).unwrap();
        client
    })
    .take(8)
    .collect();
    eventually("the uploads are held", || {
        service.metric("knight_transit_bytes").filter(|&bytes| bytes >= 80 << 20)
    });
    assert_eq!(service.post("shortest", padded(1_000_000)).status, 200);
    assert_eq!(
        service.post("map", r#"{"board": {"width": 500, "height": 500}, "source": [0, 0]}"#).status,
        200
    );
}

#[test]
fn an_upload_is_charged_little_more_than_it_has_sent() {
    let service = Service::start(&[]);
    let (mut client, mut sent) = (service.connect(), 0);
    client.write(head(SHORTEST, &[], 16 << 20)).unwrap();
    for _ in 0..20 {
        client.write(" ".repeat(100_000)).unwrap();
        sent += 100_000;
        let charged = eventually("it is read", || {
            service.metric("knight_transit_bytes").filter(|&bytes| bytes >= sent)
        });
        assert!(charged <= sent * 3 / 2, "{charged} for {sent}");
    }
}
