//! Bodies and answers in memory, all drawing on one allowance.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bytes::Bytes;

use crate::api::{Code, Problem};

/// Buffers under this size are free: the connection cap bounds them, and small work never waits.
pub const SMALL_BYTES: usize = 16 * 1024;

#[derive(Debug)]
pub struct Transit {
    allowance: usize,
    used: AtomicUsize,
}

impl Transit {
    pub fn new(allowance: usize) -> Arc<Self> {
        Arc::new(Self { allowance, used: AtomicUsize::new(0) })
    }

    pub fn used(&self) -> usize {
        self.used.load(Ordering::Relaxed)
    }
}

/// A buffer, and its share of the allowance, which it gives back on drop.
#[derive(Debug)]
pub struct Parcel {
    bytes: Vec<u8>,
    share: usize,
    transit: Arc<Transit>,
}

impl Parcel {
    pub fn new(transit: &Arc<Transit>) -> Self {
        Self { bytes: Vec::new(), share: 0, transit: Arc::clone(transit) }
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
        if bytes < SMALL_BYTES {
            return Ok(());
        }
        let resize = |used: usize| {
            let others = used - self.share;
            // A parcel that is alone may pass the allowance, or it could never be had at all.
            let fits =
                bytes <= self.share || others == 0 || others + bytes <= self.transit.allowance;
            fits.then_some(others + bytes)
        };
        self.transit.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, resize).map_err(
            |_| {
                Problem::new(
                    Code::Overloaded,
                    "Too many large bodies and answers are in transit. Try again shortly.",
                )
            },
        )?;
        self.share = bytes;
        Ok(())
    }
}

impl Drop for Parcel {
    fn drop(&mut self) {
        self.transit.used.fetch_sub(self.share, Ordering::Relaxed);
    }
}

impl AsRef<[u8]> for Parcel {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
