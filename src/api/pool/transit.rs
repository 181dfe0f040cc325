//! Bodies and answers in memory, all drawing on one allowance.

use bytes::Bytes;

use super::activity::{Gauge, Share};
use crate::api::{Code, Problem};

/// Buffers under this size are free: the connection cap bounds them, and small work never waits.
pub const SMALL_BYTES: usize = 16 * 1024;

/// A buffer, and its share of the allowance.
#[derive(Debug)]
pub struct Parcel {
    bytes: Vec<u8>,
    share: Share,
    allowance: usize,
}

impl Parcel {
    pub fn new(in_transit: &Gauge, allowance: usize) -> Self {
        Self { bytes: Vec::new(), share: in_transit.share(), allowance }
    }

    /// Room is taken as bytes arrive, so a slow client cannot hold what it has only announced.
    pub fn append(&mut self, more: &[u8], final_length: usize) -> Result<(), Problem> {
        let length = self.bytes.len() + more.len();
        if length > self.bytes.capacity() {
            let capacity = length.saturating_mul(4).min(final_length).max(length);
            let capacity =
                if length < SMALL_BYTES { capacity.min(SMALL_BYTES - 1) } else { capacity };
            self.pay_for(capacity)?;
            self.bytes.reserve_exact(capacity - self.bytes.len());
        }
        self.bytes.extend_from_slice(more);
        Ok(())
    }

    /// Trades the body for its answer, which keeps its share until the last byte is sent.
    pub fn exchange(mut self, mut answer: Vec<u8>) -> Result<Bytes, Problem> {
        if answer.len() < SMALL_BYTES {
            return Ok(answer.into());
        }
        answer.shrink_to_fit();
        self.bytes = answer;
        self.pay_for(self.bytes.capacity())?;
        Ok(Bytes::from_owner(self))
    }

    fn pay_for(&mut self, bytes: usize) -> Result<(), Problem> {
        if bytes < SMALL_BYTES || self.share.try_resize(bytes, self.allowance) {
            return Ok(());
        }
        Err(Problem::new(
            Code::Overloaded,
            "Too many large bodies and answers are in transit. Try again shortly.",
        ))
    }
}

impl AsRef<[u8]> for Parcel {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
