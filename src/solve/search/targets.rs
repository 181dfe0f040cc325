//! The squares that a search is looking for, arranged to be matched against a frontier.

use foldhash::HashMap;

use super::pages::{corner_of, row_and_bit};
use crate::board::Square;
use crate::solve::budget::{Budget, Claim, Halt};

/// An entry in each of the two tables, with its list.
const TARGET_BYTES: usize = 320;

#[derive(Debug)]
pub struct Targets<'a> {
    /// The caller's numbers for each square.
    numbers: HashMap<Square, Vec<usize>>,
    /// By a page's corner: each of its rows that has targets, and their bits.
    rows: HashMap<Square, Vec<(usize, u64)>>,
    claim: Claim<'a>,
}

impl<'a> Targets<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { numbers: HashMap::default(), rows: HashMap::default(), claim: budget.claim() }
    }

    pub fn add(&mut self, square: Square, number: usize) -> Result<(), Halt> {
        self.claim.add(TARGET_BYTES)?;
        self.numbers.entry(square).or_default().push(number);
        let (rows, (row, bit)) =
            (self.rows.entry(corner_of(square)).or_default(), row_and_bit(square));
        match rows.iter_mut().find(|(known, _)| *known == row) {
            Some((_, bits)) => *bits |= bit,
            None => rows.push((row, bit)),
        }
        Ok(())
    }

    #[inline]
    pub fn numbers(&self, square: Square) -> &[usize] {
        self.numbers.get(&square).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn rows(&self, corner: Square) -> &[(usize, u64)] {
        self.rows.get(&corner).map_or(&[], Vec::as_slice)
    }
}
