//! What a user could pick instead. Each returns a path, as our solver does.

use pathfinding::prelude as library;

use crate::field::{Field, Layout, Recipe};

pub fn bfs(field: &Field) -> Option<Vec<u32>> {
    library::bfs(&field.source, |&at| field.neighbours(at), |&at| at == field.destination)
}

pub fn bidirectional(field: &Field) -> Option<Vec<u32>> {
    let neighbours = |&at: &u32| field.neighbours(at);
    library::bfs_bidirectional(&field.source, &field.destination, neighbours, neighbours)
}

/// `open_distances` comes from [`open_distances`], made before the clock starts.
pub fn astar(field: &Field, open_distances: &[u16]) -> Option<Vec<u32>> {
    let neighbours = |&at: &u32| field.neighbours(at).map(|next| (next, 1_u32));
    let heuristic = |&at: &u32| u32::from(open_distances[at as usize]);
    library::astar(&field.source, neighbours, heuristic, |&at| at == field.destination)
        .map(|(path, _)| path)
}

/// The exact distance to the destination on the same board with nothing blocked, for any leaper.
pub fn open_distances(field: &Field) -> Vec<u16> {
    let open = Field::new(
        Recipe { percent_blocked: 0, layout: Layout::CornerToCorner, ..field.recipe },
        0,
    );
    let mut distances = vec![u16::MAX; open.free.len()];
    distances[field.destination as usize] = 0;
    let mut queue = std::collections::VecDeque::from([field.destination]);
    while let Some(at) = queue.pop_front() {
        for next in open.neighbours(at) {
            if distances[next as usize] == u16::MAX {
                distances[next as usize] = distances[at as usize] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}

/// One byte a square holds both the obstacle and the move that led there. With the blocked margin,
/// there are no bounds to test and no branch for each move.
struct FlatSearch<'a, const N: usize, const VIA: usize> {
    field: &'a Field,
    moves: [Move<u32, VIA>; N],
    root: u32,
    came_by: Vec<u8>,
    queue: &'a mut [u32],
    head: usize,
    tail: usize,
}

/// Each has the same number of `via` squares, so that the flat BFS needs no branch.
#[derive(Clone, Copy)]
pub struct Move<Offset, const VIA: usize> {
    pub by: Offset,
    pub via: [Offset; VIA],
}

fn leaps(field: &Field) -> [Move<u32, 0>; 8] {
    field.moves.map(|by| Move { by, via: [] })
}

const OPEN: u8 = 128;

impl<'a, const N: usize, const VIA: usize> FlatSearch<'a, N, VIA> {
    fn new(field: &'a Field, moves: [Move<u32, VIA>; N], root: u32, queue: &'a mut [u32]) -> Self {
        let mut came_by: Vec<u8> = field.free.iter().map(|&free| u8::from(free) * OPEN).collect();
        (queue[0], came_by[root as usize]) = (root, 0);
        Self { field, moves, root, came_by, queue, head: 0, tail: 1 }
    }

    fn has_reached(&self, at: u32) -> bool {
        self.came_by[at as usize] != OPEN
    }

    fn frontier(&self) -> &[u32] {
        &self.queue[self.head..self.tail]
    }

    /// Expands one layer. `None` if the next is empty.
    fn advance(&mut self) -> Option<()> {
        let (came_by, queue, moves) = (&mut self.came_by[..], &mut *self.queue, self.moves);
        let free = &self.field.free[..];
        let mut tail = self.tail;
        for place in self.head..self.tail {
            let at = queue[place];
            for (number, Move { by, via }) in (0..).zip(moves) {
                let next = at.wrapping_add(by);
                let is_free = via.map(|via| u8::from(free[at.wrapping_add(via) as usize]));
                let mark = &mut came_by[next as usize];
                let is_open = is_free.into_iter().fold(*mark / OPEN, |all, it| all & it);
                *mark ^= (OPEN | number) * is_open;
                queue[tail] = next;
                tail += usize::from(is_open);
            }
        }
        (self.head, self.tail) = (self.tail, tail);
        (self.head < tail).then_some(())
    }

    fn path_to(&self, end: u32) -> Vec<u32> {
        walk_back(self.root, end, |at| self.moves[usize::from(self.came_by[at])].by)
    }
}

/// The path from `root` to `end`, given the move that reached each square.
fn walk_back(root: u32, end: u32, came_by: impl Fn(usize) -> u32) -> Vec<u32> {
    let back = |&at: &u32| (at != root).then(|| at.wrapping_sub(came_by(at as usize)));
    let mut path: Vec<u32> = std::iter::successors(Some(end), back).collect();
    path.reverse();
    path
}

/// Each `queue` has a place for every square and one more, and is allocated before the clock starts.
pub fn flat_bfs(field: &Field, queue: &mut [u32]) -> Option<Vec<u32>> {
    flat_bfs_with(field, leaps(field), queue)
}

pub fn flat_bfs_with<const N: usize, const VIA: usize>(
    field: &Field,
    moves: [Move<u32, VIA>; N],
    queue: &mut [u32],
) -> Option<Vec<u32>> {
    let mut search = FlatSearch::new(field, moves, field.source, queue);
    while !search.has_reached(field.destination) {
        search.advance()?;
    }
    Some(search.path_to(field.destination))
}

/// Reaches every square that it can, and counts them.
#[allow(dead_code, reason = "only the routes benchmark calls it")]
pub fn flat_flood(field: &Field, root: u32, queue: &mut [u32]) -> usize {
    let mut search = FlatSearch::new(field, leaps(field), root, queue);
    while search.advance().is_some() {}
    search.tail
}

pub fn flat_bidirectional(field: &Field, [first, second]: &mut [Vec<u32>; 2]) -> Option<Vec<u32>> {
    let mut sides = [
        FlatSearch::new(field, leaps(field), field.source, first),
        FlatSearch::new(field, leaps(field), field.destination, second),
    ];
    let mut moving = 0;
    loop {
        if let Some(&middle) =
            sides[moving].frontier().iter().find(|&&at| sides[1 - moving].has_reached(at))
        {
            let mut path = sides[0].path_to(middle);
            path.extend(sides[1].path_to(middle).iter().rev().skip(1));
            return Some(path);
        }
        moving = usize::from(sides[1].frontier().len() < sides[0].frontier().len());
        sides[moving].advance()?;
    }
}

/// The memory of [`flat_astar`], which is kept from one search to the next.
#[derive(Default)]
pub struct AstarMemory {
    /// For each square its search's generation, its state, and the move that led there.
    marks: Vec<u16>,
    generation: u16,
    buckets: [Vec<u32>; 2],
}

/// A* with a bucket queue. With the exact heuristic a move adds 0 or 2 to a square's total, so two
/// buckets are enough. Each is a stack, which prefers the deepest square.
pub fn flat_astar(
    field: &Field,
    open_distances: &[u16],
    memory: &mut AstarMemory,
) -> Option<Vec<u32>> {
    const IN_NEXT_BUCKET: u16 = 8;
    const REACHED: u16 = 16;
    const GENERATION: u16 = 32;
    let AstarMemory { marks, generation, buckets: [bucket, next_bucket] } = memory;
    if *generation == 0 {
        *marks = vec![0; field.free.len()];
    }
    let (in_next_bucket, reached) = (*generation + IN_NEXT_BUCKET, *generation + REACHED);
    *generation = generation.wrapping_add(GENERATION);
    next_bucket.clear();
    bucket.clear();
    bucket.push(field.source);
    marks[field.source as usize] = reached;
    while !bucket.is_empty() {
        while let Some(at) = bucket.pop() {
            if at == field.destination {
                return Some(walk_back(field.source, at, |at| {
                    field.moves[usize::from(marks[at] % 8)]
                }));
            }
            let remaining = open_distances[at as usize];
            for (number, step) in (0..).zip(field.moves) {
                let next = at.wrapping_add(step);
                let mark = &mut marks[next as usize];
                if !field.free[next as usize] || *mark >= reached {
                    continue;
                }
                if open_distances[next as usize] < remaining {
                    *mark = reached | number;
                    bucket.push(next);
                } else if *mark < in_next_bucket {
                    *mark = in_next_bucket | number;
                    next_bucket.push(next);
                }
            }
        }
        for at in next_bucket.drain(..) {
            if marks[at as usize] < reached {
                marks[at as usize] += REACHED - IN_NEXT_BUCKET;
                bucket.push(at);
            }
        }
    }
    None
}
