//! The squares that come second on some best path.

use foldhash::HashMap;

use super::walk::Walk;
use crate::board::{Square, table_entry_bytes};
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::Length;

/// In no particular order. The walk has a move at least.
pub fn first_moves(walk: Walk<'_>, budget: &Budget<'_>) -> Result<Vec<Square>, Halt> {
    // A walk from the source has them after one move, and one from the destination before its last.
    let moves = if walk.start.0 == walk.position.source { 1 } else { walk.start.1.moves - 1 };
    let (mut layer, mut claim) = (HashMap::from_iter([walk.start]), budget.claim());
    let graph = walk.position.graph;
    for _ in 0..moves {
        let mut next = HashMap::default();
        for (&square, &length) in &layer {
            budget.spend(graph.piece.move_count() + graph.steps_per_square)?;
            walk.predecessors((square, length), |(closer, length)| {
                next.insert(closer, length);
                true
            });
            claim.resize((layer.len() + next.len()) * table_entry_bytes::<Square, Length>())?;
        }
        layer = next;
    }
    Ok(layer.into_keys().collect())
}
