//! Seeded boards, pieces and costs, on which every route agrees with the plain search.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::Service;
use crate::plain::{Plain, Point};
use crate::random_case::{Case, least_total};

fn fields(answer: &Value, names: [&str; 2]) -> [Value; 2] {
    names.map(|name| answer[name].clone())
}

#[test]
fn maps_and_ranges() {
    let service = Service::start(&[]);
    for seed in 0..300 {
        let mut case = Case::new(seed, if seed % 20 == 0 { 150 } else { 30 });
        let (source, squares) = (case.square(), case.plain.squares().collect::<Vec<_>>());
        let (lengths, width) = (case.lengths(source, &squares), case.plain.index([0, 1]));
        let map = case.ask(&service, "map", json!({"source": case.write(source)}));
        assert_eq!(
            fields(&map, ["distances", "costs"]),
            case.tables(lengths.chunks(width)),
            "seed {seed}"
        );
        let reached = || {
            lengths.iter().zip(&squares).filter_map(|(&length, &square)| Some((length?, square)))
        };
        let at = |moves| {
            reached().filter(move |(length, _)| length.1 == moves).map(|(_, square)| square)
        };
        let most = reached().map(|(length, _)| length.1).max().unwrap();
        assert_eq!(map["counts"], (0..=most).map(|moves| at(moves).count()).collect::<Value>());
        assert_eq!(case.read_all(&map["farthest"]), at(most).collect::<Vec<_>>());

        let max = case.rng.choice(reached().collect::<Vec<_>>()).unwrap().0.0;
        let mut within: Vec<_> = reached().filter(|(length, _)| length.0 <= max).collect();
        within.sort_by_key(|&(length, _)| length);
        let (lengths, squares): (Vec<_>, Vec<_>) =
            within.into_iter().map(|(length, square)| (Some(length), square)).unzip();
        let ranges = case.ask(
            &service,
            "reach",
            json!({"sources": case.write_all(&[source; 2]), case.bound_name(): max}),
        );
        assert_eq!(case.read_all(&ranges["results"][1]["squares"]), squares, "seed {seed}");
        assert_eq!(fields(&ranges["results"][1], ["distances", "costs"]), case.columns(&lengths));

        let map = case.ask(
            &service,
            "map",
            json!({"source": case.write(source), case.bound_name(): max}),
        );
        let rows: Vec<Vec<i64>> = serde_json::from_value(map["distances"].clone()).unwrap();
        let corner = case.read_all(&json!([map["corner"]]))[0];
        let index =
            |square: Point, axis: usize| usize::try_from(square[axis] - corner[axis]).unwrap();
        let in_window: Value = squares.iter().map(|&it| rows[index(it, 1)][index(it, 0)]).collect();
        assert_eq!(in_window, case.columns(&lengths)[0], "seed {seed}");
        assert_eq!(rows.iter().flatten().filter(|&&moves| moves >= 0).count(), squares.len());
    }
}

#[test]
fn maps_from_and_to_several_squares() {
    let service = Service::start(&[]);
    for seed in 0..300 {
        let mut case = Case::new(seed, if seed % 10 == 0 { 100 } else { 30 });
        let mut listed = case.squares(6);
        listed.push(case.square());
        let width = case.plain.index([0, 1]);
        for (field, best) in [
            ("sources", case.plain.best_from(&listed)),
            ("destinations", case.plain.best_to(&listed)),
        ] {
            let include_indexes = case.rng.bool();
            let request =
                json!({field: case.write_all(&listed), "include_indexes": include_indexes});
            let map = case.ask(&service, "map", request);
            let lengths: Vec<_> =
                best.iter().map(|it| it.map(|[cost, moves, _]| (cost, moves))).collect();
            assert_eq!(
                fields(&map, ["distances", "costs"]),
                case.tables(lengths.chunks(width)),
                "seed {seed} {field}"
            );
            let indexes: Vec<_> =
                best.iter().map(|it| it.map_or(-1, |it| it[2].cast_signed())).collect();
            let rows = include_indexes.then(|| indexes.chunks(width).collect::<Vec<_>>());
            assert_eq!(map["indexes"], json!(rows), "seed {seed} {field}");
            let counted: u64 =
                map["counts"].as_array().unwrap().iter().filter_map(Value::as_u64).sum();
            assert_eq!(counted, best.iter().flatten().count() as u64);
        }
    }
}

/// Checks an answer that has a path, a count, the first moves and the closest square.
fn assert_pair(case: &Case, answer: &Value, ends @ [source, destination]: [Point; 2]) {
    let (plain, reached) = (&case.plain, case.plain.search(source));
    let length = |square| reached[plain.index(square)].map(|it| (it.cost, it.distance));
    case.assert_way(answer, ends, length(destination));
    let count = answer["path_count"].as_str().unwrap().parse().unwrap_or(u128::MAX);
    assert_eq!(count, reached[plain.index(destination)].map_or(0, |it| it.paths));

    assert_eq!(case.read_all(&answer["first_moves"]), plain.first_moves(ends));

    assert_eq!(answer.get("closest").is_some(), length(destination).is_none());
    if let Some(closest) = answer.get("closest") {
        let rank = |at: Point| {
            Some(((at[0] - destination[0]).pow(2) + (at[1] - destination[1]).pow(2), length(at)?))
        };
        let square = case.read_all(&json!([closest["square"]]))[0];
        assert_eq!(rank(square), plain.squares().filter_map(rank).min());
        case.assert_way(closest, [source, square], length(square));
    }
}

fn with_every_option(mut request: Value) -> Value {
    for option in ["include_path", "count_paths", "include_first_moves", "include_closest"] {
        request[option] = json!(true);
    }
    request
}

#[test]
fn single_pairs_with_every_option() {
    let service = Service::start(&[]);
    for seed in 0..400 {
        let mut case = Case::new(seed, if seed % 40 == 0 { 120 } else { 25 });
        for ends in [(); 3].map(|()| [case.square(), case.square()]) {
            let mut request = with_every_option(
                json!({"source": case.write(ends[0]), "destination": case.write(ends[1]), "max_paths": 40}),
            );
            let answer = case.ask(&service, "shortest", request.clone());
            assert_pair(&case, &answer, ends);
            request["max_paths"] = json!(case.rng.usize(1..10));
            let (paths, fewer) =
                (answer["paths"].as_array().unwrap(), case.ask(&service, "shortest", request));
            assert!(paths.starts_with(fewer["paths"].as_array().unwrap()));
            assert_eq!(paths.first().unwrap_or(&json!([])), &answer["path"]);
            let count = answer["path_count"].as_str().unwrap().parse().unwrap_or(usize::MAX);
            assert_eq!(
                [paths.len(), paths.iter().collect::<HashSet<_>>().len()],
                [count.min(40); 2]
            );
            let length = case.lengths(ends[0], &ends[1..])[0];
            for path in paths {
                case.assert_way(
                    &json!({"path": path, "distance": answer["distance"], "cost": answer["cost"]}),
                    ends,
                    length,
                );
            }
        }
    }
}

#[test]
fn tables_nearest_pairs_and_batches() {
    let service = Service::start(&[]);
    for seed in 0..400 {
        let is_large = seed % 20 == 0;
        let mut case = Case::new(seed, if is_large { 150 } else { 20 });
        let (sources, destinations) = (case.squares(16), case.squares(8));
        let lists = json!({"sources": case.write_all(&sources), "destinations": case.write_all(&destinations)});
        let table: Vec<_> =
            sources.iter().map(|&source| case.lengths(source, &destinations)).collect();
        let answer = case.ask(&service, "table", lists.clone());
        assert_eq!(
            fields(&answer, ["distances", "costs"]),
            case.tables(table.iter().map(Vec::as_slice)),
            "seed {seed}"
        );

        let nearest = case.ask(&service, "nearest", lists);
        let least = table.iter().flatten().flatten().copied().min();
        let end =
            |name: &str, list: &[Point]| Some(list[usize::try_from(nearest[name].as_u64()?).ok()?]);
        let ends = end("source_index", &sources).zip(end("destination_index", &destinations));
        assert_eq!(ends.is_some(), least.is_some(), "seed {seed}");
        case.assert_way(&nearest, ends.unwrap_or_default().into(), least);

        let mut pairs: Vec<_> = sources
            .iter()
            .flat_map(|&from| destinations.iter().map(move |&to| [from, to]))
            .collect();
        case.rng.shuffle(&mut pairs);
        let written: Value = pairs
            .iter()
            .map(|&[from, to]| json!({"source": case.write(from), "destination": case.write(to)}))
            .collect();
        let batch = case.ask(&service, "batch", with_every_option(json!({"pairs": written})));
        assert_eq!(batch["results"].as_array().unwrap().len(), pairs.len());
        for (answer, ends) in batch["results"]
            .as_array()
            .unwrap()
            .iter()
            .zip(pairs)
            .take(if is_large { 2 } else { 12 })
        {
            assert_pair(&case, answer, ends);
        }
    }
}

#[test]
fn chasers_of_a_ringed_player_share_the_search_for_the_closest_square() {
    let service = Service::start(&[]);
    for seed in 0..150 {
        let mut case = Case::new(seed, 40);
        let (player, chasers, radius) = (case.square(), case.squares(12), case.rng.i64(0..6));
        let apart = |at: &Point| (at[0] - player[0]).abs().max((at[1] - player[1]).abs());
        let mut walls: Vec<_> =
            case.plain.squares().filter(|at| (radius..radius + 3).contains(&apart(at))).collect();
        if case.rng.bool() {
            walls.extend(&chasers);
        }
        case.block(&walls);
        let pair =
            |&chaser| json!({"source": case.write(chaser), "destination": case.write(player)});
        let request =
            with_every_option(json!({"pairs": chasers.iter().map(pair).collect::<Value>()}));
        let batch = case.ask(&service, "batch", request);
        for (index, &chaser) in chasers.iter().enumerate() {
            assert_pair(&case, &batch["results"][index], [chaser, player]);
        }
    }
}

#[test]
fn one_source_shares_the_search_for_the_closest_squares_to_many_targets() {
    let service = Service::start(&[]);
    for seed in 0..150 {
        let mut case = Case::new(seed, if seed % 15 == 0 { 140 } else { 40 });
        let (source, centre, radius) = (case.square(), case.square(), case.rng.i64(0..12));
        let apart = |at: &Point| (at[0] - centre[0]).abs().max((at[1] - centre[1]).abs());
        let is_wall = |at: &Point| (radius..radius + 3).contains(&apart(at));
        case.block(&case.plain.squares().filter(is_wall).collect::<Vec<_>>());
        let mut targets = case.squares(60);
        targets.sort_by_key(apart);
        let pair = |&it| json!({"source": case.write(source), "destination": case.write(it)});
        let request =
            with_every_option(json!({"pairs": targets.iter().map(pair).collect::<Value>()}));
        let batch = case.ask(&service, "batch", request);
        for (index, &target) in targets.iter().enumerate().take(8) {
            assert_pair(&case, &batch["results"][index], [source, target]);
        }
    }
}

#[test]
fn trips_against_a_plain_programme() {
    let (service, mut long_trips) = (Service::start(&[]), 0);
    for seed in 0..600 {
        let mut case = Case::new(seed, 16);
        let (source, keep_order) = (case.square(), case.rng.u8(..4) == 0);
        case.plain.blocked.remove(&source);
        // Mostly squares that can be reached, or few trips would have an answer.
        let reached = case.plain.search(source);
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
        let table: Vec<_> = places.iter().map(|&from| case.lengths(from, &places)).collect();
        let (start, listed) = (stops.len(), (0..stops.len()).collect::<Vec<_>>());
        let end = destination.map(|_| start + 1);
        let Some(least) = least_total(&table, start, keep_order) else {
            case.assert_way(&trip, [source; 2], None);
            assert_eq!(
                trip["unreachable_stops"],
                listed.into_iter().filter(|&stop| table[start][stop].is_none()).collect::<Value>()
            );
            continue;
        };
        let order: Vec<usize> = serde_json::from_value(trip["order"].clone()).unwrap();
        let mut sorted = order.clone();
        sorted.sort_unstable();
        assert!(sorted == listed && (!keep_order || order == listed), "seed {seed}");
        let visits: Vec<_> = [start].into_iter().chain(order).chain(end).collect();
        let legs: Vec<_> = visits.windows(2).map(|leg| table[leg[0]][leg[1]]).collect();
        assert_eq!(fields(&trip, ["legs", "leg_costs"]), case.columns(&legs), "seed {seed}");
        case.assert_way(&trip, [source, places[visits[legs.len()]]], Some(least));

        let (path, mut arrival) = (case.read_all(&trip["path"]), 0);
        for (&place, (_, moves)) in visits[1..].iter().zip(legs.into_iter().flatten()) {
            arrival += usize::try_from(moves).unwrap();
            assert_eq!(path[arrival], places[place], "seed {seed}");
            let is_first_landing = !path[..arrival].contains(&places[place]);
            assert!(keep_order || place > start || is_first_landing, "not as visited: seed {seed}");
        }
        long_trips += usize::from(stops.len() >= 5 && !keep_order);
    }
    assert!(long_trips > 30, "only {long_trips} trips had five stops or more");
}

#[test]
fn reversible_lists_across_many_pages() {
    let service = Service::start(&[]);
    for seed in 0..40 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (mut plain, most) =
            (Plain::open(rng.i64(130..200), rng.i64(130..200)), [2, 9, 63, 100][rng.usize(..4)]);
        plain.blocked = plain.squares().filter(|_| rng.u8(..4) == 0).collect();
        let some: Vec<_> =
            (0..4).map(|_| [rng.i64(-most..=most), rng.i64(1..=most)]).chain([[most, 0]]).collect();
        let moves: Vec<_> =
            some.into_iter().flat_map(|by| [by, by.map(|length| -length)]).collect();
        plain.moves = moves.iter().map(|&by| (by, Vec::new(), 1)).collect();
        let (board, source) = (
            json!({"width": plain.width, "height": plain.height, "blocked": plain.blocked}),
            plain.random_square(rng),
        );
        let distances: Vec<_> = plain
            .search(source)
            .iter()
            .map(|it| it.map_or(-1, |it| it.distance.cast_signed()))
            .collect();
        let map = service
            .post("map", json!({"board": board, "moves": moves, "source": source}).to_string())
            .json();
        assert!(
            map["distances"] == json!(distances.chunks(plain.index([0, 1])).collect::<Vec<_>>()),
            "seed {seed}"
        );
    }
}
