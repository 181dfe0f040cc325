//! Questions about all the shortest paths of a pair. Where only one is known, they search for the rest.

use num_bigint::BigUint;

use super::budget::{Budget, Halt};
use super::paths::{self, Found, Known, Labelled, Walk};
use super::strategy;
use crate::board::Square;

/// Different shortest paths: `most` of them, or all if there are fewer. The first is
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
