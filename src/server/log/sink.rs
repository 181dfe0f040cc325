//! Where log lines wait for a thread of their own to write them, or are dropped if it cannot.
//!
//! `tracing-appender` would wake that thread for each line, and can hang the exit on a full pipe.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tracing_subscriber::fmt::MakeWriter;

const BACKLOG_BYTES: usize = 1 << 20;
/// The rest after each write, in which a busy service's lines gather into one.
const PAUSE: Duration = Duration::from_millis(2);

#[derive(Clone, Default)]
pub struct Sink(Arc<Shared>);

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    lines: Vec<u8>,
    /// The thread has lines in hand, or has been woken for some.
    writing: bool,
    dropped: u64,
}

impl Sink {
    pub fn start(out: impl Write + Send + 'static) -> io::Result<Self> {
        let sink = Self::default();
        let drained = sink.clone();
        std::thread::Builder::new().name("log".into()).spawn(move || drained.drain(out))?;
        Ok(sink)
    }

    pub fn dropped_lines(&self) -> u64 {
        self.state().dropped
    }

    /// Waits for all lines to be written, but no longer than `patience`.
    pub fn flush(&self, patience: Duration) {
        drop(self.0.changed.wait_timeout_while(self.state(), patience, |state| state.writing));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn drain(&self, mut out: impl Write) {
        let mut lines = Vec::new();
        loop {
            let mut state = self.state();
            while state.lines.is_empty() {
                state.writing = false;
                self.0.changed.notify_all();
                state = self.0.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            }
            std::mem::swap(&mut state.lines, &mut lines);
            drop(state);
            if out.write_all(&lines).is_err() {
                self.state().dropped += lines.split_inclusive(|&byte| byte == b'\n').count() as u64;
            }
            lines.clear();
            std::thread::sleep(PAUSE);
        }
    }
}

/// Each write is one whole line.
impl Write for &Sink {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut state = self.state();
        if state.lines.len() + line.len() > BACKLOG_BYTES {
            state.dropped += 1;
        } else {
            state.lines.extend_from_slice(line);
            if !std::mem::replace(&mut state.writing, true) {
                self.0.changed.notify_all();
            }
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<'a> MakeWriter<'a> for Sink {
    type Writer = &'a Self;

    fn make_writer(&'a self) -> &'a Self {
        self
    }
}
