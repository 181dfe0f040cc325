//! Tours against trying every path, and each rule of the search where no other decides.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use super::factor::{Factor, Repair};
use super::prune::Pruner;
use super::*;
use crate::board::{Board, Extent, Leaper, Piece};
use crate::solve::Allowance;
use crate::solve::cycle::{Constraints, Edge, EdgeState, Edges, Vertex};

static NEVER: AtomicBool = AtomicBool::new(false);

fn budget() -> Budget<'static> {
    Budget::new(Allowance::of_bytes(64 << 20), &NEVER)
}

#[test]
fn closed_tours_follow_schwenks_theorem() {
    for (short, long) in (1..=24).flat_map(|long| (1..=long).map(move |short| (short, long))) {
        let exists = !(short * long % 2 == 1
            || [1, 2, 4].contains(&short)
            || (short == 3 && [4, 6, 8].contains(&long)));
        for extent in [Extent::finite(short, long), Extent::finite(long, short)] {
            let board = Board::open(extent.unwrap());
            let budget = budget();
            let knight = Piece::of_leaper(Leaper::KNIGHT);
            let graph = Graph::new(&board, &knight, &budget).unwrap();
            match tour(&graph, Ends::Closed(None), &budget) {
                Ok(path) => {
                    assert!(exists && path[0] == path[short * long], "{extent:?}");
                    assert!(path.iter().all(|&square| board.is_free(square)), "{extent:?}");
                    assert!(
                        path.windows(2).all(|step| (step[1] - step[0]).lengths() == (2, 1)),
                        "{extent:?}"
                    );
                    let different: HashSet<_> = path.iter().collect();
                    assert_eq!([different.len(), path.len() - 1], [short * long; 2], "{extent:?}");
                }
                Err(failure) => {
                    assert!(!exists && matches!(failure, NoTour::Proved(_)), "{extent:?}");
                }
            }
        }
    }
}

/// The edges of every 2-factor as bits, and whether it is one cycle.
fn all_factors(pairs: &[[Vertex; 2]], vertices: usize) -> Vec<(u32, bool)> {
    let sets = (0..1_u32 << pairs.len()).filter(|set| set.count_ones() as usize == vertices);
    let judge = |set: u32| {
        let chosen = || {
            (0..)
                .zip(pairs)
                .filter(move |(number, _)| set >> number & 1 == 1)
                .map(|(_, ends)| ends.map(|it| 1_u32 << it.0))
        };
        let has_two = |vertex| chosen().filter(|[a, b]| (a | b) >> vertex & 1 == 1).count() == 2;
        let spread = |seen, _| {
            chosen()
                .fold(seen, |seen, [a, b]| if seen & (a | b) == 0 { seen } else { seen | a | b })
        };
        (0..vertices)
            .all(has_two)
            .then(|| (set, (0..vertices).fold(1_u32, spread).count_ones() as usize == vertices))
    };
    sets.filter_map(judge).collect()
}

/// On each graph a rule must keep every cycle, and each rule must be the first to decide on some.
#[test]
fn each_rule_keeps_every_cycle_and_decides_what_the_others_cannot() {
    let mut deciders = [0; 4];
    for seed in 0..1500 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let budget = budget();
        // Two dense halves with few edges between them, which is what the global rules are for.
        let mut pairs: Vec<_> = (0..36).map(|at| [at / 6, 6 + at % 6].map(Vertex)).collect();
        let cuts = [rng.u32(2..5), rng.u32(8..11)];
        pairs.retain(|[a, b]| {
            rng.u8(..100) < if (a.0 < cuts[0]) == (b.0 < cuts[1]) { 92 } else { 10 }
        });
        rng.shuffle(&mut pairs);
        pairs.truncate(19);
        let mut claim = budget.claim();
        let edges = &Edges::new(12, pairs.clone(), &mut claim).unwrap();
        if edges.vertices().any(|vertex| edges.of(vertex).len() < 2) {
            continue;
        }
        let factors = all_factors(&pairs, 12);
        let cycles: Vec<_> =
            factors.iter().filter(|(_, is_cycle)| *is_cycle).map(|&(set, _)| set).collect();
        let keeps = |constraints: &Constraints<'_>, set: u32| {
            let forbidden = |Edge(number)| {
                if set >> number & 1 == 1 { EdgeState::Deleted } else { EdgeState::Forced }
            };
            edges.all().all(|(edge, _)| constraints.state(edge) != forbidden(edge))
        };
        let fresh = || Constraints::new(edges, &mut budget.claim()).unwrap();

        let mut propagated = fresh();
        let survives = propagated.start().and_then(|()| propagated.propagate()).is_ok();
        assert!(cycles.iter().all(|&set| survives && keeps(&propagated, set)), "seed {seed}");

        let mut constraints = fresh();
        let mut factor = Factor::empty(edges, &budget).unwrap();
        factor.fill_greedily(&constraints).unwrap();
        let has_factor =
            factor.repair(&constraints, usize::MAX, rng, &budget).unwrap() == Repair::Done;
        assert_eq!(has_factor, !factors.is_empty(), "seed {seed}");

        let mut pruner = Pruner::new(12, &budget).unwrap();
        let is_biconnected = pruner.is_biconnected(&constraints);
        let may_pass = has_factor
            && pruner
                .decide_by_components(&factor, &mut constraints)
                .and_then(|()| constraints.propagate())
                .is_ok()
            && pruner.is_biconnected(&constraints);
        assert!(
            cycles.iter().all(|&set| is_biconnected && may_pass && keeps(&constraints, set)),
            "seed {seed}"
        );

        let passes = [survives, has_factor, is_biconnected, may_pass];
        if let Some(rule) = passes.iter().position(|passes| !passes) {
            deciders[rule] += 1;
        }
    }
    assert!(deciders.iter().all(|&count| count > 0), "{deciders:?}");
}
