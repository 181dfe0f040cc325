//! The unit that searches allocate in, and its reuse from one search to the next.
//!
//! Without the reuse, a search on 2,000,000 x 3 grows the process by 86 MiB, and not by 66.

use std::cell::RefCell;

/// Exactly 1 KiB, a size that allocators do not round up.
#[derive(Debug)]
#[repr(align(32))]
pub struct Block(pub [[u64; 64]; 2]);

/// An allocator may give out fresh memory while it still holds what was just freed. So when one
/// search hands over to another, its blocks are passed on directly, or the process would hold both.
#[derive(Debug, Default)]
#[expect(clippy::vec_box, reason = "blocks change owner without being copied")]
pub struct BlockPool(RefCell<Option<Vec<Box<Block>>>>);

impl BlockPool {
    /// Keeps the blocks that are given back for as long as `work` runs.
    pub fn reusing<T>(&self, work: impl FnOnce() -> T) -> T {
        self.0.replace(Some(Vec::new()));
        let result = work();
        self.0.take();
        result
    }

    /// A block of zeros. The caller charges it to its claim.
    pub fn take(&self) -> Box<Block> {
        match self.0.borrow_mut().as_mut().and_then(Vec::pop) {
            Some(mut block) => {
                block.0 = [[0; 64]; 2];
                block
            }
            None => Box::new(Block([[0; 64]; 2])),
        }
    }

    pub fn give_back(&self, blocks: impl Iterator<Item = Box<Block>>) {
        if let Some(kept) = self.0.borrow_mut().as_mut() {
            kept.extend(blocks);
        }
    }
}
