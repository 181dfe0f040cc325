//! BFS and the guided search for one-way and `via` moves, on boards of several pages.

use super::engines::{check_floods, check_pairs, with_graph};
use super::plain::{KING_STEPS, KNIGHT_LEAPS};
use super::*;
use crate::board::Octant;
use crate::solve::many::closest;
use crate::solve::search::bfs::BidirectionalBfs;
use crate::solve::search::engine::Engine;
use crate::solve::search::spec::Ties;

/// The horse, a king that cuts no corners, or any moves. Some of those, or their `via` squares, skip a page.
fn random_case(rng: &mut fastrand::Rng) -> Plain {
    let mut plain = Plain::open(rng.i64(60..200), rng.i64(60..140));
    let percent = rng.u8(..35);
    plain.blocked = plain.squares().filter(|_| rng.u8(..100) < percent).collect();
    let [longest, longest_via] = [(); 2].map(|()| rng.choice([2, 2, 9, 63, 70]).unwrap());
    let offset = |rng: &mut fastrand::Rng, most: i64| {
        let by = [rng.i64(-most..=most), rng.i64(-most..=most)];
        if by == [0, 0] { [most, 0] } else { by }
    };
    let corners = |[x, y]: Point| if x == 0 || y == 0 { Vec::new() } else { vec![[x, 0], [0, y]] };
    let any = |rng: &mut fastrand::Rng| {
        let via = (0..rng.usize(..3)).map(|_| offset(rng, longest_via)).collect();
        (offset(rng, longest), via, 1)
    };
    plain.moves = match rng.u8(..5) {
        0 => KNIGHT_LEAPS.map(|by| (by, vec![by.map(|length| length / 2)], 1)).into(),
        1 => KING_STEPS.map(|by| (by, corners(by), 1)).into(),
        _ => (0..rng.usize(6..20)).map(|_| any(rng)).collect(),
    };
    plain.costs = plain.squares().map(|square| (square, 1)).collect();
    plain
}

#[test]
fn floods_in_both_directions_with_every_instruction_set() {
    check_floods(30, random_case, &[Engine::Bfs], Ties::Ignored);
}

/// Some of one leaper's moves: those and their reverses, or any, with or without `via` squares.
fn some_leaps(rng: &mut fastrand::Rng) -> Plain {
    let mut plain = random_case(rng);
    let leaper = leaper_of(rng.choice([[1, 2], [1, 2], [0, 1], [0, 2], [1, 1], [2, 3]]).unwrap());
    let mut leaps: Vec<_> = leaper.moves(Octant::ANY).map(|by| [by.x, by.y]).collect();
    rng.shuffle(&mut leaps);
    let left_out = leaps[0];
    let most_via = rng.usize(..2);
    match rng.u8(..3) {
        0 => leaps.retain(|&by| by != left_out && by != left_out.map(|length| -length)),
        1 => leaps.truncate(leaps.len() - 1),
        _ => {}
    }
    let entry = |by| {
        let via = (0..rng.usize(..=most_via)).map(|_| rng.choice(KING_STEPS).unwrap()).collect();
        (by, via, 1)
    };
    plain.moves = leaps.into_iter().map(entry).collect();
    plain
}

#[test]
fn pairs_by_bfs() {
    check_pairs(120, random_case, |pair, budget| {
        let lists = [&[pair.position.source][..], &[pair.destination]];
        BidirectionalBfs::search(pair.position, lists, None, budget).unwrap()
    });
}

#[test]
fn pairs_by_the_guided_search() {
    check_pairs(300, some_leaps, |pair, budget| {
        if !pair.position.graph.may_reach(pair.position.source, pair.destination) {
            return None;
        }
        let solution = by_guided(pair, FallbackPolicy::new(pair, u64::MAX), budget);
        assert_eq!(solution.solver, Solver::Guided);
        solution.found.unwrap()
    });
}

#[test]
fn closest_squares_for_a_piece_that_cannot_turn_back() {
    let mut far_squares = 0;
    for seed in 0..12 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut plain = Plain::open(330, 330);
        plain.blocked = plain.squares().filter(|_| rng.u8(..100) < 10).collect();
        plain.costs = plain.squares().map(|square| (square, 1)).collect();
        let ahead = rng.choice(KING_STEPS).unwrap();
        let is_ahead = |by: &Point| by[0] * ahead[0] + by[1] * ahead[1] > 0;
        plain.moves = KNIGHT_LEAPS.into_iter().filter(is_ahead).map(|by| (by, vec![], 1)).collect();
        let source = plain.random_square(rng);
        let best = plain.search(source);
        let distance = |at: Point| best[plain.index(at)].map(|it| it.distance);
        let reached: Vec<_> = plain.squares().filter(|&at| distance(at).is_some()).collect();
        let mut targets: Vec<_> = (0..8).map(|_| plain.random_square(rng)).collect();
        targets.retain(|&target| distance(target).is_none());
        let pairs: Vec<_> = targets.iter().map(|&target| [source, target].map(square)).collect();
        with_graph(&plain, |graph| {
            let budget = &Budget::new(DEFAULTS, &NEVER);
            let mut check = |index: usize, found: Result<Found<'_>, Halt>| {
                let found = found?;
                let apart = |at: Square| (pairs[index][1] - at).squared_length();
                let rank = |at: Point| Some((apart(square(at)), distance(at)?));
                let expected = reached.iter().copied().filter_map(rank).min();
                let answer = (apart(found.pair.destination), found.distance());
                assert_eq!(Some(answer), expected, "seed {seed}");
                far_squares += usize::from(found.distance() > 20);
                Ok::<_, Halt>(())
            };
            closest(graph, &pairs, budget, &mut check).unwrap();
            for (index, &pair) in pairs.iter().enumerate() {
                closest(graph, &[pair], budget, |_, found| check(index, found)).unwrap();
            }
        });
    }
    assert!(far_squares > 5, "only {far_squares} far squares");
}
