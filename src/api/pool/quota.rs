//! The quota on memory for request bodies and answers.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bytes::Bytes;

use crate::api::problem::{Code, Problem};

/// Buffers under this size are not charged: the connection cap bounds their total.
pub const SMALL_BYTES: usize = 16 * 1024;

#[derive(Debug)]
pub struct BufferQuota {
    limit: usize,
    used: AtomicUsize,
}

impl BufferQuota {
    pub fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self { limit, used: AtomicUsize::new(0) })
    }

    /// The last quarter is kept for buffers of ordinary size (4 MiB under the default limit), so
    /// that a few slow clients with huge ones cannot shut everyone out.
    fn limit_for(&self, length: usize) -> usize {
        if length <= self.limit / 32 { self.limit } else { self.limit - self.limit / 4 }
    }

    pub fn used(&self) -> usize {
        self.used.load(Ordering::Relaxed)
    }
}

/// Bytes charged to the quota until they are dropped.
#[derive(Debug)]
pub struct Buffer {
    bytes: Vec<u8>,
    reserved: usize,
    quota: Arc<BufferQuota>,
}

impl Buffer {
    pub fn new(quota: &Arc<BufferQuota>) -> Self {
        Self { bytes: Vec::new(), reserved: 0, quota: Arc::clone(quota) }
    }

    /// Memory is reserved as bytes arrive, so a slow client cannot hold what it has only announced.
    pub fn append(&mut self, more: &[u8], announced: Option<usize>) -> Result<(), Problem> {
        let length = self.bytes.len() + more.len();
        if length > self.bytes.capacity() {
            let most = if length < SMALL_BYTES { SMALL_BYTES - 1 } else { usize::MAX };
            let capacity =
                (length + length / 2).min(most).min(announced.unwrap_or(most)).max(length);
            self.reserve(capacity, announced.unwrap_or(length))?;
            self.bytes.reserve_exact(capacity - self.bytes.len());
        }
        self.bytes.extend_from_slice(more);
        Ok(())
    }

    /// Replaces the body with its answer, which stays charged until its last byte is sent.
    pub fn replace_with(mut self, mut answer: Vec<u8>) -> Result<Bytes, Problem> {
        if answer.len() < SMALL_BYTES {
            return Ok(answer.into());
        }
        answer.shrink_to_fit();
        self.bytes = answer;
        self.reserve(self.bytes.capacity(), self.bytes.len())?;
        Ok(Bytes::from_owner(self))
    }

    /// `final_length` is the size that the buffer is known to reach.
    fn reserve(&mut self, bytes: usize, final_length: usize) -> Result<(), Problem> {
        if bytes < SMALL_BYTES {
            return Ok(());
        }
        let limit = self.quota.limit_for(final_length);
        let resize = |used: usize| {
            let others = used - self.reserved;
            // A buffer that is alone may pass the limit, or it could never be served.
            let fits = bytes <= self.reserved || others == 0 || others + bytes <= limit;
            fits.then_some(others + bytes)
        };
        self.quota.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, resize).map_err(
            |_| {
                Problem::new(
                    Code::Overloaded,
                    "Too many large bodies and answers are in transit. Try again shortly.",
                )
            },
        )?;
        self.reserved = bytes;
        Ok(())
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.quota.used.fetch_sub(self.reserved, Ordering::Relaxed);
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
