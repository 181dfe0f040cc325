//! The stack of a Hadlock search. It is held in blocks, so that a BFS that takes over can reuse them.

use crate::board::Square;
use crate::solve::budget::{Block, Budget, Claim, Halt};

/// A square, and its heuristic value.
pub type Entry = (Square, u64);

const PER_BLOCK: usize = size_of::<Block>() / size_of::<[u64; 3]>();

#[derive(Debug)]
pub struct Stack<'a> {
    #[expect(clippy::vec_box, reason = "blocks change owner without being copied")]
    blocks: Vec<Box<Block>>,
    height: usize,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
}

impl<'a> Stack<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { blocks: Vec::new(), height: 0, budget, claim: budget.claim() }
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn push(&mut self, (square, remaining): Entry) -> Result<(), Halt> {
        if self.height == self.blocks.len() * PER_BLOCK {
            self.add_block()?;
        }
        *self.words(self.height) = [square.x.cast_unsigned(), square.y.cast_unsigned(), remaining];
        self.height += 1;
        Ok(())
    }

    #[cold]
    fn add_block(&mut self) -> Result<(), Halt> {
        self.claim.add(size_of::<Block>())?;
        self.claim.reserve(&mut self.blocks, 1)?;
        self.blocks.push(self.budget.blocks.take());
        Ok(())
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.height = self.height.checked_sub(1)?;
        Some(self.entry(self.height))
    }

    /// Swaps the top with the entry at `index`, if that is lower. Returns the new top.
    pub fn raise(&mut self, index: usize) -> Option<Entry> {
        let top = self.height.checked_sub(1)?;
        let old_top = *self.words(top);
        *self.words(top) = std::mem::replace(self.words(index.min(top)), old_top);
        Some(self.entry(top))
    }

    fn entry(&mut self, index: usize) -> Entry {
        let [x, y, remaining] = *self.words(index);
        (Square { x: x.cast_signed(), y: y.cast_signed() }, remaining)
    }

    fn words(&mut self, index: usize) -> &mut [u64; 3] {
        &mut self.blocks[index / PER_BLOCK].0.as_flattened_mut().as_chunks_mut().0
            [index % PER_BLOCK]
    }
}

impl Drop for Stack<'_> {
    fn drop(&mut self) {
        self.budget.blocks.give_back(self.blocks.drain(..));
    }
}
