//! The service over HTTP: beside a textbook one, and under overload. `cargo bench --bench http`

mod baseline;
mod bodies;
#[expect(dead_code, reason = "shared with the tests")]
#[path = "../../tests/common/client.rs"]
mod client;
mod overload;
#[expect(dead_code, reason = "shared with the tests")]
#[path = "../../tests/common/process.rs"]
mod process;
#[path = "../../src/server/log/sink.rs"]
mod sink;
mod wrk;

use std::process::Command;

use process::Service;
use wrk::Load;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUNDS: u64 = 20;
const BATCH_PAIRS: u32 = 100_000;

fn main() {
    if std::env::args().any(|argument| argument == "baseline") {
        return baseline::serve(std::env::args().any(|argument| argument == "arrays"));
    }
    println!("| requests a second | ours | baseline | ratio |\n|---|--:|--:|--:|");
    compare("chessboard", "text", 64, |_| bodies::chessboard());
    compare("1000 x 1000 `grid`, 30% blocked", "text", 4, |seed| bodies::grid(1000, 30, seed));
    compare("the same as arrays of 0 and 1", "arrays", 4, |seed| {
        bodies::as_arrays(&bodies::grid(1000, 30, seed))
    });

    let service = Service::start(&[]);
    let singles = wrk::requests_per_second(
        &service,
        "shortest",
        &bodies::single_pair(),
        Load { connections: 64, seconds: 8 },
    );
    let pairs = wrk::requests_per_second(
        &service,
        "batch",
        &bodies::batch(BATCH_PAIRS),
        Load { connections: 4, seconds: 8 },
    ) * f64::from(BATCH_PAIRS);
    println!(
        "\nPairs a second: {pairs:.0} in batches, {singles:.0} one by one, {:.0}x",
        pairs / singles
    );

    let service = Service::start(&[]);
    assert_eq!(service.post("shortest", bodies::grid(4000, 60, 0)).json()["reachable"], true);
    println!("Peak memory for a 4000 x 4000 `grid`, 60% blocked: {}\n", peak(&service));

    overload::report();
}

fn peak(service: &Service) -> String {
    service.peak_bytes().map_or("unknown".to_owned(), |bytes| format!("{} MB", bytes / 1_000_000))
}

/// Loads the two in turn, with a new seed each round, and prints the mean rates. Many short
/// rounds let both meet the same noise.
fn compare(name: &str, rows: &str, connections: u32, body: fn(u64) -> String) {
    let baseline =
        Service::spawn(Command::new(std::env::current_exe().unwrap()).args(["baseline", rows]));
    let services = [Service::start(&[]), baseline];
    let mut rates = [0.0; 2];
    for body in (0..ROUNDS).map(body) {
        let distances = services.each_ref().map(|service| {
            let reply = service
                .connect()
                .send("POST /knight/shortest", &["Content-Type: application/json"], &body)
                .reply();
            reply.json()["distance"].as_u64().unwrap()
        });
        assert_eq!(distances[0], distances[1]);
        for (rate, service) in rates.iter_mut().zip(&services) {
            *rate += wrk::requests_per_second(
                service,
                "shortest",
                &body,
                Load { connections, seconds: 1 },
            );
        }
    }
    let [ours, baseline] = rates.map(|sum| sum / f64::from(u32::try_from(ROUNDS).unwrap()));
    println!("| {name} | {ours:.0} | {baseline:.0} | {:.2}x |", ours / baseline);
}
