//! The stack of a Hadlock search, in blocks of the size of a page.
//!
//! One large list would be freed when the search hands over, but the allocator would not reuse its
//! memory for the pages of the BFS, and the process would hold both.

use crate::board::Square;
use crate::solve::budget::{Budget, Claim, Halt};

/// A square, and its heuristic value.
pub type Entry = (Square, u64);

const BLOCK_BYTES: usize = 1024;
const BLOCK: usize = BLOCK_BYTES / size_of::<Entry>();

#[derive(Debug)]
pub struct Stack<'a> {
    #[expect(clippy::vec_box, reason = "the blocks must be allocations of their own")]
    blocks: Vec<Box<[Entry; BLOCK]>>,
    height: usize,
    claim: Claim<'a>,
}

impl<'a> Stack<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { blocks: Vec::new(), height: 0, claim: budget.claim() }
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    #[inline]
    pub fn push(&mut self, entry: Entry) -> Result<(), Halt> {
        match self.blocks.get_mut(self.height / BLOCK) {
            Some(block) => block[self.height % BLOCK] = entry,
            None => self.add_block(entry)?,
        }
        self.height += 1;
        Ok(())
    }

    #[cold]
    fn add_block(&mut self, first: Entry) -> Result<(), Halt> {
        self.claim.add(BLOCK_BYTES)?;
        self.claim.reserve(&mut self.blocks, 1)?;
        self.blocks.push(Box::new([first; BLOCK]));
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Entry> {
        self.height = self.height.checked_sub(1)?;
        Some(*self.at(self.height))
    }

    /// Swaps the top with the entry at `index`, if that is lower. Returns the new top.
    pub fn raise(&mut self, index: usize) -> Option<Entry> {
        let top = self.height.checked_sub(1)?;
        let old_top = *self.at(top);
        *self.at(top) = std::mem::replace(self.at(index.min(top)), old_top);
        Some(*self.at(top))
    }

    #[inline]
    fn at(&mut self, index: usize) -> &mut Entry {
        &mut self.blocks[index / BLOCK][index % BLOCK]
    }
}
