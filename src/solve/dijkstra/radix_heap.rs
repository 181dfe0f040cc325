//! A priority queue for keys that never fall below the last one taken: a radix heap in base 64.
//!
//! An item waits in the bucket for the highest digit in which its key differs from that last key.
//! Taking a bucket of a higher digit sorts its items into lower ones, so each moves only a few times.

use crate::solve::budget::{Budget, Claim, Halt};

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

type Bucket<T> = Vec<(u64, T)>;

/// The buckets of one digit.
#[derive(Debug)]
struct Level<T> {
    buckets: [Bucket<T>; 64],
    /// A bit for each bucket that is not empty.
    filled: u64,
    /// The memory of emptied buckets. Those of one digit are about equally large.
    spares: Vec<Bucket<T>>,
}

#[derive(Debug)]
pub struct RadixHeap<'a, T> {
    levels: [Option<Box<Level<T>>>; DIGITS],
    /// A bit for each level that is not empty.
    filled: u32,
    last: u64,
    pub len: usize,
    claim: Claim<'a>,
}

impl<'a, T: Copy> RadixHeap<'a, T> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { levels: Default::default(), filled: 0, last: 0, len: 0, claim: budget.claim() }
    }

    #[inline]
    pub fn extend(&mut self, items: &[(u64, T)]) -> Result<(), Halt> {
        for &item in items {
            self.bucket_with_room(item.0, 1)?.push(item);
        }
        self.len += items.len();
        Ok(())
    }

    /// As [`Self::extend`], for items that all have the same key.
    #[inline]
    pub fn extend_with_one_key(&mut self, items: &[(u64, T)]) -> Result<(), Halt> {
        if let Some(&(key, _)) = items.first() {
            self.bucket_with_room(key, items.len())?.extend_from_slice(items);
            self.len += items.len();
        }
        Ok(())
    }

    /// The bucket for `key`, marked as filled.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs more than the usual case")]
    fn bucket_with_room(&mut self, key: u64, room: usize) -> Result<&mut Bucket<T>, Halt> {
        let digit = ((key ^ self.last) | 1).ilog2() / DIGIT_BITS;
        let value = (key >> (DIGIT_BITS * digit) & 63) as usize;
        let level = match &mut self.levels[digit as usize] {
            Some(level) => level,
            none => none.insert(Self::new_level(&mut self.claim)?),
        };
        level.filled |= 1 << value;
        self.filled |= 1 << digit;
        let bucket = &mut level.buckets[value];
        if bucket.capacity() - bucket.len() < room {
            if bucket.capacity() == 0 {
                *bucket = level.spares.pop().unwrap_or_default();
            }
            self.claim.reserve(bucket, room)?;
        }
        Ok(bucket)
    }

    #[cold]
    fn new_level(claim: &mut Claim<'_>) -> Result<Box<Level<T>>, Halt> {
        claim.add(2 * size_of::<Level<T>>())?;
        Ok(Box::new(Level { buckets: [const { Vec::new() }; 64], filled: 0, spares: Vec::new() }))
    }

    /// Replaces `least` with all the items that have the least key, and returns that key.
    /// The list is swapped for a bucket, so it starts with no memory, and only this may grow it.
    #[inline]
    pub fn pop_least(&mut self, least: &mut Bucket<T>) -> Result<Option<u64>, Halt> {
        least.clear();
        while least.is_empty() {
            let digit = self.filled.trailing_zeros();
            let Some(Some(level)) = self.levels.get_mut(digit as usize) else { return Ok(None) };
            let mut bucket =
                std::mem::take(&mut level.buckets[level.filled.trailing_zeros() as usize]);
            level.filled &= level.filled - 1;
            self.filled ^= u32::from(level.filled == 0) << digit;
            self.len -= bucket.len();
            if digit == 0 {
                std::mem::swap(least, &mut bucket);
            } else if let [only] = bucket[..] {
                self.claim.reserve(least, 1)?;
                least.push(only);
            } else {
                self.last = bucket.iter().map(|&(key, _)| key).fold(u64::MAX, u64::min);
                self.extend(&bucket)?;
            }
            bucket.clear();
            if let Some(level) = &mut self.levels[digit as usize] {
                level.spares.push(bucket);
            }
        }
        self.last = least[0].0;
        Ok(Some(self.last))
    }
}
