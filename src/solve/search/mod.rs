//! The engines that label squares with their lengths: [`bfs`], [`sweep`] and [`dijkstra`].
//!
//! [`engine`] picks one. [`between`] runs it from one end to the other, and [`flood`] with no goal.

mod balance;
pub mod bfs;
pub mod dijkstra;
mod directory;
pub mod engine;
pub mod flood;
pub mod label;
pub mod pages;
pub mod simd;
pub mod spec;
pub mod sweep;

use super::budget::{Budget, Halt};
use super::graph::{Graph, Length, Pair, Position};
use super::paths::Found;
use crate::board::{Rectangle, Square};
use bfs::BidirectionalBfs;
use dijkstra::BidirectionalDijkstra;
use engine::Engine;
use spec::Ties;

/// A search for a best path from any of the first list to any of the second. `None`
/// proves that there is none, or none better than `below`.
///
/// Neither list is empty, and the destinations are free. Lists of several squares have none in common.
pub fn between<'a>(
    position: Position<'a>,
    lists: [&[Square]; 2],
    below: Option<Length>,
    budget: &'a Budget<'a>,
) -> Result<Option<Found<'a>>, Halt> {
    let [sources, destinations] = lists.map(Rectangle::around);
    let (apart, _) = sources.union(destinations).diagonal().lengths();
    Engine::first_between(position.graph).run(position.graph, apart / 2, budget, |engine| {
        match engine {
            Engine::Bfs => BidirectionalBfs::search(position, lists, below, budget),
            Engine::Sweep => sweep::between(position, lists, below, budget),
            Engine::Dijkstra => BidirectionalDijkstra::search(position, lists, below, budget),
        }
    })
}

/// About how many steps it takes for this many searches to go `moves` deep each.
pub fn bfs_steps(graph: &Graph<'_>, searches: u64, moves: u64) -> u64 {
    let across = 2 * moves * graph.piece.longest() + 1;
    // A search covers an octagon, which fills about 7/8 of its box.
    let mut squares = (across.saturating_mul(across) / 8).saturating_mul(7 * searches);
    if let Some((width, height)) = graph.board.extent().sides() {
        // A narrow board costs as much as one that fills a band of eight rows.
        let covered = |side: i64| side.cast_unsigned().min(searches * across).max(8);
        squares = squares.min(covered(width).saturating_mul(covered(height)));
    }
    squares / Engine::first_for(graph, Ties::Ignored).squares_per_step()
}

/// About what a bidirectional BFS takes, if the path makes no long detour.
pub fn bidirectional_steps(pair: Pair<'_>) -> u64 {
    bfs_steps(pair.position.graph, 2, pair.fewest_moves().div_ceil(2))
}
