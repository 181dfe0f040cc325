//! The order of a trip: clustered stops, ties, and a proof that is given up.

use serde_json::{Value, json};

use crate::Service;
use crate::plain::{Plain, Point};
use crate::random_case::{Case, least_total};

#[test]
fn stops_in_rows_and_blocks_are_proved() {
    let service = Service::start(&[]);
    let round_trip = |width: i64, height: i64, stops: Vec<Point>| json!({"board": {"width": width, "height": height}, "leaper": [0, 1], "source": [0, 0], "destination": [0, 0], "stops": stops});
    let row = Plain::open(43, 1).squares().collect();
    let blocks = Plain::open(3, 4).squares().flat_map(|[x, y]| [[x, y], [x + 100, y]]).collect();
    let chessboard: Vec<_> = Plain::open(8, 8).squares().filter(|&it| it != [1, 0]).collect();
    for (request, distance) in [
        (round_trip(43, 1, row), 84),
        (round_trip(103, 4, blocks), 218),
        (json!({"source": [3, 0], "stops": chessboard}), 63),
    ] {
        assert_eq!(service.answer("trip", &request)["distance"], distance);
    }
}

/// In a tree, a round trip takes each move between its stops once in each direction.
#[test]
fn stops_in_a_perfect_maze_are_proved() {
    let service = Service::start(&[]);
    for seed in 0..5 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut maze = Plain { leap: [0, 1], ..Plain::open(41, 41) };
        maze.blocked = maze.squares().filter(|[x, y]| x % 2 == 1 || y % 2 == 1).collect();
        let parent = |[x, y]: Point, goes_left: bool| {
            if y == 0 || (x > 0 && goes_left) { [x - 1, y] } else { [x, y - 1] }
        };
        let cells: Vec<_> =
            maze.squares().filter(|it| !maze.blocked.contains(it)).skip(1).collect();
        for &cell in &cells {
            maze.blocked.remove(&parent(cell, rng.bool()));
        }
        let stops = rng.choose_multiple(cells, 40);
        let reached = maze.search([0, 0]);
        let depth = |square: Point| reached[maze.index(square)].unwrap().distance;
        let mut used = std::collections::HashSet::new();
        for mut square in stops.iter().copied() {
            while square != [0, 0] && used.insert(square) {
                square = maze
                    .steps(square, square)
                    .into_iter()
                    .map(|it| it.0)
                    .min_by_key(|&it| depth(it))
                    .unwrap();
            }
        }
        let board = json!({"width": 41, "height": 41, "blocked": maze.blocked});
        let request = json!({"board": board, "leaper": [0, 1], "source": [0, 0], "destination": [0, 0], "stops": stops});
        assert_eq!(service.answer("trip", &request)["distance"], 2 * used.len());
    }
}

#[test]
fn of_the_cheapest_orders_it_takes_one_with_the_fewest_moves() {
    let service = Service::start(&[]);
    let trip = |row: String, source: usize, stops: Vec<usize>| {
        let stops: Vec<_> = stops.into_iter().map(|x| [x, 0]).collect();
        let request = json!({"board": {"grid": [row], "walls": [], "costs": "cells"}, "leaper": [0, 1], "source": [source, 0], "stops": stops});
        let answer = service.answer("trip", &request);
        [answer["cost"].clone(), answer["distance"].clone()]
    };
    assert_eq!(trip("9993339".to_owned(), 2, vec![0, 6]), [54, 8]);
    // With 30 stops, every order costs nothing, and local search finds the one that turns only once.
    let stops = (0..30).map(|at| at * 7 % 30 * 2).collect();
    assert_eq!(trip("0".repeat(59) + "1", 5, stops), [0, 63]);
}

#[test]
fn the_fewest_moves_of_a_long_trip_are_proved_or_said_not_to_be() {
    let service = Service::start(&[]);
    let hurried = Service::start(&[("KNIGHT_MAX_BRANCH_STEPS", "600000")]);
    let mut given_up = 0;
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let grid = [(); 30].map(|()| [(); 30].map(|()| rng.u64(1..=3)));
        let stops = [(); 30].map(|()| [rng.u8(..30), rng.u8(..30)]);
        let request = |grid| json!({"board": {"grid": grid, "costs": "cells"}, "piece": "wazir", "source": [0, 0], "stops": stops});
        let answer = service.answer("trip", &request(grid));
        // These costs rank trips by their cost and then by their moves.
        let ranked =
            service.answer("trip", &request(grid.map(|row| row.map(|cost| 1000 * cost + 1))));
        let [cost, distance] = ["cost", "distance"].map(|it| answer[it].as_u64().unwrap());
        assert_eq!(ranked["cost"], 1000 * cost + distance, "seed {seed}");
        assert_eq!(answer["fewest_moves_proved"], true);
        let quick = hurried.post("trip", request(grid).to_string()).json();
        if quick["fewest_moves_proved"] == false {
            assert_eq!(quick["cost"], cost);
            given_up += 1;
        }
    }
    assert!(given_up > 0);
}

#[test]
fn trips_of_11_to_16_stops_with_costs_against_a_plain_programme() {
    let service = Service::start(&[]);
    let mut compared = 0;
    for seed in 0..300 {
        let mut case = Case::new(seed, 14);
        let source = case.square();
        case.plain.blocked.remove(&source);
        let reached = case.plain.search(source);
        let squares: Vec<_> =
            case.plain.squares().filter(|&it| reached[case.plain.index(it)].is_some()).collect();
        let count = if seed % 10 == 0 { case.rng.usize(14..=16) } else { case.rng.usize(11..=13) };
        if !case.has_costs || squares.len() < count {
            continue;
        }
        let stops = case.rng.choose_multiple(squares, count);
        let destination = case.rng.bool().then_some(source);
        let places: Vec<_> = stops.iter().copied().chain([source]).chain(destination).collect();
        let table: Vec<_> = places.iter().map(|&from| case.lengths(from, &places)).collect();
        let request = json!({"source": case.write(source), "stops": case.write_all(&stops), "destination": destination.map(|it| case.write(it))});
        let trip = case.ask(&service, "trip", request);
        let least = least_total(&table, count, false);
        assert_eq!(trip["cost"].as_u64().zip(trip["distance"].as_u64()), least, "seed {seed}");
        compared += usize::from(least.is_some());
    }
    assert!(compared > 30, "only {compared} trips");
}

#[test]
fn a_proof_that_is_given_up_leaves_an_order_that_can_be_used() {
    let rng = &mut fastrand::Rng::with_seed(0);
    let mut stops: Vec<_> = (0..40).map(|_| Plain::open(60, 60).random_square(rng)).collect();
    stops.push(stops[3]);
    let moves =
        [[1, 0], [0, 1], [-1, 0], [0, -1]].map(|by| json!({"by": by, "cost": 6 + 3 * by[0]}));
    let mut request = json!({"board": {"width": 60, "height": 60}, "moves": moves, "source": [0, 0], "stops": stops});
    let least = Service::start(&[]).answer("trip", &request)["cost"].as_u64();
    for steps in ["100", "400000"] {
        let service = Service::start(&[("KNIGHT_MAX_BRANCH_STEPS", steps)]);
        request["stops"] = json!(stops);
        request["keep_order"] = json!(false);
        let problem = service.post("trip", request.to_string()).problem(422, "limit_exceeded");
        assert!(
            problem["lower_bound"].as_u64() <= least && least <= problem["best_total"].as_u64()
        );
        let order: Vec<usize> = serde_json::from_value(problem["order"].clone()).unwrap();
        assert!((0..stops.len()).all(|stop| order.contains(&stop)) && order.len() == stops.len());
        request["stops"] = order.iter().map(|&index| json!(stops[index])).collect::<Value>();
        request["keep_order"] = json!(true);
        assert_eq!(service.answer("trip", &request)["cost"], problem["best_total"]);
    }
}
