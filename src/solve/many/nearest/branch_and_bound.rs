//! The nearest pair by best-first branch and bound, over a k-d tree of each list.
//!
//! A node is some sources and some destinations. Its bound comes from the gap between the octagons
//! around the two. The node with the least bound is split next, so the likeliest pair is solved first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::BestPair;
use crate::board::{Octagon, Offset, Rectangle, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Class, Graph, Length};

/// With more nodes waiting, further ones are searched depth first, which takes no memory.
const MOST_WAITING: usize = 1 << 14;
/// A pair that runs out of memory does not matter if another with the same bound meets that bound.
/// Each such failure is slow, so only this many are allowed.
const MOST_REFUSALS: usize = 4;
/// The places of the two lists.
const SOURCES: usize = 0;
const DESTINATIONS: usize = 1;
const ORIGIN: Square = Square { x: 0, y: 0 };

/// `solve` gives the length of one pair. The lists have no square in common.
pub fn search(
    graph: &Graph<'_>,
    lists: [&[Square]; 2],
    below: Option<Length>,
    budget: &Budget<'_>,
    solve: impl FnMut([Square; 2]) -> Result<Option<Length>, Halt>,
) -> Result<Option<BestPair>, Halt> {
    // No path leaves a class, and between two colours all paths have one parity.
    let key = |&square: &Square| (graph.class(square), graph.piece.with_parity(0, square - ORIGIN));
    let mut lists = lists.map(<[Square]>::to_vec);
    for list in &mut lists {
        budget.spend(list.len())?;
        list.sort_by_cached_key(key);
        list.chunk_by_mut(|a, b| key(a) == key(b)).try_for_each(|group| arrange(group, budget))?;
    }
    let lists = lists.each_ref().map(Vec::as_slice);
    let [sources, destinations]: [Vec<(Class, ListPart)>; 2] = lists.map(|list| {
        let mut end = 0;
        let groups = list.chunk_by(|a, b| key(a) == key(b)).map(|group| {
            end += group.len();
            (key(&group[0]).0, [end - group.len(), end])
        });
        groups.collect()
    });
    let mut claim = budget.claim();
    claim
        .add(MOST_WAITING.min(lists[0].len().saturating_mul(lists[1].len())) * size_of::<Node>())?;
    let mut search = GroupSearch {
        graph,
        budget,
        solve,
        lists,
        waiting: BinaryHeap::new(),
        below,
        best: None,
        refused: Vec::new(),
    };
    for &(class, sources) in &sources {
        let first = destinations.partition_point(|&(other, _)| other < class);
        for &(_, destinations) in destinations[first..].iter().take_while(|it| it.0 == class) {
            search.add([sources, destinations])?;
        }
    }
    while let Some(Reverse(node)) = search.waiting.pop() {
        search.visit(node)?;
    }
    let is_open = |&bound: &Length| search.below.is_none_or(|below| bound < below);
    if search.refused.iter().any(is_open) { Err(Halt::OutOfMemory) } else { Ok(search.best) }
}

/// Orders `squares` as a k-d tree: each half lies on one side of a cut across their longer side.
fn arrange(squares: &mut [Square], budget: &Budget<'_>) -> Result<(), Halt> {
    if squares.len() <= 2 {
        return Ok(());
    }
    budget.spend(squares.len().div_ceil(8))?;
    let size = bounds(squares, |it| it).diagonal();
    let middle = squares.len() / 2;
    squares.select_nth_unstable_by_key(middle, |it| if size.x >= size.y { it.x } else { it.y });
    let (first, second) = squares.split_at_mut(middle);
    arrange(first, budget).and_then(|()| arrange(second, budget))
}

/// The box around `squares`, in the coordinates that `place` gives them.
fn bounds(squares: &[Square], place: impl Fn(Square) -> Square) -> Rectangle {
    let boxes = squares.iter().map(|&square| Rectangle::of(place(square)));
    boxes.fold(Rectangle::of(place(squares[0])), Rectangle::union)
}

/// The start and the end of a part of a list.
type ListPart = [usize; 2];

/// Of equal bounds the smaller node comes first, so that a tie soon ends in a pair.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    bound: Length,
    squares: usize,
    /// The list whose part is spread wider.
    wider: usize,
    spans: [ListPart; 2],
}

struct GroupSearch<'s, F> {
    graph: &'s Graph<'s>,
    budget: &'s Budget<'s>,
    solve: F,
    lists: [&'s [Square]; 2],
    waiting: BinaryHeap<Reverse<Node>>,
    /// Only a pair that is better than this is of use.
    below: Option<Length>,
    best: Option<BestPair>,
    /// The bounds of the pairs that ran out of memory.
    refused: Vec<Length>,
}

impl<F: FnMut([Square; 2]) -> Result<Option<Length>, Halt>> GroupSearch<'_, F> {
    fn add(&mut self, spans: [ListPart; 2]) -> Result<(), Halt> {
        let lists @ [sources, destinations] =
            [SOURCES, DESTINATIONS].map(|side| &self.lists[side][spans[side][0]..spans[side][1]]);
        let piece = self.graph.piece;
        let squares = sources.len() + destinations.len();
        self.budget.spend(1 + squares / 4)?;
        let leaves_cone = |normal: &Offset| {
            let along = |&square: &Square| normal.dot(square - ORIGIN);
            destinations.iter().map(along).max() < sources.iter().map(along).min()
        };
        if self.graph.cone.normals.iter().any(leaves_cone) {
            return Ok(());
        }
        let upright = lists.map(|list| bounds(list, |it| it));
        let slanted =
            lists.map(|list| bounds(list, |Square { x, y }| Square { x: x + y, y: x - y }));
        let [straight, diagonal] = [upright, slanted].map(|[a, b]| a.gap(b).lengths().0);
        let moves = piece.octagon.times_to_hold(Octagon { straight, diagonal }).max(1);
        let bound = self.graph.least_length(piece.with_parity(moves, destinations[0] - sources[0]));
        let [source_spread, destination_spread] = upright.map(|it| it.diagonal().lengths());
        let wider = if source_spread > destination_spread { SOURCES } else { DESTINATIONS };
        let node = Node { bound, squares, wider, spans };
        if self.waiting.len() == MOST_WAITING {
            return self.visit(node);
        }
        self.waiting.push(Reverse(node));
        Ok(())
    }

    fn visit(&mut self, node: Node) -> Result<(), Halt> {
        let is_better = |length| self.below.is_none_or(|below| length < below);
        if !is_better(node.bound) || self.refused.iter().any(|&bound| bound < node.bound) {
            return Ok(());
        }
        if node.squares > 2 {
            let [start, end] = node.spans[node.wider];
            let middle = start.midpoint(end);
            for half in [[start, middle], [middle, end]] {
                let mut spans = node.spans;
                spans[node.wider] = half;
                self.add(spans)?;
            }
            return Ok(());
        }
        let ends = [SOURCES, DESTINATIONS].map(|side| self.lists[side][node.spans[side][0]]);
        match (self.solve)(ends) {
            Ok(Some(length)) if is_better(length) => {
                self.below = Some(length);
                self.best = Some(BestPair { length, ends });
            }
            Ok(_) => {}
            Err(Halt::OutOfMemory) if self.refused.len() < MOST_REFUSALS => {
                self.refused.push(node.bound);
            }
            Err(halt) => return Err(halt),
        }
        Ok(())
    }
}
