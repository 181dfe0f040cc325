//! What all the searches in one played position share.

use super::rules::Rules;
use crate::board::Window;
use crate::solve::budget::Budget;
use crate::solve::graph::Graph;

#[derive(Clone, Copy)]
pub struct Game<'a> {
    /// The piece, whose moves all cost the same, and the board as [`Rules::set_up`] has left it.
    pub graph: &'a Graph<'a>,
    pub rules: &'a Rules,
    pub cells: Window,
    pub budget: &'a Budget<'a>,
}
