//! One speed limit for throwing refused bodies away. At full speed, a flood of them would keep the
//! async threads from small requests.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

/// A gigabyte a second.
const NANOS_PER_BYTE: u64 = 1;
/// Timers are no finer than this.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);

#[derive(Debug, Default)]
pub struct Pace {
    paid_until: Mutex<Option<Instant>>,
}

impl Pace {
    pub async fn wait_for(&self, bytes: usize) {
        let now = Instant::now();
        let turn = {
            let mut paid_until = self.paid_until.lock().unwrap_or_else(PoisonError::into_inner);
            let start = paid_until.unwrap_or(now).max(now);
            *paid_until.insert(start + Duration::from_nanos(bytes as u64 * NANOS_PER_BYTE))
        };
        if turn > now + SHORTEST_WAIT {
            sleep_until(turn).await;
        }
    }
}
