//! A tour as a Hamiltonian cycle in a bipartite graph, in which some edges are forced.
//!
//! If the squares have two colours that every move alternates, those are the two sides. If not, or
//! if moves are one-way, each square is split into an entry and an exit, joined by a forced edge.
//!
//! An open tour is closed through hubs, which have an edge to each square that it could end on.
//! A given end is a forced edge to its hub.
//!
//! ```text
//! one colour has a square more:   first - ... - last - hub - first
//! otherwise:                      first - ... - last - hub = hub - first
//! ```

use super::search::Failure;
use super::squares::Squares;
use super::{Ends, NoTour, Reason};
use crate::board::Square;
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::cycle::{Conflict, Edge, Edges, Vertex};

pub struct Reduction<'a> {
    /// The first end of each edge is on the left side. The edges of the hubs come last.
    pub edges: Edges,
    /// The edges before this one join an entry to its exit, and are forced.
    splits: u32,
    given: Vec<Edge>,
    /// The vertices from this one on are hubs.
    pub first_hub: Vertex,
    _claim: Claim<'a>,
}

impl<'a> Reduction<'a> {
    pub fn new(squares: &Squares<'_>, ends: Ends, budget: &'a Budget<'a>) -> Result<Self, NoTour> {
        let (count, mut claim) = (squares.count(), budget.claim());
        let colours = colour(squares, budget)?;
        // A split square `n` has the entry `2 n`, on the right side, and the exit `2 n + 1`.
        let (splits, first_hub) = if colours.is_some() { (0, count) } else { (count, 2 * count) };
        let is_left =
            |vertex: u32| colours.as_ref().map_or(vertex % 2 == 1, |it| it[vertex as usize]);
        let vertex = |number: u32, is_exit: bool| {
            if splits == 0 { number } else { 2 * number + u32::from(is_exit) }
        };
        let lefts: u32 = (0..first_hub).map(|vertex| u32::from(is_left(vertex))).sum();
        let counts @ [more, fewer] =
            [(first_hub - lefts).max(lefts), (first_hub - lefts).min(lefts)];
        let (hubs, given) = match (ends, more - fewer) {
            (Ends::Closed(_), 0) => (0, [None; 2]),
            (Ends::Open(given), surplus @ (0 | 1)) => (2 - surplus, given),
            _ => return Err(Reason::Colours(counts).into()),
        };

        let most_edges = squares.move_count() / (1 + usize::from(splits == 0))
            + (splits + hubs.min(1) * first_hub) as usize
            + 1;
        claim.add(most_edges * size_of::<[Vertex; 2]>())?;
        let mut pairs = Vec::with_capacity(most_edges);
        pairs.extend((0..splits).map(|number| [2 * number + 1, 2 * number].map(Vertex)));
        for from in (0..count).filter(|&from| is_left(vertex(from, true))) {
            budget.spend(2)?;
            pairs.extend(
                squares.after(from).map(|to| [vertex(from, true), vertex(to, false)].map(Vertex)),
            );
        }
        // Of two hubs, the first serves the left side. A single hub serves the larger side.
        let hub_of = |vertex| match hubs {
            2 => Some(first_hub + u32::from(!is_left(vertex))),
            1 => (is_left(vertex) == (lefts == more)).then_some(first_hub),
            _ => None,
        };
        let to_hub = |vertex| {
            hub_of(vertex)
                .map(|hub| if is_left(vertex) { [vertex, hub] } else { [hub, vertex] }.map(Vertex))
        };
        let mut forced: Vec<_> =
            (hubs == 2).then_some([first_hub + 1, first_hub].map(Vertex)).into_iter().collect();
        pairs.extend(&forced);
        pairs.extend((0..first_hub).filter_map(to_hub));
        let mut hubs_taken = Vec::new();
        for (square, is_last) in given.into_iter().zip([false, true]) {
            let Some((square, number)) = square.and_then(|it| Some((it, squares.number(it)?)))
            else {
                continue;
            };
            let end = vertex(number, is_last);
            let is_taken = hubs == 2 && hubs_taken.contains(&hub_of(end));
            forced
                .push(to_hub(end).filter(|_| !is_taken).ok_or(Reason::EndColour(square, counts))?);
            hubs_taken.push(hub_of(end));
        }
        let edges = Edges::new((first_hub + hubs) as usize, pairs, &mut claim)?;
        let given = forced.into_iter().filter_map(|[a, b]| edges.between(a, b)).collect();
        Ok(Self { edges, splits, given, first_hub: Vertex(first_hub), _claim: claim })
    }

    pub fn forced(&self) -> impl Iterator<Item = Edge> {
        (0..self.splits).map(Edge).chain(self.given.iter().copied())
    }

    #[inline]
    pub fn is_hub(&self, vertex: Vertex) -> bool {
        vertex.0 >= self.first_hub.0
    }

    fn square(&self, vertex: Vertex, squares: &Squares<'_>) -> Square {
        squares.square(if self.splits == 0 { vertex.0 } else { vertex.0 / 2 })
    }

    pub fn explain(&self, failure: Failure, squares: &Squares<'_>) -> NoTour {
        match failure {
            Failure::Halted(halt) => halt.into(),
            Failure::AtStart(Conflict(vertex)) if !self.is_hub(vertex) => {
                Reason::Forced(self.square(vertex, squares)).into()
            }
            Failure::AtStart(_) | Failure::Exhausted => Reason::Exhausted.into(),
        }
    }

    /// `cycle` starts at vertex 0 along its first edge, which for a split square goes from entry to exit.
    pub fn path(
        &self,
        cycle: &[Vertex],
        squares: &Squares<'_>,
        ends: Ends,
        budget: &Budget<'_>,
    ) -> Result<Vec<Square>, Halt> {
        budget.claim().add(squares.count() as usize * size_of::<Square>())?;
        let (before, after) =
            cycle.split_at(cycle.iter().position(|&it| self.is_hub(it)).unwrap_or(0));
        let is_square = |vertex: &&Vertex| {
            !self.is_hub(**vertex) && (self.splits == 0 || vertex.0.is_multiple_of(2))
        };
        let mut path = Vec::with_capacity(squares.count() as usize + 1);
        path.extend(
            after
                .iter()
                .chain(before)
                .filter(is_square)
                .map(|&vertex| self.square(vertex, squares)),
        );
        match ends {
            Ends::Closed(source) => {
                let first = path.iter().position(|&square| Some(square) == source).unwrap_or(0);
                path.rotate_left(first);
                path.push(path[0]);
            }
            Ends::Open([source, destination])
                if source == path.last().copied() || destination == Some(path[0]) =>
            {
                path.reverse();
            }
            Ends::Open(_) => {}
        }
        Ok(path)
    }
}

/// For each square whether it has the colour of the first, if every move changes that and can be reversed.
///
/// It is a union-find pass in row order, in which each square also keeps whether its colour differs from its parent's.
fn colour(squares: &Squares<'_>, budget: &Budget<'_>) -> Result<Option<Vec<bool>>, NoTour> {
    let mut claim = budget.claim();
    claim.add(squares.count() as usize * size_of::<(u32, bool)>())?;
    let mut parents: Vec<_> = (0..squares.count()).map(|number| (number, false)).collect();
    let find = |parents: &mut [(u32, bool)], number: u32| {
        let (mut at, mut differs) = (number, false);
        // Each square on the way is moved up to its grandparent.
        while parents[at as usize].0 != at {
            let (parent, first) = parents[at as usize];
            let (grandparent, second) = parents[parent as usize];
            parents[at as usize] = (grandparent, first ^ second);
            (at, differs) = (grandparent, differs ^ first ^ second);
        }
        (at, differs)
    };
    let mut alternates = squares.is_symmetric;
    for number in 0..squares.count() {
        budget.spend(1)?;
        let (mut root, mut differs) = find(&mut parents, number);
        for next in squares.after(number).take_while(|&next| next < number || !squares.is_symmetric)
        {
            if parents[next as usize] == (root, !differs) {
                continue;
            }
            let (other, other_differs) = find(&mut parents, next);
            if other == root {
                alternates &= differs != other_differs;
            } else {
                parents[root.max(other) as usize] = (root.min(other), differs == other_differs);
                (root, differs) = find(&mut parents, number);
            }
        }
    }
    let mut colours = Vec::with_capacity(parents.len());
    for number in 0..squares.count() {
        match find(&mut parents, number) {
            (0, differs) => colours.push(!differs),
            _ => {
                return Err(
                    Reason::FallsApart([0, number].map(|number| squares.square(number))).into()
                );
            }
        }
    }
    Ok(alternates.then_some(colours))
}
