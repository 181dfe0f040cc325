//! What to change in a request that passed a limit. Each piece of advice is derived from the request.

use crate::board::Board;
use crate::solve::{LONG_LEAP, Pair};

/// Ends this many leaps apart are far enough to be the reason that a search ran out of memory.
const FAR_LEAPS: u64 = 100;
/// Moves whose costs differ by this factor are that reason too.
const UNEVEN_COSTS: u16 = 100;
/// The most that a played position takes for each set of its captures and stops.
const BYTES_PER_STAGE: usize = 64;

/// For a search between two squares that needs more than `search_bytes`.
pub fn for_a_search(pair: Pair<'_>, search_bytes: usize) -> String {
    let graph = pair.position.graph;
    let (apart, _) = pair.offset().lengths();
    let leap = graph.piece.longest();
    let times = graph.piece.dearest / graph.piece.cheapest;
    let smaller = smaller_board(graph.board);
    if graph.board.bytes() > search_bytes / 2 {
        "The board takes most of it: send only the part near the path.".to_owned()
    } else if times >= UNEVEN_COSTS {
        format!(
            "Some moves cost {times} times as much as others, so the search goes far along the cheap ones: {smaller}, or bring the costs closer together."
        )
    } else if apart >= FAR_LEAPS * leap {
        // Only a leaper without costs can do without a search once little is in its way.
        let has_obstacles = graph.plain_leaper().is_some() && !pair.position.is_open();
        let other_way = if has_obstacles { ", or fewer blocked squares between them" } else { "" };
        format!("The ends are {apart} squares apart: try closer squares{other_way}.")
    } else if leap >= LONG_LEAP.into() {
        format!(
            "Leaps of {leap} spread a search over a wide area: {smaller}, or try a shorter leap."
        )
    } else {
        format!("The ends are close, but the search spread far around them: {smaller}.")
    }
}

/// For a search in a played position that needs more than `search_bytes`.
pub fn for_a_played_position(search_bytes: usize) -> String {
    let most = (search_bytes / BYTES_PER_STAGE).checked_ilog2().unwrap_or(0);
    format!(
        "Its work can double with each piece that may be taken, and with each stop. Send at most {most} different squares in `captures` and `stops` together."
    )
}

pub fn smaller_board(board: &Board) -> &'static str {
    if board.extent().sides().is_some() { "send a smaller board" } else { "send a finite board" }
}
