//! Queries run with no socket and no runtime.

use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};

use super::*;
use crate::solve::{Allowance, Budget, Halt};

const LIMITS: Limits = Limits {
    search_bytes: 64 << 20,
    count_bytes: 1 << 30,
    path_moves: 100_000,
    batch_pairs: 100_000,
    map_squares: 1_000_000,
};

fn ask(query: Query, request: &Value, steps: u64) -> Result<Value, Error> {
    let allowance =
        Allowance { bytes: LIMITS.search_bytes, steps, count_bytes: LIMITS.count_bytes };
    let never = AtomicBool::new(false);
    let answer = Context::new(Budget::new(allowance, &never), &LIMITS)
        .run(query, request.to_string().as_bytes())?;
    Ok(serde_json::from_slice(&answer).unwrap())
}

#[test]
fn a_query_gives_an_answer_or_an_error_of_one_type() {
    let request = json!({"source": "a1", "destination": "h8"});
    assert_eq!(ask(shortest::answer, &request, u64::MAX).unwrap()["distance"], 6);
    let kind = |query, steps| ask(query, &request, steps).unwrap_err().kind();
    assert_eq!(kind(shortest::answer, 1), Kind::Halted(Halt::OutOfSteps));
    assert_eq!(kind(map::answer, u64::MAX), Kind::InvalidRequest);
}
