//! Why there is no tour, and the reasons that show on single squares.

use super::Ends;
use super::squares::FreeSquares;
use crate::board::Square;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    NoSquares,
    /// For a closed tour.
    TooFewSquares,
    BlockedDestination(Square),
    /// A closed tour cannot return to it.
    UnsafeSource(Square),
    NoWayIn(Square),
    NoWayOut(Square),
    /// A closed tour cannot pass this square, as it has only one neighbour.
    DeadEnd(Square),
    /// Each of these is a given end or a dead end.
    TooManyEnds([Square; 3]),
    /// Each of these is a given end, or lies in a part of the board that one square cuts off.
    CutOff([Square; 3]),
    /// No moves join these, even if made backwards.
    FallsApart([Square; 2]),
    /// The numbers of squares of the two colours, the greater first.
    Colours([u32; 2]),
    /// With those numbers, a tour cannot end on this square's colour.
    EndColour(Square, [u32; 2]),
    /// The moves that other squares must make leave this one too few, or give it too many.
    Forced(Square),
    /// The search ruled out every possibility.
    Exhausted,
}

/// Returns the only square, if the tour has no move.
pub fn check_squares(squares: &FreeSquares<'_>, ends: Ends) -> Result<Option<Square>, Reason> {
    let given = ends.of_open_tour();
    if let Some(blocked) = given[1].filter(|&square| squares.number(square).is_none()) {
        return Err(Reason::BlockedDestination(blocked));
    }
    let is_closed = matches!(ends, Ends::Closed(_));
    match squares.count() {
        0 => return Err(Reason::NoSquares),
        1 | 2 if is_closed => return Err(Reason::TooFewSquares),
        1 => return Ok(Some(squares.square(0))),
        _ => {}
    }
    let mut needed_ends: Vec<_> = given.into_iter().flatten().collect();
    for number in (0..squares.count()).filter(|&number| !squares.is_well_joined(number)) {
        let mut before = squares.before(number);
        let mut after = squares.after(number);
        let [entry, exit] = [before.next(), after.next()];
        if entry.is_some()
            && exit.is_some()
            && (entry != exit || before.next().or(after.next()).is_some())
        {
            continue;
        }
        let square = squares.square(number);
        let may_be = |end: usize| {
            !is_closed && given[end].is_none_or(|it| it == square) && given[1 - end] != Some(square)
        };
        match (entry, exit) {
            (None, None) if ends.source() == Some(square) => return Err(Reason::NoWayOut(square)),
            (None, None) => return Err(Reason::NoWayIn(square)),
            (None, _) if !may_be(0) => return Err(Reason::NoWayIn(square)),
            (_, None) if !may_be(1) => return Err(Reason::NoWayOut(square)),
            _ if is_closed => return Err(Reason::DeadEnd(square)),
            _ if needed_ends.contains(&square) => {}
            _ => needed_ends.push(square),
        }
        if let [a, b, c] = needed_ends[..] {
            return Err(Reason::TooManyEnds([a, b, c]));
        }
    }
    Ok(None)
}
