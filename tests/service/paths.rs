//! `count_paths` and `max_paths`.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::Service;
use crate::plain::{KING_STEPS, Plain, Point};
use crate::shortest::path_of;

/// Checks that the paths are legal, shortest and different, and counts them.
#[track_caller]
fn count_listed(answer: &Value, plain: &Plain, ends: [Point; 2]) -> usize {
    let paths: Vec<_> = answer["paths"].as_array().unwrap().iter().map(path_of).collect();
    for path in &paths {
        plain.assert_path(path, ends, answer["distance"].as_u64().unwrap());
    }
    assert_eq!(paths.iter().collect::<HashSet<_>>().len(), paths.len());
    paths.len()
}

fn count(service: &Service, side: i64, [source, destination]: [Point; 2]) -> Value {
    let board = json!({"width": side, "height": side});
    let request =
        json!({"board": board, "source": source, "destination": destination, "count_paths": true});
    service.answer("shortest", &request)["path_count"].clone()
}

#[test]
fn counts_are_exact_beyond_any_integer_type() {
    let service = Service::start(&[]);
    for (side, paths) in [
        (1, "1"),
        (2, "0"),
        (8, "108"),
        (35, "521527428"),
        (71, "29979434963763828"),
        (86, "42262219681415275696"),
    ] {
        assert_eq!(count(&service, side, [[0, 0], [side - 1; 2]]), paths);
    }
    assert_eq!(count(&service, 1_000_000_000, [[500, 500], [501, 500]]), "12");
}

#[test]
fn a_count_across_1000_by_1000_fits_the_default_limits() {
    // Each path takes 333 moves of each of two kinds, in any order.
    let orders =
        (1..=333_u32).fold(num_bigint::BigUint::from(1_u8), |product, k| product * (333 + k) / k);
    assert_eq!(count(&Service::start(&[]), 1000, [[0, 0], [999, 999]]), orders.to_string());
}

#[test]
fn asking_for_more_paths_than_exist_gives_all() {
    let request =
        json!({"source": "a1", "destination": "h8", "max_paths": 1000, "include_path": false});
    let answer = Service::start(&[]).answer("shortest", &request);
    assert_eq!(count_listed(&answer, &Plain::open(8, 8), [[0, 0], [7, 7]]), 108);
    assert_eq!(answer.get("path"), None);
}

#[test]
fn a_few_long_paths_cost_only_their_length() {
    let service = Service::start(&[]);
    let (side, ends) = (1_000_000_000, [[5, 5], [30_005, 30_005]]);
    for blocked in [vec![], vec![[7, 6]]] {
        let board = json!({"width": side, "height": side, "blocked": blocked});
        let request =
            json!({"board": board, "source": ends[0], "destination": ends[1], "max_paths": 3});
        let plain = Plain { blocked: blocked.into_iter().collect(), ..Plain::open(side, side) };
        assert_eq!(count_listed(&service.answer("shortest", &request), &plain, ends), 3);
    }
}

#[test]
fn of_equally_short_paths_listed_moves_take_the_straight_one() {
    let service = Service::start(&[]);
    let king = KING_STEPS.to_vec();
    // The second piece cannot undo its extra move, and so takes the other engine.
    for moves in [king.clone(), [&king[..], &[[0, 2]]].concat()] {
        for (width, height) in [(5, 3), (200, 150)] {
            let straight: Vec<_> = (0..width).map(|x| [x, height / 2]).collect();
            let board = json!({"width": width, "height": height});
            let request = json!({"board": board, "moves": moves, "source": straight[0], "destination": straight.last()});
            assert_eq!(service.answer("shortest", &request)["path"], json!(straight));
        }
    }
}
