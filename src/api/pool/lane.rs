//! A bounded queue, and a bounded number of workers on the blocking pool that empty it.
//! A `Semaphore` and a `spawn_blocking` for each task would wake a thread for every small request.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use crate::api::problem::{Code, Problem};

#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub workers: usize,
    pub queue: usize,
    /// How long the first in the queue waits for a busy worker before another is started.
    /// Waking a thread costs more than a small task does.
    pub wait_for_busy: Duration,
}

#[derive(Clone, Copy, Debug)]
pub struct Load {
    pub running: usize,
    pub waiting: usize,
}

pub struct Lane {
    capacity: Capacity,
    state: Mutex<LaneState>,
}

#[derive(Default)]
struct LaneState {
    queue: VecDeque<Waiter>,
    workers: usize,
    last_number: u64,
}

struct Waiter {
    number: u64,
    since: Instant,
    task: Box<dyn FnOnce() + Send>,
}

/// Takes an abandoned task out of the queue, so that its slot and its body are freed at once.
struct LeaveOnDrop<'a> {
    lane: &'a Lane,
    number: u64,
}

impl Drop for LeaveOnDrop<'_> {
    fn drop(&mut self) {
        self.lane.state().queue.retain(|entry| entry.number != self.number);
    }
}

impl Lane {
    pub fn new(capacity: Capacity) -> Arc<Self> {
        Arc::new(Self { capacity, state: Mutex::default() })
    }

    pub fn load(&self) -> Load {
        let state = self.state();
        Load { running: state.workers, waiting: state.queue.len() }
    }

    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        task: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let (done, outcome) = oneshot::channel();
        let span = tracing::Span::current();
        let number = self.enqueue(Box::new(move || drop(done.send(span.in_scope(task)))))?;
        let leave = LeaveOnDrop { lane: self, number };
        let outcome = outcome.await;
        std::mem::forget(leave);
        // Only a panic drops the sender unused.
        outcome.map_err(|_| Problem::internal())
    }

    fn enqueue(self: &Arc<Self>, task: Box<dyn FnOnce() + Send>) -> Result<u64, Problem> {
        let now = Instant::now();
        let mut state = self.state();
        if state.queue.len() >= self.capacity.queue {
            return Err(Problem::new(
                Code::Overloaded,
                "Too many large searches are waiting. Try again shortly.",
            ));
        }
        state.last_number += 1;
        let number = state.last_number;
        state.queue.push_back(Waiter { number, since: now, task });
        self.add_worker_if_behind(state);
        Ok(number)
    }

    fn add_worker_if_behind(self: &Arc<Self>, mut state: MutexGuard<'_, LaneState>) {
        let Some(first) = state.queue.front() else { return };
        let is_behind = || first.since.elapsed() >= self.capacity.wait_for_busy;
        if state.workers == 0 || (state.workers < self.capacity.workers && is_behind()) {
            state.workers += 1;
            drop(state);
            let lane = Arc::clone(self);
            tokio::task::spawn_blocking(move || lane.work());
        }
    }

    fn work(self: &Arc<Self>) {
        loop {
            let mut state = self.state();
            let Some(Waiter { task, .. }) = state.queue.pop_front() else {
                state.workers -= 1;
                return;
            };
            // After a burst, no further arrival would notice that the queue is behind.
            self.add_worker_if_behind(state);
            // The panic hook has logged it, and the worker lives on.
            let _ = catch_unwind(AssertUnwindSafe(task));
        }
    }

    fn state(&self) -> MutexGuard<'_, LaneState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_burst_brings_in_more_workers() {
        let wait_for_busy = Duration::from_millis(20);
        let lane = Lane::new(Capacity { workers: 2, queue: 3, wait_for_busy });
        // The second task can only finish while the third runs beside it.
        let (sender, receiver) = std::sync::mpsc::channel();
        let (_, outcome, _) = tokio::join!(
            lane.run(move || std::thread::sleep(2 * wait_for_busy)),
            lane.run(move || receiver.recv_timeout(Duration::from_secs(30))),
            lane.run(move || sender.send(())),
        );
        assert_eq!(outcome.unwrap(), Ok(()));
    }
}
