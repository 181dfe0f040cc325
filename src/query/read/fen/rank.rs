//! One rank of a FEN, such as `3q4`.

use crate::board::MAX_COORDINATE;

/// Calls `each` with the column and the letter of every piece. Returns the number of squares, or a complaint.
pub fn read(rank: &str, mut each: impl FnMut(i64, char)) -> Result<i64, String> {
    let mut width = 0;
    let mut rest = rank;
    while !rest.is_empty() {
        let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        if !digits.is_empty() {
            let empty =
                digits.parse().ok().filter(|&it: &i64| (1..MAX_COORDINATE - width).contains(&it));
            width += empty
                .ok_or_else(|| format!("has {digits:.20}, which is no number of empty squares."))?;
        }
        // A promoted piece has a plus before it in shogi, and a tilde after it in crazyhouse.
        let mut after =
            after.strip_prefix('+').filter(|it| !it.is_empty()).unwrap_or(after).chars();
        match after.next() {
            Some(letter) if letter.is_ascii_alphabetic() => each(width, letter),
            Some(other) => {
                return Err(format!(
                    "has {other:?}, which is no piece. A piece is a letter, and empty squares are their number."
                ));
            }
            None => break,
        }
        width += 1;
        rest = after.as_str().strip_prefix('~').unwrap_or(after.as_str());
    }
    Ok(width)
}

/// Its number of squares, if it is a rank.
pub fn width(rank: &str) -> Option<i64> {
    read(rank, |_, _| {}).ok()
}
