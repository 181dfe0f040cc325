//! An undirected graph whose edges have numbers.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use crate::solve::budget::{Claim, Halt};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vertex(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edge(pub u32);

/// A value for each vertex, or for each edge.
#[derive(Clone, Debug)]
pub struct Per<K, T>(pub Vec<T>, PhantomData<K>);
pub type PerVertex<T> = Per<Vertex, T>;
pub type PerEdge<T> = Per<Edge, T>;

impl From<Vertex> for usize {
    fn from(vertex: Vertex) -> Self {
        vertex.0 as Self
    }
}

impl From<Edge> for usize {
    fn from(edge: Edge) -> Self {
        edge.0 as Self
    }
}

impl<K, T: Clone> Per<K, T> {
    pub fn filled(count: usize, value: T, claim: &mut Claim<'_>) -> Result<Self, Halt> {
        claim.add(count.saturating_mul(size_of::<T>()))?;
        Ok(Self(vec![value; count], PhantomData))
    }
}

impl<K: Into<usize>, T> Index<K> for Per<K, T> {
    type Output = T;

    fn index(&self, key: K) -> &T {
        &self.0[key.into()]
    }
}

impl<K: Into<usize>, T> IndexMut<K> for Per<K, T> {
    fn index_mut(&mut self, key: K) -> &mut T {
        &mut self.0[key.into()]
    }
}

#[derive(Debug)]
pub struct Edges {
    ends: Vec<[Vertex; 2]>,
    /// The edges of each vertex in turn, in the order of their numbers, and where each vertex's start.
    lists: Vec<Edge>,
    starts: Vec<u32>,
}

impl Edges {
    /// No two edges have the same ends. The caller has claimed the memory of `ends`.
    pub fn new(
        vertices: usize,
        ends: Vec<[Vertex; 2]>,
        claim: &mut Claim<'_>,
    ) -> Result<Self, Halt> {
        let count = u32::try_from(2 * ends.len()).map_err(|_| Halt::OutOfMemory)? / 2;
        claim.add((2 * ends.len() + vertices + 1) * size_of::<u32>())?;
        let (mut lists, mut starts) = (vec![Edge(0); 2 * ends.len()], vec![0; vertices + 1]);
        for &vertex in ends.as_flattened() {
            starts[usize::from(vertex)] += 1;
        }
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        // Each start now marks the end of its list, and moves back as the list is filled.
        for (number, both) in (0..count).zip(&ends).rev() {
            for start in both.map(usize::from) {
                starts[start] -= 1;
                lists[starts[start] as usize] = Edge(number);
            }
        }
        Ok(Self { ends, lists, starts })
    }

    pub fn vertex_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn vertices(&self) -> impl Iterator<Item = Vertex> + use<> {
        (0..u32::try_from(self.vertex_count()).unwrap_or(u32::MAX)).map(Vertex)
    }

    pub fn all(&self) -> impl Iterator<Item = (Edge, [Vertex; 2])> {
        (0..).map(Edge).zip(self.ends.iter().copied())
    }

    pub fn ends(&self, edge: Edge) -> [Vertex; 2] {
        self.ends[usize::from(edge)]
    }

    pub fn other_end(&self, edge: Edge, vertex: Vertex) -> Vertex {
        let [a, b] = self.ends(edge);
        Vertex(a.0 ^ b.0 ^ vertex.0)
    }

    pub fn of(&self, vertex: Vertex) -> &[Edge] {
        let index = usize::from(vertex);
        &self.lists[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    /// It is looked up from the end that has fewer edges.
    pub fn between(&self, a: Vertex, b: Vertex) -> Option<Edge> {
        let (from, to) = if self.of(a).len() <= self.of(b).len() { (a, b) } else { (b, a) };
        self.of(from).iter().copied().find(|&edge| self.other_end(edge, from) == to)
    }
}
