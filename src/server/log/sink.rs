//! A buffer of log lines, and the thread that writes them. Lines that do not fit are dropped.
//!
//! `tracing-appender` hangs the exit when stdout is a full pipe, which a shutdown test checks.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use prometheus::IntCounter;
use tracing_subscriber::fmt::MakeWriter;

const BACKLOG_BYTES: usize = 1 << 20;
/// The pause after each write, so that a busy service writes many lines at once.
const PAUSE: Duration = Duration::from_millis(2);

#[derive(Clone)]
pub struct Sink(Arc<Shared>);

struct Shared {
    state: Mutex<Backlog>,
    changed: Condvar,
    dropped: IntCounter,
}

#[derive(Default)]
struct Backlog {
    lines: Vec<u8>,
    /// The thread is writing, or has been woken to write.
    writing: bool,
}

impl Sink {
    pub fn start(out: impl Write + Send + 'static, dropped: IntCounter) -> io::Result<Self> {
        let sink =
            Self(Arc::new(Shared { state: Mutex::default(), changed: Condvar::new(), dropped }));
        let drained = sink.clone();
        std::thread::Builder::new().name("log".into()).spawn(move || drained.drain(out))?;
        Ok(sink)
    }

    /// Waits for all lines to be written, but no longer than `timeout`.
    pub fn flush(&self, timeout: Duration) {
        drop(self.0.changed.wait_timeout_while(self.state(), timeout, |state| state.writing));
    }

    fn state(&self) -> MutexGuard<'_, Backlog> {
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
                self.0.dropped.inc_by(lines.split_inclusive(|&byte| byte == b'\n').count() as u64);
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
            self.0.dropped.inc();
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
