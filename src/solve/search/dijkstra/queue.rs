//! A bucket queue: a list of squares for each label that is in use.

use std::collections::BTreeMap;

use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::search::label::Label;
use crate::solve::search::pages::Spot;

/// A node of the tree is at least half full.
const BUCKET_BYTES: usize = 2 * size_of::<(Label, Vec<Spot>)>();
/// A list may be half empty.
const SPOT_BYTES: usize = 2 * size_of::<Spot>();

#[derive(Debug)]
pub struct BucketQueue<'a> {
    buckets: BTreeMap<Label, Vec<Spot>>,
    len: usize,
    claim: Claim<'a>,
}

impl<'a> BucketQueue<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { buckets: BTreeMap::new(), len: 0, claim: budget.claim() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn extend(
        &mut self,
        label: Label,
        spots: impl ExactSizeIterator<Item = Spot>,
    ) -> Result<(), Halt> {
        self.len += spots.len();
        self.claim.resize(self.len * SPOT_BYTES + (self.buckets.len() + 1) * BUCKET_BYTES)?;
        self.buckets.entry(label).or_default().extend(spots);
        Ok(())
    }

    /// The least label, and all the squares that have it.
    pub fn pop(&mut self) -> Option<(Label, Vec<Spot>)> {
        let (label, spots) = self.buckets.pop_first()?;
        self.len -= spots.len();
        Some((label, spots))
    }
}
