//! The sweeps and Dijkstra's algorithm, each by itself, on boards of several sectors.

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::plain::KING_STEPS;
use super::*;
use crate::board::{Piece, Terrain, Way};
use crate::solve::graph::{Cost, Direction, Length};
use crate::solve::search::dijkstra::BidirectionalDijkstra;
use crate::solve::search::engine::Engine;
use crate::solve::search::flood::Flood;
use crate::solve::search::label::{Collector, Label, Packing};
use crate::solve::search::spec::{SearchSpec, Ties};

const ENGINES: [Engine; 2] = [Engine::Sweep, Engine::Dijkstra];

/// The cost, the moves and the root of each square.
#[derive(Debug, Default, PartialEq)]
struct Labels(HashMap<Point, [u64; 3]>);

impl Collector for Labels {
    fn add(&mut self, label: Label, squares: impl Iterator<Item = Square>) -> ControlFlow<()> {
        for Square { x, y } in squares {
            let known =
                self.0.insert([x, y], [label.length.cost.0, label.length.moves, label.root]);
            assert_eq!(known, None, "a square came twice");
        }
        ControlFlow::Continue(())
    }
}

/// Patches of terrain, and short moves that may be one-way, cost something or have `via` squares.
fn random_case(rng: &mut fastrand::Rng) -> Plain {
    let mut plain = Plain::random(rng, 70, [1, 2]);
    let palettes: [&[u64]; _] =
        [&[1], &[1, 3, 5], &[0, 1], &[0, 0, 7], &[1, 77, 10_000], &[9_999, 10_000]];
    let costs = palettes[rng.usize(..palettes.len())];
    let side = rng.i64(1..12);
    let mut patches = HashMap::new();
    for square in plain.squares().filter(|square| !plain.blocked.contains(square)) {
        let cost = patches
            .entry(square.map(|at| at / side))
            .or_insert_with(|| costs[rng.usize(..costs.len())]);
        plain.costs.insert(square, *cost);
    }
    // Seven squares is the most that a sweep takes.
    let longest = rng.choice([1, 2, 3, 3, 6, 7]).unwrap();
    let most_via = rng.usize(..3);
    let dearest = [1, 1, 14, 500, 10_000][rng.usize(..5)];
    let offset = |rng: &mut fastrand::Rng| {
        let by = [rng.i64(-longest..=longest), rng.i64(-longest..=longest)];
        if by == [0, 0] { [4, 0] } else { by }
    };
    for _ in 0..rng.usize(2..14) {
        let by = offset(rng);
        let mut via: Vec<_> = (0..rng.usize(..=most_via)).map(|_| offset(rng)).collect();
        via.retain(|via| (0..2).all(|axis| (via[axis] - by[axis]).abs() <= 7));
        plain.moves.push((by, via, rng.u64(1..=dearest)));
    }
    plain
}

pub fn with_graph(plain: &Plain, check: impl FnOnce(&Graph<'_>)) {
    let cost =
        |square| plain.costs.get(&square).map_or(Terrain::WALL, |&it| it.try_into().unwrap());
    let terrain = Terrain::new(plain.squares().map(cost).collect(), plain.index([0, 1]));
    let extent = Extent::finite(plain.width, plain.height).unwrap();
    let (columns, rows) = extent.tiles().unwrap();
    let mut board = Board::from_tiles(extent, vec![0; columns * rows], Some(terrain));
    for &point in &plain.blocked {
        board.block(square(point), usize::MAX).unwrap();
    }
    let offset = |&[x, y]: &Point| Offset { x, y };
    let entry = |(by, via, cost): &(Point, Vec<Point>, u64)| {
        (
            offset(by),
            Way { cost: (*cost).try_into().unwrap(), via: via.iter().map(offset).collect() },
        )
    };
    let piece = Piece::new(plain.moves.iter().map(entry).collect()).unwrap();
    check(&Graph::new(&board, &piece, &Budget::new(DEFAULTS, &NEVER)).unwrap());
}

/// With whole costs.
fn flood(engine: Engine, spec: &SearchSpec<'_, '_>) -> Labels {
    let mut labels = Labels::default();
    Flood::collect(engine, spec, &Budget::new(DEFAULTS, &NEVER), &mut labels).unwrap();
    for [cost, ..] in labels.0.values_mut() {
        *cost *= spec.position.graph.cost_unit;
    }
    labels
}

/// Whether a sweep that finds these labels has to widen its weights on the way.
fn outgrows_32_bits(labels: &Labels, spec: &SearchSpec<'_, '_>) -> bool {
    let packing = Packing::new(spec, u32::BITS - 1);
    labels.0.values().any(|&[cost, moves, root]| {
        let cost = Cost(cost / spec.position.graph.cost_unit);
        packing.pack(Label { length: Length { cost, moves }, root }).is_none()
    })
}

/// From and to several roots, with every instruction set. Returns how many searches outgrew 32 bits.
pub fn check_floods(
    seeds: u64,
    case: fn(&mut fastrand::Rng) -> Plain,
    engines: &[Engine],
    ties: Ties,
) -> usize {
    let mut overflows = 0;
    for seed in 0..seeds {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let plain = case(rng);
        for direction in [Direction::Forward, Direction::Backward] {
            let mut roots: Vec<_> = (0..4).map(|_| plain.random_square(rng)).collect();
            // Only a source may be blocked.
            roots.retain(|root| direction == Direction::Forward || !plain.blocked.contains(root));
            let best = match direction {
                _ if roots.is_empty() => continue,
                Direction::Forward => plain.best_from(&roots),
                Direction::Backward => plain.best_to(&roots),
            };
            let max = if rng.bool() { u64::MAX } else { rng.u64(..60) };
            let label = |(at, best): (Point, Option<[u64; 3]>)| {
                let [cost, moves, root] = best.filter(|it| it[0] <= max)?;
                Some((at, [cost, moves, if ties == Ties::Ignored { 0 } else { root }]))
            };
            let expected = Labels(plain.squares().zip(best).filter_map(label).collect());
            let roots: Vec<_> = roots.into_iter().map(square).collect();
            with_graph(&plain, |graph| {
                let search = SearchSpec::new(graph.shared_position(roots[0]), &roots, direction);
                let spec = SearchSpec { ties, max: Some(graph.length_within(max)), ..search };
                overflows += usize::from(outgrows_32_bits(&expected, &spec));
                for level in levels() {
                    simd::FORCED_LEVEL.set(Some(level));
                    for &engine in engines {
                        assert!(
                            flood(engine, &spec) == expected,
                            "seed {seed} {engine:?} {direction:?}"
                        );
                    }
                }
            });
        }
    }
    overflows
}

#[test]
fn floods_with_costs() {
    let overflows = check_floods(200, random_case, &ENGINES, Ties::FirstRoot);
    assert!(overflows > 10, "only {overflows} searches outgrew narrow labels");
}

/// With their paths, counts and first moves. Every second source is blocked.
pub fn check_pairs(
    seeds: u64,
    case: fn(&mut fastrand::Rng) -> Plain,
    search: for<'a> fn(Pair<'a>, &'a Budget<'a>) -> Option<Found<'a>>,
) {
    let mut long_paths = 0;
    for seed in 0..seeds {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut plain = case(rng);
        let ends @ [source, destination] = [(); 2].map(|()| plain.random_square(rng));
        if seed % 2 == 0 {
            plain.blocked.insert(source);
            plain.costs.remove(&source);
        }
        if plain.blocked.remove(&destination) {
            plain.costs.insert(destination, 1);
        }
        let expected = plain.search(source)[plain.index(destination)];
        long_paths += usize::from(expected.is_some_and(|it| it.distance > 10));
        with_graph(&plain, |graph| {
            let budget = &Budget::new(DEFAULTS, &NEVER);
            let found = search(pair_on(graph, ends), budget);
            assert_eq!(found.is_some(), expected.is_some(), "seed {seed}");
            let Some((mut found, expected)) = found.zip(expected) else { return };
            assert_eq!(graph.whole_cost(found.length), expected.cost.into(), "seed {seed}");
            assert_eq!(plain.assert_path(&path_of(&found), ends, expected.distance), expected.cost);
            let count = count_paths(&mut found, budget).unwrap();
            assert_eq!(count.try_into().unwrap_or(u128::MAX), expected.paths, "seed {seed}");
            if seed % 3 == 0 {
                let first = first_moves(&mut found, budget).unwrap();
                assert_eq!(points(&first), plain.first_moves(ends), "seed {seed}");
            }
        });
    }
    assert!(long_paths > 30, "only {long_paths} long paths");
}

#[test]
fn pairs_by_sweeps() {
    check_pairs(400, random_case, |Pair { position, destination }, budget| {
        sweep::between(position, [&[position.source], &[destination]], None, budget).unwrap()
    });
}

#[test]
fn pairs_by_dijkstras_algorithm() {
    check_pairs(400, random_case, |Pair { position, destination }, budget| {
        let lists = [&[position.source][..], &[destination]];
        BidirectionalDijkstra::search(position, lists, None, budget).unwrap()
    });
}

/// Moves of cost 1 over squares of cost 1 fill the bits for the moves, and dear ones those for the cost.
#[test]
fn a_label_that_outgrows_its_bits_is_never_wrong() {
    for cost in [1, 500] {
        let mut plain = Plain::open(20_000, 1);
        plain.moves = vec![([1, 0], Vec::new(), 1), ([-1, 0], Vec::new(), 2)];
        plain.costs = plain.squares().map(|square| (square, cost)).collect();
        plain.costs.insert([0, 0], 251);
        with_graph(&plain, |graph| {
            let roots = [square([0, 0])];
            let spec = SearchSpec::new(graph.position(roots[0]), &roots, Direction::Forward);
            for engine in ENGINES {
                let labels = flood(engine, &spec);
                assert!(outgrows_32_bits(&labels, &spec));
                for x in 0..20_000 {
                    assert_eq!(labels.0[&[x.try_into().unwrap(), 0]], [x * cost, x, 0]);
                }
            }
        });
    }
}

#[test]
fn a_long_path_without_costs_fits_32_bits() {
    let mut plain = Plain::open(70_000, 1);
    plain.moves = vec![([1, 0], Vec::new(), 1)];
    plain.costs = plain.squares().map(|square| (square, 1)).collect();
    with_graph(&plain, |graph| {
        let roots = [square([0, 0])];
        let spec = SearchSpec::new(graph.position(roots[0]), &roots, Direction::Forward);
        for engine in ENGINES {
            let labels = flood(engine, &spec);
            assert!(!outgrows_32_bits(&labels, &spec));
            assert_eq!(labels.0[&[69_999, 0]], [69_999, 69_999, 0]);
        }
    });
}

#[test]
fn a_wide_label_without_costs_has_32_bits_of_moves() {
    let mut plain = Plain::open(1, 1);
    plain.moves = vec![([1, 0], Vec::new(), 1)];
    plain.costs.insert([0, 0], 1);
    with_graph(&plain, |graph| {
        let roots = [square([0, 0])];
        let spec = SearchSpec::new(graph.position(roots[0]), &roots, Direction::Forward);
        let packing = Packing::new(&spec, u64::BITS - 1);
        let most = u64::from(u32::MAX);
        let longest = Label { length: Length { cost: Cost(most), moves: most }, root: 0 };
        assert_eq!(packing.pack(longest).map(|weight| packing.unpack(weight)), Some(longest));
        assert_eq!(packing.pack(longest.after(Cost(1))), None);
    });
}

#[test]
fn the_hull_never_overestimates_and_is_exact_for_octile_moves() {
    let bound = |graph: &Graph<'_>, ends: [Point; 2]| {
        let ends = ends.map(|point| crate::board::Rectangle::of(square(point)));
        let Cost(cost) = graph.hull().facet_between(ends).least_cost(ends);
        cost * graph.cost_unit
    };
    for seed in 0..100 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let plain = random_case(rng);
        let source = plain.random_square(rng);
        with_graph(&plain, |graph| {
            for (square, reached) in plain.squares().zip(plain.search(source)) {
                assert!(
                    reached.is_none_or(|it| bound(graph, [source, square]) <= it.cost),
                    "seed {seed}"
                );
            }
        });
    }
    let mut octile = Plain::open(1, 1);
    octile.costs.insert([0, 0], 1);
    for by in KING_STEPS {
        octile.moves.push((by, Vec::new(), if by.contains(&0) { 10 } else { 14 }));
    }
    with_graph(&octile, |graph| assert_eq!(bound(graph, [[0, 0], [-3000, 1000]]), 34_000));
}

/// Corridors one square wide, for a king that cannot cut corners. Only a few rooms let it move diagonally.
fn corridors(rng: &mut fastrand::Rng) -> Plain {
    let mut plain = Plain::open(70, 50);
    let rooms = [(); 3].map(|()| plain.random_square(rng));
    for square @ [x, y] in plain.squares().collect::<Vec<_>>() {
        let is_in_room = rooms.iter().any(|room| (x - room[0]).abs().max((y - room[1]).abs()) < 2);
        let is_pillar = x % 2 == 1 && y % 2 == 1;
        if !is_in_room && (is_pillar || (x + y) % 2 == 1 && rng.u8(..4) == 0) {
            plain.blocked.insert(square);
        } else {
            plain.costs.insert(square, 1);
        }
    }
    for by @ [x, y] in KING_STEPS {
        let via = if by.contains(&0) { Vec::new() } else { vec![[x, 0], [0, y]] };
        plain.moves.push((by, via, 1));
    }
    plain
}

/// A sweep leaves out the diagonal moves in most of these sectors, but a root on a pillar needs them.
#[test]
fn floods_in_corridors_from_free_and_blocked_roots() {
    let mut blocked_roots = 0;
    for seed in 0..40 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let plain = corridors(rng);
        let roots = [(); 2].map(|()| plain.random_square(rng));
        blocked_roots += roots.iter().filter(|&root| plain.blocked.contains(root)).count();
        let best = plain.squares().zip(plain.best_from(&roots));
        let expected = Labels(best.filter_map(|(at, best)| Some((at, best?))).collect());
        with_graph(&plain, |graph| {
            let roots = roots.map(square);
            let search =
                SearchSpec::new(graph.shared_position(roots[0]), &roots, Direction::Forward);
            let spec = SearchSpec { ties: Ties::FirstRoot, ..search };
            assert!(flood(Engine::Sweep, &spec) == expected, "seed {seed}");
        });
    }
    assert!(blocked_roots > 10, "only {blocked_roots} roots were blocked");
}
