//! The real binary, over HTTP.

#[path = "../common/client.rs"]
mod client;
#[path = "../common/plain.rs"]
mod plain;
#[path = "../common/process.rs"]
mod process;

mod ask;
mod batch_and_map;
mod bodies;
mod contract;
mod costs;
mod errors;
mod fen;
mod grid_forms;
mod grids;
mod layers;
mod layout;
mod limits;
mod marks;
mod observability;
mod overload;
mod paths;
mod pictures;
mod pieces;
mod played;
mod properties;
mod random_case;
mod routing;
mod same_answer;
mod settings;
mod shortest;
#[cfg(unix)]
mod shutdown;
mod slow_peers;
mod summaries;
mod tours;
mod trips;

use serde_json::Value;

use client::{Client, Reply};
use process::Service;

const ROUTES: [&str; 8] = ["shortest", "batch", "map", "reach", "nearest", "table", "trip", "tour"];
const CHESSBOARD: &str = r#"{"source": [7, 0], "destination": [0, 7]}"#;
const SHORTEST: &str = "POST /knight/shortest";
const LARGE_RUNNING: &str = r#"knight_work_running{lane="large"}"#;
const LARGE_WAITING: &str = r#"knight_work_waiting{lane="large"}"#;

/// With [`UNENDING_SETTINGS`], a request that holds its worker for far longer than any test.
const UNENDING: &str = r#"{"board": {"infinite": true}, "source": [0, 0], "destination": [200000, 0],
    "include_path": false, "count_paths": true}"#;
const UNENDING_SETTINGS: [(&str, &str); 3] = [
    ("KNIGHT_WORKERS", "1"),
    ("KNIGHT_MAX_COUNT_BYTES", "1000000000000000"),
    ("KNIGHT_DEADLINE_MS", "600000"),
];

impl Service {
    /// One worker, which [`Self::occupy`] can keep busy.
    fn start_occupiable(settings: &[(&str, &str)]) -> Self {
        Self::start(&[&UNENDING_SETTINGS, settings].concat())
    }

    fn occupy(&self) -> Client {
        let mut client = self.connect();
        client.send(SHORTEST, &["X-Request-Id: unending"], UNENDING);
        self.await_metric(LARGE_RUNNING, 1);
        client
    }

    /// A 200, held against `openapi.yaml`.
    #[track_caller]
    fn answer(&self, route: &str, request: &Value) -> Value {
        let reply = self.post(route, request.to_string());
        assert_eq!(reply.status, 200, "{request}: {}", reply.text);
        contract::assert_answer_conforms(route, &reply.json());
        reply.json()
    }

    #[track_caller]
    fn assert_serves(&self) {
        assert_eq!(self.post("shortest", CHESSBOARD).json()["distance"], 6);
    }
}

impl Reply {
    /// A problem with this status and code, held against `openapi.yaml`.
    #[track_caller]
    fn problem(&self, status: u16, code: &str) -> Value {
        let problem = self.json();
        assert_eq!(
            (self.status, problem["code"].as_str()),
            (status, Some(code)),
            "{:.500}",
            self.text
        );
        assert_eq!(self.headers["content-type"], "application/problem+json");
        assert_eq!(problem["status"], status);
        assert_eq!(problem["request_id"], self.headers["x-request-id"]);
        contract::assert_conforms("Problem", &problem);
        problem
    }
}

#[track_caller]
fn assert_mentions(problem: &Value, words: &str) {
    assert!(problem["detail"].as_str().unwrap().contains(words), "no {words:?} in {problem}");
}
