//! The stack of a Hadlock search. It can fill most of the memory, which a list that doubles cannot, so it grows in chunks.

use crate::board::Square;
use crate::solve::budget::{Budget, Claim, Halt};

/// A square whose moves are untried, and its heuristic value.
pub type Untried = (Square, u64);

/// A chunk is just under 1 KiB, the size of a page's block.
const PER_CHUNK: usize = 42;

#[derive(Debug)]
pub struct Stack<'a> {
    #[expect(clippy::vec_box, reason = "the list of chunks stays small")]
    chunks: Vec<Box<[Untried; PER_CHUNK]>>,
    height: usize,
    claim: Claim<'a>,
}

impl<'a> Stack<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { chunks: Vec::new(), height: 0, claim: budget.claim() }
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn push(&mut self, entry: Untried) -> Result<(), Halt> {
        if self.height == self.chunks.len() * PER_CHUNK {
            self.add_chunk(entry)?;
        }
        *self.at(self.height) = entry;
        self.height += 1;
        Ok(())
    }

    #[cold]
    fn add_chunk(&mut self, filler: Untried) -> Result<(), Halt> {
        self.claim.add(size_of::<[Untried; PER_CHUNK]>().next_power_of_two())?;
        self.claim.reserve(&mut self.chunks, 1)?;
        self.chunks.push(Box::new([filler; PER_CHUNK]));
        Ok(())
    }

    pub fn pop(&mut self) -> Option<Untried> {
        self.height = self.height.checked_sub(1)?;
        Some(*self.at(self.height))
    }

    /// Swaps the top with the entry at `index`, if that is lower. Returns the new top.
    pub fn raise(&mut self, index: usize) -> Option<Untried> {
        let top = self.height.checked_sub(1)?;
        let old_top = *self.at(top);
        let new_top = std::mem::replace(self.at(index.min(top)), old_top);
        *self.at(top) = new_top;
        Some(new_top)
    }

    fn at(&mut self, index: usize) -> &mut Untried {
        &mut self.chunks[index / PER_CHUNK][index % PER_CHUNK]
    }
}
