//! Branch and bound against the dynamic programme.

use std::sync::atomic::AtomicBool;

use super::branch_and_bound::Effort;
use super::*;
use crate::solve::Allowance;

/// The shortest paths of a random graph, which may be one-way, nearly symmetric, have two colours, or charge for arriving.
fn random_costs(rng: &mut fastrand::Rng) -> Costs {
    let stops = rng.usize(3..13);
    let kind = rng.u8(..5);
    let most = [2, 9, 1000, 1 << 45][rng.usize(..4)];
    let count = stops + 8;
    let arrivals: Vec<_> =
        (0..count).map(|_| if kind == 1 { rng.u64(..=most) } else { 0 }).collect();
    let mut table = vec![vec![None; count]; count];
    for _ in 0..count * rng.usize(2..6) {
        let [a, b] = [(); 2].map(|()| rng.usize(..count));
        let cost = if kind == 2 {
            (2 * rng.u64(..most) + (a + b) as u64 % 2) * 3
        } else {
            rng.u64(..=most)
        };
        table[a][b] = Some(cost + arrivals[b]);
        if kind < 3 {
            table[b][a] = Some(cost + arrivals[a]);
        } else if kind == 4 && most >= 1000 {
            table[b][a] = Some(cost + rng.u64(..=cost / 150));
        }
    }
    for (via, a, b) in
        (0..count.pow(3)).map(|at| (at / count / count, at / count % count, at % count))
    {
        let through = table[a][via].zip(table[via][b]).map(|(first, second)| first + second);
        table[a][b] = [table[a][b], through, (a == b).then_some(0)].into_iter().flatten().min();
    }
    let end = [None, Some(stops), Some(stops + 1)][rng.usize(..3)];
    Costs::new(stops, |from, to| {
        if to < stops { table[from][to] } else { end.map_or(Some(0), |end| table[from][end]) }
    })
}

#[test]
fn branch_and_bound_finds_the_total_of_the_dynamic_programme() {
    let never = AtomicBool::new(false);
    let mut compared = 0;
    for seed in 0..3000 {
        let legs = Legs { costs: random_costs(&mut fastrand::Rng::with_seed(seed)), moves: None };
        let costs = &legs.costs;
        let budget = Budget::new(Allowance::of_bytes(64 << 20), &never);
        let least = costs.total(&costs.route(&held_karp::best_order(&legs, &budget).unwrap()));
        let Some(order) = costs.any_order() else {
            assert!(least.cast_unsigned() >= costs.beyond_any_total(), "seed {seed}");
            continue;
        };
        // Local search would find most of these by itself, and so hide a bound that is too high.
        // So would a long ascent hide a fault in the branching.
        let weak = |candidate_edges| Effort {
            root_rounds: 4,
            node_rounds: 4,
            candidate_edges,
            local_rounds: 0,
        };
        let efforts = match seed % 3 {
            0 => EFFORTS,
            1 => EFFORTS.map(|effort| Effort { local_rounds: 0, ..effort }),
            _ => [weak(1), weak(1), weak(3), weak(3)],
        };
        let mut best = BestRoute::new(costs, &order);
        let mut bound = 0;
        branch_and_bound::prove(costs, Symmetry::Near, &efforts, &mut best, &mut bound, &budget)
            .unwrap();
        assert!(
            best.total == least && bound <= least,
            "seed {seed}: {bound} {} {least}",
            best.total
        );
        let mut order = best.order();
        order.sort_unstable();
        assert!(order.into_iter().eq(0..costs.stops), "seed {seed}");
        compared += 1;
    }
    assert!(compared > 1500, "only {compared} cases had a trip");
}

#[test]
fn ties_are_settled_as_by_the_dynamic_programme() {
    let never = AtomicBool::new(false);
    let mut improved = 0;
    for seed in 0..1500 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let costs = random_costs(rng);
        let moves: Vec<_> = (0..(costs.stops + 2).pow(2)).map(|_| rng.u64(1..20)).collect();
        let legs = Legs::new(costs.stops, |from, to| {
            let cost = Cost(costs.leg(from, to).cast_unsigned());
            costs
                .has_leg(from, to)
                .then(|| Length { cost, moves: moves[from * (costs.stops + 2) + to] })
        });
        let budget = Budget::new(Allowance::of_bytes(64 << 20), &never);
        let Some(mut order) =
            costs.any_order().map(|it| cheapest(&costs, Symmetry::Exact, &it, &budget).unwrap())
        else {
            continue;
        };
        let length = |order: &[usize]| {
            [&costs, legs.moves.as_ref().unwrap()].map(|it| it.total(&it.route(order)))
        };
        let least = length(&held_karp::best_order(&legs, &budget).unwrap());
        improved += usize::from(length(&order) > least);
        let is_proved = ties::settle(&legs, &mut order, &budget).unwrap();
        assert!(length(&order) == least || !is_proved, "seed {seed}");
        assert!(
            length(&order)[0] == least[0] && (is_proved || legs.combined().is_none()),
            "seed {seed}"
        );
    }
    assert!(improved > 100, "only {improved} cases had a tie to settle");
}

#[test]
fn a_second_search_keeps_the_order_and_the_bound_of_the_first() {
    let never = AtomicBool::new(false);
    let mut both_gave_up = 0;
    for seed in 0..3000 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let costs = random_costs(rng);
        let Some(order) = costs.any_order() else { continue };
        let allowance =
            Allowance { branch_steps: rng.u64(..30_000), ..Allowance::of_bytes(64 << 20) };
        let first = cheapest(&costs, Symmetry::Near, &order, &Budget::new(allowance, &never));
        let both = cheapest_by_either_bound(&costs, &order, &Budget::new(allowance, &never));
        if let (Err(first), Err(both)) = (first, both) {
            let total = |unproved: &Unproved| costs.total(&costs.route(&unproved.order));
            assert!(total(&both) <= total(&first), "seed {seed}");
            assert!(both.lower_bound >= first.lower_bound, "seed {seed}");
            both_gave_up += 1;
        }
    }
    assert!(both_gave_up > 100, "only {both_gave_up} proofs were given up");
}
