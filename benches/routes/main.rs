//! Single requests to the real binary. `cargo bench --bench routes`

#[expect(dead_code, reason = "shared with the tests")]
#[path = "../../tests/common/client.rs"]
mod client;
mod cliffs;
mod costs;
#[path = "../../tests/common/easy.rs"]
mod easy;
mod far_ends;
#[expect(dead_code, reason = "shared with the solver benchmark")]
#[path = "../solver/field.rs"]
mod field;
mod flat;
mod listed;
#[path = "../solver/maps.rs"]
mod maps;
#[expect(dead_code, reason = "shared with the solver benchmark")]
#[path = "../solver/peers.rs"]
mod peers;
#[expect(dead_code, reason = "shared with the tests")]
#[path = "../../tests/common/process.rs"]
mod process;
mod summaries;
mod terrain;
mod tours;
mod trips;
mod whole_requests;

use std::hint::black_box;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use field::{Field, Layout, Recipe};
use process::Service;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const RUNS: usize = 9;
/// Slow work gets fewer runs.
const ENOUGH_TIME: Duration = Duration::from_secs(2);

/// The names of some parts, as in `-- far costs`, run only those.
fn main() {
    let service = &Service::start(&[]);
    let field = &Field::new(
        Recipe { side: 512, percent_blocked: 30, layout: Layout::CornerToCorner, leap: [1, 2] },
        0,
    );
    let parts: [(&str, &dyn Fn()); _] = [
        ("whole", &|| whole_requests::report(service)),
        ("pairs", &|| many_pairs(service, field)),
        ("moves", &|| listed::report(service, field)),
        ("far", &|| far_ends::report(service)),
        ("easy", &|| easy_requests(service)),
        ("costs", &|| costs::report(service)),
        ("cliffs", &|| cliffs::report(service)),
        ("summaries", &|| summaries::report(service)),
        ("tours", &|| tours::report(service)),
        ("trips", &|| trips::report(service)),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    for (_, run) in
        parts.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name))
    {
        run();
    }
}

fn easy_requests(service: &Service) {
    println!("\n| easy requests | ms |\n|---|--:|");
    for easy::Easy { name, route, request, expected } in easy::all() {
        let body = request.to_string();
        let (time, reply) = time(|| service.post(route, &body));
        assert_eq!(reply.json().pointer(expected.0), Some(&expected.1), "{name}");
        println!("| {name} | {time:.1} |");
    }
}

/// The median time in milliseconds, and the result.
fn time<T>(mut run: impl FnMut() -> T) -> (f64, T) {
    let (began, mut runs) = (Instant::now(), Vec::new());
    while runs.len() < RUNS && began.elapsed() < ENOUGH_TIME {
        let started = Instant::now();
        let result = black_box(run());
        runs.push((started.elapsed().as_secs_f64() * 1e3, result));
    }
    median(runs, |run| run.0)
}

fn median<T>(mut runs: Vec<T>, time: fn(&T) -> f64) -> T {
    runs.sort_by(|a, b| time(a).total_cmp(&time(b)));
    runs.swap_remove(runs.len() / 2)
}

/// From the first byte sent to the last received.
fn time_request(service: &Service, route: &str, request: &Value) -> (f64, Value) {
    let (mut client, target, body) =
        (service.connect(), format!("POST /knight/{route}"), request.to_string());
    let (time, reply) = time(|| client.send(&target, &[], &body).reply());
    assert_eq!(reply.status, 200, "{}", reply.text);
    (time, reply.json())
}

/// Each request once. Returns the answers, and a table's cells for the share given up, the median and the worst time.
fn run_all(
    service: &Service,
    route: &str,
    requests: impl Iterator<Item = Value>,
) -> (Vec<Value>, String) {
    let (mut client, target) = (service.connect(), format!("POST /knight/{route}"));
    let ask = |request: Value| {
        let (body, started) = (request.to_string(), Instant::now());
        let reply = client.send(&target, &[], body).reply();
        let time = started.elapsed().as_secs_f64() * 1e3;
        assert!(
            reply.status == 200 || reply.json()["limit"] == "max_branch_steps",
            "{}",
            reply.text
        );
        (time, reply.json())
    };
    let (mut times, answers): (Vec<_>, Vec<_>) = requests.map(ask).unzip();
    times.sort_by(f64::total_cmp);
    let given_up = answers.iter().filter(|it| it.get("limit").is_some()).count();
    (
        answers,
        format!(
            "{} | {given_up} | {:.2} | {:.2}",
            times.len(),
            times[times.len() / 2],
            times[times.len() - 1]
        ),
    )
}

fn board(field: &Field) -> Value {
    let side = usize::from(field.recipe.side);
    let rows = field.free.chunks(field.stride as usize).skip(2).take(side);
    let row =
        |row: &[bool]| row[2..][..side].iter().map(|&free| if free { '.' } else { '#' }).collect();
    json!({"grid": rows.map(row).collect::<Vec<String>>()})
}

fn pair(field: &Field, index: u32) -> [i64; 2] {
    [field.square(index).x, field.square(index).y]
}

fn many_pairs(service: &Service, field: &Field) {
    let (board, mut rng) = (board(field), fastrand::Rng::with_seed(0));
    let random = std::iter::repeat_with(|| rng.u32(..field.stride.pow(2)));
    let indexes: Vec<_> = random.filter(|&index| field.free[index as usize]).take(220).collect();
    let squares: Vec<_> = indexes.iter().map(|&index| pair(field, index)).collect();
    let (sources, destinations) = squares.split_at(200);
    let lists = json!({"board": board, "sources": sources, "destinations": destinations});
    let pairs = sources.iter().flat_map(|from| {
        destinations.iter().map(move |to| json!({"source": from, "destination": to}))
    });
    let trip =
        |stops: usize| json!({"board": board, "source": squares[0], "stops": squares[1..=stops]});

    let (map, _) = time_request(service, "map", &json!({"board": board, "source": squares[0]}));
    println!(
        "| 512 x 512, 30% blocked | ms | times a map's time |\n|---|--:|--:|\n| map | {map:.2} | 1.0 |"
    );
    let row = |name: &str, route: &str, request: &Value| {
        let (time, answer) = time_request(service, route, request);
        println!("| {name} | {time:.2} | {:.1} |", time / map);
        (time, answer)
    };
    let (_, nearest) = row("nearest, 200 x 20", "nearest", &lists);
    let (_, table) = row("table, 200 x 20", "table", &lists);
    let (_, batch) = row(
        "the same pairs as a batch",
        "batch",
        &json!({"board": board, "pairs": pairs.collect::<Value>()}),
    );
    let cells =
        || table["distances"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
    assert!(
        cells().eq(batch["results"].as_array().unwrap().iter().map(|result| &result["distance"]))
    );
    assert_eq!(nearest["distance"].as_u64(), cells().filter_map(Value::as_u64).min());
    let (square_table, _) =
        row("table, 100 x 100", "table", &json!({"board": board, "sources": squares[..100]}));
    for stops in [12, 18] {
        assert_eq!(row(&format!("trip, {stops} stops"), "trip", &trip(stops)).1["reachable"], true);
    }
    let queue = &mut vec![1; field.free.len() + 1];
    let (flat, _) = time(|| {
        indexes[..100].iter().map(|&root| peers::flat_flood(field, root, queue)).sum::<usize>()
    });
    println!(
        "\n100 flat BFS runs: {flat:.2} ms, {:.1}x the table of 100 x 100\n",
        flat / square_table
    );
}
