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

/// One byte a square for both the obstacle and the move that led there, no bounds to test, and
/// no branch for each move.
pub fn flat_bfs(field: &Field) -> Option<Vec<u32>> {
    const OPEN: u8 = 8;
    let mut came_by: Vec<u8> = field.free.iter().map(|&free| u8::from(free) * OPEN).collect();
    let mut queue = vec![0; came_by.len() + 1];
    let (mut head, mut tail) = (0, 1);
    (queue[0], came_by[field.source as usize]) = (field.source, 0);
    while came_by[field.destination as usize] == OPEN {
        let at = *queue[..tail].get(head)?;
        head += 1;
        for (number, step) in (0..).zip(field.moves) {
            let next = at.wrapping_add(step);
            let mark = &mut came_by[next as usize];
            let is_open = *mark / OPEN;
            *mark ^= (OPEN | number) * is_open;
            queue[tail] = next;
            tail += usize::from(is_open);
        }
    }
    let back = |&at: &u32| {
        (at != field.source).then(|| at.wrapping_sub(field.moves[came_by[at as usize] as usize]))
    };
    let mut path: Vec<u32> = std::iter::successors(Some(field.destination), back).collect();
    path.reverse();
    Some(path)
}
