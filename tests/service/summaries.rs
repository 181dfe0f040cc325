//! Counts and first moves that one pass gives: for a map, and for a batch with a common end.

use num_bigint::BigUint;
use serde_json::{Value, json};

use crate::plain::{NOWHERE, Point};
use crate::random_case::Case;
use crate::{Service, assert_mentions};

/// Of the paths between `square` and any of `listed`, by one plain search for each pair.
fn plain_count(case: &Case, field: &str, listed: &[Point], square: Point) -> u128 {
    if listed.contains(&square) {
        return 1;
    }
    let plain = &case.plain;
    let between = |&end: &Point| match field {
        "source" => plain.search(end)[plain.index(square)],
        "sources" => plain.search_from(end, NOWHERE)[plain.index(square)],
        _ if plain.blocked.contains(&square) => None,
        _ => plain.search_from(square, NOWHERE)[plain.index(end)],
    };
    let reached: Vec<_> = listed.iter().filter_map(between).collect();
    let best = reached.iter().map(|it| (it.cost, it.distance)).min();
    reached.iter().filter(|it| Some((it.cost, it.distance)) == best).map(|it| it.paths).sum()
}

#[test]
fn a_map_counts_the_best_paths_of_every_square() {
    let service = Service::start(&[]);
    let mut ties = 0;
    for seed in 0..600 {
        let mut case = Case::new(seed, 11);
        let field = ["source", "sources", "destinations"][usize::try_from(seed % 3).unwrap()];
        let mut listed = if field == "source" { Vec::new() } else { case.squares(3) };
        listed.push(case.square());
        let written = json!(case.write_all(&[&listed[..], &listed[..]].concat()));
        let ends = if field == "source" { &written[0] } else { &written };
        listed.sort_unstable();
        listed.dedup();
        let map = case.ask(
            &service,
            "map",
            json!({field: ends, "count_paths": true, "include_distances": false}),
        );
        let counts: Vec<_> =
            case.plain.squares().map(|it| plain_count(&case, field, &listed, it)).collect();
        let texts: Vec<_> = counts.iter().map(u128::to_string).collect();
        let rows: Vec<_> = texts.chunks(case.plain.index([0, 1])).collect();
        assert_eq!(map["path_counts"], json!(rows), "seed {seed}");
        ties += counts.iter().filter(|&&count| count > 1).count();
    }
    assert!(ties > 2000, "only {ties} squares had several best paths");
}

#[test]
fn a_large_count_has_every_digit_and_cannot_be_packed() {
    let service = Service::start(&[]);
    let mut request = json!({"board": {"width": 200, "height": 150}, "piece": "wazir", "source": [0, 0], "count_paths": true});
    let map = service.post("map", request.to_string()).json();
    // Each row of Pascal's triangle, turned so that it is the running sum of the one before.
    let mut row = vec![BigUint::from(1_u8); 200];
    for counts in map["path_counts"].as_array().unwrap() {
        assert!(*counts == row.iter().map(BigUint::to_string).collect::<Value>());
        for x in 1..row.len() {
            row[x] = &row[x] + &row[x - 1];
        }
    }
    request["packed"] = json!(true);
    let problem = service.post("map", request.to_string()).problem(422, "invalid_request");
    assert_mentions(&problem, "`path_counts` has a larger one");
    // The last count that fits is 66 choose 33.
    request["max_distance"] = json!(66);
    assert_eq!(service.answer("map", &request)["packed"]["path_counts"]["dtype"], "i8");
    request["max_distance"] = json!(67);
    service.post("map", request.to_string()).problem(422, "invalid_request");
}

#[test]
fn counts_that_pass_the_limit_are_refused_before_they_are_written() {
    let service = Service::start(&[("KNIGHT_MAX_SEARCH_BYTES", "8MiB")]);
    service.assert_serves();
    let before = service.peak_bytes();
    let mut request = json!({"board": {"width": 500, "height": 500}, "piece": "wazir", "source": [0, 0], "count_paths": true});
    let problem = service.post("map", request.to_string()).problem(422, "limit_exceeded");
    assert_eq!([&problem["limit"], &problem["pointer"]], ["max_search_bytes", "/count_paths"]);
    let growth = service.peak_bytes().zip(before).map(|(after, before)| after - before);
    assert!(growth.is_none_or(|it| it < 16 << 20), "{growth:?}");
    request["max_distance"] = json!(100);
    assert_eq!(service.post("map", request.to_string()).json()["path_counts"][2][2], "6");
}

/// With little memory, a pass does not fit the larger boards.
#[test]
fn a_batch_gives_each_pair_what_it_gets_alone() {
    let services = [Service::start(&[]), Service::start(&[("KNIGHT_MAX_SEARCH_BYTES", "200000")])];
    for seed in 0..240 {
        let is_large = seed % 8 == 0;
        let mut case = Case::new(seed, if is_large { 170 } else { 40 });
        let common = case.square();
        let mut others = case.squares(60);
        others.push(common);
        if seed % 3 == 0 {
            case.block(&others[..others.len() - usize::from(seed % 2 == 0)]);
        }
        let is_short_of_memory = is_large && !case.has_costs && case.plain.moves.is_empty();
        let service = &services[usize::from(is_short_of_memory)];
        let is_forward = case.rng.bool() || is_short_of_memory;
        let pair = |&other| {
            let [source, destination] = if is_forward { [common, other] } else { [other, common] };
            json!({"source": case.write(source), "destination": case.write(destination)})
        };
        let pairs: Vec<_> = others.iter().map(pair).collect();
        let ask = |pairs: &[Value]| {
            let request = json!({"pairs": pairs, "count_paths": !is_short_of_memory, "include_first_moves": true});
            case.ask(service, "batch", request)["results"].take()
        };
        let together = ask(&pairs);
        for (index, &other) in others.iter().enumerate().step_by(if is_large { 6 } else { 2 }) {
            assert_eq!(together[index], ask(&pairs[index..=index])[0], "seed {seed} {other:?}");
        }
    }
}
