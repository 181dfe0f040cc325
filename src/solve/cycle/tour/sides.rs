//! The vertices that stand for the squares, and which side of the bipartite graph each is on.

use super::squares::Squares;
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
    pub fn new(squares: &Squares<'_>, ends: Ends, budget: &Budget<'_>) -> Result<Self, NoTour> {
        let mut claim = budget.claim();
        claim.add(squares.count() as usize * size_of::<Link>())?;
        let mut components = Components::new(squares.count());
        let mut alternates = true;
        for number in 0..squares.count() {
            budget.spend(1)?;
            // A move that can be reversed is met again from its other end.
            let moves =
                squares.after(number).take_while(|&next| next < number || !squares.is_symmetric);
            alternates &= components.join(number, moves);
        }
        let mut sides = Vec::with_capacity(squares.count() as usize);
        for number in 0..squares.count() {
            let root = components.root(number);
            if root.square != 0 {
                return Err(Reason::FallsApart([squares.square(0), squares.square(number)]).into());
            }
            sides.push(if root.differs { Side::Right } else { Side::Left });
        }
        let colours = Self::Colours(sides);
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

/// Another square of the same component, and whether its colour differs.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Link {
    square: u32,
    differs: bool,
}

/// Union-find. A component's root is its first square.
struct Components {
    parents: Vec<Link>,
}

impl Components {
    fn new(squares: u32) -> Self {
        Self { parents: (0..squares).map(|square| Link { square, differs: false }).collect() }
    }

    fn root(&mut self, square: u32) -> Link {
        let mut at = Link { square, differs: false };
        // Each square on the way is moved up to its grandparent.
        while self.parents[at.square as usize].square != at.square {
            let parent = self.parents[at.square as usize];
            let grandparent = self.parents[parent.square as usize];
            let link = Link { differs: parent.differs != grandparent.differs, ..grandparent };
            self.parents[at.square as usize] = link;
            at = Link { differs: at.differs != link.differs, ..link };
        }
        at
    }

    /// Joins `square` to its neighbours. Tells whether all of them can have the other colour.
    fn join(&mut self, square: u32, neighbours: impl Iterator<Item = u32>) -> bool {
        let mut root = self.root(square);
        let mut alternates = true;
        for next in neighbours {
            if self.parents[next as usize] == (Link { differs: !root.differs, ..root }) {
                continue;
            }
            let other = self.root(next);
            if other.square == root.square {
                alternates &= other.differs != root.differs;
                continue;
            }
            let link = Link {
                square: root.square.min(other.square),
                differs: root.differs == other.differs,
            };
            self.parents[root.square.max(other.square) as usize] = link;
            root = self.root(square);
        }
        alternates
    }
}
