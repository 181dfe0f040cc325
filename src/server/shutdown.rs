//! From the first signal to the last response. Another signal cuts the current wait short.

use std::io;
use std::pin::pin;
use std::time::Duration;

use hyper_util::server::graceful::GracefulShutdown;
#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows::{CtrlC, CtrlShutdown, ctrl_c, ctrl_shutdown};
use tokio::time::{sleep, timeout};

use crate::api::{Phase, WorkerPool};

/// Time for the `shutting_down` responses to be written.
const LAST_WRITES: Duration = Duration::from_millis(250);

#[cfg(unix)]
pub struct Signals(Signal, Signal);
#[cfg(windows)]
pub struct Signals(CtrlC, CtrlShutdown);

impl Signals {
    pub fn listen() -> io::Result<Self> {
        #[cfg(unix)]
        return Ok(Self(signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?));
        #[cfg(windows)]
        return Ok(Self(ctrl_c()?, ctrl_shutdown()?));
    }

    pub async fn next(&mut self) -> Stop {
        tokio::select! {
            _ = self.0.recv() => Stop::Interrupt,
            _ = self.1.recv() => Stop::Terminate,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Stop {
    Interrupt,
    Terminate,
}

impl Stop {
    /// As a shell reports a process that the signal has ended.
    pub fn exit_code(self) -> i32 {
        match self {
            Self::Interrupt => 130,
            Self::Terminate => 143,
        }
    }
}

/// Ends when new connections should no longer be accepted.
pub async fn until_drained(signals: &mut Signals, pool: &WorkerPool, drain_delay: Duration) {
    signals.next().await;
    pool.set_phase(Phase::Draining);
    tracing::info!("draining");
    let _ = timeout(drain_delay, signals.next()).await;
}

/// Lets work in flight finish for `shutdown_timeout`, and then refuses what is left.
pub async fn finish(
    connections: GracefulShutdown,
    signals: &mut Signals,
    pool: &WorkerPool,
    shutdown_timeout: Duration,
) {
    let mut closed = pin!(connections.shutdown());
    tokio::select! {
        () = &mut closed => return tracing::info!("stopped"),
        _ = signals.next() => {}
        () = sleep(shutdown_timeout) => {}
    }
    pool.set_phase(Phase::Stopping);
    let _ = timeout(LAST_WRITES, closed).await;
    tracing::warn!("stopped with work unfinished");
}
