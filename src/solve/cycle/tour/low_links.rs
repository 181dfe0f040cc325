//! A depth-first search with low links, as in Tarjan's algorithms for cut vertices and strong components.

use crate::solve::budget::{Budget, Claim, Halt};

const UNSEEN: u32 = 0;

/// Vertices are numbered from 0. It has a stack of its own, as a path may hold them all.
pub struct LowLinks<'a> {
    /// When the search reached each vertex, and the earliest that it found a way back to.
    pub order: Vec<u32>,
    pub low: Vec<u32>,
    pub reached: u32,
    /// The search's path: each vertex, and how many of its edges have been tried.
    path: Vec<(u32, u32)>,
    _claim: Claim<'a>,
}

/// A vertex whose edges have all been tried.
pub struct Finished {
    pub vertex: u32,
    /// Its parent, if every path from the root to the vertex passes that.
    pub cut_off_by: Option<u32>,
}

impl<'a> LowLinks<'a> {
    pub fn new(vertices: usize, budget: &'a Budget<'a>) -> Result<Self, Halt> {
        let mut claim = budget.claim();
        claim.add(vertices * size_of::<[u32; 4]>())?;
        let order = vec![UNSEEN; vertices];
        let path = Vec::with_capacity(vertices);
        Ok(Self { low: order.clone(), order, reached: 0, path, _claim: claim })
    }

    pub fn clear(&mut self) {
        self.order.fill(UNSEEN);
        self.path.clear();
        self.reached = 0;
    }

    /// Goes on from this vertex, unless it has been reached before. Tells whether it is new.
    pub fn enter(&mut self, vertex: u32) -> bool {
        let is_new = self.order[vertex as usize] == UNSEEN;
        if is_new {
            self.reached += 1;
            self.order[vertex as usize] = self.reached;
            self.low[vertex as usize] = self.reached;
            self.path.push((vertex, 0));
        }
        is_new
    }

    /// `neighbour` tells where the edge of a vertex with some index leads, or `None` past the last.
    /// For an edge that does not count, it gives the vertex itself.
    pub fn next_finished(
        &mut self,
        neighbour: impl Fn(u32, usize) -> Option<u32>,
    ) -> Option<Finished> {
        loop {
            let &mut (vertex, ref mut tried) = self.path.last_mut()?;
            let here = vertex as usize;
            if let Some(next) = neighbour(vertex, *tried as usize) {
                *tried += 1;
                if !self.enter(next) {
                    self.low[here] = self.low[here].min(self.order[next as usize]);
                }
                continue;
            }
            self.path.pop();
            let low = self.low[here];
            let parent = self.path.last().map(|&(parent, _)| parent);
            if let Some(parent) = parent {
                self.low[parent as usize] = self.low[parent as usize].min(low);
            }
            let cut_off_by = parent.filter(|&parent| low >= self.order[parent as usize]);
            return Some(Finished { vertex, cut_off_by });
        }
    }
}
