//! When the guided search hands over to BFS: effort spent, against progress made and against what
//! BFS would cost.

use super::Query;

/// One part in this many of the patience needs no progress at all.
const IN_ADVANCE: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// The stalls to put up with over the whole way.
    stalls: u64,
    whole_way: u64,
    /// The least estimate that either probe has come down to.
    nearest: u64,
}

impl Patience {
    /// One stall for each tile that BFS is likely to cover: about half of its cost.
    pub fn usual(query: Query<'_>) -> Self {
        let Query { piece, destination } = query;
        let across =
            piece.leaper.fewest_moves(destination - piece.source) * u64::from(piece.leaper.long());
        // Each of two searches goes half the way, over an octagon that fills about 7/8 of its box.
        let octagons = (across.saturating_mul(across) / 4).saturating_mul(7);
        let squares = piece.board.extent().sides().map_or(octagons, |(width, height)| {
            let within_reach = |side: i64| side.cast_unsigned().min(2 * across).max(8);
            octagons.min(within_reach(width).saturating_mul(within_reach(height)))
        });
        Self::new(query, squares / 64)
    }

    pub fn new(query: Query<'_>, stalls: u64) -> Self {
        let whole_way =
            query.piece.leaper.fewest_moves(query.destination - query.piece.source).max(1);
        Self { stalls, whole_way, nearest: whole_way }
    }

    /// Takes the stalls so far, and the estimate that a probe has come down to.
    pub fn lasts(&mut self, stalls: u64, nearest: u64) -> bool {
        self.nearest = self.nearest.min(nearest);
        // A search sweeps an area, so its fair cost grows with the square of the way it has covered.
        let part =
            |of: u128| of * u128::from(self.whole_way - self.nearest) / u128::from(self.whole_way);
        stalls <= self.stalls / IN_ADVANCE || u128::from(stalls) <= part(part(self.stalls.into()))
    }
}
