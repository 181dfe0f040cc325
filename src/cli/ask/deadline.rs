//! The deadline of each request that `ask` answers. One thread keeps them all.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

pub struct Deadline {
    pub duration: Duration,
    starts: Sender<Arc<AtomicBool>>,
}

impl Deadline {
    pub fn new(duration: Duration) -> Self {
        let (starts, started) = mpsc::channel::<Arc<AtomicBool>>();
        std::thread::spawn(move || {
            let mut running = started.recv().ok();
            while let Some(cancelled) = running {
                running = started.recv_timeout(duration).ok().or_else(|| {
                    cancelled.store(true, Ordering::Relaxed);
                    started.recv().ok()
                });
            }
        });
        Self { duration, starts }
    }

    /// Returns a flag that is set once the time is up, unless another request has started by then.
    pub fn start(&self) -> Arc<AtomicBool> {
        let cancelled = Arc::default();
        self.starts.send(Arc::clone(&cancelled)).expect("the thread lasts as long as the sender");
        cancelled
    }
}
