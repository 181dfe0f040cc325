//! The plane's closed form and the proof for far ends: against the plain BFS, and at any distance.

use super::*;
use crate::solve::pair::far_ends;

const FAR: i64 = 1_000_000_000_000;
/// Well under a hundredth of a second.
const QUICK: Allowance = Allowance { steps: 200_000, ..DEFAULTS };

#[test]
fn the_plane_agrees_with_the_plain_bfs() {
    let small = (1..9).flat_map(|long| (0..=long).map(move |short| [short, long]));
    for leap in small.chain([[1, 14], [11, 12], [5, 13], [12, 18]]) {
        let margin = 4 * leap[1];
        let reach = 12 * leap[1];
        let plain = Plain { leap, ..Plain::open(reach + 2 * margin, reach + 2 * margin) };
        let (reached, plane) = (plain.search([margin; 2]), plane_of(leap));
        for [x, y] in Plain::open(reach, reach).squares() {
            let Some(expected) = reached[plain.index([x + margin, y + margin])] else { continue };
            for offset in [Offset { x, y }, Offset { x: -y, y: x }] {
                let moves = plane.moves(offset, &Budget::new(DEFAULTS, &NEVER)).unwrap();
                assert_eq!(
                    moves.iter().fold(Offset::ZERO, |sum, &(step, count)| sum + step * count),
                    offset
                );
                assert_eq!(
                    moves.iter().map(|(_, count)| count.cast_unsigned()).sum::<u64>(),
                    expected.distance,
                    "{leap:?} {offset:?}"
                );
            }
        }
    }
}

/// Only true distances differ by at most one between neighbours and always have a closer neighbour.
#[test]
fn far_out_each_plane_distance_is_one_more_than_its_least_neighbour() {
    let rng = &mut fastrand::Rng::with_seed(0);
    for _ in 0..400 {
        let long = rng.u16(1..=1000) >> rng.u8(..8) | 1;
        let leaper = Leaper::new(rng.u16(..=long), long + rng.u16(..2).min(1000 - long)).unwrap();
        let leap = [leaper.short(), leaper.long()].map(i64::from);
        let shapes = leaper.shapes();
        let offset = shapes
            .iter()
            .fold(shapes[0], |sum, &step| sum + step * (rng.i64(0..FAR / 4) >> rng.u8(..48)));
        let least =
            shapes.map(|step| plane_distance(leap, offset + step)).into_iter().min().unwrap();
        assert_eq!(plane_distance(leap, offset), least + 1, "{leaper:?} {offset:?}");
    }
}

/// Blocks some of the squares within 7 of `centre`, but not the centre.
fn cluster(rng: &mut fastrand::Rng, centre: Point, percent: u8) -> Vec<Point> {
    let around = Plain::open(15, 15).squares().map(|[x, y]| [centre[0] + x - 7, centre[1] + y - 7]);
    around.filter(|&point| point != centre && rng.u8(..100) < percent).collect()
}

#[test]
fn a_proof_agrees_with_the_plain_bfs_or_is_not_claimed() {
    let mut detours = 0;
    let mut undecided = 0;
    let mut enclosed = 0;
    for seed in 0..400 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let leap = [[1, 2], [1, 2], [2, 3], [0, 1], [1, 3], [1, 4], [3, 8]][rng.usize(..7)];
        let mut plain = Plain { leap, ..Plain::open(rng.i64(100..160), rng.i64(12..100)) };
        let ends = [
            [rng.i64(0..12), rng.i64(0..plain.height)],
            [plain.width - rng.i64(1..12), rng.i64(0..plain.height)],
        ];
        let percent = rng.u8(..80);
        let mut blocked: Vec<_> = ends.iter().flat_map(|&end| cluster(rng, end, percent)).collect();
        blocked.extend((0..rng.u8(..30)).map(|_| plain.random_square(rng)));
        // A wall in the middle, with one gap, keeps the bound from being tight.
        let in_wall = |&[x, y]: &Point| seed % 4 == 0 && (50..50 + leap[1]).contains(&x) && y > 1;
        blocked.extend(plain.squares().filter(in_wall));
        let board_extent = Extent::finite(plain.width, plain.height).unwrap();
        plain.blocked = blocked
            .into_iter()
            .filter(|&at| at != ends[1] && board_extent.contains(square(at)))
            .collect();

        let board = board_of(&plain);
        let budget = Budget::new(DEFAULTS, &NEVER);
        let graph = graph_of(&board, leap);
        let pair = pair_on(&graph, ends);
        if !graph.may_reach(pair.position.source, pair.destination) {
            continue;
        }
        let expected = plain.search(ends[0])[plain.index(ends[1])].map(|it| it.distance);
        match far_ends::search(pair, plane_of(leap), u64::MAX, &budget).unwrap() {
            Outcome::Solved(route) => {
                assert_eq!(Some(route.distance()), expected, "seed {seed}");
                plain.assert_path(&path_of(&route), ends, route.distance());
                detours += usize::from(route.distance() > plane_distance(leap, pair.offset()));
            }
            Outcome::Unreachable => {
                assert_eq!(expected, None, "seed {seed}");
                enclosed += 1;
            }
            Outcome::Undecided => undecided += 1,
        }
    }
    assert!(detours > 30 && undecided > 10 && enclosed > 10, "{detours} {undecided} {enclosed}");
}

fn quickly(
    extent: Extent,
    leap: Point,
    blocked: &[Point],
    ends: [Point; 2],
) -> Result<Option<u64>, Halt> {
    let mut board = Board::open(extent);
    let budget = Budget::new(QUICK, &NEVER);
    for &point in blocked {
        board.block(square(point), usize::MAX).unwrap();
    }
    Ok(find(pair_on(&graph_of(&board, leap), ends), &budget).found?.map(|found| found.distance()))
}

#[test]
fn any_leaper_on_the_plane_and_on_a_board_with_room() {
    for (leap, [x, y], distance) in [
        ([2, 3], [FAR, 0], 333_333_333_334),
        ([20, 21], [10_000, 1], 479),
        ([100, 171], [0, 1], 289),
        ([999, 1000], [1, 0], 1999),
    ] {
        assert_eq!(quickly(Extent::Infinite, leap, &[], [[0, 0], [x, y]]), Ok(Some(distance)));
        let margin = 4 * leap[1];
        let plain = Plain { leap, ..Plain::open(x + 2 * margin + 1, y + 2 * margin + 1) };
        let board = board_of(&plain);
        let budget = Budget::new(QUICK, &NEVER);
        let ends = [[margin; 2], [x + margin, y + margin]];
        let graph = graph_of(&board, leap);
        let Solution { solver, found } = find(pair_on(&graph, ends), &budget);
        let found = found.unwrap().unwrap();
        assert_eq!((solver, found.distance()), (Solver::Formula, distance));
        if x < FAR {
            plain.assert_path(&path_of(&found), ends, distance);
        }
    }
}

/// Pairs at the corners and along the edges of a board with this side.
fn at_the_edges(side: i64) -> [[Point; 2]; 4] {
    let last = side - 1;
    [
        [[0, 0], [last, last]],
        [[0, 0], [last, 0]],
        [[0, 6], [last, 2]],
        [[0, side / 6 * 4], [last / 4 * 2, last]],
    ]
}

#[test]
fn corners_and_edges_of_a_wide_open_board_agree_with_the_plain_bfs() {
    for leap in [[0, 1], [1, 1], [2, 3], [1, 4], [4, 7], [20, 21]] {
        let plain = Plain { leap, ..Plain::open(601, 601) };
        for ends in at_the_edges(601) {
            let expected = plain.search(ends[0])[plain.index(ends[1])].map(|it| it.distance);
            let distance = quickly(Extent::finite(601, 601).unwrap(), leap, &[], ends);
            assert_eq!(distance, Ok(expected), "{leap:?} {ends:?}");
        }
    }
}

/// No BFS can check these. A true distance is one more than the least from the source's neighbours.
#[test]
fn corners_and_edges_of_a_huge_open_board() {
    for leap in [[0, 1], [1, 1], [2, 3], [1, 4], [4, 7], [20, 21], [100, 171]] {
        for side in [30_001, FAR + 1] {
            let extent = Extent::finite(side, side).unwrap();
            for [source, destination] in at_the_edges(side) {
                let distance = |from: Square| {
                    quickly(extent, leap, &[], [[from.x, from.y], destination]).unwrap().unwrap()
                };
                let neighbours = leaper_of(leap).shapes().map(|step| square(source) + step);
                let least =
                    neighbours.into_iter().filter(|&it| extent.contains(it)).map(distance).min();
                assert_eq!(
                    Some(distance(square(source)) - 1),
                    least,
                    "{leap:?} {source:?} {destination:?}"
                );
            }
        }
    }
}

/// Moving one end on by whole moves of the main kinds adds just those moves, so a search between
/// nearer ends gives the distance.
#[test]
fn obstacles_at_both_ends_and_between_them_at_any_distance() {
    let mut detours = 0;
    for seed in 0..200 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (leap, periods) =
            if seed % 4 > 0 { ([1, 2], [[4, 0], [3, 3]]) } else { ([2, 3], [[6, 0], [5, 5]]) };
        let period = periods[rng.usize(..2)];
        let percent = rng.u8(20..75);
        let near = period.map(|length| 150 * length + rng.i64(-40..40));
        let clusters = [cluster(rng, [0, 0], percent), cluster(rng, [0, 0], percent)];
        let blocked = |end: Point| {
            clusters[0]
                .iter()
                .copied()
                .chain(clusters[1].iter().map(move |[x, y]| [end[0] + x, end[1] + y]))
        };

        let mut board = Board::open(Extent::Infinite);
        let budget = Budget::new(DEFAULTS, &NEVER);
        blocked(near).for_each(|point| board.block(square(point), usize::MAX).unwrap());
        let graph = graph_of(&board, leap);
        let pair = pair_on(&graph, [[0, 0], near]);
        let searched = by_bfs(pair, &budget).found.unwrap().map(|found| found.distance());
        detours += usize::from(searched > Some(plane_distance(leap, pair.offset())));
        for times in [5000, FAR / 4] {
            let far = [0, 1].map(|axis| near[axis] + times * period[axis]);
            let on_the_line =
                (1..=100).map(|at| far.map(|length| length / 102 * at + rng.i64(-1..=1)));
            let all: Vec<_> = blocked(far).chain(on_the_line).collect();
            let expected = searched.map(|distance| distance + 2 * times.cast_unsigned());
            assert_eq!(
                quickly(Extent::Infinite, leap, &all, [[0, 0], far]),
                Ok(expected),
                "seed {seed}"
            );
        }
    }
    assert!(detours > 50, "only {detours} cases had a detour");
}

#[test]
fn a_hopeless_search_is_refused_early_but_a_large_enclosure_is_still_found() {
    // Only one path is shortest along this ray, and it is blocked in the middle.
    let ends = [[0, 0], [2 * FAR, FAR]];
    let mut board = Board::open(Extent::Infinite);
    let budget = Budget::new(Allowance { steps: 500_000, ..DEFAULTS }, &NEVER);
    board.block(square([FAR, FAR / 2]), usize::MAX).unwrap();
    let refusal = |Solution { solver, found }: Solution<'_>| (solver, found.err());
    assert_eq!(
        refusal(find(pair_on(&graph_of(&board, [1, 2]), ends), &budget)),
        (Solver::FarEnds, Some(Halt::OutOfMemory))
    );

    for point in (-3001..=3001)
        .flat_map(|at| [-3001, -3000, 3000, 3001].map(|side| [[at, side], [side, at]]))
        .flatten()
    {
        board.block(square(point), usize::MAX).unwrap();
    }
    let budget = Budget::new(DEFAULTS, &NEVER);
    assert!(find(pair_on(&graph_of(&board, [1, 2]), ends), &budget).found.unwrap().is_none());
}

#[test]
fn near_ends_do_not_pay_for_far_obstacles() {
    let mut board = Board::open(Extent::Infinite);
    (1..10_000).for_each(|at| board.block(square([1000 * at, 0]), usize::MAX).unwrap());
    let budget = Budget::new(Allowance { steps: 500, ..DEFAULTS }, &NEVER);
    let graph = graph_of(&board, [3, 8]);
    let found = find(pair_on(&graph, [[0, 0], [11, 11]]), &budget).found;
    assert_eq!(found.unwrap().unwrap().distance(), 2);
}
