//! Seeded boards and pieces, on which every route agrees with the plain BFS.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::Service;
use crate::plain::Point;
use crate::random_case::Case;

#[track_caller]
fn assert_path(case: &Case, answer: &Value, ends: [Point; 2]) {
    match answer["distance"].as_u64() {
        Some(distance) => case.plain.assert_path(&case.read_all(&answer["path"]), ends, distance),
        None => assert_eq!((&answer["reachable"], &answer["path"]), (&json!(false), &json!([]))),
    }
}

#[test]
fn maps_paths_counts_and_lists() {
    let service = Service::start(&[]);
    for seed in 0..200 {
        let mut case = Case::new(seed, 30);
        let (source, squares) = (case.square(), case.plain.squares().collect::<Vec<_>>());
        let (distances, reached) = (case.distances(source, &squares), case.plain.bfs(source));

        let map = case.ask(&service, "map", json!({"source": case.write(source)}));
        let rows: Vec<_> = distances.chunks(case.plain.index([0, 1])).collect();
        assert_eq!(map["distances"], json!(rows), "seed {seed}");
        let at = |moves| {
            squares.iter().zip(&distances).filter(move |&(_, &it)| it == moves).map(|(&at, _)| at)
        };
        let most = *distances.iter().max().unwrap();
        assert_eq!(map["counts"], (0..=most).map(|moves| at(moves).count()).collect::<Value>());
        assert_eq!(case.read_all(&map["farthest"]), at(most).collect::<Vec<_>>());

        for destination in [(); 4].map(|()| case.square()) {
            let mut request = json!({"source": case.write(source), "destination": case.write(destination), "count_paths": true, "max_paths": 40});
            let answer = case.ask(&service, "shortest", request.clone());
            request["max_paths"] = json!(case.rng.usize(1..10));
            let fewer = case.ask(&service, "shortest", request);
            assert!(
                answer["paths"].as_array().unwrap().starts_with(fewer["paths"].as_array().unwrap())
            );
            assert_eq!(answer["paths"].get(0).unwrap_or(&json!([])), &answer["path"]);
            let index = case.plain.index(destination);
            let count = reached[index].map_or(0, |it| it.paths);
            assert_eq!(
                (&answer["distance"], &answer["path_count"]),
                (&json!(distances[index]), &json!(count.to_string())),
                "seed {seed}"
            );
            assert_path(&case, &answer, [source, destination]);
            let paths: Vec<_> = answer["paths"]
                .as_array()
                .unwrap()
                .iter()
                .map(|path| case.read_all(path))
                .collect();
            assert_eq!(
                [paths.len(), paths.iter().collect::<HashSet<_>>().len()].map(|it| it as u128),
                [count.min(40); 2]
            );
            for path in paths {
                case.plain.assert_path(
                    &path,
                    [source, destination],
                    distances[index].cast_unsigned(),
                );
            }
        }
    }
}

#[test]
fn tables_nearest_pairs_and_batches() {
    let service = Service::start(&[]);
    for seed in 0..300 {
        let mut case = Case::new(seed, if seed % 10 == 0 { 150 } else { 25 });
        let (sources, destinations) = (case.squares(12), case.squares(12));
        let lists = json!({"sources": case.write_all(&sources), "destinations": case.write_all(&destinations)});
        let table: Vec<_> =
            sources.iter().map(|&source| case.distances(source, &destinations)).collect();
        assert_eq!(
            case.ask(&service, "table", lists.clone())["distances"],
            json!(table),
            "seed {seed}"
        );

        let nearest = case.ask(&service, "nearest", lists);
        let least = table.iter().flatten().copied().filter(|&distance| distance >= 0).min();
        assert_eq!(nearest["distance"], least.unwrap_or(-1), "seed {seed}");
        let index =
            |name: &str| nearest.get(name).map(|it| usize::try_from(it.as_u64().unwrap()).unwrap());
        assert_eq!(index("source_index").is_some(), least.is_some());
        if let (Some(row), Some(column)) = (index("source_index"), index("destination_index")) {
            assert_path(&case, &nearest, [sources[row], destinations[column]]);
        }

        let mut pairs: Vec<_> = sources
            .iter()
            .flat_map(|&from| {
                let (plain, reached) = (&case.plain, case.plain.bfs(from));
                destinations.iter().map(move |&to| ([from, to], reached[plain.index(to)]))
            })
            .collect();
        case.rng.shuffle(&mut pairs);
        let written: Value = pairs.iter().map(|&([from, to], _)| json!({"source": case.write(from), "destination": case.write(to)})).collect();
        let batch = case.ask(
            &service,
            "batch",
            json!({"pairs": written, "include_path": true, "count_paths": true}),
        );
        assert_eq!(batch["results"].as_array().unwrap().len(), pairs.len());
        for (answer, (ends, reached)) in batch["results"].as_array().unwrap().iter().zip(pairs) {
            assert_eq!(answer["distance"].as_u64(), reached.map(|it| it.distance), "seed {seed}");
            assert_path(&case, answer, ends);
            let count = answer["path_count"].as_str().unwrap().parse().unwrap_or(u128::MAX);
            assert_eq!(count, reached.map_or(0, |it| it.paths), "seed {seed}");
        }
    }
}

/// The least total over every order of `left`, from place `at`. `table` has -1 for no path.
fn best_of_every_order(
    table: &[Vec<i64>],
    at: usize,
    left: &[usize],
    end: Option<usize>,
    keep_order: bool,
) -> Option<i64> {
    let leg = |to: usize| Some(table[at][to]).filter(|&moves| moves >= 0);
    if left.is_empty() {
        return end.map_or(Some(0), leg);
    }
    let via = |&next: &usize| {
        let rest: Vec<_> = left.iter().copied().filter(|&stop| stop != next).collect();
        Some(leg(next)? + best_of_every_order(table, next, &rest, end, keep_order)?)
    };
    left[..if keep_order { 1 } else { left.len() }].iter().filter_map(via).min()
}

#[test]
fn trips_against_every_order() {
    let (service, mut long_trips) = (Service::start(&[]), 0);
    for seed in 0..500 {
        let mut case = Case::new(seed, 16);
        let (source, keep_order) = (case.square(), case.rng.u8(..4) == 0);
        case.plain.blocked.remove(&source);
        // Mostly squares that can be reached, or few trips would have an answer.
        let reached = case.plain.bfs(source);
        let mut stops = case.squares(30);
        stops.retain(|&stop| seed % 5 == 0 || reached[case.plain.index(stop)].is_some());
        stops.truncate(case.rng.usize(..=7));
        let destination = [None, Some(source), Some(case.square())][case.rng.usize(..3)];
        let request = json!({
            "source": case.write(source), "stops": case.write_all(&stops),
            "destination": destination.map(|it| case.write(it)), "keep_order": keep_order,
        });
        let trip = case.ask(&service, "trip", request);

        let places: Vec<_> = stops.iter().copied().chain([source]).chain(destination).collect();
        let table: Vec<_> = places.iter().map(|&from| case.distances(from, &places)).collect();
        let (start, listed) = (stops.len(), (0..stops.len()).collect::<Vec<_>>());
        let end = destination.map(|_| start + 1);
        let best = best_of_every_order(&table, start, &listed, end, keep_order);
        assert_eq!(trip["distance"], best.unwrap_or(-1), "seed {seed}");
        if best.is_none() {
            assert_eq!(
                trip["unreachable_stops"],
                listed.into_iter().filter(|&stop| table[start][stop] < 0).collect::<Value>()
            );
            continue;
        }
        let [order, legs]: [Vec<usize>; 2] =
            ["order", "legs"].map(|name| serde_json::from_value(trip[name].clone()).unwrap());
        let mut sorted = order.clone();
        sorted.sort_unstable();
        assert!(sorted == listed && (!keep_order || order == listed), "seed {seed}");
        let visits: Vec<_> = order.iter().copied().chain(end).map(|place| places[place]).collect();
        assert_path(&case, &trip, [source, *visits.last().unwrap_or(&source)]);
        let path = case.read_all(&trip["path"]);
        let arrivals = legs.iter().scan(0, |moves, leg| {
            *moves += leg;
            Some(path[*moves])
        });
        assert_eq!((arrivals.collect::<Vec<_>>(), legs.iter().sum()), (visits, path.len() - 1));
        let first_landings =
            order.iter().map(|&stop| path.iter().position(|&it| it == stops[stop]));
        let arrivals = (1..=stops.len()).map(|count| Some(legs[..count].iter().sum()));
        assert!(keep_order || first_landings.eq(arrivals), "not as visited: seed {seed}");
        long_trips += usize::from(stops.len() >= 5 && !keep_order);
    }
    assert!(long_trips > 30, "only {long_trips} trips had five stops or more");
}
