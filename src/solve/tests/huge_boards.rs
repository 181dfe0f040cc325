//! Cost follows the difficulty, not the board. All of these run within the default limits.

use std::sync::atomic::Ordering;

use super::*;
use crate::solve::graph::Direction;
use crate::solve::search::engine::Engine;
use crate::solve::search::flood::Flood;
use crate::solve::search::spec::SearchSpec;

const SIDE: i64 = 1_000_000_000;
const SOURCE: Point = [SIDE / 2, SIDE / 2];
/// Many, one and many equally good paths; then the same with moves to spare.
const OFFSETS: [Point; 6] = [
    [100_000, 0],
    [100_000, 50_000],
    [99_999, 99_999],
    [100_001, 0],
    [-49_999, 100_000],
    [100_000, -100_000],
];

fn shifted([x, y]: Point, [right, down]: Point) -> Point {
    [x + right, y + down]
}

fn huge(blocked: impl IntoIterator<Item = Point>) -> Plain {
    Plain { blocked: blocked.into_iter().collect(), ..Plain::open(SIDE, SIDE) }
}

/// The squares within `radius` of `centre` on both axes, as offsets from it.
fn block_around(radius: i64) -> impl Iterator<Item = Point> {
    Plain::open(2 * radius + 1, 2 * radius + 1)
        .squares()
        .map(move |point| shifted(point, [-radius; 2]))
}

fn distance(plain: &Plain, ends: [Point; 2], allowance: Allowance) -> Result<Option<u64>, Halt> {
    let board = board_of(plain);
    let budget = Budget::new(allowance, &NEVER);
    let graph = graph_of(&board, plain.leap);
    let pair = pair_on(&graph, ends);
    // The searches must manage these too, for when a proof for far ends fails.
    let searched = strategy::without_search(pair, &budget)
        .unwrap_or_else(|| by_guided(pair, FallbackPolicy::usual(pair), &budget));
    let searched = searched.found?.map(|found| found.distance());
    let found = find(pair, &budget).found?;
    assert_eq!(found.as_ref().map(Found::distance), searched);
    let Some(found) = found else { return Ok(None) };
    plain.assert_path(&points(&found.path(&budget)?), ends, found.distance());
    Ok(Some(found.distance()))
}

fn free(from: Point, to: Point) -> u64 {
    plane_distance([1, 2], square(to) - square(from))
}

#[test]
fn scattered_obstacles_that_force_no_detour() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for offset in OFFSETS {
        let ends = [SOURCE, shifted(SOURCE, offset)];
        let open = huge([]);
        let board = board_of(&open);
        let budget = Budget::new(DEFAULTS, &NEVER);
        let kept = path_of(
            &find(pair_on(&graph_of(&board, [1, 2]), ends), &budget).found.unwrap().unwrap(),
        );
        let mut plain =
            huge((0..10_000).map(|_| {
                shifted(kept[rng.usize(..kept.len())], [rng.i64(-4..=4), rng.i64(-4..=4)])
            }));
        for point in &kept {
            plain.blocked.remove(point);
        }
        assert_eq!(
            distance(&plain, ends, DEFAULTS),
            Ok(Some(free(ends[0], ends[1]))),
            "{offset:?}"
        );
    }
}

#[test]
fn a_long_wall_that_forces_no_detour() {
    let upright = |thickness: i64| {
        let half = 5000 / thickness;
        (-half..half).flat_map(move |y| (0..thickness).map(move |x| [x, y])).collect::<Vec<_>>()
    };
    let slanted = (-1666..1666).flat_map(|at| (0..3).map(move |x| [at + x, -at])).collect();
    let cases = [
        ([100_000, 0], upright(1)),
        ([100_001, 0], upright(2)),
        ([100_000, 20_000], upright(2)),
        ([100_000; 2], slanted),
    ];
    for (offset, wall) in cases {
        let ends = [SOURCE, shifted(SOURCE, offset)];
        let middle = shifted(SOURCE, offset.map(|length| length / 2));
        let plain = huge(wall.into_iter().map(|point| shifted(middle, point)));
        assert_eq!(
            distance(&plain, ends, DEFAULTS),
            Ok(Some(free(ends[0], ends[1]))),
            "{offset:?}"
        );
    }
}

/// The guided search's stack then takes a large part of the memory.
#[test]
fn a_long_detour_beside_the_source() {
    let wall = (20..24).flat_map(|x| (-2500..=2500).map(move |y| shifted(SOURCE, [x, y])));
    let ends = [SOURCE, shifted(SOURCE, [150_000, 15_000])];
    let found = distance(&huge(wall), ends, DEFAULTS).unwrap();
    assert!(found > Some(free(ends[0], ends[1])));
}

#[test]
fn a_detour_forced_beside_either_end() {
    for offset in OFFSETS {
        // A thick cup around the source that opens away from the destination.
        let faces_goal =
            |&[x, y]: &Point| x.abs().max(y.abs()) > 20 && x * offset[0] + y * offset[1] >= 0;
        let cup: Vec<Point> = block_around(60).filter(faces_goal).collect();
        // Past the cup the board is open, so a plain BFS out of it and the formula give the distance.
        let near = Plain {
            blocked: cup.iter().map(|&at| shifted(at, [100; 2])).collect(),
            ..Plain::open(201, 201)
        };
        let expected = (block_around(100).zip(near.search([100; 2])))
            .filter(|([x, y], _)| x.abs().max(y.abs()) >= 99 && x * offset[0] + y * offset[1] > 0)
            .filter_map(|(exit, reached)| Some(reached?.distance + free(exit, offset)))
            .min();
        assert!(expected > Some(free([0, 0], offset)));
        let plain = huge(cup.iter().map(|&point| shifted(SOURCE, point)));
        let far = shifted(SOURCE, offset);
        assert_eq!(distance(&plain, [SOURCE, far], DEFAULTS), Ok(expected), "{offset:?}");
        assert_eq!(distance(&plain, [far, SOURCE], DEFAULTS), Ok(expected), "{offset:?}");
    }
}

#[test]
fn an_enclosed_end_is_unreachable_in_a_few_steps() {
    let ring = block_around(8).filter(|[x, y]| x.abs().max(y.abs()) > 5);
    let walled = huge(ring.map(|point| shifted(SOURCE, point)));
    for leap in [[1, 2], [2, 3]] {
        let plain = Plain { leap, ..walled.clone() };
        for ends in [[SOURCE, [0, 0]], [[0, 0], SOURCE]] {
            assert_eq!(distance(&plain, ends, Allowance { steps: 20_000, ..DEFAULTS }), Ok(None));
        }
    }
}

#[test]
fn a_square_off_the_lattice_needs_no_memory() {
    let cases = [
        ([1, 3], SIDE, [999_999, 0]),
        ([2, 4], SIDE, [999_999, 1]),
        ([2, 6], SIDE, [1_000_000, 2]),
        ([2, 3], 4, [999_999, 0]),
    ];
    for (leap, height, destination) in cases {
        let plain = Plain { leap, ..Plain::open(SIDE, height) };
        assert_eq!(
            distance(&plain, [[0, 0], destination], Allowance { bytes: 0, ..DEFAULTS }),
            Ok(None)
        );
    }
}

#[test]
fn a_flag_that_is_raised_during_a_search_stops_it() {
    let board = board_of(&huge([[5, 5]]));
    let graph = graph_of(&board, [1, 2]);
    let roots = [square(SOURCE)];
    let spec = SearchSpec::new(graph.position(roots[0]), &roots, Direction::Forward);
    for engine in [Engine::Bfs, Engine::Sweep, Engine::Dijkstra] {
        let flag = AtomicBool::new(false);
        let budget = Budget::new(DEFAULTS, &flag);
        let mut flood = Flood::new(engine, &spec, &budget).unwrap();
        for _ in 0..20 {
            assert_eq!(flood.advance(), Ok(true));
        }
        flag.store(true, Ordering::Relaxed);
        assert_eq!(flood.advance(), Err(Halt::Cancelled), "{engine:?}");
    }
}

/// The call that charges steps is the one that reads the flag.
#[test]
fn a_search_for_a_pair_checks_its_budget_to_the_end() {
    let board = board_of(&huge([[5, 5]]));
    let graph = graph_of(&board, [1, 2]);
    let pair = pair_on(&graph, [[0, 0], [900, 700]]);
    let run = |is_guided: bool, steps: u64| {
        let budget = Budget::new(Allowance { steps, ..DEFAULTS }, &NEVER);
        let solution = if is_guided {
            by_guided(pair, FallbackPolicy::usual(pair), &budget)
        } else {
            by_bfs(pair, &budget)
        };
        let halt = solution.found.err();
        (halt, steps - budget.steps_left())
    };
    for is_guided in [false, true] {
        let (halt, needed) = run(is_guided, u64::MAX);
        assert!(halt.is_none() && needed > 200, "{halt:?} {needed}");
        for steps in [needed / 2, needed - 1] {
            assert_eq!(run(is_guided, steps).0, Some(Halt::OutOfSteps));
        }
    }
}
