use std::collections::HashSet;

use super::plain::Reached;
use super::*;

/// What `find` says, and every method that is exact for the pair.
fn solutions<'a>(pair: Pair<'a>, budget: &'a Budget<'a>) -> Vec<Solution<'a>> {
    let Pair { position, destination } = pair;
    let mut solutions = vec![find(pair, budget)];
    if pair.board().is_free(destination) {
        solutions.push(by_bfs(pair, budget));
        if position.graph.may_reach(position.source, destination) {
            solutions.extend(
                [0, u64::MAX]
                    .map(|stalls| by_guided(pair, FallbackPolicy::new(pair, stalls), budget)),
            );
        }
    }
    solutions
}

/// Returns the last solver used by each method.
fn assert_agree(
    plain: &Plain,
    graph: &Graph<'_>,
    ends: [Point; 2],
    expected: Option<Reached>,
) -> Vec<Solver> {
    let budget = Budget::new(DEFAULTS, &NEVER);
    let check = |Solution { solver, found }: Solution<'_>| {
        let found = found.unwrap();
        let distance = found.as_ref().map(Found::distance);
        assert_eq!(distance, expected.map(|it| it.distance), "{solver:?} {ends:?} {plain:?}");
        if let Some(found) = found {
            plain.assert_path(&path_of(&found), ends, found.distance());
        }
        solver
    };
    solutions(pair_on(graph, ends), &budget).into_iter().map(check).collect()
}

fn assert_all_pairs_agree(plain: &Plain) {
    let board = board_of(plain);
    let graph = graph_of(&board, plain.leap);
    for source in plain.squares() {
        for (destination, expected) in plain.squares().zip(plain.search(source)) {
            assert_agree(plain, &graph, [source, destination], expected);
        }
    }
}

#[test]
fn all_pairs_of_every_board_up_to_12_by_12() {
    for [x, y] in Plain::open(12, 12).squares() {
        assert_all_pairs_agree(&Plain::open(x + 1, y + 1));
    }
}

#[test]
fn all_pairs_of_strips_both_ways_round() {
    for breadth in 1..=5 {
        assert_all_pairs_agree(&Plain::open(breadth, 40));
        assert_all_pairs_agree(&Plain::open(40, breadth));
    }
}

#[test]
fn all_pairs_of_strips_too_narrow_for_the_leaper() {
    for leap in [[0, 3], [1, 3], [2, 2], [2, 3], [2, 4], [1, 4], [3, 4]] {
        for breadth in 1..=leap[0] + leap[1] {
            assert_all_pairs_agree(&Plain { leap, ..Plain::open(18, breadth) });
            assert_all_pairs_agree(&Plain { leap, ..Plain::open(breadth, 18) });
        }
    }
}

/// Calls `check` with seeded boards, ends, and what the plain BFS says of them.
fn for_random_cases(
    boards: u64,
    longest_side: i64,
    mut check: impl FnMut(&Plain, &Graph<'_>, [Point; 2], Option<Reached>),
) {
    for seed in 0..boards {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let leap =
            if rng.bool() { [1, 2] } else { [rng.i64(0..6), rng.i64(1..20).min(rng.i64(1..20))] };
        let plain = Plain::random(rng, longest_side, leap);
        let board = board_of(&plain);
        let source = plain.random_square(rng);
        let bfs = plain.search(source);
        for _ in 0..8 {
            let destination = plain.random_square(rng);
            check(
                &plain,
                &graph_of(&board, leap),
                [source, destination],
                bfs[plain.index(destination)],
            );
        }
    }
}

#[test]
fn obstacles_mazes_and_other_leapers() {
    let mut hand_overs = 0;
    let mut check = |plain: &Plain, graph: &Graph<'_>, ends, expected| {
        let solvers = assert_agree(plain, graph, ends, expected);
        hand_overs += usize::from(solvers.get(2) == Some(&Solver::Bfs));
    };
    for_random_cases(1500, 50, &mut check);
    // Large enough for changes of direction, and for many pages.
    for_random_cases(40, 500, &mut check);
    assert!(hand_overs > 500, "only {hand_overs} cases went from the guided search to BFS");
}

#[test]
fn leaps_of_20_and_more() {
    let mut reachable = 0;
    for (seed, leap) in (0..).zip([
        [20, 21],
        [1, 20],
        [7, 32],
        [0, 40],
        [25, 25],
        [2, 63],
        [1, 64],
        [64, 65],
        [30, 129],
    ]) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        for percent in [0, 5, 40] {
            let mut plain = Plain { leap, ..Plain::open(rng.i64(200..330), rng.i64(200..330)) };
            plain.blocked = plain.squares().filter(|_| rng.u8(..100) < percent).collect();
            let board = board_of(&plain);
            let source = plain.random_square(rng);
            let expected = plain.search(source);
            let reached: Vec<Point> =
                plain.squares().filter(|&at| expected[plain.index(at)].is_some()).collect();
            for destination in [plain.random_square(rng), reached[rng.usize(..reached.len())]] {
                let expected = expected[plain.index(destination)];
                assert_agree(&plain, &graph_of(&board, leap), [source, destination], expected);
                reachable += usize::from(expected.is_some_and(|it| it.distance > 10));
            }
        }
    }
    assert!(reachable > 15, "only {reachable} long paths");
}

#[test]
fn every_instruction_set_of_this_machine_gives_the_same_paths() {
    let levels = levels();
    for_random_cases(150, 200, |_, graph, ends, _| {
        let mut paths = levels.iter().map(|&level| {
            simd::FORCED_LEVEL.set(Some(level));
            let budget = Budget::new(DEFAULTS, &NEVER);
            let path =
                |Solution { found, .. }: Solution<'_>| found.unwrap().map(|found| path_of(&found));
            solutions(pair_on(graph, ends), &budget).into_iter().map(path).collect::<Vec<_>>()
        });
        let first = paths.next();
        assert!(paths.all(|other| Some(other) == first));
    });
}

#[test]
fn a_fenced_field_across_the_origin_of_the_infinite_board() {
    let shift = Offset { x: -37, y: -21 };
    for_random_cases(100, 90, |plain, _, ends, expected| {
        let fence = plain.leap[0].max(plain.leap[1]);
        let fenced = Plain::open(plain.width + 2 * fence, plain.height + 2 * fence);
        let is_outside =
            |&[x, y]: &Point| !(0..plain.width).contains(&x) || !(0..plain.height).contains(&y);
        let outside = fenced.squares().map(|point| point.map(|at| at - fence)).filter(is_outside);
        let mut board = Board::open(Extent::Infinite);
        for point in outside.chain(plain.blocked.iter().copied()) {
            board.block(square(point) + shift, usize::MAX).unwrap();
        }
        let graph = graph_of(&board, plain.leap);
        let pair = graph.pair(square(ends[0]) + shift, square(ends[1]) + shift);
        let budget = Budget::new(DEFAULTS, &NEVER);
        for Solution { solver, found } in solutions(pair, &budget) {
            let found = found.unwrap();
            assert_eq!(
                found.as_ref().map(Found::distance),
                expected.map(|it| it.distance),
                "{solver:?}"
            );
            if let Some(found) = found {
                let path: Vec<Point> =
                    path_of(&found).iter().map(|[x, y]| [x - shift.x, y - shift.y]).collect();
                plain.assert_path(&path, ends, found.distance());
            }
        }
    });
}

#[test]
fn counts_and_lists_of_paths() {
    for_random_cases(600, 40, |plain, graph, ends, expected| {
        let Some(Reached { distance, paths: count, .. }) = expected else { return };
        let budget = Budget::new(DEFAULTS, &NEVER);
        for Solution { solver, found } in solutions(pair_on(graph, ends), &budget) {
            let mut found = found.unwrap().unwrap();
            let paths = list_paths(&mut found, 50, &budget).unwrap();
            assert_eq!(paths.len() as u128, count.min(50), "{solver:?} {ends:?} {plain:?}");
            assert_eq!(paths.iter().collect::<HashSet<_>>().len(), paths.len());
            for path in &paths {
                plain.assert_path(&points(path), ends, distance);
            }
            assert_eq!(
                count_paths(&mut found, &budget).unwrap(),
                count.into(),
                "{solver:?} {ends:?} {plain:?}"
            );
        }
    });
}

#[test]
fn a_short_budget_halts_and_never_changes_the_answer() {
    let mut halts = 0;
    for_random_cases(150, 60, |_, graph, ends, expected| {
        let allowances = [
            (Allowance { bytes: 7000, ..DEFAULTS }, Halt::OutOfMemory),
            (Allowance { steps: 60, ..DEFAULTS }, Halt::OutOfSteps),
        ];
        for (allowance, reason) in allowances {
            let budget = Budget::new(allowance, &NEVER);
            match find(pair_on(graph, ends), &budget).found {
                Ok(found) => {
                    assert_eq!(found.map(|it| it.distance()), expected.map(|it| it.distance));
                }
                Err(halt) => {
                    assert_eq!(halt, reason);
                    halts += 1;
                }
            }
            // Only the graph's tree of blocked tiles is kept, and at most once.
            let kept = allowance.bytes - budget.spare_bytes();
            let tree = crate::board::RectangleTree::bytes_for(graph.board.tiles().len());
            assert!([0, tree].contains(&kept), "memory was not given back");
        }
    });
    assert!(halts > 100, "only {halts} cases halted");
}
