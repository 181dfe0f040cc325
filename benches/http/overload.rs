//! Two workers under a flood of large requests, while small ones are timed.

use std::sync::Barrier;
use std::thread;
use std::time::{Duration, Instant};

use crate::bodies;
use crate::client::Reply;
use crate::process::Service;

const CLIENTS: usize = 200;
const BODY_LIMIT: usize = 16 << 20;

pub fn report() {
    let search = bodies::walled_off();
    let mut grid = bodies::grid(4000, 60, 0);
    grid += &" ".repeat(BODY_LIMIT - grid.len());
    let scattered = bodies::scattered(BODY_LIMIT - 200);

    println!(
        "| load on two workers | answered | 503 | peak memory | p99 of the chessboard | at rest |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    flood("200 large searches", &[&search]);
    flood("200 grids of 16 MiB", &[&grid]);
    flood("200 `blocked` lists of 16 MiB", &[&scattered]);
    flood("200 searches and 200 grids", &[&search, &grid]);
}

fn flood(name: &str, bodies: &[&str]) {
    let service = &Service::start(&[("KNIGHT_WORKERS", "2")]);
    let began = Instant::now();
    let at_rest = small_requests_p99(service, || began.elapsed() > Duration::from_secs(1));
    let alone: Vec<Reply> = bodies.iter().map(|body| service.post("shortest", body)).collect();
    let start = &Barrier::new(CLIENTS * bodies.len());
    thread::scope(|scope| {
        let client = |(body, alone): (&&str, &Reply)| {
            start.wait();
            is_answered(&service.post("shortest", body), alone)
        };
        let requests = bodies.iter().zip(&alone).cycle().take(CLIENTS * bodies.len());
        let clients: Vec<_> =
            requests.map(|request| scope.spawn(move || client(request))).collect();
        let loaded = small_requests_p99(service, || {
            clients.iter().all(thread::ScopedJoinHandle::is_finished)
        });
        let total = clients.len();
        let answered =
            clients.into_iter().map(|client| usize::from(client.join().unwrap())).sum::<usize>();
        let (shed, peak) = (total - answered, crate::peak(service));
        println!("| {name} | {answered} | {shed} | {peak} | {loaded:.1?} | {at_rest:.1?} |");
    });
}

/// Anything but the answer that the request gets alone, or a 503 to retry, fails the benchmark.
fn is_answered(reply: &Reply, alone: &Reply) -> bool {
    if reply.status == 503 {
        assert!(reply.headers.contains_key("retry-after"), "{reply:?}");
        return false;
    }
    assert_eq!(
        (reply.status, &reply.json()["distance"]),
        (alone.status, &alone.json()["distance"])
    );
    true
}

/// The probes must succeed too, but are not timed.
fn small_requests_p99(service: &Service, is_over: impl Fn() -> bool) -> Duration {
    let (mut client, chessboard, mut times) = (service.connect(), bodies::chessboard(), Vec::new());
    while times.is_empty() || !is_over() {
        for (target, body) in
            [("GET /health", ""), ("GET /ready", ""), ("POST /knight/shortest", &chessboard)]
        {
            let started = Instant::now();
            assert_eq!(client.send(target, &[], body).reply().status, 200);
            if !body.is_empty() {
                times.push(started.elapsed());
            }
            thread::sleep(Duration::from_millis(2));
        }
    }
    times.sort_unstable();
    times[times.len() * 99 / 100]
}
