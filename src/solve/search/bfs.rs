//! Breadth-first search, a layer at a time. It is exact for any piece and board, and serves every route.

use super::frontier::PageSquares;
use super::queue::QueueBfs;
use super::targets::Targets;
use super::visited::Visited;
use crate::board::{Piece, Square};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::{Direction, Position};
use crate::solve::length::Length;
use crate::solve::paths::Labels;

#[derive(Debug)]
pub struct Bfs<'a> {
    store: Store<'a>,
    root: Square,
    direction: Direction,
    pub depth: u64,
    /// The work of expanding the frontier, and of all frontiers so far.
    pub(super) frontier_size: usize,
    pub(super) effort: usize,
}

#[derive(Debug)]
enum Store<'a> {
    Leaper(Visited<'a>, Vec<PageSquares>),
    Listed(QueueBfs<'a>),
}

impl<'a> Bfs<'a> {
    pub fn new(
        position: Position<'a>,
        roots: &[Square],
        direction: Direction,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let store = match position.graph.piece {
            Piece::Leaper(leaper) => {
                let (visited, frontier) = Visited::new(position, leaper, roots, direction, budget)?;
                Store::Leaper(visited, frontier)
            }
            Piece::Listed(moves) => Store::Listed(QueueBfs::new(position, moves, roots, budget)?),
        };
        Ok(Self { store, root: roots[0], direction, depth: 0, frontier_size: 1, effort: 0 })
    }

    /// Lets the search leave out squares that cannot be on a path to or from `goal`.
    pub fn confine(&mut self, goal: Square) {
        if let Store::Listed(search) = &mut self.store {
            search.goal = Some(goal);
        }
    }

    /// The length of a square that has been reached. A leaper's search does not keep lengths.
    pub fn length(&self, square: Square) -> Option<Length> {
        let Store::Listed(search) = &self.store else { return None };
        search.distance(square).map(Length::unit)
    }

    /// Moves on to the next layer. Tells whether it has any squares.
    pub fn advance(&mut self) -> Result<bool, Halt> {
        self.depth += 1;
        self.frontier_size = match &mut self.store {
            Store::Leaper(visited, frontier) => {
                visited.advance(frontier, self.depth).map(|()| frontier.len())
            }
            Store::Listed(search) => {
                search.advance(self.direction, self.depth).map(|()| search.frontier.len())
            }
        }?;
        self.effort += self.frontier_size;
        Ok(self.frontier_size > 0)
    }

    /// Calls `each` with the squares at exactly [`Self::depth`] moves.
    pub fn for_each_in_frontier(
        &self,
        mut each: impl FnMut(Square) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        match &self.store {
            Store::Leaper(visited, frontier) => frontier.iter().try_for_each(|entry| {
                entry.squares(visited.corner(entry.page), |_| u64::MAX).try_for_each(&mut each)
            }),
            Store::Listed(search) => search.frontier.iter().copied().try_for_each(each),
        }
    }

    /// Appends the numbers of the targets that are in the frontier.
    pub fn find_targets(&self, targets: &Targets<'_>, numbers: &mut Vec<usize>) {
        let mut add = |square| numbers.extend(targets.numbers(square));
        match &self.store {
            Store::Leaper(visited, frontier) => {
                for entry in frontier {
                    let corner = visited.corner(entry.page);
                    for &(row, bits) in targets.rows(corner) {
                        entry.row_squares(corner, row, bits).for_each(&mut add);
                    }
                }
            }
            Store::Listed(search) => {
                search
                    .frontier
                    .iter()
                    .copied()
                    .filter(|&square| targets.contains(square))
                    .for_each(add);
            }
        }
    }

    /// A square of the frontier that `other`, a search for the same piece, has reached too.
    pub fn touches(&self, other: &Self, deviation: impl Fn(&Square) -> u128) -> Option<Square> {
        match (&self.store, &other.store) {
            (Store::Leaper(visited, frontier), Store::Leaper(other, _)) => {
                visited.shared_square(frontier, other)
            }
            (Store::Listed(search), Store::Listed(other)) => search
                .frontier
                .iter()
                .copied()
                .filter(|&square| other.distance(square).is_some())
                .min_by_key(deviation),
            _ => unreachable!("both searches are for one piece"),
        }
    }
}

impl Labels for Bfs<'_> {
    fn root(&self) -> (Square, Direction) {
        (self.root, self.direction)
    }

    #[inline]
    fn is_at(&self, square: Square, length: Length) -> bool {
        match &self.store {
            Store::Leaper(visited, _) => visited.is_at(square, length),
            Store::Listed(search) => search.distance(square) == Some(length.moves),
        }
    }
}
