//! Questions about all the best paths of a pair. Where only one is known, they search for the rest.

use num_bigint::BigUint;

use super::strategy;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::Pair;
use crate::solve::paths::{self, Found, Known, Labelled, Walk};

/// Different best paths: `most` of them, or all if there are fewer. The first is
/// [`Found::path`], and asking for more only adds to the list.
pub fn list_paths<'a>(
    found: &mut Found<'a>,
    most: usize,
    budget: &'a Budget<'a>,
) -> Result<Vec<Vec<Square>>, Halt> {
    let (pair, length, mut paths) = (found.pair, found.length, vec![found.path(budget)?]);
    if most == 1 {
        return Ok(paths);
    }
    let search = labelled(found, budget)?;
    // The labels so far often have enough paths, and completing them can cost far more.
    if search.meeting().is_none() {
        paths::extend_list(&mut paths, most, Walk::between(pair, length, search.labels()), budget)?;
    }
    if paths.len() < most {
        search.complete(budget)?;
        paths::extend_list(&mut paths, most, Walk::between(pair, length, search.labels()), budget)?;
    }
    Ok(paths)
}

pub fn count_paths<'a>(found: &mut Found<'a>, budget: &'a Budget<'a>) -> Result<BigUint, Halt> {
    let (pair, length) = (found.pair, found.length);
    paths::check_countable(length.moves, budget)?;
    let search = labelled(found, budget)?;
    search.complete(budget)?;
    paths::count(Walk::between(pair, length, search.labels()), budget)
}

/// Every square that is the second of some best path, by row and then column.
pub fn first_moves<'a>(found: &mut Found<'a>, budget: &'a Budget<'a>) -> Result<Vec<Square>, Halt> {
    let (pair, length) = (found.pair, found.length);
    let mut squares = match &mut found.known {
        _ if length.moves == 0 => Vec::new(),
        Known::OnePath(_) => first_moves_by_trial(pair, length.moves, budget)?,
        Known::Labels(search) => {
            search.complete(budget)?;
            paths::first_moves(Walk::between(pair, length, search.labels()), budget)?
        }
    };
    squares.sort_unstable_by_key(|square| square.row_major());
    Ok(squares)
}

/// Only a leaper's paths are found without labels. Solving from each of its few moves works at any distance.
fn first_moves_by_trial<'a>(
    pair: Pair<'a>,
    moves: u64,
    budget: &'a Budget<'a>,
) -> Result<Vec<Square>, Halt> {
    let (Pair { position, destination }, mut squares) = (pair, Vec::new());
    for (square, _) in position.first_moves() {
        let rest = position.graph.pair(square, destination);
        let on_plane = position.graph.plane.map(|plane| plane.distance(rest.offset(), budget));
        if on_plane.transpose()?.is_none_or(|fewest| fewest < moves)
            && strategy::find(rest, budget).1?.is_some_and(|found| found.distance() < moves)
        {
            squares.push(square);
        }
    }
    Ok(squares)
}

fn labelled<'f, 'a>(
    found: &'f mut Found<'a>,
    budget: &'a Budget<'a>,
) -> Result<&'f mut (dyn Labelled + 'a), Halt> {
    match found.known {
        Known::Labels(ref mut search) => Ok(&mut **search),
        Known::OnePath(_) => {
            *found = strategy::by_labelling(found.pair, budget).1?.expect("a path is known");
            labelled(found, budget)
        }
    }
}
