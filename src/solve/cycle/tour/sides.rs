//! The vertices that stand for the squares, and which side of the bipartite graph each is on.

use std::collections::VecDeque;

use super::squares::FreeSquares;
use super::{Ends, NoTour, Reason};
use crate::solve::budget::Budget;
use crate::solve::cycle::Vertex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// Moves land on a square's entry, and leave from its exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Entry,
    Exit,
}

pub enum Sides {
    /// Each square is one vertex, and its colour is its side.
    Colours(Vec<Side>),
    /// Square `n` has the entry `2 n`, on the right side, and the exit `2 n + 1`.
    Split { squares: u32 },
}

impl Sides {
    /// It also finds out if the board falls apart, or has too many squares of one colour.
    pub fn new(squares: &FreeSquares<'_>, ends: Ends, budget: &Budget<'_>) -> Result<Self, NoTour> {
        let mut claim = budget.claim();
        claim.add(squares.count() as usize * size_of::<u32>())?;
        // A BFS from the first square gives each new square the other colour.
        let mut sides = vec![None; squares.count() as usize];
        sides[0] = Some(Side::Left);
        let mut queue = VecDeque::from([0]);
        let mut alternates = true;
        while let Some(number) = queue.pop_front() {
            budget.spend(1)?;
            let is_left = sides[number as usize] == Some(Side::Left);
            let other = Some(if is_left { Side::Right } else { Side::Left });
            let mut visit = |next: u32| {
                if sides[next as usize].is_none() {
                    sides[next as usize] = other;
                    queue.push_back(next);
                }
                alternates &= sides[next as usize] == other;
            };
            squares.after(number).for_each(&mut visit);
            if !squares.is_symmetric {
                squares.before(number).for_each(visit);
            }
        }
        if let Some((_, number)) = sides.iter().zip(0..).find(|(side, _)| side.is_none()) {
            return Err(Reason::FallsApart([squares.square(0), squares.square(number)]).into());
        }
        let colours = Self::Colours(sides.into_iter().flatten().collect());
        let [more, fewer] = colours.greater_count_first();
        let most_surplus = u32::from(matches!(ends, Ends::Open(_)));
        if alternates && more - fewer > most_surplus {
            return Err(Reason::Colours([more, fewer]).into());
        }
        let is_bipartite = alternates && squares.is_symmetric;
        Ok(if is_bipartite { colours } else { Self::Split { squares: squares.count() } })
    }

    pub fn is_split(&self) -> bool {
        matches!(self, Self::Split { .. })
    }

    #[expect(clippy::cast_possible_truncation, reason = "a square's number has 32 bits")]
    pub fn square_count(&self) -> u32 {
        match self {
            Self::Colours(sides) => sides.len() as u32,
            Self::Split { squares } => *squares,
        }
    }

    /// All squares or none.
    pub fn split_squares(&self) -> u32 {
        if self.is_split() { self.square_count() } else { 0 }
    }

    pub fn vertex_count(&self) -> u32 {
        self.square_count() + self.split_squares()
    }

    pub fn vertex(&self, square: u32, half: Half) -> Vertex {
        match (self, half) {
            (Self::Colours(_), _) => Vertex(square),
            (Self::Split { .. }, Half::Entry) => Vertex(2 * square),
            (Self::Split { .. }, Half::Exit) => Vertex(2 * square + 1),
        }
    }

    pub fn square_of(&self, vertex: Vertex) -> u32 {
        if self.is_split() { vertex.0 / 2 } else { vertex.0 }
    }

    pub fn of(&self, vertex: Vertex) -> Side {
        match self {
            Self::Colours(sides) => sides[usize::from(vertex)],
            Self::Split { .. } if vertex.0.is_multiple_of(2) => Side::Right,
            Self::Split { .. } => Side::Left,
        }
    }

    /// The vertices on the left, and those on the right.
    pub fn counts(&self) -> [u32; 2] {
        let vertices = (0..self.vertex_count()).map(Vertex);
        let left = vertices.map(|vertex| u32::from(self.of(vertex) == Side::Left)).sum();
        [left, self.vertex_count() - left]
    }

    pub fn greater_count_first(&self) -> [u32; 2] {
        let [left, right] = self.counts();
        [left.max(right), left.min(right)]
    }
}
