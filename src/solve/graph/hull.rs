//! A lower bound on the cost between two squares, for any piece.
//!
//! Divide each move by its cost. Their convex hull is all that a cost of 1 could reach, if parts of
//! moves were allowed. So no path crosses an edge of the hull, a facet, faster than that edge says.

use std::cmp::Reverse;

use super::Cost;
use crate::board::{Move, Offset, Rectangle};

/// Every path costs at least the product of its offset with `normal`, divided by `divisor`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facet {
    normal: Offset,
    divisor: i64,
}

impl Facet {
    /// It bounds every cost by 0.
    pub const NONE: Self = Self { normal: Offset::ZERO, divisor: 1 };

    /// No path from a square of `from` to one of `to` costs less.
    pub fn least_cost(self, [from, to]: [Rectangle; 2]) -> Cost {
        let along = u64::try_from(from.least_along(self.normal, to).max(0)).unwrap_or(u64::MAX);
        Cost(along.div_ceil(self.divisor.cast_unsigned()))
    }
}

#[derive(Debug)]
pub struct Hull {
    facets: Vec<Facet>,
}

impl Hull {
    /// No landing costs less than `least_landing`.
    pub fn new(moves: &[Move], least_landing: u16) -> Self {
        let mut steps: Vec<_> =
            moves.iter().map(|it| (it.by, i64::from(it.ways[0].cost))).collect();
        // The longest moves are the likeliest to lie beyond a line, so they are tested first.
        steps.sort_by_key(|(by, _)| Reverse(by.squared_length()));
        let mut facets: Vec<Facet> = Vec::new();
        for (index, &first) in steps.iter().enumerate() {
            for &second in &steps[index..] {
                let Facet { normal, divisor } = line_through(first, second);
                let facet = Facet { normal: normal * least_landing.into(), divisor };
                let holds_all = steps.iter().all(|&(by, cost)| normal.dot(by) <= cost * divisor);
                let is_known = |it: &Facet| it.normal * divisor == facet.normal * it.divisor;
                if holds_all && !facets.iter().any(is_known) {
                    facets.push(facet);
                }
            }
        }
        Self { facets }
    }

    /// The facet that gives the best bound from `from` to `to`.
    pub fn facet_between(&self, ends: [Rectangle; 2]) -> Facet {
        let facets = self.facets.iter().copied();
        facets.max_by_key(|facet| facet.least_cost(ends)).unwrap_or(Facet::NONE)
    }
}

/// The line through two moves, each divided by its cost. If they are parallel, it crosses the first at a right angle.
fn line_through((a, cost_a): (Offset, i64), (b, cost_b): (Offset, i64)) -> Facet {
    let determinant = a.x * b.y - a.y * b.x;
    if determinant == 0 {
        return Facet { normal: a * cost_a, divisor: a.dot(a) };
    }
    let normal = Offset { x: cost_a * b.y - cost_b * a.y, y: cost_b * a.x - cost_a * b.x };
    Facet { normal: normal * determinant.signum(), divisor: determinant.abs() }
}
