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

use std::cmp::Ordering;

use super::sides::{Half, Side, Sides};
use super::squares::FreeSquares;
use super::{Ends, NoTour, Reason};
use crate::board::Square;
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::cycle::{Edge, Edges, Vertex};

/// The vertices that close an open tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Hubs {
    None,
    /// It serves the side that has a vertex more.
    One(Side),
    /// The first serves the left side, and the second the right.
    Two,
}

impl Hubs {
    /// The sides differ by one vertex at most, and for a closed tour by none.
    fn new(ends: Ends, sides: &Sides) -> Self {
        let [left, right] = sides.counts();
        match (ends, left.cmp(&right)) {
            (Ends::Closed(_), _) => Self::None,
            (Ends::Open(_), Ordering::Equal) => Self::Two,
            (Ends::Open(_), Ordering::Greater) => Self::One(Side::Left),
            (Ends::Open(_), Ordering::Less) => Self::One(Side::Right),
        }
    }

    fn count(self) -> u32 {
        match self {
            Self::None => 0,
            Self::One(_) => 1,
            Self::Two => 2,
        }
    }

    /// The ends of the edge between `vertex` and its hub, if it has one.
    fn edge_of(self, vertex: Vertex, sides: &Sides) -> Option<[Vertex; 2]> {
        let side = sides.of(vertex);
        let first = sides.vertex_count();
        let hub = match (self, side) {
            (Self::Two, Side::Left) => Vertex(first),
            (Self::Two, Side::Right) => Vertex(first + 1),
            (Self::One(served), _) if served == side => Vertex(first),
            _ => return None,
        };
        Some(if side == Side::Left { [vertex, hub] } else { [hub, vertex] })
    }
}

pub struct Reduction<'a> {
    /// The first end of each edge is on the left side. The edges of the hubs come last.
    pub edges: Edges,
    /// The number of the square of a given end.
    pub given_end: Option<u32>,
    sides: Sides,
    hubs: Hubs,
    forced_at_hubs: Vec<Edge>,
    _claim: Claim<'a>,
}

impl<'a> Reduction<'a> {
    pub fn new(
        squares: &FreeSquares<'_>,
        ends: Ends,
        budget: &'a Budget<'a>,
    ) -> Result<Self, NoTour> {
        let sides = Sides::new(squares, ends, budget)?;
        let hubs = Hubs::new(ends, &sides);
        let first_hub = sides.vertex_count();
        let move_edges =
            if sides.is_split() { squares.move_count() } else { squares.move_count() / 2 };
        let hub_edges = if hubs == Hubs::None { 0 } else { first_hub + 1 };
        let most_edges = move_edges + (sides.split_squares() + hub_edges) as usize;
        let mut claim = budget.claim();
        claim.add(most_edges * size_of::<[Vertex; 2]>())?;

        let mut pairs = Vec::with_capacity(most_edges);
        for number in 0..sides.split_squares() {
            pairs.push([sides.vertex(number, Half::Exit), sides.vertex(number, Half::Entry)]);
        }
        for from in 0..squares.count() {
            let exit = sides.vertex(from, Half::Exit);
            if sides.of(exit) == Side::Left {
                budget.spend(2)?;
                pairs.extend(squares.after(from).map(|to| [exit, sides.vertex(to, Half::Entry)]));
            }
        }
        let mut forced = Vec::new();
        if hubs == Hubs::Two {
            forced.push([Vertex(first_hub + 1), Vertex(first_hub)]);
        }
        pairs.extend(&forced);
        pairs.extend((0..first_hub).filter_map(|vertex| hubs.edge_of(Vertex(vertex), &sides)));

        let mut given_end = None;
        let mut side_taken = None;
        for (square, half) in ends.of_open_tour().into_iter().zip([Half::Entry, Half::Exit]) {
            let Some(square) = square else { continue };
            let number = squares.number(square).expect("a blocked end has been ruled out");
            let end = sides.vertex(number, half);
            let is_taken = hubs == Hubs::Two && side_taken == Some(sides.of(end));
            match hubs.edge_of(end, &sides) {
                Some(edge) if !is_taken => forced.push(edge),
                _ => return Err(Reason::EndColour(square, sides.greater_count_first()).into()),
            }
            side_taken = Some(sides.of(end));
            given_end = Some(number);
        }
        let edges = Edges::new((first_hub + hubs.count()) as usize, pairs, &mut claim)?;
        let forced_at_hubs = forced.into_iter().filter_map(|[a, b]| edges.between(a, b)).collect();
        Ok(Self { edges, given_end, sides, hubs, forced_at_hubs, _claim: claim })
    }

    pub fn forced(&self) -> impl Iterator<Item = Edge> {
        (0..self.sides.split_squares()).map(Edge).chain(self.forced_at_hubs.iter().copied())
    }

    pub fn hubs(&self) -> impl Iterator<Item = Vertex> + use<> {
        let first = self.sides.vertex_count();
        (first..first + self.hubs.count()).map(Vertex)
    }

    pub fn is_hub(&self, vertex: Vertex) -> bool {
        vertex.0 >= self.sides.vertex_count()
    }

    pub fn square_count(&self) -> u32 {
        self.sides.square_count()
    }

    /// The number of the square of a vertex that is no hub.
    pub fn square_of(&self, vertex: Vertex) -> Option<u32> {
        (!self.is_hub(vertex)).then(|| self.sides.square_of(vertex))
    }

    /// Where the square's edge with this index leads, whichever way its move goes. One to a hub leads to the square itself.
    pub fn neighbour(&self, square: u32, mut index: usize) -> Option<u32> {
        let mut vertex = self.sides.vertex(square, Half::Entry);
        if self.sides.is_split() && index >= self.edges.of(vertex).len() {
            index -= self.edges.of(vertex).len();
            vertex = self.sides.vertex(square, Half::Exit);
        }
        let edge = *self.edges.of(vertex).get(index)?;
        Some(self.square_of(self.edges.other_end(edge, vertex)).unwrap_or(square))
    }

    /// `cycle` starts at vertex 0 along its first edge, which for a split square goes from entry to exit.
    pub fn path(
        &self,
        cycle: &[Vertex],
        squares: &FreeSquares<'_>,
        ends: Ends,
        budget: &Budget<'_>,
    ) -> Result<Vec<Square>, Halt> {
        budget.claim().add(squares.count() as usize * size_of::<Square>())?;
        let (before, after) =
            cycle.split_at(cycle.iter().position(|&it| self.is_hub(it)).unwrap_or(0));
        let mut path = Vec::with_capacity(squares.count() as usize + 1);
        for &vertex in after.iter().chain(before) {
            if let Some(number) = self.square_of(vertex)
                && vertex == self.sides.vertex(number, Half::Entry)
            {
                path.push(squares.square(number));
            }
        }
        match ends {
            Ends::Closed(source) => {
                let first = path.iter().position(|&square| Some(square) == source).unwrap_or(0);
                path.rotate_left(first);
                path.push(path[0]);
            }
            Ends::Open([source, destination]) => {
                if source == path.last().copied() || destination == Some(path[0]) {
                    path.reverse();
                }
            }
        }
        Ok(path)
    }
}
