//! Finds a FEN's ranks in the text that people paste: a PGN tag, a UCI command or a line of CSV.

use super::rank;

/// These and white space end a word. A pocket in brackets is so a word of its own.
const PUNCTUATION: &str = "_,;:=[]\"'`“”‘’\u{FEFF}";
const CHESS_SIDE: i64 = 8;

/// The ranks, with the slashes between them, or a complaint. `height` is the one that is meant.
pub fn ranks(text: &str, height: Option<i64>) -> Result<&str, &'static str> {
    let words = || text.split(|it: char| it.is_whitespace() || PUNCTUATION.contains(it));
    let ranks = words().max_by_key(|word| word.matches('/').count()).unwrap_or_default();
    if ranks.starts_with("//") {
        return Err("is a link. Send only the FEN that is in it.");
    }
    if words().any(|word| word != ranks && has_ranks_like(word, ranks)) {
        return Err("has ranks in two places. Send one position, with no space among its ranks.");
    }
    if has_uci_moves(words()) {
        return Err("has `moves`, which change the position. Send the FEN after those moves.");
    }
    without_pocket(ranks, height)
}

/// Such as `8/8/7N` beside `8/8/8/3q4/8`: the rest of a line that was wrapped, or another position.
fn has_ranks_like(word: &str, ranks: &str) -> bool {
    if !word.contains('/') {
        return false;
    }
    let width = ranks.split('/').find(|rank| !rank.is_empty()).and_then(rank::width);
    let widths = || word.split('/').map(rank::width);
    widths().all(|it| it.is_some()) && widths().any(|it| it == width)
}

/// Such as `position fen 8/8/8/3q4/8/8/8/7N w - - 0 1 moves h1g3`.
fn has_uci_moves<'t>(words: impl Iterator<Item = &'t str>) -> bool {
    let command = words.skip_while(|&word| word != "position");
    command.skip_while(|&word| word != "moves").skip(1).any(|word| !word.is_empty())
}

/// Crazyhouse writes the pieces in hand as a ninth part after eight ranks of eight: `…/1N2K3/Pp`.
fn without_pocket(ranks: &str, height: Option<i64>) -> Result<&str, &'static str> {
    let Some((before, last)) = ranks.rsplit_once('/') else { return Ok(ranks) };
    let is_chessboard =
        before.split('/').map(rank::width).eq((0..CHESS_SIDE).map(|_| Some(CHESS_SIDE)));
    if !is_chessboard {
        return Ok(ranks);
    }
    let may_be_pocket = !last.contains(|it: char| it.is_ascii_digit());
    let may_be_rank = rank::width(last) == Some(CHESS_SIDE);
    match height {
        Some(CHESS_SIDE) => Ok(before),
        None if may_be_pocket && may_be_rank => Err(
            "has a ninth part that may be a pocket or a rank. Give the board a `height` of 8 for a pocket, or of 9 for a rank.",
        ),
        None if may_be_pocket => Ok(before),
        _ => Ok(ranks),
    }
}
