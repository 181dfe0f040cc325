//! A bounded number of blocking threads, and a bounded queue for them.

use std::sync::Arc;

use tokio::sync::Semaphore;

use super::activity::LaneActivity;
use crate::api::{Code, Problem};

#[derive(Debug)]
pub struct Lane {
    workers: Arc<Semaphore>,
    queue_length: usize,
    activity: LaneActivity,
}

impl Lane {
    pub fn new(workers: usize, queue_length: usize, activity: LaneActivity) -> Self {
        Self { workers: Arc::new(Semaphore::new(workers)), queue_length, activity }
    }

    pub fn is_busy(&self) -> bool {
        self.workers.available_permits() == 0
    }

    pub async fn run<T: Send + 'static>(
        &self,
        task: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let mut place = self.activity.waiting.share();
        if !place.try_resize(1, self.queue_length) {
            return Err(Problem::new(
                Code::Overloaded,
                "Too many large searches are waiting. Try again shortly.",
            ));
        }
        let worker =
            Arc::clone(&self.workers).acquire_owned().await.map_err(|_| Problem::internal())?;
        drop(place);
        let running = self.activity.running.one_more();
        // The permit goes with the task, so the worker is free exactly when the task ends.
        let task = move || {
            let _held = (running, worker);
            task()
        };
        let span = tracing::Span::current();
        tokio::task::spawn_blocking(move || span.in_scope(task))
            .await
            .map_err(|_| Problem::internal())
    }
}
