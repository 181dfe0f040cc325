//! A knight's exact distance on the open plane, in constant time.

use crate::board::{Leaper, Offset};

/// The distance with no edges and no obstacles, and so a lower bound on every board.
pub fn plane_distance(offset: Offset) -> u64 {
    match offset.lengths() {
        (1, 0) => 3,
        (2, 2) => 4,
        _ => Leaper::KNIGHT.with_parity(Leaper::KNIGHT.fewest_moves(offset), offset),
    }
}
