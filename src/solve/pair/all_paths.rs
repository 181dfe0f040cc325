//! Questions about all the best paths of a pair. Where only one is known, they search for the rest.

use num_bigint::BigUint;

use super::strategy;
use crate::board::Square;
use crate::solve::budget::{Budget, Halt};
use crate::solve::graph::Pair;
use crate::solve::paths::{self, Found, SummaryOptions};

/// Different best paths: `most` of them, or all if there are fewer. The first is
/// [`Found::path`], and asking for more only adds to the list.
pub fn list_paths<'a>(
    found: &mut Found<'a>,
    most: usize,
    budget: &'a Budget<'a>,
) -> Result<Vec<Vec<Square>>, Halt> {
    let mut paths = vec![found.path(budget)?];
    if most == 1 {
        return Ok(paths);
    }
    label(found, budget)?;
    // The labels so far often have enough paths, and completing them can cost far more.
    if let Some(walk) = found.walk_so_far() {
        paths::extend_list(&mut paths, most, walk, budget)?;
    }
    if paths.len() < most {
        paths::extend_list(&mut paths, most, found.complete_walk(budget)?, budget)?;
    }
    Ok(paths)
}

/// Works out the `wanted` parts of its summary that `found` does not have yet.
pub fn summarise<'a>(
    found: &mut Found<'a>,
    wanted: SummaryOptions,
    budget: &'a Budget<'a>,
) -> Result<(), Halt> {
    if wanted.count && found.summary.count.is_none() {
        found.summary.count = Some(count_paths(found, budget)?.to_string());
    }
    if wanted.first_moves && found.summary.first_moves.is_none() {
        found.summary.first_moves = Some(first_moves(found, budget)?);
    }
    Ok(())
}

pub fn count_paths<'a>(found: &mut Found<'a>, budget: &'a Budget<'a>) -> Result<BigUint, Halt> {
    paths::check_countable(found.distance(), budget)?;
    label(found, budget)?;
    paths::count(found.complete_walk(budget)?, budget)
}

/// Every square that is the second of some best path, by row and then column.
pub fn first_moves<'a>(found: &mut Found<'a>, budget: &'a Budget<'a>) -> Result<Vec<Square>, Halt> {
    let mut squares = if found.distance() == 0 {
        Vec::new()
    } else if found.has_labels() {
        paths::first_moves(found.complete_walk(budget)?, budget)?
    } else {
        first_moves_by_trial(found.pair, found.distance(), budget)?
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
    let Pair { position, destination } = pair;
    let mut squares = Vec::new();
    for (square, _) in position.first_moves() {
        let rest = position.graph.pair(square, destination);
        let on_plane = position.graph.plane.map(|plane| plane.distance(rest.offset(), budget));
        if on_plane.transpose()?.is_none_or(|fewest| fewest < moves)
            && strategy::find(rest, budget).found?.is_some_and(|found| found.distance() < moves)
        {
            squares.push(square);
        }
    }
    Ok(squares)
}

/// Searches again if only one path is known.
fn label<'a>(found: &mut Found<'a>, budget: &'a Budget<'a>) -> Result<(), Halt> {
    if !found.has_labels() {
        let labelled = strategy::by_labelling(found.pair, budget).found?.expect("a path is known");
        found.summary = std::mem::replace(found, labelled).summary;
    }
    Ok(())
}
