//! Seeded boards and leapers, on which the routes agree with each other and with the plain BFS.

use serde_json::{Value, json};

use crate::Service;
use crate::paths::count_listed;
use crate::plain::{Plain, Point};
use crate::shortest::path_of;

fn as_json(plain: &Plain, rng: &mut fastrand::Rng) -> Value {
    if rng.bool() {
        return json!({"width": plain.width, "height": plain.height, "blocked": plain.blocked});
    }
    let square = |x, y| if plain.blocked.contains(&[x, y]) { '#' } else { '.' };
    let rows: Vec<String> =
        (0..plain.height).map(|y| (0..plain.width).map(|x| square(x, y)).collect()).collect();
    json!({"grid": rows})
}

#[test]
fn the_routes_agree() {
    let service = Service::start(&[]);
    for seed in 0..120 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let leap = if rng.bool() { [2, 1] } else { [rng.i64(0..4), rng.i64(1..10)] };
        let plain = Plain::random(rng, 30, leap);
        let (board, source) = (as_json(&plain, rng), plain.random_square(rng));
        let ask = |route: &str, mut request: Value| {
            (request["board"], request["leaper"]) = (board.clone(), json!(leap));
            service.answer(route, &request)
        };
        let bfs = plain.bfs(source);
        let distance =
            |point: Point| bfs[plain.index(point)].map_or(json!(-1), |it| json!(it.distance));

        let row = |y| (0..plain.width).map(|x| distance([x, y])).collect::<Value>();
        let map = ask("map", json!({"source": source}));
        assert_eq!(map["distances"], (0..plain.height).map(row).collect::<Value>(), "seed {seed}");
        let at = |moves: usize| {
            plain.squares().filter(|&point| distance(point) == moves).collect::<Vec<_>>()
        };
        let counts: Vec<usize> =
            (0..bfs.len()).map(|moves| at(moves).len()).take_while(|&count| count > 0).collect();
        assert_eq!(
            (&map["counts"], &map["farthest"]),
            (&json!(counts), &json!(at(counts.len() - 1)))
        );

        let destinations = [(); 4].map(|()| plain.random_square(rng));
        let pairs =
            destinations.map(|destination| json!({"source": source, "destination": destination}));
        let batch =
            ask("batch", json!({"pairs": pairs, "include_path": true, "count_paths": true}));
        for (index, destination) in destinations.into_iter().enumerate() {
            let request = json!({"source": source, "destination": destination, "count_paths": true, "max_paths": 40});
            let mut single = ask("shortest", request);
            let expected = bfs[plain.index(destination)];
            let paths = expected.map_or(0, |it| it.paths);
            assert_eq!(
                (&single["distance"], &single["path_count"]),
                (&distance(destination), &json!(paths.to_string()))
            );
            assert_eq!(count_listed(&single, &plain, [source, destination]) as u128, paths.min(40));
            if let Some(reached) = expected {
                plain.assert_path(
                    &path_of(&single["path"]),
                    [source, destination],
                    reached.distance,
                );
            }
            single.as_object_mut().unwrap().remove("paths");
            assert_eq!(batch["results"][index], single, "seed {seed}");
        }
    }
}
