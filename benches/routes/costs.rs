//! Terrain costs, beside a flat Dijkstra search and the `pathfinding` crate.
//!
//! All find the least cost and then the fewest moves, as one number: the cost times 2^32, plus the moves.
//! The peers get a ready array, so our time for reading the board is measured and taken off.

use pathfinding::prelude::{astar, dijkstra, dijkstra_all};
use serde_json::{Value, json};

use crate::field::{Field, Layout, Recipe};
use crate::process::Service;
use crate::{board, easy, pair, time, time_request};

const PAIRS: usize = 10;

struct Terrain {
    field: Field,
    costs: Vec<u16>,
    /// The least and the most.
    range: [u16; 2],
}

impl Terrain {
    fn new(side: u16, range: [u16; 2]) -> Self {
        let field = Field::new(
            Recipe { side, percent_blocked: 30, layout: Layout::CornerToCorner, leap: [1, 2] },
            0,
        );
        let mut rng = fastrand::Rng::with_seed(1);
        Self {
            costs: field.free.iter().map(|_| rng.u16(range[0]..=range[1])).collect(),
            field,
            range,
        }
    }

    fn board(&self) -> Value {
        let (side, stride) = (usize::from(self.field.recipe.side), self.field.stride as usize);
        let cell = |at: usize| {
            if self.field.free[at] { self.costs[at].to_string() } else { "#".to_owned() }
        };
        let separator = if self.range[1] > 9 { "," } else { "" };
        let row = |y: usize| {
            (0..side).map(|x| cell((y + 2) * stride + x + 2)).collect::<Vec<_>>().join(separator)
        };
        json!({"grid": (0..side).map(row).collect::<Value>(), "walls": "#", "costs": "cells"})
    }

    fn successors(&self, at: u32) -> impl Iterator<Item = (u32, u64)> {
        self.field.neighbours(at).map(|next| (next, u64::from(self.costs[next as usize]) << 32 | 1))
    }

    /// Dial's algorithm. Walls have the label 0, so one comparison tests a move. As the cost is for
    /// landing, the first path to a square is the cheapest, and it is queued again only if it costs nothing.
    fn flat(&self, source: u32, destination: Option<u32>, buckets: &mut [Vec<u32>]) -> Vec<u64> {
        let mut labels: Vec<_> =
            self.field.free.iter().map(|&free| if free { u64::MAX } else { 0 }).collect();
        for bucket in &mut *buckets {
            bucket.clear();
        }
        labels[source as usize] = 0;
        buckets[0].push(source);
        let (mask, mut cost, mut waiting) = (buckets.len() - 1, 0, 1);
        while waiting > 0 && destination.is_none_or(|it| labels[it as usize] >> 32 >= cost as u64) {
            let mut done = 0;
            while let Some(&at) = buckets[cost & mask].get(done) {
                done += 1;
                let here = labels[at as usize] + 1;
                for step in self.field.moves {
                    let next = at.wrapping_add(step);
                    let (landing, label) = (self.costs[next as usize], &mut labels[next as usize]);
                    let there = here + (u64::from(landing) << 32);
                    if there < *label
                        && (std::mem::replace(label, there) == u64::MAX || landing == 0)
                    {
                        buckets[(cost + usize::from(landing)) & mask].push(next);
                        waiting += 1;
                    }
                }
            }
            buckets[cost & mask].clear();
            (cost, waiting) = (cost + 1, waiting - done);
        }
        labels
    }

    fn library_astar(&self, [source, destination]: [u32; 2]) -> Option<u64> {
        let goal = self.field.square(destination);
        let heuristic = |&at: &u32| {
            let at = self.field.square(at);
            let (x, y) = (at.x.abs_diff(goal.x), at.y.abs_diff(goal.y));
            x.max(y).div_ceil(2).max((x + y).div_ceil(3)) * (u64::from(self.range[0]) << 32 | 1)
        };
        astar(&source, |&at| self.successors(at), heuristic, |&at| at == destination).map(|it| it.1)
    }
}

pub fn report(service: &Service) {
    println!(
        "\n| 1000 x 1000, costs | question | reading, ms | ours, ms | flat, ms | ratio | `pathfinding`, ms | ratio |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for range in [[1, 9], [0, 9], [1, 10_000]] {
        compare(service, &Terrain::new(1000, range));
    }
    large_and_small(service);
}

fn compare(service: &Service, terrain: &Terrain) {
    let (field, board, mut rng) = (&terrain.field, terrain.board(), fastrand::Rng::with_seed(2));
    let mut random = std::iter::repeat_with(|| rng.u32(..field.stride.pow(2)))
        .filter(|&at| field.free[at as usize]);
    let ends = [(); PAIRS].map(|()| [(); 2].map(|()| random.next().unwrap()));
    let buckets = &mut vec![Vec::new(); usize::from(terrain.range[1] + 1).next_power_of_two()];
    let (reading, _) = time_request(service, "batch", &json!({"board": board, "pairs": []}));
    let row = |question: &str, whole: f64, flat: f64, library: f64| {
        let ([least, most], ours) = (terrain.range, whole - reading);
        println!(
            "| {least} to {most} | {question} | {reading:.1} | {ours:.1} | {flat:.1} | {:.2}x | {library:.0} | {:.1}x |",
            flat / ours,
            library / ours
        );
    };

    let pairs =
        ends.map(|[from, to]| json!({"source": pair(field, from), "destination": pair(field, to)}));
    let (ours, answer) = time_request(service, "batch", &json!({"board": board, "pairs": pairs}));
    let label = |it: &Value| Some(it["cost"].as_u64()? << 32 | it["distance"].as_u64()?);
    let labels: [_; PAIRS] = std::array::from_fn(|index| label(&answer["results"][index]));
    let flat = time(|| {
        ends.map(|[from, to]| {
            Some(terrain.flat(from, Some(to), buckets)[to as usize]).filter(|&it| it < u64::MAX)
        })
    });
    let plain = time(|| {
        ends.map(|[from, to]| {
            dijkstra(&from, |&at| terrain.successors(at), |&at| at == to).map(|it| it.1)
        })
    });
    let guided = time(|| ends.map(|ends| terrain.library_astar(ends)));
    assert_eq!([flat.1, plain.1, guided.1], [labels; 3]);
    row(&format!("{PAIRS} pairs"), ours, flat.0, plain.0.min(guided.0));

    let source = ends[0][0];
    let (ours, map) = time_request(
        service,
        "map",
        &json!({"board": board, "source": pair(field, source), "include_distances": false}),
    );
    let (flat, _) = time(|| terrain.flat(source, None, buckets));
    let (library, all) = time(|| dijkstra_all(&source, |&at| terrain.successors(at)));
    assert_eq!(
        map["counts"].as_array().unwrap().iter().filter_map(Value::as_u64).sum::<u64>(),
        all.len() as u64 + 1
    );
    row("map", ours, flat, library);
}

fn large_and_small(service: &Service) {
    println!("\n| request | ms |\n|---|--:|");
    let row = |name: &str, route: &str, request: Value| {
        let (time, answer) = time_request(service, route, &request);
        println!("| {name} | {time:.2} |");
        answer
    };
    let (terrain, mut rng) = (Terrain::new(512, [1, 9]), fastrand::Rng::with_seed(3));
    let sources: Vec<_> = (0..50).map(|_| [rng.u16(..512), rng.u16(..512)]).collect();
    for (name, board, bound, max) in [
        ("4 moves", board(&terrain.field), "max_distance", 4),
        ("a cost of 16", terrain.board(), "max_cost", 16),
    ] {
        row(
            &format!("50 ranges of {name} on 512 x 512"),
            "reach",
            json!({"board": board, "sources": sources, bound: max}),
        );
        row("that board alone", "reach", json!({"board": board, "sources": [], bound: max}));
    }
    let corners = json!({"board": Terrain::new(2000, [1, 9]).board(), "source": [0, 0], "destination": [1999, 1999]});
    assert_eq!(
        row("2000 x 2000 with costs, corner to corner", "shortest", corners)["reachable"],
        true
    );
    let horse = json!({"board": {"width": 4000, "height": 4000}, "moves": easy::horse(), "source": [0, 0], "destination": [3999, 3999]});
    assert_eq!(
        row("the xiangqi horse across an open 4000 x 4000", "shortest", horse)["distance"],
        2666
    );
}
